"""The names of the built-in strategies, apart from their code, so that `--help` loads none."""

from enum import Enum, auto
from typing import NamedTuple

from pegwise._model.errors import unknown


class Pace(Enum):
    """How long a strategy takes over a move."""

    QUICK = auto()
    """At most one pass over the guesses, which a time limit may cut short."""
    BOUNDED = auto()
    """A fixed effort, so it needs no time limit, and without one its answer repeats."""
    SEARCH = auto()
    """As long as it is allowed, and with much memory."""


class _Entry(NamedTuple):
    picks: str
    pace: Pace = Pace.QUICK


_ENTRIES = {
    "auto": _Entry("the best play that is known, as the assistant gives it", Pace.BOUNDED),
    "entropy": _Entry("the most information expected"),
    "minimax": _Entry("the fewest codes left in the worst case"),
    "parts": _Entry("the most different responses"),
    "expected": _Entry("the fewest codes left on average"),
    "first": _Entry("the lowest possible code"),
    "random": _Entry("a random possible code"),
    "sweep": _Entry("one kind of peg in each row, then their order"),
    "sampled": _Entry("the most information among a sample of guesses"),
    "lookahead": _Entry("the best outcome some moves ahead", Pace.SEARCH),
    "optimal": _Entry("the fewest guesses on average, proven", Pace.SEARCH),
}
STRATEGIES = {name: entry.picks for name, entry in _ENTRIES.items()}
"""The name of each built-in strategy, and what it picks."""


def read_name(text: str) -> str:
    if (name := text.strip().lower()) not in STRATEGIES:
        raise unknown("strategy", text, STRATEGIES)
    return name


def pace_of(name: str) -> Pace:
    return _ENTRIES[read_name(name)].pace
