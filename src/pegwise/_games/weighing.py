"""How the built-in games rank guesses where some secrets are likelier than others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._native import available
from pegwise._positions.measure import ENTROPY, Costs, Measure, Numbers, Weighings
from pegwise._positions.splitter import Splitter, Weigher

MAX_TERMS = 1 << 26
"""In bytes. Past this, a table is made for each batch of guesses."""


class SharedRows(NamedTuple):
    """A table of answers in little room: each of its rows is the sum of a few shared ones."""

    rows: NDArray[np.uint8]
    """A column for each code."""
    which: NDArray[np.int32]
    """For each legal guess, the rows to add up."""


class WeighingSplitter(Splitter):
    """Weighs the parts on a kernel, if there are kernels."""

    def terms(self, codes: Numbers, most: int) -> SharedRows | None:
        """None if the game has none, or if they would take more than `most` rows."""
        return None

    def weigher(self, count: int, codes: Numbers, weights: Weighings, measure: Measure) -> Weigher:
        if not available():
            return super().weigher(count, codes, weights, measure)
        from pegwise._native.weights.parts import Scales, weigh_rows, weigh_sums

        if measure is ENTROPY:  # A code with no chance adds nothing.
            codes = codes[weights > 0]
            weights = weights[weights > 0]
        terms = self.terms(codes, min(count, MAX_TERMS // len(codes)))

        def weigh(guesses: Numbers) -> Costs:
            scales = Scales(weights, measure is ENTROPY, np.zeros(self.answer_count, np.int64))
            costs, room = np.empty(len(guesses)), np.empty(len(codes), np.uint8)
            if terms:
                weigh_sums(terms.rows, terms.which.take(guesses, axis=0), scales, room, costs)
            else:
                table = np.ascontiguousarray(self.table(guesses, codes), np.uint32)
                weigh_rows(table, scales, costs)
            return costs

        return weigh
