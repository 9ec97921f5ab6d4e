"""The sizes of the parts of 512 guesses at once, held as binary numbers across bit planes.

With the guesses in the lanes, no lane is wasted however few codes are possible, and nothing
needs a population count, which AVX2 lacks.
"""

from typing import NamedTuple

import numpy as np

from pegwise._native.arrays import Int32Grid, Int64Grid, Uint16Grid, Uint64s
from pegwise._native.compiled import inlined, kernel
from pegwise._native.pegs.planes import (
    GROUP,
    GROUP_BITS,
    Blocks,
    Layout,
    add_bits,
    new_marks,
    respond,
    total_row,
)
from pegwise._native.vectors import (
    LANES,
    WORDS,
    Lanes,
    add_where,
    filled,
    load,
    new_words,
    store,
    three_way,
)

MAX_BITS = 32


class Counters(NamedTuple):
    """One thread's buffers. A row of `bits` or `waiting` is `bit * answers + answer`."""

    marks: Uint64s
    """What a group of codes answers: see `respond`."""
    bits: Uint64s
    waiting: Uint64s
    """Carries that wait for a second one of their weight, so that one adder takes in both."""
    sizes: Int32Grid
    """The counters of 64 lanes as ordinary numbers: a row for each answer."""


def new_counters(layout: Layout) -> Counters:
    answers = len(layout.fits)
    return Counters(
        new_marks(layout),
        new_words(MAX_BITS * answers),
        new_words(MAX_BITS * answers),
        np.empty((answers, 64), np.int32),
    )


@kernel
def count_parts(
    layout: Layout, guesses: Uint64s, block: int, codes: Uint16Grid, counters: Counters
) -> int:
    """Fill `counters.bits` for a block of guesses. Returns a counter's binary digits."""
    answers = len(layout.fits)
    groups = -(-len(codes) // GROUP)
    digits = GROUP_BITS
    while groups >> (digits - GROUP_BITS):
        digits += 1
    for row in range(digits * answers):
        store(counters.bits, row, filled(0))
    for group in range(groups):
        for member in range(GROUP):
            code = group * GROUP + member
            if code < len(codes):
                respond(layout, guesses, block, codes[code], counters.marks, member)
            else:
                for fit in range(layout.slots + 1):
                    store(counters.marks, fit * GROUP + member, filled(0))
        _add_group(layout, group, counters)
    for answer in range(answers):
        carry = filled(0)
        for bit in range(GROUP_BITS, digits):
            row = bit * answers + answer
            waiting = load(counters.waiting, row) & filled(-(groups >> (bit - GROUP_BITS) & 1))
            digit, carry = add_bits(load(counters.bits, row), waiting, carry)
            store(counters.bits, row, digit)
    return digits


@inlined
def _add_group(layout: Layout, group: int, counters: Counters) -> None:
    """A tree of carry-save adders: seven for eight codes, and on average one more."""
    answers, marks, bits = len(layout.fits), counters.marks, counters.bits
    answer = 0
    for total in range(1 if layout.fit_only else layout.slots + 1):
        totals = _load_group(marks, total_row(layout, total))
        for fit in range((layout.slots if layout.fit_only else total) + 1):
            row = fit * GROUP
            ones, twos = load(bits, answer), load(bits, answers + answer)
            ones, twos_a = _add_two(ones, marks, row, totals[0], totals[1])
            ones, twos_b = _add_two(ones, marks, row + 2, totals[2], totals[3])
            twos, fours_a = add_bits(twos, twos_a, twos_b)
            ones, twos_a = _add_two(ones, marks, row + 4, totals[4], totals[5])
            ones, twos_b = _add_two(ones, marks, row + 6, totals[6], totals[7])
            twos, fours_b = add_bits(twos, twos_a, twos_b)
            fours, carry = add_bits(load(bits, 2 * answers + answer), fours_a, fours_b)
            store(bits, answer, ones)
            store(bits, answers + answer, twos)
            store(bits, 2 * answers + answer, fours)
            row, earlier = GROUP_BITS * answers + answer, group
            while earlier & 1:
                digit, carry = add_bits(load(bits, row), load(counters.waiting, row), carry)
                store(bits, row, digit)
                row, earlier = row + answers, earlier >> 1
            store(counters.waiting, row, carry)
            answer += 1


@inlined
def _load_group(marks: Uint64s, row: int) -> tuple[Lanes, ...]:
    return (
        load(marks, row), load(marks, row + 1), load(marks, row + 2), load(marks, row + 3),
        load(marks, row + 4), load(marks, row + 5), load(marks, row + 6), load(marks, row + 7),
    )  # fmt: skip


@inlined
def _add_two(
    ones: Lanes, marks: Uint64s, row: int, first: Lanes, second: Lanes
) -> tuple[Lanes, Lanes]:
    halfway = _flip_where_both(ones, load(marks, row), first)
    after = _flip_where_both(halfway, load(marks, row + 1), second)
    return after, _fell(ones, halfway, after)


@three_way
def _flip_where_both(digit: Lanes, a: Lanes, b: Lanes) -> Lanes:
    return digit ^ (a & b)


@three_way
def _fell(before: Lanes, halfway: Lanes, after: Lanes) -> Lanes:
    """A digit that goes from 1 to 0 carries."""
    return (before & ~halfway) | (halfway & ~after)


@inlined
def unpack(counters: Counters, digits: int, word: int) -> None:
    """Fill `counters.sizes` for the 64 lanes of one word."""
    answers = len(counters.sizes)
    for answer in range(answers):
        sizes = counters.sizes[answer]
        for lane in range(64):
            sizes[lane] = 0
        for bit in range(digits):
            lanes = counters.bits[(bit * answers + answer) * WORDS + word]
            if lanes:
                add_where(sizes, lanes, 1 << bit)


def sizes_over_guesses(layout: Layout, guesses: Blocks, codes: Uint16Grid) -> Int32Grid:
    """The sizes of each guess's parts, with the guesses in the lanes. Best for hundreds."""
    sizes = np.empty((len(guesses.numbers), len(layout.fits)), np.int32)
    _fill_sizes(layout, guesses, codes, new_counters(layout), sizes)
    return sizes


@kernel
def _fill_sizes(
    layout: Layout, guesses: Blocks, codes: Uint16Grid, counters: Counters, sizes: Int32Grid
) -> None:
    for block in range(-(-len(sizes) // LANES)):
        digits = count_parts(layout, guesses.planes, block, codes, counters)
        for first in range(block * LANES, min(len(sizes), (block + 1) * LANES), 64):
            unpack(counters, digits, first // 64 % WORDS)
            for lane in range(min(64, len(sizes) - first)):
                for answer in range(len(counters.sizes)):
                    sizes[first + lane, answer] = counters.sizes[answer, lane]


@kernel
def fill_columns(
    layout: Layout, guesses: Uint64s, codes: Uint16Grid, counters: Counters, columns: Int64Grid
) -> None:
    """The same sizes, with a row for each answer. The length of a row is a multiple of `LANES`."""
    for block in range(columns.shape[1] // LANES):
        digits = count_parts(layout, guesses, block, codes, counters)
        for word in range(WORDS):
            unpack(counters, digits, word)
            first = np.uint64(block * LANES + word * 64)
            for answer in range(len(counters.sizes)):
                column, sizes = columns[answer], counters.sizes[answer]
                for lane in range(64):
                    column[first + np.uint64(lane)] = sizes[lane]
