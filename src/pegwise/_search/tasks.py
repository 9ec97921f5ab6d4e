"""The unit of work for a thread or a machine, what comes back, and how work is divided."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pegwise._native.search.counting import IMPOSSIBLE, SEARCHED_WHOLE, UNLIMITED, one_less

Stop = Callable[[], bool]
"""Asked every few milliseconds whether a search should pause."""

Plan = dict[tuple[int, int], int]
"""The guess for each set, named by its first code and its size. A set that one of its own codes
tells apart needs no entry. Codes are rows of the table of answers, and guesses are columns."""

RankedTotals = list[tuple[int, int, int]]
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


class SearchTask(NamedTuple):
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

    def is_divisible(self, threads: int) -> bool:
        """Only a search that has begun has a stack. A plan never does."""
        return bool(self.stack) and self.shards < SHARDS_A_THREAD * threads


class Found(NamedTuple):
    total: int
    order: int
    """The guess's place in the order of the search, which breaks ties."""
    guess: int


class TaskOutcome(NamedTuple):
    done: bool
    lower: int = 0
    """Once done: no guess of the shard gives less."""
    found: Found | None = None
    plan: Plan | None = None
    stack: SavedStack | None = None
    nodes: int = 0
    seconds: float = 0.0
    claims: bytes = b""
    """Log entries for the proof, which the executor adds."""


MOST_WAYS = 8
"""Into how many shards a task is cut at once. Each must open the position anew."""

SHARDS_A_THREAD = 4
"""A task that goes on after it has been cut so finely is down to one guess."""


@dataclass
class Batch:
    """The tasks since all threads were last idle. Each is known by its place."""

    tasks: list[SearchTask] = field(default_factory=list)
    lowers: dict[int, int] = field(default_factory=dict)
    """For each task that is done: the bound that it proved."""
    round_start: int = 0
    """The tasks before this place are of earlier rounds."""

    def unfinished(self, start: int = 0) -> list[int]:
        """The next one is last."""
        return [at for at in reversed(range(start, len(self.tasks))) if at not in self.lowers]

    def divide(self, paused: list[int], idle: int, threads: int) -> list[int]:
        """Share out what is left of the paused tasks, and return the new places. Each shard takes
        the stack, and so skips the guesses that are done."""
        start = len(self.tasks)
        paused = [at for at in paused if self.tasks[at].is_divisible(threads)]
        for turn, place in enumerate(paused):
            task = self.tasks[place]
            helpers = (idle + turn) // len(paused)
            shards = task.shards * min(1 + helpers, MOST_WAYS)
            self.tasks[place], *others = (
                task._replace(shard=shard, shards=shards)
                for shard in range(task.shard, shards, task.shards)
            )
            self.tasks += others
        return self.unfinished(start)

    def lower_of(self, task: SearchTask) -> int | None:
        """The bound that all the shards of a task have proved, once they are done."""
        whole = task.problem, task.params, task.lower, task.plan_for
        lowers = [
            self.lowers.get(place, -1)
            for place, other in enumerate(self.tasks)
            if (other.problem, other.params, other.lower, other.plan_for) == whole
        ]
        return None if -1 in lowers else min(lowers)
