"""Learning as much about the possible codes as the effort allows, by the method that suits them."""

import math
import weakref
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import numpy as np
from numpy.random import Generator

from pegwise._games.pegs.answers import PegArray
from pegwise._games.pegs.huge.annealing import Annealed, anneal, draw_replicas
from pegwise._games.pegs.huge.backtracking import Backtracker
from pegwise._games.pegs.huge.clues import Clues
from pegwise._games.pegs.huge.sets import CodeSet, Enumerated, Everything, in_order, overtime
from pegwise._games.pegs.huge.tables import HalfTables
from pegwise._games.pegs.huge.witnesses import OUT_OF_TIME, find
from pegwise._games.pegs.rules import Pegs
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Turn
from pegwise._positions.position import Count

MAX_ENUMERATED = 1 << 18
FIRST_NODES, FIRST_CODES = 40_000, 512
"""A first search, which settles most positions late in a game."""
NODES = 12_000
"""For each unit of effort."""
USUAL_EFFORT = 9
TABLE_EFFORTS = {64: 4, 256: 16, 1024: 64}
"""The attempts that try again for an exact count, and the effort that their tables get."""
CLOSE_ENOUGH = 0.01
"""An estimate with this standard error is not worth more time."""


def count_codes(rules: Pegs, turns: Sequence[Turn], limits: Limits) -> CodeSet:
    """One repeatable attempt; or, if the limits are timed, ever longer ones until the deadline."""
    codes = _counted(rules, turns, limits) if turns else Everything(rules)
    # Splits and odds bring no deadline of their own, so their pool is drawn within this one.
    return codes.pooled(limits) if limits.seconds_left < math.inf else codes


def _counted(rules: Pegs, turns: Sequence[Turn], limits: Limits) -> CodeSet:
    clues = Clues.of(rules, turns)
    first = overtime(limits)
    exact = None
    search = Backtracker(clues)
    found = search.run(FIRST_NODES, FIRST_CODES, first.share(1 / 4))
    if search.finished:
        return Enumerated(in_order(found))
    with suppress(LimitError):
        tables = HalfTables(clues, 1, first.share(1 / 2))
        exact = tables.count
        return _enumerated(tables, first) or Counted(clues, tables)
    if exact is None and len(turns) == 1:
        with suppress(LimitError):
            exact = count_after(rules, turns[0], first)
    if exact is None:
        return _estimated(clues, search, found, limits)
    estimate = _anneal(clues, 1 if limits.expired else USUAL_EFFORT, 0, first)
    return Sampled(clues, estimate, found, exact) if exact else Enumerated(found)


def _estimated(clues: Clues, search: Backtracker, found: PegArray, limits: Limits) -> CodeSet:
    """Estimate the count, and go on with the search if that shows that it may finish."""
    effort = 1 if limits.timed else USUAL_EFFORT
    estimate = _anneal(clues, effort, effort, overtime(limits))
    while True:
        room = MAX_ENUMERATED - found.shape[1]
        if estimate.interval[0] < min(MAX_ENUMERATED, NODES * effort / 4):
            found = np.hstack([found, search.run(NODES * effort, room, limits)])
        if search.finished:
            return Enumerated(in_order(found))
        close = estimate.error < CLOSE_ENOUGH and (estimate.mean > MAX_ENUMERATED or not room)
        if not limits.timed or limits.expired or (close and effort >= max(TABLE_EFFORTS)):
            return Sampled(clues, estimate, found)
        effort *= 4
        if effort in TABLE_EFFORTS:
            with suppress(LimitError):
                tables = HalfTables(clues, TABLE_EFFORTS[effort], limits)
                # Drawing from such large tables would take as long again as the count did.
                return _enumerated(tables, limits) or Sampled(clues, estimate, found, tables.count)
        if (better := _anneal(clues, effort, effort, limits)).finished:
            estimate = better


def _anneal(clues: Clues, effort: int, seed: int, limits: Limits) -> Annealed:
    """Effort goes into more replicas and longer walks alike, until memory forbids."""
    more = min(math.isqrt(effort), 32)
    return anneal(clues, 64 * more, 0.625 * effort / more, seed, limits)


def _enumerated(tables: HalfTables, limits: Limits) -> Enumerated | None:
    few = tables.count <= MAX_ENUMERATED
    return Enumerated(in_order(tables.everything(limits))) if few else None


