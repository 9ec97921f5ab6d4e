"""Exact answers about a position and the ones after it, on one thread, for advice and review."""

import math
import threading
from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from pegwise._model.errors import LimitError
from pegwise._model.limits import NO_LIMITS, Limits
from pegwise._model.vocabulary import Code
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._native.search.counting import SEARCHED_WHOLE as SEARCHED_WHOLE
from pegwise._positions.listed import Listed
from pegwise._positions.measure import among
from pegwise._positions.position import Position
from pegwise._search.plans import parts_after
from pegwise._search.searcher import Searcher, searchers
from pegwise._search.survey import plain_bound, weight_of
from pegwise._search.tables import Tables, searchable, without_weights
from pegwise._search.tasks import EXACT, SearchParams, SearchTask, guesses_left

MEMORY = 256_000_000
"""Unless the `Limits` of the first question give another."""

Totals = list[tuple[Code, int]]
"""Guesses with their totals, best first."""


class Solver:
    """Keeps what it learns between questions. Totals count guesses from the position asked about,
    each times its secret's weight, so that a mean is a total over `Position.weight`.

    A question raises `LimitError` when its time runs out, or once all questions together have
    taken `effort`: see `Searcher.effort`.
    """

    def __init__(
        self,
        position: Position,
        only_possible: bool = False,
        effort: float = math.inf,
    ) -> None:
        self._position = searchable(position, only_possible)
        self._only_possible = only_possible
        self._effort = effort
        self._prepared: tuple[Tables, Searcher] | None = None
        self._lock = threading.RLock()

    def total(
        self, position: Position, limits: Limits = NO_LIMITS, max_guesses: int | None = None
    ) -> int:
        """The least total; `IMPOSSIBLE` if no strategy keeps within `max_guesses`."""
        return self._total(self._listed(position), SearchParams(guesses_left(max_guesses)), limits)

    def total_after(self, position: Position, guess: Code, limits: Limits = NO_LIMITS) -> int:
        """The least total if this guess is played now."""
        listed = self._listed(position)
        going_on = parts_after(listed, guess).values()
        return weight_of(listed) + sum(self._total(part, EXACT, limits) for part in going_on)

    def winnable(self, position: Position, guesses: int, limits: Limits = NO_LIMITS) -> bool:
        """Whether some strategy always wins within so many guesses."""
        params = SearchParams(guesses_left(guesses), any_strategy=True)
        return self._total(self._listed(position), params, limits) < IMPOSSIBLE

    def worst(self, position: Position, limits: Limits = NO_LIMITS) -> int:
        """The fewest guesses that always win."""
        return next(guesses for guesses in count(1) if self.winnable(position, guesses, limits))

    def best(
        self,
        position: Position,
        top: int = 1,
        limits: Limits = NO_LIMITS,
        max_guesses: int | None = None,
    ) -> Totals:
        """The best guesses by the tie rule, one of each symmetry class."""
        return list(self.improvements(position, top, limits, max_guesses=max_guesses))[-1]

    def improvements(
        self,
        position: Position,
        top: int,
        limits: Limits,
        width: int = 0,
        horizon: int | None = None,
        max_guesses: int | None = None,
    ) -> Iterator[Totals]:
        """The best guesses so far, each time that they change. See `SearchParams`."""
        listed = self._listed(position)
        params = SearchParams(guesses_left(max_guesses), width=width, horizon=guesses_left(horizon))
        with self._lock:
            tables, searcher = self._prepare(listed, limits)
            numbers = tables.guesses
            if not width:
                numbers = listed.splitter.candidates(
                    listed.turns, listed.codes, self._only_possible, limits
                )
            columns = tables.columns(numbers)
            ranks = np.full(len(tables.guesses), -1, np.int32)
            numbers = tables.guesses[columns]
            ranks[columns] = numbers + ~among(numbers, listed.codes) * np.int32(1 << 30)
            check = partial(self._check, searcher, limits)
            for ranked in searcher.rank(listed, params, ranks, top, check):
                yield [(tables.code(column), total) for total, _, column in ranked]

    def _listed(self, position: Position) -> Listed:
        """Where no code has any weight, all count alike."""
        listed = searchable(position, self._only_possible)
        return listed if weight_of(listed) else without_weights(listed)

    def _total(self, listed: Listed, params: SearchParams, limits: Limits) -> int:
        if len(listed.codes) <= 2:
            return plain_bound(listed, 1, params.left)
        with self._lock:
            _, searcher = self._prepare(listed, limits)
            return searcher.search(
                SearchTask(params), listed, partial(self._check, searcher, limits)
            ).lower

    def _prepare(self, position: Listed, limits: Limits) -> tuple[Tables, Searcher]:
        if self._prepared is None or not self._prepared[0].serves(position):
            turns = self._position.turns
            later = position.rules == self._position.rules and position.turns[: len(turns)] == turns
            tables = Tables(self._position if later else position, self._only_possible, limits)
            self._prepared = tables, searchers(tables)(limits.memory or MEMORY)
        return self._prepared

    def _check(self, searcher: Searcher, limits: Limits) -> bool:
        limits.check_time()
        limits.report("Searching for the best play", searcher.nodes, 0)
        if searcher.effort > self._effort:
            raise LimitError("The search needs more effort than it was allowed.")
        return False
