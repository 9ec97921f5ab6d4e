"""What can be known of a secret, and the one way to say it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

from pegwise._coach.phrases import listing, numbered, spelt
from pegwise._model.rules import Rules

Key = TypeVar("Key")
Value = TypeVar("Value")


class Kind(IntEnum):
    """In the order that a person would come to them."""

    ABSENT = 0
    UNTRIED = 1
    """Absent, as is every other symbol that no guess has held."""
    EXACTLY = 2
    AT_LEAST = 3
    IN_SLOT = 4
    NOT_IN_SLOT = 5
    AT_MOST = 6


class Fact(NamedTuple):
    kind: Kind
    symbol: str
    number: int = 0
    """A count, or a slot from 1."""

    def holds_for(self, symbols: Sequence[str]) -> bool:
        count = symbols.count(self.symbol)
        match self.kind:
            case Kind.IN_SLOT | Kind.NOT_IN_SLOT:
                there = self.symbol in symbols[self.number - 1 : self.number]
                return there == (self.kind == Kind.IN_SLOT)
            case Kind.AT_LEAST:
                return count >= self.number
            case Kind.AT_MOST:
                return count <= self.number
        return count == self.number


def stated(rules: Rules, facts: Iterable[Fact]) -> list[str]:
    """The facts as clauses, with those of a kind said together."""
    kinds: dict[Kind, list[Fact]] = defaultdict(list)
    for fact in sorted(facts):
        kinds[fact.kind].append(fact)
    return [clause for kind, alike in kinds.items() for clause in _clauses(rules, kind, alike)]


def _clauses(rules: Rules, kind: Kind, facts: list[Fact]) -> Iterator[str]:
    names = [(f"`{rules.say(fact.symbol)}`", fact.number) for fact in facts]
    match kind:
        case Kind.ABSENT:
            yield "there is no " + listing((name for name, _ in names), "or")
        case Kind.UNTRIED:
            yield f"every {rules.wording.colour} of the secret has been played"
        case Kind.IN_SLOT:
            for name, slots in grouped(sorted(names, key=lambda pair: pair[1])).items():
                yield f"{numbered('slot', slots)} {'are' if len(slots) > 1 else 'is'} {name}"
        case Kind.NOT_IN_SLOT:
            by_name, by_slot = grouped(names), grouped(sorted((n, name) for name, n in names))
            if len(by_slot) < len(by_name):
                yield from (f"slot {n} is not {listing(by_slot[n], 'or')}" for n in by_slot)
            else:
                yield from (f"{s} is not in slot {listing(by_name[s], 'or')}" for s in by_name)
        case Kind.AT_LEAST:
            names.sort(key=lambda pair: pair[1])
            counts = (f"at least {spelt(n)} {name}" if n > 1 else name for name, n in names)
            yield f"the secret has {listing(counts)}"
        case _:
            bound = "exactly" if kind == Kind.EXACTLY else "at most"
            yield f"the secret has {bound} {listing(f'{spelt(n)} {name}' for name, n in names)}"


def grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
