"""Codes as bit planes, and the responses of 512 of them to one code at once.

A block of 512 codes has a plane for each slot and colour (the code has this colour in this
slot) and for each colour and k (it has this colour more than k times). Another code picks one
plane of each kind for each of its pegs. The planes of the first kind sum to fit, and those of
the second to fit plus misplaced, the *total*. docs/developing/peg-kernel.md has a worked example.
"""

from typing import NamedTuple

import numpy as np

from pegwise._native.arrays import ByteGrid, Bytes, Int32Grid, Int32s, Uint16Grid, Uint16s, Uint64s
from pegwise._native.compiled import inlined, kernel
from pegwise._native.vectors import (
    LANES,
    WORDS,
    Lanes,
    add_counts,
    equal_bytes,
    filled,
    load,
    new_words,
    store,
    sum_words,
    three_way,
)

NARROW = 7
"""Up to this many slots, a sum has three bits, and takes at most four adders and no loop."""

GROUP_BITS = 3
GROUP = 1 << GROUP_BITS
"""Responses are counted this many at a time."""

CACHED_BLOCKS = 64
"""So many blocks stay in the CPU's cache while each guess takes its turn."""

BLANK = 0
"""A plane with no bit set. It pads a sum of fewer than `NARROW` planes."""


class Layout(NamedTuple):
    """The shape of a board's planes."""

    slots: int
    colours: int
    fit_only: bool
    block_size: int
    """Planes in a block."""
    terms: int
    """How many planes a code picks for each of the two sums."""
    fits: Bytes
    """The fit of each answer."""
    totals: Bytes
    """The total of each answer."""


class Blocks(NamedTuple):
    """Codes as bit planes, 512 to a block."""

    planes: Uint64s
    numbers: Int32s


def new_layout(slots: int, colours: int, fit_only: bool, answers: list[tuple[int, int]]) -> Layout:
    """`answers` holds the fit and the total of each."""
    fits, totals = np.array(answers, np.uint8).T.copy()
    block_size, terms = 1 + 2 * slots * colours, max(slots, NARROW)
    return Layout(slots, colours, fit_only, block_size, terms, fits, totals)


