"""The facts that all possible codes share. They are read off, in any game, with no reasoning."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pegwise._coach.deduction.facts import Fact, Kind, stated
from pegwise._coach.phrases import sentence, symbols_of
from pegwise._model.rules import Rules
from pegwise._positions.position import Position

LONGEST_LIST = 6

Tallies = dict[str, tuple[int, int]]


def certain(position: Position) -> list[Fact]:
    """Facts that hold for every possible code. None is guessed from a sample.

    Where the secret may be a word that the list lacks, they hold for that too, or say otherwise.
    """
    if not position.turns or not position.rules.has_pegs:
        return []
    rules = position.rules
    guesses = [symbols_of(rules, turn.guess) for turn in position.turns]
    if shown := rules.shown(position.turns):
        return _facts(rules, guesses, *shown)
    tallies = position.tallies()
    odds = position.odds() if position.odds_are_exact else []
    if odds and not tallies:
        present = set().union(*odds)
        tallies = {peg.symbol: (0, 0) for peg in rules.palette if peg.symbol not in present}
    return _facts(rules, guesses, tallies, [set(shares) for shares in odds])


def _facts(
    rules: Rules, guesses: list[list[str]], tallies: Tallies, slots: list[set[str]]
) -> list[Fact]:
    facts = [*_counts(rules, guesses, tallies), *_slots(guesses, tallies, slots)]
    return sorted(facts, key=lambda fact: (fact.kind, fact.number))


def _counts(rules: Rules, guesses: list[list[str]], tallies: Tallies) -> Iterator[Fact]:
    played = "".join(symbol for guess in guesses for symbol in guess)
    untried = [peg.symbol for peg in rules.palette if peg.symbol not in played]
    # That a word list has no word with a q left is true, but nothing that a person deduces.
    if all(tallies.get(symbol) == (0, 0) for symbol in untried):
        yield from (Fact(Kind.UNTRIED, symbol) for symbol in untried)
    for symbol, (least, most) in tallies.items():
        if least == most and (least or symbol in played):
            yield Fact(Kind.EXACTLY if least else Kind.ABSENT, symbol, least)
        elif least:
            yield Fact(Kind.AT_LEAST, symbol, least)
        elif 0 < most < max(guess.count(symbol) for guess in guesses):
            yield Fact(Kind.AT_MOST, symbol, most)


def _slots(guesses: list[list[str]], tallies: Tallies, slots: list[set[str]]) -> Iterator[Fact]:
    placed = [min(held) for held in slots if len(held) == 1]
    for slot, held in enumerate(slots):
        if len(held) == 1:
            yield Fact(Kind.IN_SLOT, min(held), slot + 1)
            continue
        tried = dict.fromkeys(symbol for guess in guesses for symbol in guess[slot : slot + 1])
        for symbol in tried:
            if symbol not in held and tallies.get(symbol, (0, 0))[1] > placed.count(symbol):
                yield Fact(Kind.NOT_IN_SLOT, symbol, slot + 1)


def news(facts: Iterable[Fact], known: Iterable[Fact]) -> list[Fact]:
    """The facts that say more than those already known."""
    old = set(map(_plain, known))
    old |= {Fact(Kind.AT_LEAST, fact.symbol, 1) for fact in old if fact.kind == Kind.IN_SLOT}
    return [fact for fact in facts if _plain(fact) not in old]


def _plain(fact: Fact) -> Fact:
    return fact._replace(kind=Kind.ABSENT) if fact.kind == Kind.UNTRIED else fact


def without_placed_counts(facts: Sequence[Fact]) -> list[Fact]:
    """That slot 1 is `a` says already that the secret has `a`."""
    placed = Counter(fact.symbol for fact in facts if fact.kind == Kind.IN_SLOT)
    return [f for f in facts if f.kind != Kind.AT_LEAST or f.number > placed[f.symbol]]


def sentences(rules: Rules, facts: Sequence[Fact]) -> list[str]:
    return [sentence(clause) for clause in clauses(rules, facts)]


def clauses(rules: Rules, facts: Sequence[Fact]) -> list[str]:
    """The facts in words, but for long lists of weak ones, and counts that the slots show."""
    kinds = Counter(fact.kind for fact in facts)
    kept = [
        _plain(fact) if kinds[fact.kind] <= LONGEST_LIST else fact
        for fact in without_placed_counts(facts)
        if fact.kind < Kind.NOT_IN_SLOT or kinds[fact.kind] <= LONGEST_LIST
    ]
    if rules.notation.from_a_list and rules.shown(()) is None:
        return [f"by the list, {clause}" for clause in stated(rules, kept)]
    return stated(rules, kept)
