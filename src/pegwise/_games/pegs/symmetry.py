"""Which guesses are the same but for the names of colours and the order of slots.

A peg is a set of colours here: one for a plain peg, two for an either-or peg, none for a hole.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._games.pegs.rules import Pegs
from pegwise._model.limits import Limits
from pegwise._positions.measure import Numbers

Members = tuple[int, ...]

GUESSES_AT_ONCE = 1 << 17


class Relabelling(NamedTuple):
    """Where each slot's peg comes from, and each colour's new name."""

    slots: Members
    colours: Members


class Symmetry(NamedTuple):
    """The changes that leave every guess played, and so the possible codes, as they are."""

    ruled_out: Members
    """Colours that no possible code has. Where they were played is of no account."""
    alike_colours: tuple[Members, ...]
    """Sets of two or more other colours that were played in the same places, or not at all."""
    alike_slots: tuple[Members, ...]
    """All the slots, in sets that held the same peg in every guess."""
    relabellings: tuple[tuple[Relabelling, ...], ...] = ()
    """For each set of slots that can be the first to change, from the last: one way for each
    set that can take its place. All other relabellings are products of these."""


def symmetry_after(
    guesses: Sequence[Sequence[int]], slots: int, colours: int, present: int, most: float = math.inf
) -> Symmetry:
    """Pegs are masks of colours, and so is `present`: those that some possible code has. The
    relabellings have at most `most` products."""
    live = [colour for colour in range(colours) if present >> colour & 1]
    played = [[0] * colours for _ in range(slots)]  # For each slot and colour, a mask of turns.
    for turn, guess in enumerate(guesses):
        for slot, peg in enumerate(guess):
            for colour in _colours_in(peg & present):
                played[slot][colour] |= 1 << turn
    sets = _alike(map(tuple, played))
    columns = [[played[members[0]][colour] for colour in live] for members in sets]
    shapes = [(len(members), sorted(played[members[0]])) for members in sets]

    def roles(order: Sequence[int]) -> list[tuple[Members, int]]:
        """The colours, sorted by when each was played in these sets of slots."""
        return sorted(zip(zip(*map(columns.__getitem__, order), strict=True), live, strict=True))

    def completed(order: list[int]) -> Iterator[Relabelling]:
        """The relabellings in which the first sets of slots take their pegs from these."""
        here = len(order)
        if shapes[order[-1]] != shapes[here - 1]:
            return
        pairs = list(zip(roles(order), roles(range(here)), strict=True))
        if any(old[0] != new[0] for old, new in pairs):
            return
        if here == len(sets):
            sources = dict(zip(chain(*sets), chain(*(sets[each] for each in order)), strict=True))
            names = {old[1]: new[1] for old, new in pairs}
            yield Relabelling(permutation(sources, slots), permutation(names, colours))
        for source in sorted({*range(len(sets))} - {*order}, key=lambda source: source != here):
            yield from completed([*order, source])

    relabellings = []
    products = 1
    for first in reversed(range(len(sets))):
        tries = (completed([*range(first), source]) for source in range(first + 1, len(sets)))
        found = [relabelling for each in tries if (relabelling := next(each, None))]
        products *= 1 + len(found)
        if found and products <= most:
            relabellings.append(tuple(found))
    ruled_out = tuple(colour for colour in range(colours) if colour not in live)
    same_places = _alike(zip(*columns, strict=True))
    alike = tuple(tuple(live[at] for at in each) for each in same_places if len(each) > 1)
    return Symmetry(ruled_out, alike, sets, tuple(relabellings))


@lru_cache(1024)
def _colours_in(mask: int) -> Members:
    return tuple(colour for colour in range(mask.bit_length()) if mask >> colour & 1)


def landmarks(pegs: NDArray[np.uint8], colours: int, weights: NDArray[np.int64]) -> list[list[int]]:
    """Made-up guesses, as masks of colours: a symmetry that keeps them keeps the weights too.

    They tell apart the colours, and the slots, that cannot be swapped. `pegs` holds every code.
    """
    slots = len(pegs)
    everything = (1 << colours) - 1
    places = colours ** np.arange(slots)[::-1]
    keys = places @ pegs
    likely = np.flatnonzero(weights)

    def kept(move: Callable[[NDArray[Any]], NDArray[Any]]) -> bool:
        # A glance at a few codes refuses most moves.
        return all(
            (weights[keys.searchsorted(places @ move(pegs[:, some]))] == weights[some]).all()
            for some in (likely[:: 1 + len(likely) // 100], likely)
        )

    def swappable(count: int, move: Callable[..., NDArray[Any]]) -> list[Members]:
        firsts: list[int] = []
        for b in range(count):
            swaps = ((a, np.array(permutation({a: b, b: a}, count))) for a in set(firsts))
            firsts.append(next((a for a, swap in swaps if kept(partial(move, swap))), b))
        return sorted(_alike(firsts), key=len)[:-1]  # The largest set is what the others leave.

    by_colour = swappable(colours, lambda swap, codes: swap[codes])
    by_slot = swappable(slots, lambda swap, codes: codes[swap])
    return [
        *([sum(1 << colour for colour in members)] * slots for members in by_colour),
        *([everything if slot in members else 0 for slot in range(slots)] for members in by_slot),
    ]


def mask_of(peg: Members) -> int:
    return sum(1 << colour for colour in peg)


def _alike(keys: Iterable[Hashable]) -> tuple[Members, ...]:
    """The places of the keys, in a set for each different key."""
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return tuple(map(tuple, places.values()))


def permutation(changes: dict[int, int], length: int) -> Members:
    return tuple(map(changes.get, range(length), range(length)))


class Classes:
    """Finds the lowest guess of each symmetry class. Scoring only those keeps the tie rule."""

    def __init__(self, guesses: NDArray[Any], pegs: list[Members], rules: Pegs) -> None:
        """`guesses` has a row for each slot, of places in `pegs`. Plain guesses come first."""
        self._guesses = guesses
        self._pegs = pegs
        self._rules = rules
        self._known = lru_cache(64)(lambda symmetry: list[Numbers]())

    def lowest(self, symmetry: Symmetry, limits: Limits) -> Numbers:
        """If time runs out among very many guesses, some others stay in."""
        if known := self._known(symmetry):
            return known[0]
        numbers = self._in_order(symmetry)
        own = np.arange(len(numbers), dtype=np.int32)
        for lowest in self._lowering(numbers, symmetry):
            if len(numbers) > GUESSES_AT_ONCE and limits.expired:
                return numbers.compress(lowest == own)
        known.append(numbers[lowest == own])
        return known[0]

    def _in_order(self, symmetry: Symmetry) -> Numbers:
        """The guesses that pass quick tests which the lowest of every class passes."""
        guesses = self._guesses
        masks = np.array(list(map(mask_of, self._pegs)), np.int32)
        kept = np.ones(guesses.shape[1], np.bool_)
        for members in symmetry.alike_slots:
            for earlier, slot in pairwise(members):
                kept &= guesses[earlier] <= guesses[slot]
        numbers = np.flatnonzero(kept).astype(np.int32)
        # A colour that is ruled out adds nothing to a pair: mark such a pair with the sign bit.
        ruled_out = sum(1 << colour for colour in symmetry.ruled_out)
        masks[(masks & ruled_out > 0) & (np.bitwise_count(masks) > 1)] = -1
        used = np.zeros(len(numbers), np.int32)
        for row in guesses:
            used |= masks[row[numbers]]
        kept = used >= 0
        for members in (symmetry.ruled_out, *symmetry.alike_colours):
            for lower, colour in pairwise(members):
                kept &= used & (1 << lower | 1 << colour) != 1 << colour
        if self._rules.repeats:  # The lowest that is ruled out can stand in for them all.
            kept &= used & (ruled_out & ruled_out - 1) == 0
        return numbers[kept]

    def _lowering(self, numbers: Numbers, symmetry: Symmetry) -> Iterator[Numbers]:
        """For each guess, the place of the lowest known to be of its class, after each step."""
        lowest = np.arange(len(numbers), dtype=np.int32)
        yield lowest
        same = tuple(range(self._rules.slots))
        moves = [*chain(*symmetry.relabellings)]
        for members in (*symmetry.alike_colours, () if self._rules.repeats else symmetry.ruled_out):
            for a, b in pairwise(members[: 2 * len(same)]):  # No guess has more colours.
                moves.append(Relabelling(same, permutation({a: b, b: a}, self._rules.colours)))
        keys = np.empty(len(numbers), np.int64)
        images = []
        pieces = [slice(at, at + GUESSES_AT_ONCE) for at in range(0, len(numbers), GUESSES_AT_ONCE)]
        for piece in pieces if moves else ():
            keys[piece] = self._keys(self._guesses.take(numbers[piece], axis=1))
            yield lowest
        for move in moves:
            images.append(lowest.copy())  # An image that is not in order counts as no move.
            for piece in pieces:
                moved = self._keys(self._moved(numbers[piece], move, symmetry))
                places = keys.searchsorted(moved)
                np.copyto(images[-1][piece], places, where=keys.take(places, mode="clip") == moved)
                yield lowest
        before = lowest[:0]
        while not np.array_equal(lowest, before):
            before = lowest
            for image in images:
                lowest = np.minimum(lowest, lowest.take(image))
                yield lowest
            lowest = lowest.take(lowest)

    def _moved(self, numbers: Numbers, move: Relabelling, symmetry: Symmetry) -> NDArray[Any]:
        """The relabelled guesses, with their alike slots put back in order."""
        places = {frozenset(peg): place for place, peg in enumerate(self._pegs)}
        images = (frozenset(move.colours[colour] for colour in peg) for peg in self._pegs)
        renamed = np.array([places[image] for image in images], self._guesses.dtype)
        rows = [renamed.take(self._guesses[source].take(numbers)) for source in move.slots]
        for members in symmetry.alike_slots:
            for a, b in combinations(members, 2):
                rows[a], rows[b] = np.minimum(rows[a], rows[b]), np.maximum(rows[a], rows[b])
        return np.array(rows)

    def _keys(self, guesses: NDArray[Any]) -> NDArray[np.int64]:
        """Numbers that rise in the order of the guesses."""
        has_pair = guesses.max(axis=0) >= self._rules.colours
        keys: NDArray[np.int64] = has_pair.astype(np.int64)
        for row in guesses:
            keys = keys * len(self._pegs) + row
        return keys
