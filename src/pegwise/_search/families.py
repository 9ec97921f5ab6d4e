"""The guesses of a peg board in the order of their families: see `_native/search/families.py`."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._native.arrays import ByteGrid, Int32Grid, Int32s, Int64s
from pegwise._native.search.state import Families
from pegwise._native.vectors import BLOCK, new_words
from pegwise._positions.listed import Listed
from pegwise._search import shortcuts
from pegwise._search.survey import heaviest_first

MAX_SLOTS = 7
"""Each number of matches needs a bit of a byte."""
MAX_FAMILIES = 4096
"""Their matches take two bytes for each pair."""


class FamilyOrder(NamedTuple):
    """Guesses are numbered in the order of their pegs. No family lies in more blocks of columns
    than it must, so some columns stay empty."""

    slots: int
    family_of: Int32s
    columns: Int32s
    """These two are for each guess."""
    in_column: Int32s
    """The family of each column. The rest are for each family."""
    blocks: Int32Grid
    """Its first block, and the one after its last."""
    lanes: Int64s
    """A bit for each of its columns in those blocks."""
    colours: Int32s
    """A mask of those that it plays."""
    matches: NDArray[np.uint8]
    """Two rows: how many pegs it has in common with each other family, and a bit for that number.
    After the last family come two rows of zeros."""

    def for_a_search(self, winning_guess: Int32s, lowering: Int64s) -> Families:
        """The kernel's view, with room to work in."""
        of_codes = self.family_of[winning_guess] if self.slots else self.family_of
        rows = np.append(of_codes, len(self.lanes)).astype(np.int64)
        addresses = self.matches.ctypes.data + self.matches.strides[0] * rows
        responses = np.minimum(np.arange(1, self.slots + 2), self.slots)
        bits = responses >> np.arange(3)[:, None] & 1
        return Families(
            slots=self.slots,
            matches=addresses,
            match_bits=addresses + self.matches.strides[1],
            response_bits=np.packbits(bits, axis=1, bitorder="little").ravel(),
            in_column=self.in_column,
            blocks=self.blocks,
            lanes=self.lanes,
            colours=self.colours,
            lowering=lowering,
            open_lanes=np.empty(len(self.in_column) // BLOCK, np.int64),
            rows=np.empty(len(winning_guess) + BLOCK, np.int64),
            answers=np.empty(len(winning_guess) + BLOCK, np.uint8),
        )


NO_FAMILIES = FamilyOrder(
    slots=0,
    family_of=np.zeros(0, np.int32),
    columns=np.zeros(0, np.int32),
    in_column=np.zeros(0, np.int32),
    blocks=np.zeros((0, 2), np.int32),
    lanes=np.zeros(0, np.int64),
    colours=np.zeros(0, np.int32),
    matches=np.zeros((1, 2, 0), np.uint8),
)


def family_order(position: Listed, guesses: int) -> FamilyOrder | None:
    """None unless every code of a peg board may be guessed, and all secrets count alike."""
    splitter, slots = position.splitter, position.rules.slots
    if not shortcuts.CHOSEN.families or slots > MAX_SLOTS or guesses != splitter.colours**slots:
        return None
    if math.comb(splitter.colours + slots - 1, slots) > MAX_FAMILIES:
        return None
    if (heaviest_first(position)[1] != 1).any() or splitter.matches(position.codes[:1]) is None:
        return None
    return _ordered(slots, splitter.colours)


@lru_cache(2)
def _ordered(slots: int, colours: int) -> FamilyOrder:
    pegs = np.indices((colours,) * slots).reshape(slots, -1)
    keys = np.ravel_multi_index(tuple(np.sort(pegs, axis=0)), (colours,) * slots)
    lowest, family_of, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    largest_first = np.argsort(-sizes, kind="stable")
    lowest, sizes = lowest[largest_first], sizes[largest_first]
    family_of = largest_first.argsort()[family_of]
    starts, lanes = _packed(sizes.tolist())
    columns = np.empty(len(keys), np.int32)
    gaps = starts - (sizes.cumsum() - sizes)
    columns[family_of.argsort(kind="stable")] = np.arange(len(keys)) + gaps.repeat(sizes)
    held = (pegs[:, lowest, None] == np.arange(colours)).sum(axis=0, dtype=np.uint8)
    blocks = np.column_stack((starts // BLOCK, -(-(starts + sizes) // BLOCK))).astype(np.int32)
    in_column = np.zeros(blocks.max() * BLOCK, np.int32)
    in_column[columns] = family_of
    return FamilyOrder(
        slots=slots,
        family_of=family_of.astype(np.int32),
        columns=columns,
        in_column=np.maximum.accumulate(in_column),  # An empty column goes with the last.
        blocks=blocks,
        lanes=lanes,
        colours=np.bitwise_or.reduce(1 << pegs[:, lowest]).astype(np.int32),
        matches=_matches(held),
    )


def _matches(held: ByteGrid) -> NDArray[np.uint8]:
    """From how many pegs of each colour each family holds."""
    count = len(held)
    width = count + -count % BLOCK
    rows = new_words((count + 1) * 2 * width // BLOCK).view(np.uint8).reshape(count + 1, 2, width)
    for pegs in held.T:
        rows[:count, 0, :count] += np.minimum.outer(pegs, pegs)
    rows[:count, 1, :count] = 1 << rows[:count, 0, :count]
    return rows


def _packed(sizes: list[int]) -> tuple[Int64s, Int64s]:
    """The first column and the lanes of each. One that needs several blocks has them to itself."""
    starts, lanes, column = [], [], 0
    for size in sizes:
        if size > -column % BLOCK:
            column += -column % BLOCK
        starts.append(column)
        lanes.append((1 << min(size, BLOCK)) - 1 << column % BLOCK)
        column += size if size <= BLOCK else size + -size % BLOCK
    return np.array(starts, np.int64), np.array(lanes, np.uint64).view(np.int64)
