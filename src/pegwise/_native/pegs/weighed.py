"""Rough costs by entropy where the codes have only a few different weights.

The codes of each weight are counted on the bit planes, 512 guesses at once. The costs are in
single precision, so they serve only to find the few guesses that are worth weighing exactly.
"""

from typing import NamedTuple

import numpy as np

from pegwise._native.arrays import Float32s, Int32Grid, Int32s, Uint16Grid, Uint64s
from pegwise._native.compiled import inlined, kernel
from pegwise._native.pegs.counters import Counters, count_parts
from pegwise._native.pegs.planes import Layout
from pegwise._native.vectors import LANES, WORDS, add_where, any_lane, load, new_words

TOTAL = 1 << 30
"""The weights are scaled to about this sum."""


def most_error(answers: int, codes: int) -> float:
    """How far a rough cost can be off: by the log, by each sum, and by each rounded weight."""
    return (3e-5 + 2e-6 * answers) * TOTAL + 16 * codes


def new_parts(layout: Layout) -> Int32Grid:
    return new_words(len(layout.fits) * 32).view(np.int32).reshape(-1, LANES)


class Kinds(NamedTuple):
    """Codes in order of their weights."""

    picks: Uint16Grid
    starts: Int32s
    """Where each weight starts among the picks, and where the last one ends."""
    weights: Int32s


@kernel
def rough_costs(
    layout: Layout,
    guesses: Uint64s,
    kinds: Kinds,
    counters: Counters,
    parts: Int32Grid,
    costs: Float32s,
) -> None:
    """Add to `costs` each part's weight times the log of it. `parts` is room for those weights: a
    row for each answer and a column for each lane, all 0 before and after."""
    answers = len(layout.fits)
    for block in range(len(costs) // LANES):
        for kind in range(len(kinds.weights)):
            codes = kinds.picks[kinds.starts[kind] : kinds.starts[kind + 1]]
            for bit in range(count_parts(layout, guesses, block, codes, counters)):
                for answer in range(answers):
                    row = bit * answers + answer
                    if any_lane(load(counters.bits, row)):
                        for word in range(WORDS):
                            lanes = counters.bits[row * WORDS + word]
                            add_where(parts[answer, 64 * word :], lanes, kinds.weights[kind] << bit)
        sums = costs[block * LANES :]
        for answer in range(answers):
            weights = parts[answer]
            for lane in range(LANES):
                sums[lane] += _times_its_log(weights[lane])
                weights[lane] = 0


@inlined
def _times_its_log(weight: int) -> np.float32:
    """The exponent is the whole part of the log, and a polynomial of the rest is near enough."""
    number = np.float32(weight)
    bits = np.float32(number).view(np.int32)
    rest = np.float32(np.int32(bits & 0x7FFFFF)) * np.float32(2.0**-23)
    series = np.float32(0.0463833) * rest - np.float32(0.19626464)
    series = series * rest + np.float32(0.41759159)
    series = series * rest - np.float32(0.70966431)
    series = series * rest + np.float32(1.44196547)
    return number * (np.float32(np.int32((bits >> 23) - 127)) + series * rest)
