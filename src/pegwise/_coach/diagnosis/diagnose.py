"""Whether the turns agree, and if they do not, where the mistake is."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from pegwise._coach.deduction.facts import Kind
from pegwise._coach.deduction.survey import certain, sentences, without_placed_counts
from pegwise._coach.diagnosis.slips import likely_cause
from pegwise._coach.diagnosis.suspects import (
    Alternatives,
    Remaining,
    after,
    find_alternatives,
    probe,
    smallest_clash,
)
from pegwise._coach.phrases import sentence, turns_named
from pegwise._games.boards import as_rules
from pegwise._games.positions import start, widened
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.position import Position
from pegwise._reading.history import TurnLike, read_revealed, read_turns

Status = Literal["fits", "wider", "clash", "unknown"]

WIDER = "No word on the list of secrets fits, so every legal guess is now tried as the secret."


@dataclass(frozen=True)
class Repair:
    """A response that would make all the turns agree."""

    response: Response
    described: str
    cause: str
    """The common error that would explain it, if there is one."""
    count: int | None
    """How many codes it would leave, where they were counted."""


@dataclass(frozen=True)
class Suspect:
    """A turn, counted from 1, that could be the wrong one."""

    turn: int
    guess: Code
    response: Response
    repairs: tuple[Repair, ...]
    """Likeliest first."""

    @property
    def responses(self) -> list[Response]:
        return [repair.response for repair in self.repairs]

    def record(self) -> Record:
        repairs = [asdict(repair) for repair in self.repairs]
        return asdict(self) | {"responses": self.responses, "repairs": repairs}


@dataclass(frozen=True)
class Diagnosis:
    """Whether some turns agree, and what may be wrong with them if they do not."""

    status: Status
    """`wider`: only a legal guess that is not among the secrets fits. `unknown`: out of time."""
    summary: str
    position: Position = field(repr=False, compare=False)
    """The position to count and to advise from."""
    suspects: tuple[Suspect, ...] = ()
    """Likeliest first. If the secret was given, these are the wrong turns."""
    clash: tuple[int, ...] = ()
    """Where no single turn explains it: a smallest set of turns that no code fits."""
    probe: Code | None = None
    """A guess whose response helps to tell the suspects apart."""
    complete: bool = True
    """False if time ran out: there may be more suspects or repairs, or a smaller clash."""
    pattern: str | None = None
    """If the secret may be a word that the list lacks: its letters, with `?` for those unknown."""

    def record(self) -> Record:
        keys = ("status", "summary", "complete", "probe", "pattern")
        suspects = [suspect.record() for suspect in self.suspects]
        found = {"suspects": suspects, "clash": list(self.clash)}
        return {key: getattr(self, key) for key in keys} | found


def diagnose(
    rules: Rules | str,
    turns: Iterable[TurnLike],
    *,
    secret: str | None = None,
    threads: int | None = None,
    time_limit: float | None = 5.0,
    progress: Progress | None = None,
) -> Diagnosis:
    """Check the turns against each other, or against the secret if it is known."""
    limits = Limits.within(threads, time_limit, progress)
    rules = as_rules(rules)
    played = read_turns(rules, turns)
    first = start(rules)
    position = after(first, played)
    if secret is not None:
        return _against(read_revealed(rules, secret), position)
    try:
        if position.find(limits.share(0.5)) is not None:
            return Diagnosis("fits", "The turns agree with each other.", position)
    except LimitError:
        summary = "Time ran out before a code was found that fits every turn. There may be one."
        return Diagnosis("unknown", summary, position, complete=False)
    won = rules.wins(played[-1])
    wider = widened(position)
    if won and not position.ruled_out_by(played[-1].guess):
        summary = f"The secret is `{played[-1].guess}`, which is not on the list of secrets."
        return Diagnosis("wider", summary, wider)
    found, complete = find_alternatives(first, played, limits.share(0.9))
    if wider is not position:
        return Diagnosis("wider", WIDER, wider, _suspects(rules, played, found))
    if not found and (all_guesses := rules.wider()):  # The secret may be off the list as well.
        first = start(all_guesses)
        found, complete = find_alternatives(first, played, limits.share(0.9))
    if not found:
        clash, proven = smallest_clash(first, played, limits)
        summary = _clash_summary(clash, complete)
        return _or_missing(
            Diagnosis("clash", summary, position, clash=tuple(clash), complete=complete and proven)
        )
    suspects = _suspects(rules, played, found)
    remaining = [[found[each.turn][r] for r in each.responses] for each in suspects]
    guess = None if won else probe(rules, played, remaining, limits)
    summary = _summary(suspects, complete)
    if rules.lies:
        summary = f"The lies allowed are too few. {summary}"
    return _or_missing(
        Diagnosis("clash", summary, position, suspects, probe=guess, complete=complete)
    )


def _or_missing(clash: Diagnosis) -> Diagnosis:
    """Blames the word list before the responses, unless no row of letters could give them."""
    rules, turns = clash.position.rules, clash.position.turns
    shown = rules.shown(turns)
    if not rules.notation.from_a_list or rules.wins(turns[-1]) or (shown and not all(shown.slots)):
        return clash
    pattern = "?" * rules.slots
    said = ["The word may be missing from the list."]
    if shown:
        pattern = "".join(min(held) if len(held) == 1 else "?" for held in shown.slots)
        facts = without_placed_counts(certain(clash.position))
        facts = [fact for fact in facts if fact.kind != Kind.IN_SLOT]
        said += [f"It would look like `{pattern}`.", *sentences(rules, facts)]
    if clash.suspects:
        named = turns_named((each.turn for each in clash.suspects), "or")
        said.append(f"Or else a response is wrong, perhaps in {named}.")
    else:
        said.append("Or else a response is wrong.")
    return replace(clash, summary=" ".join(said), pattern=pattern)


def _against(secret: Code, position: Position) -> Diagnosis:
    rules, turns = position.rules, position.turns
    said = rules.say(secret)
    if not position.ruled_out_by(secret):
        summary = (
            rules.codemaker.lies_told(secret, turns) or f"Every response is right for `{said}`."
        )
        return Diagnosis("fits", summary, position)
    wrong = rules.codemaker.false_turns(secret, turns)
    right = {n: {rules.respond(secret, turns[n - 1].guess): Remaining([secret])} for n in wrong}
    suspects = sorted(_suspects(rules, turns, right), key=lambda suspect: suspect.turn)
    verb = "has" if len(wrong) == 1 else "have"
    summary = f"For the secret `{said}`, {turns_named(wrong)} {verb} the wrong response."
    return Diagnosis("clash", summary, position, tuple(suspects))


def _suspects(rules: Rules, turns: Sequence[Turn], found: Alternatives) -> tuple[Suspect, ...]:
    """The commoner error comes first, then the repair that leaves more codes."""
    ranked = []
    for number, responses in found.items():
        turn = turns[number - 1]
        for response, (examples, size) in responses.items():
            rarity, cause = likely_cause(rules, turn, response, examples)
            played_on = number < len(turns) and rules.wins(Turn(turn.guess, response))
            order = (played_on or rules.wins(turn), rarity, -(size or 0), -number, response)
            ranked.append((order, number, Repair(response, rules.describe(response), cause, size)))
    repairs: dict[int, list[Repair]] = {}
    for _, number, repair in sorted(ranked, key=lambda entry: entry[0]):
        repairs.setdefault(number, []).append(repair)
    return tuple(Suspect(n, *turns[n - 1], tuple(found)) for n, found in repairs.items())


def _summary(suspects: Sequence[Suspect], complete: bool) -> str:
    named = turns_named((suspect.turn for suspect in suspects), "or")
    if complete:
        return f"No code fits all the turns. If one response is wrong, it is in {named}."
    return f"No code fits all the turns. The mistake may be in {named}; time ran out on the rest."


def _clash_summary(clash: Sequence[int], complete: bool) -> str:
    cause = "changing one response cannot mend it" if complete else "no repair was found in time"
    verbs = {1: "fits no code by itself", 2: "cannot both be right"}
    verb = verbs.get(len(clash), "cannot all be right")
    return f"No code fits all the turns, and {cause}. {sentence(f'{turns_named(clash)} {verb}')}"
