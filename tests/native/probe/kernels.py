from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._native import vectors as v
from pegwise._native.arrays import ByteGrid, Bytes, Int32Grid, Int32s, Int64s
from pegwise._native.compiled import inlined, kernel

POINT = np.dtype([("x", np.int64), ("y", np.int64)], align=True)


class Scale(NamedTuple):
    factor: float
    negative: bool


class Work(NamedTuple):
    grid: Int32Grid
    points: Annotated[NDArray[np.void], 1, POINT]
    scale: Scale


@inlined
def doubled(number: int) -> int:
    return 2 * number


@kernel
def weighted_sum(work: Work, start: int) -> int:
    total = start
    for point in work.points:
        total += doubled(work.grid[point.y, point.x])
    return int(total * work.scale.factor) * (-1 if work.scale.negative else 1)


@kernel
def is_positive(work: Work) -> bool:
    return weighted_sum(work, 0) > 0


@kernel
def clear_every(numbers: Int32s, step: int) -> None:
    for index in range(0, len(numbers), step):
        numbers[index] = 0


@kernel
def count_until_stopped(numbers: Int64s, count: int, stop: int) -> None:
    """For all that the compiler knows, the places are the same, so it reads `stop` each time."""
    while not numbers[stop]:
        numbers[count] += 1


@v.three_way
def choose(a, b, c):
    return a & b | ~a & c


@kernel
def every_instruction(
    data: Bytes, address: int, number: int, lanes: ByteGrid, words: Int64s, sums: Int32s
) -> None:
    a, b, c = v.load(data, 0), v.block_at(address + 64), v.load(data, 2)
    results = (
        v.filled(number), v.shifted(a, number), v.add_counts(a, b), choose(a, b, c) ^ c,
        v.add_bytes(a, b), v.subtract_bytes(a, b), v.plus(a, number), v.minus(a, b), v.least(a, b),
        v.count_equal(a, c, number), v.bits_set(a), v.bit_for(c, number & 248),
    )  # fmt: skip
    for row, result in enumerate(results):
        v.store(lanes, row, result)
    words[0], words[1] = v.sum_words(a), v.any_lane(v.minus(c, number))
    words[2], words[3] = v.largest(a), v.any_above(c, number)
    words[4], words[5] = v.sum_squares(a), v.equal_bytes(data, 2, number)
    words[6], words[7] = v.lowest_bit(words[0] | 1 << 40), v.count_bits(words[0])
    words[8] = v.peek(address + 3)
    v.poke(address + 192, number)
    v.fold(sums, 0, number, a)
    v.add_where(sums, words[0], number)
