"""Judging a guess by the sizes of its parts, and the one rule that breaks ties."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
"""Codes, each by its place in the order of all legal guesses."""

Sizes = NDArray[np.int32]
"""The sizes of the parts: a row for each guess, and a column for each response."""

Costs = NDArray[np.float64]

Weighings = NDArray[np.int64]
"""The weight of each of some codes."""

TOLERANCE = 1e-9
"""Costs this close, for each possible code, are equal."""


class Measure(NamedTuple):
    """A guess costs the sum of what its parts cost, or only what its largest part costs."""

    part_cost: Callable[[Costs], Costs]
    """Convex in the size of the part, and 0 for an empty one: kernels prune by that."""
    largest_only: bool = False
    by_weight: Callable[[Costs, Costs], Costs] | None = None
    """A part's cost from its weight and its size. None for a measure of what can happen at all."""

    def costs(self, sizes: NDArray[Any]) -> Costs:
        each = self.part_cost(sizes.astype(np.float64))
        costs: Costs = each.max(axis=-1) if self.largest_only else each.sum(axis=-1)
        return costs

    def table(self, largest: int) -> Costs:
        """The cost of a part of each size up to `largest`."""
        return self.part_cost(np.arange(largest + 1, dtype=np.float64))


def _bits(size: Costs, _: object = None) -> Costs:
    return size * np.log2(np.maximum(size, 1))


ENTROPY = Measure(_bits, by_weight=_bits)
MINIMAX = Measure(lambda size: size, largest_only=True)
PARTS = Measure(lambda size: -np.sign(size))
EXPECTED = Measure(np.square, by_weight=np.multiply)


def among(guesses: Numbers, codes: Numbers) -> NDArray[np.bool_]:
    """Which guesses are in a sorted set of codes."""
    found: NDArray[np.bool_] = codes.take(codes.searchsorted(guesses), mode="clip") == guesses
    return found


def common(a: Numbers, b: Numbers) -> Numbers:
    """The codes in both of two sorted sets."""
    few, many = sorted((a, b), key=len)
    return few[among(few, many)]


def spread(numbers: Numbers, most: int) -> Numbers:
    """At most so many of them, from all over. Steps of the golden ratio fall into no pattern."""
    if len(numbers) <= most:
        return numbers
    places = np.arange(most, dtype=np.int64) * 2654435769 % 2**32 * len(numbers) >> 32
    return numbers[np.unique(places).astype(np.intp)]


def best_first(
    guesses: Numbers, costs: Costs, codes: Numbers, top: int, weights: Weighings | None = None
) -> Numbers:
    """The tie rule: the least cost, then a code that is still possible, then the likeliest, then
    the lowest. Where the costs have several columns, each breaks the ties of those before it."""
    tolerance = TOLERANCE * len(codes)
    columns = np.atleast_2d(costs.T)
    if len(guesses) > top:
        first = columns[0]
        last_place = first.min() if top == 1 else np.partition(first, top - 1)[top - 1]
        near = np.flatnonzero(first <= last_place + tolerance)
        guesses, columns = guesses[near], columns[:, near]
    places = [_places(column, tolerance) for column in columns]
    favour: NDArray[Any] = among(guesses, codes)
    if weights is not None:
        favour = favour * (1 + weights.take(codes.searchsorted(guesses), mode="clip"))
    return guesses[np.lexsort((guesses, ~favour, *reversed(places)))[:top]]


def _places(costs: Costs, tolerance: float) -> NDArray[np.intp]:
    """The rank of each cost. Those within the tolerance of each other share one."""
    by_cost = costs.argsort()
    ordered = costs[by_cost]
    places = np.zeros(len(costs), np.intp)
    places[by_cost[1:]] = (ordered[1:] - ordered[:-1] > tolerance).cumsum()
    return places
