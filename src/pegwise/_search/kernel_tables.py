"""The arrays that the compiled search works on: those that threads share, and each one's own."""

import math
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pegwise._model.cached import cached_property
from pegwise._model.vocabulary import Code, Turn
from pegwise._native.arrays import ByteGrid, Bytes, Int32Grid, Int32s, Int64s
from pegwise._native.search.budgets import shortfalls
from pegwise._native.search.canonical import Renaming
from pegwise._native.search.claims import RING
from pegwise._native.search.memo import Memo
from pegwise._native.search.state import (
    CONTROL,
    NODE,
    PART,
    Scratch,
    Stack,
    State,
    Subtables,
    Table,
)
from pegwise._native.search.symmetry import (
    MAX_COLOURS,
    SLOT_MARK,
    SWAPPED_COLOURS,
    SymmetryState,
    swap_bit,
)
from pegwise._native.vectors import BLOCK
from pegwise._positions.listed import Listed
from pegwise._reading.history import MAX_TURNS
from pegwise._search.families import NO_FAMILIES
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.tables import Tables, aligned

MIN_DEPTH = 16
MAX_DEPTH = 120
"""The longest game that is followed lies between these, as the memory allows."""
BYTES_FOR_A_GUESS = 28
"""At each depth. A browser must set them all aside, used or not."""
MAX_SLOT_ORDERS = 5040
MAX_RENAMED = 1 << 24
"""On a board with more ways to fill the slots, the memo renames nothing."""

_SHORTFALLS = shortfalls()


class Subproblem(NamedTuple):
    """A position, as the kernel takes it."""

    codes: Int32s
    """Its rows."""
    path: Int32Grid
    """The pegs of the landmarks and the guesses that led to it, where the game has symmetries."""
    needs: Int32s
    """The traits that a guess must have."""


