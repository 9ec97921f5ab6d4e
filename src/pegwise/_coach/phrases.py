"""The small parts that the coach's sentences are made of."""

from collections.abc import Iterable

from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def symbols_of(rules: Rules, code: Code) -> list[str]:
    return [peg.symbol for peg in rules.pegs(code)]


def only_one(rules: Rules) -> str:
    """What is left when one code is, claiming no more than a word list can."""
    return "word on the list" if rules.notation.from_a_list else "code"


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def listing(items: Iterable[object], last: str = "and") -> str:
    """`1, 2 and 3`."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def numbered(noun: str, numbers: Iterable[int], last: str = "and") -> str:
    """`turn 2`, `turns 1 and 3`, `turn 1 or 3`."""
    ordered = sorted(numbers)
    if len(ordered) > 1 and last == "and":
        noun += "s"
    return f"{noun} {listing(ordered, last)}"


def turns_named(numbers: Iterable[int], last: str = "and") -> str:
    return numbered("turn", numbers, last)


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
