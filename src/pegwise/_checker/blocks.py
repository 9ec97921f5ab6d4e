"""What a block of guesses makes of some secrets: its scores, and the sizes of its parts.

A guess *scores* one for each of its parts, and two if it can win. On fewer secrets, no guess has
more parts or a higher score.
"""

import numpy as np

from .kernels import tight_kernel
from .lanes import Array, Lanes, bits_set, least, load, zeros
from .table import Sheet


@tight_kernel
def find_lines(sheet: Sheet, rows: Array, block: int, lines: Array) -> None:
    for at in range(len(rows)):
        lines[at] = sheet.lines[rows[at], np.uint32(block)]


@tight_kernel
def block_parts(pool: Array, lines: Array, width: int) -> tuple[Lanes, Lanes]:
    """How many parts each guess has, and 1 if it can win. A bit marks each response seen."""
    if 4 * len(lines) < width - 48:
        return block_parts_by_pairs(pool, lines)
    parts = wins = zeros(pool.dtype)
    for first in range(0, width, 21):  # 21 are enough for five slots.
        a = b = c = zeros(pool.dtype)
        for at in range(len(lines)):
            given = load(pool[lines[at]], 0)
            a = a | bit_for(given, first)
            b = b | bit_for(given, first + 7)
            c = c | bit_for(given, first + 14)
        parts = parts + bits_set(a & 127) + bits_set(b & 127) + bits_set(c & 127)
        if first == 0:
            wins = a & 1
    return parts - wins, wins


@tight_kernel
def bit_for(given: Lanes, first: int) -> Lanes:
    """Bit k for the response `first` + k, up to 6, and bit 7 for all others. Those below `first`
    wrap round."""
    return 1 << least(given - first, 7)


@tight_kernel
def block_parts_by_pairs(pool: Array, lines: Array) -> tuple[Lanes, Lanes]:
    """The same, for few secrets among many responses: count those that differ from all before."""
    parts = wins = zeros(pool.dtype)
    for at in range(len(lines)):
        given = load(pool[lines[at]], 0)
        nearest = least(given, 1)
        for earlier in range(at):
            nearest = least(nearest, given ^ load(pool[lines[earlier]], 0))
        parts = parts + nearest
        wins = wins + (given == 0)
    return parts, wins


@tight_kernel
def block_scores(pool: Array, lines: Array, width: int) -> Lanes:
    parts, wins = block_parts(pool, lines, width)
    return parts + wins + wins


@tight_kernel
def count_four(
    grid: Array, rows: Array, start: int, first: int
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """For 64 columns, how many of the rows hold `first`, and each of the next three numbers."""
    counts = zeros(np.uint32), zeros(np.uint32), zeros(np.uint32), zeros(np.uint32)
    for begin in range(0, len(rows), 255):  # So many can be counted in a byte.
        a = b = c = d = zeros(np.uint8)
        for row in rows[begin : begin + 255]:
            given = load(grid[row], start)
            a = a + (given == first)
            b = b + (given == first + 1)
            c = c + (given == first + 2)
            d = d + (given == first + 3)
        counts = counts[0] + a, counts[1] + b, counts[2] + c, counts[3] + d
    return counts