def count_after(rules: Pegs, turn: Turn, limits: Limits) -> int:
    """The exact count after a single turn, on any board, by inclusion and exclusion.

    Colour by colour, pin some pegs of the guess as fits, and add loose pegs to go anywhere else.
    That counts a code once for each subset of its fits, which an alternating sum undoes.
    """
    fit, misplaced = rules.counts_of(turn.response)
    slots = rules.slots
    most = rules.slots if rules.repeats else 1
    played = Counter(rules.colours_of(turn.guess))
    # A state is the pinned pegs, the loose ones, and how many more the two bags must share.
    ways = Counter({(0, 0, 0 if rules.fit_only else fit + misplaced): 1})
    to_come = slots
    for pegs in played.values():
        limits.check_time()
        earlier = ways
        ways = Counter()
        to_come = to_come - pegs
        for (pinned, loose, owed), number in earlier.items():
            free = slots - pinned - loose
            for held in range(min(most, free) + 1):
                still = 0 if rules.fit_only else owed - min(held, pegs)
                if 0 <= still <= min(to_come, free - held):
                    for pins in range(min(held, pegs) + 1):
                        choices = math.comb(pegs, pins) * math.comb(loose + held - pins, loose)
                        ways[pinned + pins, loose + held - pins, still] += number * choices
    unplayed = rules.colours - len(played)
    count = 0
    for (pinned, loose, _), number in ways.items():
        rest = slots - pinned - loose
        fillings = unplayed**rest if rules.repeats else math.perm(unplayed, rest)
        sign = (-1) ** (pinned + fit)
        count += sign * math.comb(pinned, fit) * number * math.comb(loose + rest, rest) * fillings
    return count


class Counted(CodeSet):
    """Too many to hold, but counted and drawn from exact tables."""

    _recent: deque[HalfTables] = deque(maxlen=1)  # noqa: RUF012
    """Tables are large, and a game keeps all its positions. Older tables are made again."""

    def __init__(self, clues: Clues, tables: HalfTables) -> None:
        self.count = Count(tables.count)
        self._clues = clues
        self._tables = weakref.ref(tables)
        self._recent.append(tables)

    def draw(self, size: int, random: Generator, limits: Limits) -> PegArray:
        try:
            return (self._tables() or HalfTables(self._clues, 1, limits)).sample(
                size, random, limits
            )
        except LimitError:
            if not hasattr(self, "pool"):
                raise
            return Enumerated(self.pool).draw(size, random, limits)

    def pooled(self, limits: Limits) -> CodeSet:
        with suppress(LimitError):
            return super().pooled(limits.share(1 / 2))
        estimate = _anneal(self._clues, 1, 0, overtime(limits))
        return Sampled(self._clues, estimate, estimate.codes.T, self.count.value).pooled(limits)

    def batches(self, new_limits: Callable[[], Limits], *first: int) -> Iterator[PegArray]:
        """Lowest first: the first pegs are fixed one by one, until few enough codes are left."""
        for colour in range(self._clues.colours):
            limits = overtime(new_limits())
            few = _enumerated(HalfTables(self._clues.starting(*first, colour), 4, limits), limits)
            yield from [few.pool] if few else self.batches(new_limits, *first, colour)


class Sampled(CodeSet):
    """Known through the replicas, and through the codes that a search has found so far."""

    pool_size = 1 << 13

    def __init__(
        self, clues: Clues, estimate: Annealed, found: PegArray, exact: int | None = None
    ) -> None:
        self._clues = clues
        self._estimate = estimate
        self._exact = exact
        # With no estimate, the first codes of a search would pass for the whole.
        found = found if estimate.finished else found[:, :0]
        self._known = in_order(np.hstack([estimate.codes.T, found]))
        known = self._known.shape[1]
        (low, high) = estimate.interval
        value = max(round(estimate.mean), known, 1)
        interval = max(math.floor(low), known), max(math.ceil(high), value + 1)
        self.count = Count(value, interval) if exact is None else Count(exact)
        self.near_misses = not known
        if self.near_misses:
            self.pool = estimate.near_misses.T.copy()

    def draw(self, size: int, random: Generator, limits: Limits) -> PegArray:
        if len(self._estimate.codes):
            return draw_replicas(self._clues, self._estimate, size, random, limits).T.copy()
        return Enumerated(self._known).draw(size, random, limits)

    def batches(self, new_limits: Callable[[], Limits]) -> Iterator[PegArray]:
        yield self._known
        given = {code.tobytes() for code in self._known.T}
        search = Backtracker(self._clues)
        limits = overtime(new_limits())
        while not search.finished:
            if (batch := search.run(NODES, 4096, limits)).size:
                yield batch[:, [code.tobytes() not in given for code in batch.T]]
                limits = overtime(new_limits())
            elif limits.expired and not search.finished:
                raise LimitError(OUT_OF_TIME)

    def searched(self, limits: Limits) -> CodeSet:
        if not self.near_misses:
            return self
        if not (found := find(self._clues, limits)).size:
            return Enumerated(found)
        return Sampled(self._clues, self._estimate._replace(finished=True), found, self._exact)
