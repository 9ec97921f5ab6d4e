"""The size of every part, for a block of guesses at once.

Each answer becomes one bit of a byte, and the bytes of all codes are summed bit by bit, as an
adder circuit would. That counts eight answers for 64 guesses in about four instructions a code.
"""

from pegwise._native.arrays import Bytes, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.vectors import (
    BLOCK,
    Lanes,
    add_bytes,
    bit_for,
    block_at,
    filled,
    least,
    load,
    minus,
    plus,
    prefetch,
    shifted,
    store,
    subtract_bytes,
    three_way,
)

Eight = tuple[Lanes, Lanes, Lanes, Lanes, Lanes, Lanes, Lanes, Lanes]

_MOST = 248
"""The most codes in a go: a multiple of 8 that fits in a byte."""


@inlined
def tally(
    answer_count: int, rows: Int64s, column: int, ahead: int, top_score: int, counts: Bytes
) -> tuple[Lanes, Lanes, Lanes]:
    """Fill `counts`. Returns for each guess: its answers, whether it can win, and how many codes
    surely cost more than the two further guesses that its score assumes, up to 255.

    The rows are too many for the processor to foresee, so it is told to fetch the block that is
    wanted next, which is so far `ahead`."""
    parts = excess = none = filled(0)
    for start in range(0, len(rows), _MOST):
        parts = excess = none
        for first in range(0, answer_count, 8):
            sizes = _transposed(_sum_bits(rows[start : start + _MOST], column, ahead, first))
            for answer, size in enumerate(sizes, first):
                low, high = size, none
                if start:
                    low = add_bytes(load(counts, 2 * answer), size)
                    high = plus(load(counts, 2 * answer + 1), least(minus(size, low), 1))
                store(counts, 2 * answer, low)
                store(counts, 2 * answer + 1, high)
                parts = plus(parts, least(low | high, 1))
                excess = plus(excess, minus(_capped(low, high), top_score - 1))
    return parts, load(counts, 0), excess


@inlined
def largest_parts(first: int, end: int, counts: Bytes) -> Lanes:
    """After `tally`: for each guess, its largest part among these answers, up to 255."""
    most = filled(0)
    for answer in range(first, end):
        most = plus(most, minus(capped_count(counts, answer), most))
    return most


@inlined
def capped_count(counts: Bytes, answer: int) -> Lanes:
    """After `tally`: for each guess, the size of one part, up to 255."""
    return _capped(load(counts, 2 * answer), load(counts, 2 * answer + 1))


@inlined
def _capped(low: Lanes, high: Lanes) -> Lanes:
    return low | subtract_bytes(0, least(high, 1))


@inlined
def count_of(counts: Bytes, answer: int, lane: int) -> int:
    place = (2 * answer * BLOCK + lane) & 0xFFFF
    return int(counts[place]) | int(counts[place + BLOCK]) << 8


@inlined
def _sum_bits(rows: Int64s, column: int, ahead: int, first: int) -> Eight:
    """Bit k of the j-th result is bit j of the number of codes that answer `first + k`."""
    s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = none = filled(0)
    index = 0
    while index < len(rows):
        if index + 8 <= len(rows):
            for each in range(first >> 3, 8, 3):  # Some in each pass, as memory is slow.
                prefetch(rows[index + each & 0xFF] + column + ahead)
            s0, a = _add_two(s0, rows, index, column, first)
            s0, b = _add_two(s0, rows, index + 2, column, first)
            s1, fours = add_bits(s1, a, b)
            s0, a = _add_two(s0, rows, index + 4, column, first)
            s0, b = _add_two(s0, rows, index + 6, column, first)
            s1, carry = add_bits(s1, a, b)
            index += 8
        else:
            prefetch(rows[index] + column + ahead)
            s0, carry = add_bits(s0, bit_for(block_at(rows[index] + column), first), none)
            s1, carry, fours = s1 ^ carry, s1 & carry, none
            index += 1
        s2, carry = add_bits(s2, fours, carry)
        s3, carry = s3 ^ carry, s3 & carry
        s4, carry = s4 ^ carry, s4 & carry
        s5, carry = s5 ^ carry, s5 & carry
        s6, s7 = s6 ^ carry, s7 ^ s6 & carry
    return s0, s1, s2, s3, s4, s5, s6, s7


@inlined
def _add_two(ones: Lanes, rows: Int64s, index: int, column: int, first: int) -> tuple[Lanes, Lanes]:
    one, other = rows[index & 0xFF] + column, rows[index + 1 & 0xFF] + column
    a, b = block_at(one), block_at(other)
    return add_bits(ones, bit_for(a, first), bit_for(b, first))


@inlined
def add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """Each bit by itself: the sum, and the carry."""
    return _odd(a, b, c), majority(a, b, c)


@three_way
def _odd(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a ^ b ^ c


@three_way
def majority(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a & b | (a ^ b) & c


@inlined
def _transposed(bits: Eight) -> Eight:
    """Within each byte, bit k of the j-th becomes bit j of the k-th."""
    a, b, c, d, e, f, g, h = bits
    mask = filled(0x5555555555555555)
    (a, b), (c, d) = _swap(a, b, mask, 1), _swap(c, d, mask, 1)
    (e, f), (g, h) = _swap(e, f, mask, 1), _swap(g, h, mask, 1)
    mask = filled(0x3333333333333333)
    (a, c), (b, d) = _swap(a, c, mask, 2), _swap(b, d, mask, 2)
    (e, g), (f, h) = _swap(e, g, mask, 2), _swap(f, h, mask, 2)
    mask = filled(0x0F0F0F0F0F0F0F0F)
    (a, e), (b, f) = _swap(a, e, mask, 4), _swap(b, f, mask, 4)
    (c, g), (d, h) = _swap(c, g, mask, 4), _swap(d, h, mask, 4)
    return a, b, c, d, e, f, g, h


@inlined
def _swap(low: Lanes, high: Lanes, mask: Lanes, places: int) -> tuple[Lanes, Lanes]:
    return low & mask | shifted(high, places) & ~mask, shifted(low, -places) & mask | high & ~mask
