"""Every guess of a position, with the sizes of its parts and the bounds that follow from them."""

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code
from pegwise._native.arrays import Int64s
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED, counting_bound, weighted_bound
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Numbers, Sizes, among
from pegwise._positions.splitter import SCORING


def heaviest_first(position: Listed) -> tuple[Numbers, Int64s]:
    """The possible codes and their weights. Codes of equal weight stay in order."""
    codes, weights = position.codes, position.splitter.weights
    if weights is None:
        return codes, np.ones(len(codes), np.int64)
    codes = codes[np.argsort(-weights[codes], kind="stable")]
    return codes, weights[codes]


def likeliest(position: Listed) -> Code:
    return position.splitter.code(int(heaviest_first(position)[0][0]))


def weight_of(position: Listed) -> int:
    """What a guess costs."""
    weights = position.splitter.weights
    return len(position.codes) if weights is None else int(weights[position.codes].sum())


def plain_bound(position: Listed, branching: int, left: int = UNLIMITED) -> int:
    """The counting bound, if no guess makes more than `branching` parts besides the win."""
    weights = heaviest_first(position)[1]
    return weighted_bound(weights, range(len(weights)), branching, branching + 2, left)


class Survey:
    """Of guesses that differ only by symmetry, it has the lowest. Raises `LimitError` if time runs
    out."""

    def __init__(self, position: Listed, limits: Limits, only_possible: bool = False) -> None:
        splitter, codes = position.splitter, position.codes
        self._splitter = splitter
        self._size = len(codes)
        self._limits = limits
        self._position = position
        step = splitter.batch_size(codes)
        self.guesses = splitter.candidates(position.turns, codes, only_possible, limits)
        self._starts = range(0, len(self.guesses), step)
        self._sizes = lru_cache(2)(lambda at: splitter.sizes(self.guesses[at : at + step], codes))
        self.wins = among(self.guesses, codes)
        """Whether each guess may be the secret."""
        self.parts = self._each(lambda sizes: np.count_nonzero(sizes, axis=1)) - self.wins
        self.branching = int(self.parts.max())

    def _each(self, judge: Callable[[Sizes], NDArray[Any]]) -> NDArray[Any]:
        """A number for each guess. The sizes of all may not fit in memory together."""
        batches = self._limits.to_the_end(SCORING, lambda at: judge(self._sizes(at)), self._starts)
        return np.concatenate(batches)

    def promising(self, left: int) -> Iterator[tuple[Code, int]]:
        """The guesses that tell something, each with its total if every part met its counting
        bound in the `left` guesses after it. The lowest come first."""

        codes, weights = heaviest_first(self._position)
        counted = partial(counting_bound, branching=self.branching, top_score=self.branching + 2)

        def by_size(sizes: Sizes) -> NDArray[Any]:
            totals = np.bincount(sizes.ravel()).astype(np.int64)
            met = np.flatnonzero(totals)
            totals[met] = [counted(size, left=UNLIMITED) for size in met.tolist()]
            return np.asarray(totals[sizes].sum(axis=1))

        def by_weight(at: int) -> NDArray[Any]:
            """In each part, the heaviest codes get the earliest places."""
            guesses = self.guesses[at : at + step]
            columns = np.arange(len(codes))
            answers = self._splitter.table(guesses, codes)
            order = answers.argsort(axis=1, kind="stable")
            firsts = np.diff(np.take_along_axis(answers, order, 1), prepend=-1) != 0
            ranks = columns - np.maximum.accumulate(firsts * columns, axis=1)
            costs = weights[order] * places[ranks] * (codes[order] != guesses[:, None])
            return np.asarray(costs.sum(axis=1))

        if weights[0] == weights[-1]:
            bounds = weights[0] * (self._each(by_size) - self.wins)
        else:
            places = np.diff([counted(size, left=UNLIMITED) for size in range(len(codes) + 1)])
            step = 1 + (1 << 19) // len(codes)
            starts = range(0, len(self.guesses), step)
            bounds = np.concatenate(self._limits.to_the_end(SCORING, by_weight, starts))
        bounds += weights.sum()
        if left != UNLIMITED:
            room = bisect(range(self._size + 1), IMPOSSIBLE - 1, key=partial(counted, left=left))
            bounds[self._each(lambda sizes: sizes.max(axis=1)) >= room] = IMPOSSIBLE
        useful = np.flatnonzero(self.wins | (self.parts > 1))
        for place in useful[bounds[useful].argsort(kind="stable")]:
            yield self._splitter.code(int(self.guesses[place])), int(bounds[place])
