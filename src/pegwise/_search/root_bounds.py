"""The top of the search tree, kept in Python: each opening, its parts, and the bounds on them."""

from dataclasses import dataclass, field

from pegwise._model.vocabulary import Code
from pegwise._native.search.counting import IMPOSSIBLE, one_less
from pegwise._positions.listed import Listed
from pegwise._search.plans import distinct_openings, parts_after
from pegwise._search.survey import plain_bound, weight_of
from pegwise._search.tables import Tables
from pegwise._search.tasks import Found, Plan, SearchParams, SearchTask

MAX_LINES = 24
"""With more openings than this, the position is searched as one problem."""

NOT_FOUND = Found(IMPOSSIBLE, -1, -1)


@dataclass
class Problem:
    """A position whose total is wanted."""

    number: int
    position: Listed
    params: SearchParams
    """Those under which the best guess was found."""
    lower: int
    best: Found = NOT_FOUND
    widened: int = 0
    """The widest beam search that it has had."""
    plan: Plan | None = None

    @property
    def size(self) -> int:
        return len(self.position.codes)

    @property
    def upper(self) -> int:
        return self.best.total

    def task(self, budget: int, width: int = 0) -> SearchTask:
        return SearchTask(self.params._replace(width=width), budget, self.lower, self.number)

    def offer(self, found: Found, params: SearchParams) -> None:
        """Shards of one search may report in any order, and the same guess must win."""
        if params != self.params or self.best == NOT_FOUND:
            better = found.total <= self.upper
        else:
            better = found.order < self.best.order if params.any_strategy else found < self.best
        if better:
            self.best = found
            self.params = params
            self.plan = None


@dataclass
class OpeningBounds:
    """An opening and its parts; or, with no opening, the whole position."""

    opening: Code | None
    settled: int = 0
    """The cost of the opening, and of parts too small to search."""
    problems: list[Problem] = field(default_factory=list)
    """Largest first."""

    @property
    def lower(self) -> int:
        return min(self.settled + sum(problem.lower for problem in self.problems), IMPOSSIBLE)

    @property
    def upper(self) -> int:
        return min(self.settled + sum(problem.best.total for problem in self.problems), IMPOSSIBLE)


class RootBounds:
    """The lines are in the order of the tie rule."""

    def __init__(
        self, tables: Tables, opening: Code | None, params: SearchParams, enough: int
    ) -> None:
        self.params = params
        self.enough = enough
        """A lower bound at which to stop."""
        self.problems: list[Problem] = []
        self.lines = [self._line(tables, guess) for guess in _openings(tables, opening)]

    @property
    def lower(self) -> int:
        return min(line.lower for line in self.lines)

    @property
    def best(self) -> OpeningBounds:
        if self.params.any_strategy:  # Its total depends on what the memo happened to hold.
            return min(self.lines, key=lambda line: line.upper == IMPOSSIBLE)
        return min(self.lines, key=lambda line: line.upper)

    def _line(self, tables: Tables, opening: Code | None) -> OpeningBounds:
        parts = [tables.position]
        params = self.params
        line = OpeningBounds(opening)
        if opening is not None:
            parts = list(parts_after(tables.position, opening).values())
            params = params._replace(left=one_less(params.left))
            line.settled = weight_of(tables.position) if params.left >= 0 else IMPOSSIBLE
        for part in sorted(parts, key=lambda part: (-len(part.codes), part.codes[0])):
            lower = plain_bound(part, tables.branching, params.left)
            if len(part.codes) <= 2:
                line.settled += lower
            else:
                line.problems.append(Problem(len(self.problems), part, params, lower))
                self.problems.append(line.problems[-1])
        return line


def _openings(tables: Tables, forced: Code | None) -> list[Code | None]:
    if forced is not None:
        return [forced]
    guesses = distinct_openings(tables.position, tables.only_possible)
    return [None] if len(guesses) > MAX_LINES else [*tables.splitter.spelled(guesses)]
