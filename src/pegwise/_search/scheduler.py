"""What to search next. Beam searches lower the upper bound, and full ones raise the lower.

The schedule follows the clock, but the result does not: once the total is proven, each guess is
the first that reaches it, in the order of the lines and then of the search.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._search.root_bounds import OpeningBounds, RootBounds
from pegwise._search.slack import PartBounds, bounds_to_ask
from pegwise._search.tasks import SearchTask

MAX_WIDTH = 4096

ANY_STRATEGY_WIDTH = 64
"""A search for any strategy at all goes from this width straight to a full search."""

TRUSTED_WIDTH = 4
"""A narrower beam is about 1% off. Parts are then asked for more than they have, and end up solved
exactly, which is the dearest answer."""

BRIEF = 0.1
"""Seconds in which nobody would see the bounds move."""

LONG_ROUND = 60.0
"""Seconds. After such a round, a proof may be hours away. So the next only halves a gap of over 1%,
and a search that is stopped has a bound to show."""


@dataclass
class Scheduler:
    """All its state is in plain numbers, for the checkpoint."""

    widest: int = 0
    """If set, stop at this width, and prove nothing."""
    width: int = 1
    target: int = 0
    """What the lower bound is being raised to."""
    stride: int = 0
    widening: float = 0.0
    raising: float = 0.0
    """Seconds that each has taken by the clock, and below, what they were when the latest round
    began."""
    widening_before: float = 0.0
    raising_before: float = 0.0
    upper_before: int = IMPOSSIBLE
    round: int = 0
    over: bool = False
    """Whether the search has ended, and its strategy is kept."""

    def spend(self, task: SearchTask, seconds: float) -> None:
        if task.params.width:
            self.widening += seconds
        elif task.plan_for is None:
            self.raising += seconds

    def next_tasks(self, bounds: RootBounds, busy: Set[int], ahead: bool) -> list[SearchTask]:
        """Tasks for problems that are not busy. With none of either, the search is over.

        If it may work `ahead`, it does not wait for the busy ones, but goes on to the next round.
        """
        if bounds.params.any_strategy:  # Which line is first to succeed must not depend on time.
            return [] if busy else self._find_any(bounds)
        while True:
            for tasks in self._wanted(bounds, busy):
                free = [task for task in tasks if task.problem not in busy]
                if free or (tasks and not ahead):
                    return free
            upper = bounds.best.upper
            enough = bounds.lower >= bounds.enough
            if self.widest == self.width or self.target >= upper or enough:
                return []
            if busy and (not ahead or upper == IMPOSSIBLE):
                return []
            if bounds.enough < IMPOSSIBLE and self.target != bounds.enough:
                self.target = bounds.enough
            elif self.widest or self._should_widen(bounds):
                self.width = min(2 * self.width, self.widest or MAX_WIDTH)
                self.widening_before = self.widening
                self.upper_before = upper
            else:
                self._aim_higher(bounds)
            self.round = self.round + 1
            ahead = False

    def _wanted(self, bounds: RootBounds, busy: Set[int]) -> Iterator[list[SearchTask]]:
        """This round's work. A later list is best left until the earlier ones are done."""
        yield self._widen(bounds)
        best = bounds.best
        lines = bounds.lines
        targets = [self.target] * len(bounds.lines)
        if self.target >= best.upper:
            # The best line goes first: each guess that it saves makes the others easier to refute.
            yield _solve_line(best)
            first = lines.index(best)
            targets = [min(best.upper + (at < first), IMPOSSIBLE) for at in range(len(lines))]
        yield [
            task
            for line, target in zip(lines, targets, strict=True)
            if busy.isdisjoint(problem.number for problem in line.problems)
            for task in _raise_line(line, target)
        ]

    def _find_any(self, bounds: RootBounds) -> list[SearchTask]:
        """A line fails by its hardest part, so each works on one part at a time, largest first."""
        while bounds.best.upper == IMPOSSIBLE and bounds.lower < IMPOSSIBLE:
            unsolved = [
                [problem for problem in line.problems if problem.upper == IMPOSSIBLE]
                for line in bounds.lines
                if line.lower < IMPOSSIBLE
            ]
            hardest = [problems[0] for problems in unsolved]
            if behind := [problem for problem in hardest if problem.widened < self.width]:
                return [problem.task(problem.upper, self.width) for problem in behind]
            if self.width >= (self.widest or ANY_STRATEGY_WIDTH):
                return [] if self.widest else [problem.task(IMPOSSIBLE) for problem in hardest]
            self.width = min(4 * self.width, self.widest or ANY_STRATEGY_WIDTH)
        return []

    def _widen(self, bounds: RootBounds) -> list[SearchTask]:
        """The wider the search, the less it gains, and so the fewer lines can still catch up."""
        upper = bounds.best.upper
        tasks = []
        contending = upper * (1 + 0.05 / self.width)
        for line in sorted(bounds.lines, key=lambda line: line.lower):
            if line.lower < upper and (line.upper <= contending or line.upper == IMPOSSIBLE):
                tasks += [
                    problem.task(problem.upper, self.width)
                    for problem in line.problems
                    if problem.widened < self.width and problem.lower < problem.upper
                ]
            if tasks and upper == IMPOSSIBLE:  # One strategy is enough to rule out poor lines.
                break
        return tasks

    def _should_widen(self, bounds: RootBounds) -> bool:
        if bounds.best.upper == IMPOSSIBLE:
            return self.width < ANY_STRATEGY_WIDTH // 4
        expected = 4 * (self.widening - self.widening_before)
        ratio = 0.5 if bounds.best.upper < self.upper_before else 0.1
        if self.width < TRUSTED_WIDTH:
            ratio = 2
        return self.width < MAX_WIDTH and max(BRIEF, expected) < ratio * self.raising

    def _aim_higher(self, bounds: RootBounds) -> None:
        """Each round should take several times as long as all before it."""
        gap, latest = bounds.best.upper - bounds.lower, self.raising - self.raising_before
        if not self.stride:
            self.stride = gap if self.widening < BRIEF else gap // 6
        elif latest < max(BRIEF, 4 * self.raising_before):
            self.stride += self.stride // 2
        elif latest > 16 * self.raising_before:
            self.stride //= 2
        if latest > LONG_ROUND and 100 * gap > bounds.best.upper:
            self.stride = min(self.stride, gap // 2)
        self.stride = max(self.stride, 1)
        self.target = IMPOSSIBLE if 3 * self.stride >= 2 * gap else bounds.lower + self.stride
        self.raising_before = self.raising


def _solve_line(line: OpeningBounds) -> list[SearchTask]:
    """A beam's guess depends on how wide the beam had got, so it is chosen anew."""
    if line.upper == IMPOSSIBLE:
        return []
    return [
        problem.task(problem.upper + bool(problem.params.width))
        for problem in line.problems
        if problem.lower < problem.upper or problem.params.width
    ]


def _raise_line(line: OpeningBounds, target: int) -> list[SearchTask]:
    """A line's parts need not all be solved to reach the target."""
    if line.lower >= target:
        return []
    for problem in line.problems:
        if problem.upper == IMPOSSIBLE:
            return [
                problem.task(problem.lower + target - line.lower if target < IMPOSSIBLE else target)
            ]
    parts = [PartBounds(each.size, each.lower, each.upper) for each in line.problems]
    asked = [
        (problem.size, problem.task(bound))
        for problem, bound in zip(
            line.problems, bounds_to_ask(parts, line.upper - target), strict=True
        )
        if bound > problem.lower
    ]
    # If a small part falls short of its budget, the large ones must make up for it. So they wait.
    largest = max(size for size, _ in asked)
    return [task for size, task in asked if 2 * size < largest] or [task for _, task in asked]
