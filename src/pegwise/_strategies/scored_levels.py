"""A user's function of `sizes` against every secret of a large board, a level at a time.

Most positions have only a few codes, and so few rows of sizes are conceivable there. The best score
of all those is a ceiling: once a guess reaches it, no other needs to be scored.
"""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.errors import InputError
from pegwise._model.limits import Limits
from pegwise._model.tree import Performance
from pegwise._model.vocabulary import Code
from pegwise._positions.levels import play_levels
from pegwise._positions.listed import Listed
from pegwise._positions.measure import TOLERANCE, Costs, Numbers, among, best_first
from pegwise._positions.splitter import SCORING, Level, Nodes
from pegwise._positions.tables import part_sizes
from pegwise._strategies.scoring import Scorer
from pegwise._strategies.strategy import Options

LARGE_BOARD = 4096
"""In guesses. A smaller board is played a position at a time."""

CELLS_AT_ONCE = 100_000
"""So many sizes stay in the CPU's cache while the function reads them."""

MAX_CONCEIVED = 5_000_000
"""In sizes, for the ceiling of one number of codes."""


def play_scored(
    scorer: Scorer, start: Listed, opening: Code | None, options: Options
) -> Performance | None:
    """None if the function needs its positions, or goes wrong: plain play then says where."""
    splitter = start.splitter
    by_rows = not {"position", "guesses"}.intersection(scorer.wanted)
    if not by_rows or splitter.weights is not None or splitter.guess_count <= LARGE_BOARD:
        return None
    chooser = _Chooser(scorer, start, options.only_possible)
    try:
        chooser.require_rows_scored_alone()
        return play_levels(chooser.choose, start, opening, options.limits)
    except InputError:
        return None


class _Chooser:
    def __init__(self, scorer: Scorer, start: Listed, only_possible: bool) -> None:
        self._scorer = scorer
        self._start = start
        self._splitter = splitter = start.splitter
        self._only_possible = only_possible
        self._responses = tuple(map(splitter.response, range(splitter.answer_count)))
        self._step = 1 + CELLS_AT_ONCE // splitter.answer_count
        self._least = cache(self._least_conceivable)

    def require_rows_scored_alone(self) -> None:
        """A function that compares rows, say by their mean, must see those of one position."""
        codes = self._start.codes[:64]
        sizes, possible = self._splitter.sizes(codes, codes), np.ones(len(codes), np.bool_)
        alone = [self._costs(row[None], possible[:1]) for row in sizes]
        if not np.allclose(np.vstack(alone), self._costs(sizes, possible), 0, TOLERANCE):
            raise InputError("A score depends on the other rows.")

    def choose(self, level: Level, limits: Limits) -> Numbers:
        counts = np.diff(level.starts)
        chosen = level.codes[level.starts[:-1]]
        undecided = counts > 1
        for count in np.unique(counts[undecided]).tolist():
            if (least := self._least(count)) is not None:
                nodes = np.flatnonzero(counts == count).astype(np.int32)
                decided, guesses = self._own_at_the_ceiling(level, nodes, count, least, limits)
                chosen[decided] = guesses
                undecided[decided] = False
        nodes = np.flatnonzero(undecided).astype(np.int32)
        inner = Limits(1, limits.deadline)
        chosen[nodes] = limits.to_the_end(
            SCORING, lambda node: self._best(level, node, inner), nodes.tolist()
        )
        answers, starts = self._splitter.level_answers(level, chosen, limits), level.starts[:-1]
        alike = np.minimum.reduceat(answers, starts) == np.maximum.reduceat(answers, starts)
        if (alike & (counts > 1)).any():
            raise InputError("A guess tells nothing, so the game may never end.")
        return chosen

    def _own_at_the_ceiling(
        self, level: Level, nodes: Nodes, count: int, least: Costs, limits: Limits
    ) -> tuple[Nodes, Numbers]:
        """The nodes in which a possible code reaches the ceiling, and the lowest such code."""
        splitter = self._splitter
        codes = level.codes[level.starts[nodes, None] + np.arange(count)]
        starts = np.arange(0, codes.size + 1, count, dtype=np.int32)
        sets = Level(codes.ravel(), starts, level.guesses[nodes], level.answers[nodes])
        reached = np.empty(codes.shape, np.bool_)
        for place in range(count):
            answers = splitter.level_answers(sets, codes[:, place], limits).reshape(codes.shape)
            sizes = part_sizes(answers, splitter.answer_count)
            reached[:, place] = _reach(self._costs(sizes, np.ones(len(nodes), np.bool_)), least)
        decided = reached.any(axis=1)
        return nodes[decided], codes[decided, reached[decided].argmax(axis=1)]

    def _best(self, level: Level, node: int, limits: Limits) -> int:
        codes = level.codes_at(node)
        least = self._least(len(codes))
        batches = self._splitter.sizes_in_batches(level, node, self._only_possible, self._step)
        tried, found = [], []
        for guesses, sizes in batches:
            limits.check_time()
            possible = among(guesses, codes) if "possible" in self._scorer.wanted else None
            costs = self._costs(sizes, possible)
            if least is not None and (reached := _reach(costs, least)).any():
                return int(guesses[reached.argmax()])  # No possible code does as well.
            tried.append(guesses)
            found.append(costs)
        costs = np.concatenate(found) * len(codes)
        return int(best_first(np.concatenate(tried), costs, codes, 1)[0])

    def _least_conceivable(self, count: int) -> Costs | None:
        """The costs of the best row that so many codes could make, if there are few such rows."""
        answers = self._splitter.answer_count
        if count > answers or comb(count + answers - 1, count) * answers > MAX_CONCEIVED:
            return None
        rows = _conceivable(count, answers)
        flags = (True, False) if "possible" in self._scorer.wanted else (True,)
        batches = np.split(rows, range(self._step, len(rows), self._step))
        try:
            costs = np.vstack(
                [self._costs(each, np.full(len(each), flag)) for each in batches for flag in flags]
            )
        except InputError:  # The function need not know rows that cannot occur.
            return None
        for column in range(costs.shape[1]):
            costs = costs[costs[:, column] <= costs[:, column].min() + TOLERANCE]
        return np.asarray(costs.min(axis=0))

    def _costs(self, sizes: NDArray[Any], possible: NDArray[np.bool_] | None) -> Costs:
        return self._scorer.costs(self._start, sizes, self._responses, possible=lambda: possible)


def _reach(costs: Costs, least: Costs) -> NDArray[np.bool_]:
    return np.asarray((costs <= least + TOLERANCE).all(axis=1))


def _conceivable(count: int, answers: int) -> NDArray[np.uint8]:
    """Every way to share out so many codes among the answers."""
    rows = np.zeros((1, answers), np.uint8)
    ends = np.ones(answers, np.intp)  # The rows before `ends[a]` use no answer above `a`.
    for _ in range(count):
        rows = np.vstack(
            [
                rows[:end] + one
                for end, one in zip(ends, np.eye(answers, dtype=np.uint8), strict=True)
            ]
        )
        ends = ends.cumsum()
    return rows
