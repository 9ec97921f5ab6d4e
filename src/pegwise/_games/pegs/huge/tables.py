"""Exact counts and uniform samples, by meeting in the middle of the code.

Each half is built slot by slot. Beginnings that the clues cannot tell apart share a state: a bag
and a vector of fits. Each of the two has a small automaton, and the half is their product.
The count pairs the states whose fits add up, and whose bags together give each total. Choosing a
pair in proportion to its codes, and then a half on each side, draws a uniform sample.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pegwise import _native
from pegwise._games.pegs.answers import PegArray
from pegwise._games.pegs.huge.clues import Clues
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._native.arrays import ByteGrid, Flags, Int32Grid, Int32s, Int64s, Uint32Grid
from pegwise._native.huge.join import NEVER, Join, Picks, Side, meet

Advance = Callable[[ByteGrid, int], tuple[ByteGrid, Flags]]
"""From the vectors before a slot to those after each colour, and whether those can still fit."""

COUNTING = "Counting the possible codes"
EDGES, MAX_EDGES = 3_200_000, 6_000_000
"""Moves into one slot: for an effort of 1, and for any, so that memory stays bounded."""
BAGS, MAX_BAGS = 10_000, 1 << 14
"""Bags before the last slot of a half, likewise."""
PAIRS = 1 << 30
"""Tests of a left bag and a right bag against a clue."""
READS = 1 << 28
"""Right states read in the join. Every board up to 10x10 stays within all four."""
WORK_AT_ONCE = 1 << 24
"""Tests or reads between looks at the clock."""
DEAD = -1
EDGE_BITS = 24
"""No effort allows more edges than these bits can number."""


def afford(size: float, most: int, limits: Limits) -> None:
    """Raises `LimitError` if the next step is too large, or time has run out."""
    limits.report(COUNTING, 0, 0)
    limits.check_time()
    if size > most:
        raise LimitError("There are too many possible codes to count them exactly.")


class Automaton(NamedTuple):
    moves: list[Int32Grid]
    """For each slot, state and colour: the next state, or `DEAD`."""
    vectors: ByteGrid
    """A column for each last state."""

    def pruned(self, wanted: Flags) -> "Automaton":
        """Without the moves that lead to no wanted last state."""
        moves = []
        for table in reversed(self.moves):
            useful = np.append(wanted, False)[table]
            moves.append(np.where(useful, table, np.int32(DEAD)))
            wanted = np.asarray(useful.any(axis=1))
        return Automaton(moves[::-1], self.vectors)


def _fit_automaton(clues: Clues, slots: range, edges: int, limits: Limits) -> Automaton:
    """Its vectors hold the fits so far with each clue."""
    fitting = clues.cells.max(axis=2)

    def advance(vectors: ByteGrid, step: int) -> tuple[ByteGrid, Flags]:
        fits = vectors[:, :, None] + clues.cells[:, slots[step], None, :]
        to_come = fitting.sum(axis=1) - fitting[:, slots[: step + 1]].sum(axis=1)
        missing = clues.fits[:, None, None] - fits  # Too many fits wrap round to a large number.
        return fits, (missing <= to_come.astype(np.uint8)[:, None, None]).all(axis=0)

    states = edges * 16 // max(len(clues.fits), 16) // clues.colours  # Long vectors cost more.
    return _automaton(advance, len(clues.fits), len(slots), states, limits)


def _bag_automaton(clues: Clues, slots: int, most_bags: int, limits: Limits) -> Automaton:
    """Its vectors count each colour, up to the most pegs of it that any clue has."""
    caps = clues.bags.max(axis=0, initial=0)[:, None, None]
    one_more = np.eye(clues.colours, dtype=np.uint8)[:, None, :]

    def advance(vectors: ByteGrid, step: int) -> tuple[ByteGrid, Flags]:
        bags = np.minimum(vectors[:, :, None] + one_more, caps)
        viable = np.ones(bags.shape[1:], np.bool_)
        for bag, total in zip(clues.bags, clues.totals, strict=True):
            shared = np.minimum(bags, bag[:, None, None]).sum(axis=0, dtype=np.uint8)
            viable &= total - shared < clues.slots - step
        return bags, viable

    return _automaton(advance, clues.colours, slots, most_bags, limits)


def _automaton(advance: Advance, length: int, steps: int, most: int, limits: Limits) -> Automaton:
    vectors = np.zeros((length, 1), np.uint8)
    moves = []
    before = 1
    for step in range(steps):
        # Growth slows as states merge, so half of its present rate foretells the end modestly.
        size = vectors.shape[1]
        afford(size * max(1, size / before) ** ((steps - 1 - step) / 2), most, limits)
        before = max(size, 1)
        reached, viable = advance(vectors, step)
        reached = reached.reshape(length, viable.size).compress(viable.ravel(), axis=1)
        limits.check_time()
        firsts, states = name_columns(reached)
        moves.append(np.full(viable.shape, DEAD, np.int32))
        moves[-1][viable] = states
        vectors = reached.take(firsts, axis=1)
    return Automaton(moves, vectors)


def name_columns(vectors: ByteGrid) -> tuple[Int64s, Int64s]:
    """Number the distinct columns in order. Returns one column of each number, and all numbers."""
    keys = np.zeros(vectors.shape[1], np.int64)
    span = 1
    for row in vectors:
        radix = int(row.max(initial=0)) + 1
        if span * radix >> 63:
            keys, span = np.unique(keys, return_inverse=True)[1].astype(np.int64), len(keys)
        keys *= radix
        keys += row
        span *= radix
    distinct, names = np.unique(keys, return_inverse=True)
    columns = np.empty(len(distinct), np.intp)
    columns[names] = np.arange(len(names))
    return columns, names


class _Layer(NamedTuple):
    """The moves into one slot, in the order of the states that they reach."""

    edges: Int32s
    """`state * colours + colour`, with the state that the move leaves."""
    before: Int64s
    """How many beginnings the earlier edges carry."""
    firsts: Int64s
    """How many beginnings reach the earlier states."""


class Half:
    """Every way to fill some slots, grouped by state. States are in order of bag, then of fits."""

    def __init__(self, bags: Automaton, fits: Automaton, most_edges: int, limits: Limits) -> None:
        self.bags = self.fits = np.zeros(1, np.int64)
        self.counts = np.ones(1, np.int64)
        """How many ways reach each last state."""
        self._layers: list[_Layer] = []
        self._colours = len(bags.vectors)
        for bag_moves, fit_moves in zip(bags.moves, fits.moves, strict=True):
            afford(len(self.counts) * self._colours, most_edges, limits)
            to_bag = bag_moves.take(self.bags, axis=0)
            to_fit = fit_moves.take(self.fits, axis=0)
            edges = np.flatnonzero((to_bag | to_fit) >= 0)
            # One sort of (bag, fits, edge) in a single number is much faster than an argsort.
            fit_bits = int(to_fit.max(initial=0)).bit_length()
            keys = to_bag.take(edges).astype(np.int64) << fit_bits | to_fit.take(edges)
            keys = np.sort(keys << EDGE_BITS | edges)
            limits.check_time()
            edges = keys & (1 << EDGE_BITS) - 1
            keys = keys >> EDGE_BITS
            starts = np.flatnonzero(np.diff(keys, prepend=-1))
            before = np.append(0, self.counts[edges // self._colours].cumsum())
            self._layers.append(_Layer(edges.astype(np.int32), before, before[starts]))
            self.counts = np.diff(before[starts], append=before[-1])
            self.bags, self.fits = np.divmod(keys[starts], 1 << fit_bits)

    def pegs(self, states: Int64s, places: Int64s) -> PegArray:
        """The ways that have these places, from 0, among all that reach these last states."""
        pegs = np.empty((len(self._layers), len(states)), np.uint8)
        for slot, layer in reversed(list(enumerate(self._layers))):
            ranks = layer.firsts[states] + places
            edges = layer.before.searchsorted(ranks, "right") - 1
            states, pegs[slot] = np.divmod(layer.edges[edges], self._colours)
            places = ranks - layer.before[edges]
        return pegs


class HalfTables:
    """Raises `LimitError` if the work would pass what the effort allows, or the deadline."""

    def __init__(self, clues: Clues, effort: int, limits: Limits) -> None:
        slots = range(clues.slots // 2), range(clues.slots // 2, clues.slots)
        edges = min(EDGES * effort, MAX_EDGES)
        most_bags = min(int(BAGS * effort**0.5), MAX_BAGS)
        of_size = {n: _bag_automaton(clues, n, most_bags, limits) for n in set(map(len, slots))}
        bags = [of_size[len(side)] for side in slots]
        masks = [_masks(bags[right].vectors, clues.bags, right) for right in (False, True)]
        afford(masks[0].size * masks[1].shape[1], PAIRS * effort, limits)
        fits = [_fit_automaton(clues, side, edges, limits) for side in slots]
        # Name what each left state still needs and what each right state brings, alike.
        needs = clues.fits[:, None] - fits[0].vectors
        distinct, names = name_columns(np.hstack([needs, fits[1].vectors]))
        keys = np.split(names.astype(np.uint32), [needs.shape[1]])
        self._halves = []
        self._keys = len(distinct)
        sides = []
        for side in (0, 1):
            matched = np.isin(keys[side], keys[1 - side], kind="table")
            half = Half(bags[side], fits[side].pruned(matched), edges, limits)
            used, starts = np.unique(half.bags, return_index=True)
            starts = np.append(starts, len(half.bags)).astype(np.int64)
            used_masks = np.ascontiguousarray(masks[side][:, used])
            sides.append(Side(used_masks, starts, keys[side][half.fits], half.counts))
            self._halves.append(half)
        self._join = Join(sides[0], sides[1], clues.totals)
        self._ways = ways = np.zeros(len(sides[0].keys), np.int64)
        """For each left state, how many right halves complete it."""
        no_picks = Picks(np.zeros(len(ways) + 1, np.int64), ways[:0], ways[:0])
        first, *rest = _tasks(np.arange(len(sides[0].starts) - 1))
        afford(self._meet(first, no_picks, limits) * len(rest), READS * effort, limits)
        limits.to_the_end(COUNTING, lambda bags: self._meet(bags, no_picks, limits), rest)
        self.count = _dot(sides[0].counts, ways)

    def sample(self, size: int, random: np.random.Generator, limits: Limits) -> PegArray:
        counts = self._join.left.counts
        weights = counts * self._ways.astype(np.float64)
        states = random.choice(len(weights), size, p=weights / weights.sum())
        lefts, rights = (random.integers(n[states], dtype=np.int64) for n in (counts, self._ways))
        order = np.lexsort((rights, states))
        pegs = self._pegs(states[order], lefts[order], rights[order], limits)
        return pegs.take(order.argsort(), axis=1)

    def everything(self, limits: Limits) -> PegArray:
        """Every code, in no order."""
        sizes = (self._join.left.counts * self._ways).astype(np.intp)
        states = np.arange(len(sizes)).repeat(sizes)
        places = np.arange(len(states)) - (sizes.cumsum() - sizes)[states]
        rights, lefts = np.divmod(places, self._join.left.counts[states])
        return self._pegs(states, lefts, rights, limits)

    def _pegs(self, states: Int64s, lefts: Int64s, rights: Int64s, limits: Limits) -> PegArray:
        """The codes with these left states, in order, and these places on either side."""
        starts = states.searchsorted(np.arange(len(self._ways) + 1)).astype(np.int64)
        picks = Picks(starts, rights, np.empty_like(rights))
        tasks = _tasks(np.flatnonzero(np.diff(starts[self._join.left.starts])))
        list(limits.map(lambda bags: self._meet(bags, picks, limits), tasks))
        left, right = self._halves
        return np.vstack([left.pegs(states, lefts), right.pegs(picks.states, picks.places)])

    def _meet(self, bags: Int64s, picks: Picks, limits: Limits) -> int:
        """Fill in the ways and the picks of some left bags. Returns the right states read."""
        join = self._join
        native = _native.available()
        read = 0
        others = len(join.right.starts)
        by_key = np.full((4, self._keys), NEVER, np.int64)
        misses = np.ones(others // 64 * 64 + 64, np.uint8)
        scratch = misses, np.empty(others, np.int64), by_key
        step = 1 + native * WORK_AT_ONCE // (1 + join.right.keys.size + join.right.masks.size)
        for first in limits.checking(range(0, len(bags), step)):
            if native:
                read += meet(join, bags[first : first + step], self._ways, picks, *scratch)
            else:
                read += _plain_meet(join, bags[first], self._ways, picks)
        return read


def _plain_meet(join: Join, bag: int, ways: Int64s, picks: Picks) -> int:
    """The kernel `meet` in NumPy, for one left bag."""
    left, right, totals = join
    partners = (np.bitwise_count(left.masks[:, bag] | right.masks.T) == totals).all(axis=1)
    others = np.flatnonzero(partners.repeat(np.diff(right.starts).astype(np.intp)))
    others = others[right.keys[others].argsort(kind="stable")]
    keys = right.keys[others]
    before = np.append(0, right.counts[others].cumsum())
    first, end = left.starts[bag : bag + 2]
    low, high = (before[keys.searchsorted(left.keys[first:end], to)] for to in ("left", "right"))
    ways[first:end] = high - low
    mine = np.arange(picks.starts[first], picks.starts[end])
    ranks = low[picks.starts[first:end].searchsorted(mine, "right") - 1] + picks.places[mine]
    chosen = before.searchsorted(ranks, "right") - 1
    picks.states[mine] = others[chosen]
    picks.places[mine] = ranks - before[chosen]
    return len(others)


def _masks(vectors: ByteGrid, bags: ByteGrid, from_top: bool) -> Uint32Grid:
    masks = np.zeros((len(bags), vectors.shape[1]), np.uint32)
    for mask, bag in zip(masks, bags.tolist(), strict=True):
        for held, pegs in zip(vectors, bag, strict=True):
            claimed = np.minimum(held, pegs).astype(np.uint32)
            mask <<= pegs
            mask |= (1 << claimed) - 1 << (pegs - claimed if from_top else 0)
    return masks


def _tasks(bags: Int64s) -> list[Int64s]:
    """Each takes bags from all over, so the first tells how much work there is."""
    tasks = min(32, 1 + len(bags) // 64)
    return [bags[task::tasks].astype(np.int64) for task in range(tasks)]


def _dot(a: Int64s, b: Int64s) -> int:
    """Exactly, though it may pass 2**64: doubles give the high bits, and wrapping the low ones."""
    low = int((a.view(np.uint64) * b.view(np.uint64)).sum())
    return low + (round((float((a * b.astype(np.float64)).sum()) - low) / 2**64) << 64)
