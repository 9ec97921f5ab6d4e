"""From a table of answers, with a row for each guess, to the sizes and costs of the parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._positions.measure import Costs, Measure, Sizes, Weighings

Answers = NDArray[np.unsignedinteger[Any]]
"""Responses, each as a number below the splitter's `answer_count`."""

CACHED_CELLS = 1 << 16
"""Counting goes fastest in pieces of this many cells, which stay in the CPU's cache."""

FEW_CODES = 100
"""Up to this many codes, comparing each with each beats counting."""

SPARSE = 8
"""With more answers than this for each code, sorting beats counting."""


def part_sizes(table: Answers, answer_count: int) -> Sizes:
    sizes = np.empty((len(table), answer_count), np.int32)
    step = 1 + CACHED_CELLS // (table.shape[1] + answer_count)
    offsets = np.arange(min(step, len(table)))[:, None] * answer_count
    for start in range(0, len(table), step):
        rows, counts = table[start : start + step], sizes[start : start + step]
        cells = np.add(rows, offsets[: len(rows)], dtype=np.intp).ravel("K")
        counts[:] = np.bincount(cells, minlength=counts.size).reshape(counts.shape)
    return sizes


def part_weights(table: Answers, answer_count: int, weights: NDArray[Any]) -> Costs:
    """Like `part_sizes`, with a weight for each column, or for each cell."""
    cells = np.arange(len(table))[:, None] * answer_count + table
    spread = np.broadcast_to(weights, table.shape).ravel()
    sums = np.bincount(cells.ravel(), spread, len(table) * answer_count)
    return sums.astype(np.float64).reshape(len(table), answer_count)


def weighted_costs(
    table: Answers, answer_count: int, weights: Weighings, measure: Measure
) -> Costs:
    assert measure.by_weight
    if answer_count > SPARSE * len(weights):  # Number the answers of each row anew.
        order = table.argsort(axis=1)
        table, weights = np.take_along_axis(table, order, axis=1), weights[order]
        table = (np.diff(table, prepend=table[:, :1]) > 0).cumsum(axis=1, dtype=np.uint32)
        answer_count = table.shape[1]
    sizes = part_sizes(table, answer_count).astype(np.float64)
    costs: Costs = measure.by_weight(part_weights(table, answer_count, weights), sizes).sum(axis=1)
    return costs


def table_costs(table: Answers, answer_count: int, measure: Measure) -> Costs:
    guesses, codes = table.shape
    of_size, combine = measure.table(codes), np.maximum if measure.largest_only else np.add
    if codes <= min(FEW_CODES, 2 * answer_count) and guesses > 10 * codes:
        return _by_comparing(table, of_size, measure.largest_only)
    if answer_count > SPARSE * codes:
        return _by_sorting(table, of_size, combine)
    costs: Costs = combine.reduce(of_size.take(part_sizes(table, answer_count)), axis=1)
    return costs


def _by_comparing(table: Answers, of_size: Costs, largest_only: bool) -> Costs:
    """Each code adds to its part's cost by how many earlier codes gave the same answer."""
    columns = np.ascontiguousarray(table.T)
    earlier = np.zeros(columns.shape, np.uint8)
    for code in range(len(columns) - 1):
        earlier[code + 1 :] += (columns[code + 1 :] == columns[code]).view(np.uint8)
    if largest_only:
        largest: NDArray[np.uint8] = earlier.max(axis=0) + 1
        return of_size[largest]
    steps, costs = np.diff(of_size), np.zeros(len(table))
    for row in earlier:
        costs += steps.take(row)
    return costs


def _by_sorting(table: Answers, of_size: Costs, combine: np.ufunc) -> Costs:
    """A part is a run in a sorted row."""
    table = np.sort(table.astype(np.uint32, copy=False), axis=1)
    begins = np.ones(table.shape, np.bool_)
    begins[:, 1:] = table[:, 1:] != table[:, :-1]
    starts = np.flatnonzero(begins)
    row_starts = starts.searchsorted(np.arange(0, table.size, table.shape[1]))
    costs: Costs = combine.reduceat(of_size.take(np.diff(starts, append=table.size)), row_starts)
    return costs