class KernelTables:
    def __init__(self, tables: Tables, shortcuts: Shortcuts) -> None:
        self.tables = tables
        self.shortcuts = shortcuts
        answers = tables.answers
        winning = tables.winning_guess
        rows = np.arange(len(answers), dtype=np.int64)
        self.addresses = answers.ctypes.data + answers.strides[0] * rows
        no_columns = np.zeros((len(tables.guesses), 0), np.int32)
        self._pegs = no_columns if tables.pegs is None else tables.pegs
        self._landmarks = self._pegs[:0]
        for pegs in tables.splitter.landmarks if self._pegs.size else ():
            marks = pegs if all(pegs) else [SLOT_MARK if peg else 0 for peg in pegs]
            self._landmarks = np.vstack((self._landmarks, np.array(marks, np.int32)))
        traits = None if tables.only_possible else tables.splitter.traits(tables.guesses)
        self._table = Table(
            answer_count=tables.branching + 1,
            cell=answers.itemsize,
            only_possible=tables.only_possible,
            scores=shortcuts.gains if tables.weights[0] != tables.weights[-1] else shortcuts.scores,
            quick_bounds=shortcuts.quick_bounds,
            divided_budgets=shortcuts.divided_budgets,
            classes=shortcuts.classes,
            weights=tables.weights,
            winning_guess=winning,
            estimates=_estimates(len(winning)) * shortcuts.order,
            shortfalls=_SHORTFALLS,
            matches=np.zeros((len(winning), 0), np.uint8),
            lowering=_lowering(self._pegs),
            traits=no_columns if traits is None else _packed(traits, winning),
        )
        self.finest_splits: dict[tuple[Turn, ...], tuple[int, int]] = {}
        """Bounds on the branching and the top score of a position. Lowering them takes a scan of
        many guesses, which each shard would repeat."""
        self._subproblems: dict[tuple[Turn, ...], Subproblem] = {}
        self._paths: dict[tuple[Code, ...], Int32Grid] = {}

    @cached_property
    def matches(self) -> ByteGrid:
        """Only a search within a number of guesses needs them. The last column fills its block."""
        matches = self.tables.splitter.matches(self.tables.codes)
        if matches is None:
            return self._table.matches
        return np.pad(matches, ((0, 0), (0, -matches.shape[1] % BLOCK)), "edge")

    def subproblem(self, position: Listed) -> Subproblem:
        turns, splitter, traits = position.turns, position.splitter, self._table.traits
        if turns not in self._subproblems:
            needs = traits[0]
            path = self._landmarks
            if len(needs):
                needs = np.bitwise_and.reduce(traits[self.tables.columns(splitter.legal(turns))])
            if self._pegs.size and turns:
                path = self._path(tuple(turn.guess for turn in turns))
            self._subproblems[turns] = Subproblem(self.tables.rows(position), path, needs)
        return self._subproblems[turns]

    def _path(self, guesses: tuple[Code, ...]) -> Int32Grid:
        """All the parts of an opening share it."""
        if guesses not in self._paths:
            splitter = self.tables.splitter
            played = splitter.colour_sets(np.array([*map(splitter.number, guesses)], np.int32))
            self._paths[guesses] = np.concatenate((self._landmarks, cast(Int32Grid, played)))
        return self._paths[guesses]

    def after(self, whole: Subproblem, guess: int, codes: Int32s) -> Subproblem:
        """One of the parts that a guess makes."""
        needs, traits = whole.needs, self._table.traits
        if len(needs):
            needs = needs | traits[guess] & traits[self._table.winning_guess[codes[0]]]
        return Subproblem(codes, np.concatenate((whole.path, self._pegs[guess : guess + 1])), needs)

    def new_state(self, memory: int, room: Bytes, memo: Memo) -> State:
        """`room` is for subtables. Empty arrays take up memory only as far as they are used."""
        table, shortcuts = self._table, self.shortcuts
        order = self.tables.families or NO_FAMILIES
        guesses, slots = self._pegs.shape
        codes = len(table.winning_guess)
        blocks = -(-len(self.tables.in_column) // BLOCK)
        columns = blocks * BLOCK
        slot_orders = min(math.factorial(slots), MAX_SLOT_ORDERS)
        for_a_depth = BYTES_FOR_A_GUESS * guesses + 4 * (MAX_COLOURS + 1) * slot_orders
        affordable = memory // for_a_depth
        depths = min(codes, MAX_DEPTH, max(MIN_DEPTH, affordable)) + 4

        def by_depth(*shape: int, kind: Any = np.int32) -> Any:
            return np.empty((depths, *shape), kind)

        stack = Stack(
            nodes=np.zeros(depths, NODE),
            codes=by_depth(codes),
            rows=by_depth(codes, kind=np.int64),
            queue=by_depth(guesses, kind=np.int64),
            bounds=by_depth(guesses, kind=np.int64),
            parts=by_depth(table.answer_count, kind=PART),
            part_codes=by_depth(codes),
            part_rows=by_depth(codes, kind=np.int64),
            needs=by_depth(table.traits.shape[1]),
            family_bounds=by_depth(table.answer_count, order.matches.shape[2], kind=np.uint8),
        )
        subtables = Subtables(
            address=room.ctypes.data,
            capacity=len(room),
            copy_cost=shortcuts.subtable_cost,
            drop_duplicates=shortcuts.duplicates,
            source_rows=by_depth(codes, kind=np.int64),
            source_columns=by_depth(columns),
            guesses=by_depth(len(self.tables.in_column)),
            places=by_depth(guesses),
            max_scores=by_depth(blocks + 1),
        )
        subtables.guesses[-1] = self.tables.in_column.clip(0)
        subtables.places[-1] = self.tables.places
        subtables.max_scores[-1] = [table.answer_count + 1] * blocks + [0]
        stack.nodes[["columns", "filled", "own_blocks"]][-1] = (
            len(subtables.guesses[-1]),
            blocks,
            blocks,
        )
        renaming = self._renaming(shortcuts.canonical)
        scratch = Scratch(
            sizes=np.zeros(table.answer_count, np.int32),
            seen=np.zeros(table.answer_count, np.int64),
            order=np.empty(table.answer_count + 1, np.int32),
            keys=np.empty((2, table.answer_count + 1), np.int64),
            answers=np.empty(codes + 1, np.int32),
            part_costs=np.empty(codes + 1, np.int64),
            counts=aligned(2 * BLOCK * BLOCK, np.uint8),
            spare=np.empty(BLOCK, np.uint8),
            starts=np.empty(256, np.int32),
            gains=np.zeros(BLOCK, np.int32),
            units=np.empty(codes + 2, np.int32),
            most_gain=np.empty(codes + 2, np.int32),
            scores=np.empty(columns + BLOCK, np.uint8),
            hashes=np.empty(columns, np.uint32),
            kept=np.empty(columns, np.int32),
            slots=np.empty(4 * columns, np.int32),
            marks=np.zeros(max(codes, renaming.colours ** renaming.pegs.shape[1]), np.uint8),
            ranks=np.empty(guesses, np.int32),
        )
        orders = list(islice(permutations(range(slots)), MAX_SLOT_ORDERS))
        runs = [min(math.factorial(slots - 1 - slot), len(orders)) for slot in range(slots)]
        turns = max(MAX_TURNS, len(self.tables.position.turns)) + len(self._landmarks) + 1
        symmetry = SymmetryState(
            pegs=self._pegs,
            colours=np.bitwise_or.reduce(self._pegs[table.winning_guess], axis=1),
            palette=int(np.bitwise_or.reduce(self._pegs, axis=None)) if shortcuts.symmetry else 0,
            slot_by_slot=self.tables.splitter.slot_by_slot,
            orders=np.array(orders, np.int32).reshape(len(orders), slots),
            runs=np.array(runs, np.int32),
            path=np.empty((depths + turns, slots), np.int32),
            interchangeable=by_depth(2),
            found=by_depth(len(orders), MAX_COLOURS + 1),
            assigned=np.empty(MAX_COLOURS, np.int32),
        )
        log, control = np.zeros(1 + RING, np.int64), np.zeros(1, CONTROL)
        families = order.for_a_search(table.winning_guess, _lowering(order.colours[:, None]))
        return State(
            table, stack, subtables, families, scratch, memo, symmetry, renaming, log, control
        )

    @property
    def uses_subtables(self) -> bool:
        return self.shortcuts.subtables and self._table.cell == 1 and not self.tables.families

    def _renaming(self, wanted: bool) -> Renaming:
        masks = self._pegs[self._table.winning_guess]
        splitter = self.tables.splitter
        colours = splitter.colours
        if not wanted or splitter.landmarks or colours ** masks.shape[1] > MAX_RENAMED:
            masks = masks[:, :0]
        slots = masks.shape[1]
        return Renaming(
            pegs=np.ascontiguousarray(np.bitwise_count(masks - 1)),
            colours=colours,
            slot_by_slot=splitter.slot_by_slot,
            cells=np.empty((3, slots * colours), np.int64),
            keys=np.empty((2, slots + colours), np.int64),
            codes=np.empty(len(masks), np.int32),
        )


def _estimates(largest: int) -> Int32Grid:
    """Curves fitted to optimal totals. They only order the guesses, and prove nothing."""
    sizes = np.arange(largest + 1.0)
    total = np.maximum(2 * sizes - 1, 0) + 0.48 * sizes * np.log1p(np.maximum(sizes - 2, 0) / 9)
    scale = min(256, (1 << 27) / (largest**1.8 + 1))
    return np.asarray(np.rint([total * 256, sizes**1.8 * scale]), np.int32)


def _lowering(pegs: Int32Grid) -> Int64s:
    """A swap lowers a guess if the first peg that it changes has the higher colour."""
    masks = np.arange(
        1 << min(SWAPPED_COLOURS, int(pegs.max(initial=0)).bit_length()), dtype=np.int64
    )
    changes, lowers = np.zeros((2, len(masks)), np.int64)
    for low, high in combinations(range(len(masks).bit_length() - 1), 2):
        bit = swap_bit(low, high)
        changes |= bit * (masks >> low & 1 ^ masks >> high & 1)
        lowers |= bit * (masks >> high & 1 & ~(masks >> low))
    lowering = np.zeros(len(pegs), np.int64)
    for slot in pegs.T[::-1] & masks[-1]:
        lowering = lowering & ~changes[slot] | lowers[slot]
    return lowering


def _packed(traits: NDArray[np.bool_], winning_guess: Int32s) -> Int32Grid:
    """Only a trait that some code has can ever be needed."""
    bits = np.packbits(traits[:, traits[winning_guess].any(axis=0)], axis=1)
    return np.ascontiguousarray(np.pad(bits, ((0, 0), (0, -bits.shape[1] % 4)))).view(np.int32)