def blocks_of(layout: Layout, pegs: ByteGrid, numbers: Int32s) -> Blocks:
    """The codes at these columns of `pegs`."""
    planes = new_words(-(-len(numbers) // LANES) * layout.block_size)
    codes = Blocks(planes, np.ascontiguousarray(numbers, np.int32))
    fill_blocks(layout, pegs, codes, np.empty(LANES, np.uint8))
    return codes


@kernel
def fill_blocks(layout: Layout, pegs: ByteGrid, codes: Blocks, row: Bytes) -> None:
    slots, colours, planes = layout.slots, layout.colours, codes.planes
    for block in range(-(-len(codes.numbers) // LANES)):
        numbers = codes.numbers[block * LANES : (block + 1) * LANES]
        holds = block * layout.block_size + 1
        more_than = holds + slots * colours
        for plane in range(slots * colours):
            store(planes, more_than + plane, filled(0))
        for lane in range(len(numbers), LANES):
            row[lane] = colours
        for slot in range(slots):
            for lane in range(len(numbers)):
                row[lane] = pegs[slot, np.uint32(numbers[lane])]
            for colour in range(colours):
                plane = holds + slot * colours + colour
                for word in range(WORDS):
                    planes[plane * WORDS + word] = equal_bytes(row, word, colour)
        for colour in range(colours):
            for slot in range(slots):
                reached = load(planes, holds + slot * colours + colour)
                for plane in range(
                    more_than + colour * slots, more_than + colour * slots + slot + 1
                ):
                    before = load(planes, plane)
                    store(planes, plane, before | reached)
                    reached &= before


def picks_of(layout: Layout, pegs: ByteGrid, numbers: Int32s) -> Uint16Grid:
    """For each of these codes, the planes that sum to fit, then those that sum to the total."""
    picks = np.empty((len(numbers), 2 * layout.terms), np.uint16)
    fill_picks(layout, pegs, np.ascontiguousarray(numbers, np.int32), picks)
    return picks


@kernel
def fill_picks(layout: Layout, pegs: ByteGrid, numbers: Int32s, picks: Uint16Grid) -> None:
    slots, colours = layout.slots, layout.colours
    for code in range(len(numbers)):
        number = np.uint32(numbers[code])
        for term in range(2 * layout.terms):
            picks[code, term] = BLANK
        for slot in range(slots):
            colour = pegs[slot, number]
            picks[code, slot] = 1 + slot * colours + colour
            if not layout.fit_only:
                earlier = 0
                for other in range(slot):
                    earlier += pegs[other, number] == colour
                picks[code, layout.terms + slot] = 1 + slots * (colours + colour) + earlier


@three_way
def _parity(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a ^ b ^ c


@three_way
def _majority(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return (a & b) | ((a ^ b) & c)


@inlined
def add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """A full adder in every lane: the sum and the carry."""
    return _parity(a, b, c), _majority(a, b, c)


@inlined
def _sum(
    planes: Uint64s, block: int, picks: Uint16s, slots: int, marks: Uint64s, first: int
) -> None:
    """Sum the picked planes. Row `first + n * GROUP` marks the lanes where the sum is n."""
    if slots <= NARROW:
        a, twos_a = add_bits(
            load(planes, block + picks[0]),
            load(planes, block + picks[1]),
            load(planes, block + picks[2]),
        )
        ones, twos_b = add_bits(a, load(planes, block + picks[3]), load(planes, block + picks[4]))
        twos, fours = twos_a ^ twos_b, twos_a & twos_b
        if slots > 5:
            sixth, seventh = load(planes, block + picks[5]), load(planes, block + picks[6])
            ones, twos_c = add_bits(ones, sixth, seventh)
            twos, fours = add_bits(twos_a, twos_b, twos_c)
            store(marks, first + 6 * GROUP, fours & twos & ~ones)
            store(marks, first + 7 * GROUP, fours & twos & ones)
        for n in range(6):
            store(marks, first + n * GROUP, _is(ones, n, 0) & _is(twos, n, 1) & _is(fours, n, 2))
        return
    ones = twos = fours = eights = sixteens = filled(0)
    for term in range(slots):
        carry = load(planes, block + picks[term])
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, carry = fours ^ carry, fours & carry
        eights, sixteens = eights ^ carry, sixteens | (eights & carry)
    for n in range(slots + 1):
        low = _is(ones, n, 0) & _is(twos, n, 1) & _is(fours, n, 2)
        store(marks, first + n * GROUP, low & _is(eights, n, 3) & _is(sixteens, n, 4))


@inlined
def _is(plane: Lanes, number: int, bit: int) -> Lanes:
    """The lanes in which the plane equals that bit of the number."""
    flip: Lanes = filled((number >> bit & 1) - 1)
    return plane ^ flip


def new_marks(layout: Layout) -> Uint64s:
    """What `respond` fills: a row for each fit and member of a group, then likewise for totals."""
    return new_words(2 * (layout.terms + 1) * GROUP)


@inlined
def total_row(layout: Layout, total: int) -> int:
    return (layout.terms + 1 + total) * GROUP


@inlined
def respond(
    layout: Layout, planes: Uint64s, block: int, picks: Uint16s, marks: Uint64s, member: int
) -> None:
    """Mark the lanes of a block that have each fit, and those that have each total."""
    start = block * layout.block_size
    _sum(planes, start, picks, layout.slots, marks, member)
    _sum(planes, start, picks[layout.terms :], layout.slots, marks, total_row(layout, 0) + member)


def sizes_over_codes(layout: Layout, codes: Blocks, guesses: Uint16Grid) -> Int32Grid:
    """The sizes of each guess's parts, with the codes in the lanes. Best for a few guesses."""
    sizes = np.zeros((len(guesses), len(layout.fits)), np.int32)
    marks, counts = new_marks(layout), new_words(len(layout.fits))
    _count_lanes(layout, codes, guesses, marks, counts, sizes)
    return sizes


@kernel
def _count_lanes(
    layout: Layout,
    codes: Blocks,
    guesses: Uint16Grid,
    marks: Uint64s,
    counts: Uint64s,
    sizes: Int32Grid,
) -> None:
    blocks = -(-len(codes.numbers) // LANES)
    for first in range(0, blocks, CACHED_BLOCKS):
        for guess in range(len(guesses)):
            picks = guesses[guess]
            for answer in range(len(layout.fits)):
                store(counts, answer, filled(0))
            for block in range(first, min(first + CACHED_BLOCKS, blocks)):
                respond(layout, codes.planes, block, picks, marks, 0)
                for answer in range(len(layout.fits)):
                    total = load(marks, total_row(layout, layout.totals[answer]))
                    part = load(marks, layout.fits[answer] * GROUP) & total
                    store(counts, answer, add_counts(load(counts, answer), part))
            for answer in range(len(layout.fits)):
                sizes[guess, answer] += sum_words(load(counts, answer))
    for guess in range(len(guesses)):
        sizes[guess, 0] -= blocks * LANES - len(codes.numbers)  # Empty lanes match nothing.
