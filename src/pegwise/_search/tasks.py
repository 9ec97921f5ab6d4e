"""The unit of work that goes to a thread or to another machine, and what comes back."""

from collections.abc import Callable
from typing import NamedTuple

from pegwise._native.search.counting import IMPOSSIBLE, SEARCHED_WHOLE, UNLIMITED, one_less

Stop = Callable[[], bool]
"""Asked every few milliseconds whether a search should pause."""

Plan = dict[tuple[int, int], int]
"""The guess for each set, named by its first code and its size. A set that one of its own codes
tells apart needs no entry. Codes are rows of the table of answers, and guesses are columns."""

Ranked = list[tuple[int, int, int]]
"""Guesses, best first. Each is its total, its rank under the tie rule, and its column."""

SavedStack = list[list[list[int]]]
"""A search in progress. For each depth: some fields of the node, then the bounds of its parts."""


class SearchParams(NamedTuple):
    """What a total depends on besides the position."""

    left: int = UNLIMITED
    """How many guesses may still be made."""
    width: int = 0
    """How many of the most promising guesses to try; 0 for all, which alone proves."""
    horizon: int = UNLIMITED
    """How many moves until the width drops to 1."""
    any_strategy: bool = False
    """Whether any strategy that wins in time will do."""
    depth: int = UNLIMITED
    """How many moves to search before counting, which gives only a bound. Plain search only."""

    def below(self, size: int) -> "SearchParams":
        """Those of a part of this size, one move on."""
        left, horizon = one_less(self.left), one_less(self.horizon)
        width = 0 if size <= SEARCHED_WHOLE else self.width if horizon else min(self.width, 1)
        horizon = horizon if width > 1 else UNLIMITED
        return self._replace(left=left, width=width, horizon=horizon, depth=one_less(self.depth))


EXACT = SearchParams()


def guesses_left(max_guesses: int | None) -> int:
    return UNLIMITED if max_guesses is None else min(max_guesses, UNLIMITED)


class Task(NamedTuple):
    """Search one shard of the guesses in one position, for a total below the budget."""

    params: SearchParams = EXACT
    budget: int = IMPOSSIBLE
    lower: int = 0
    """The total is known to be at least this."""
    problem: int = 0
    shard: int = 0
    shards: int = 1
    plan_for: int | None = None
    """A guess that is known to beat the budget: write out its plan instead."""
    stack: SavedStack | None = None
    """Where an earlier time slice of this task stopped."""
    proof: int = 0
    """Unless this is 0, log the claims of a proof. Tasks with one number build on each other."""


class Found(NamedTuple):
    total: int
    order: int
    """The guess's place in the order of the search, which breaks ties."""
    guess: int


class Outcome(NamedTuple):
    done: bool
    lower: int = 0
    """Once done: no guess of the shard gives less."""
    found: Found | None = None
    plan: Plan | None = None
    stack: SavedStack | None = None
    nodes: int = 0
    seconds: float = 0.0
    claims: bytes = b""
    """What any of the worker's threads has logged since the last outcome."""
