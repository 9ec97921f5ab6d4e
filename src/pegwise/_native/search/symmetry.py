"""Skipping a guess that a symmetry of the position turns into a lower one.

A symmetry reorders the slots and renames the colours, and leaves each guess played so far as it
is. Colours that no possible code has match nothing, so they are ignored in those guesses. They
are interchangeable, and so are colours not yet played. To miss a symmetry costs only time.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._native.arrays import Int32Grid, Int32s
from pegwise._native.compiled import inlined
from pegwise._native.vectors import lowest_bit

MAX_COLOURS = 32
SWAPPED_COLOURS = 11
"""The pairs of so many colours fit in a word."""
SLOT_MARK = 1 << 30
"""A colour of no board, with which a landmark tells slots apart and leaves all colours unplayed."""
_UNPLAYED, _ABSENT = 0, 1


class SymmetryState(NamedTuple):
    pegs: Int32Grid
    """For each guess, a mask of the colours in each slot, in rising order. It may have no slots."""
    colours: Int32s
    """For each code, a mask of its colours."""
    palette: int
    """A mask of all colours; 0 if symmetry is not to be used."""
    slot_by_slot: bool
    """Whether each slot's colours may be renamed by themselves."""
    orders: Int32Grid
    """Orders of the slots, in rising order."""
    runs: Int32s
    """For each slot, how many orders in a row agree up to and including it."""
    path: Int32Grid
    """The pegs of the guesses that led to the node at work."""
    interchangeable: Int32Grid
    """For each depth, masks of the unplayed colours and of the absent ones."""
    found: Annotated[NDArray[np.int32], 3]
    """For each depth and symmetry: a mask of the new name of each colour played, then the order."""
    assigned: Int32s
    """Room for the names of interchangeable colours, which are given out as they turn up."""


@inlined
def swap_bit(low: int, high: int) -> int:
    """A bit for a pair of colours, while bits last."""
    return 1 << high * (high - 1) // 2 + low if high < SWAPPED_COLOURS else 0


@inlined
def has_absent_colours(symmetry: SymmetryState, codes: Int32s) -> bool:
    return _present(symmetry, codes) != symmetry.palette


@inlined
def absent_colours(symmetry: SymmetryState, depth: int) -> int:
    """After `find_swaps`: a mask of them."""
    return int(symmetry.interchangeable[depth, _ABSENT])


@inlined
def _present(symmetry: SymmetryState, codes: Int32s) -> int:
    present = 0
    for code in codes:
        present |= symmetry.colours[code & 0xFFFFFFFF]
    return present


@inlined
def find_swaps(symmetry: SymmetryState, depth: int, played: int, codes: Int32s) -> int:
    """The quick half: which colours are interchangeable. Each is paired with the next one."""
    path, present, used, swaps = symmetry.path, _present(symmetry, codes), 0, 0
    for turn in range(played):
        for peg in path[turn]:
            used |= peg
    symmetry.interchangeable[depth, _UNPLAYED] = present & ~used
    symmetry.interchangeable[depth, _ABSENT] = symmetry.palette & ~present
    for spare in symmetry.interchangeable[depth]:
        colours = spare & 0xFFFFFFFF
        while colours & colours - 1:
            swaps |= swap_bit(lowest_bit(colours), lowest_bit(colours & colours - 1))
            colours &= colours - 1
    return swaps


@inlined
def find_symmetries(symmetry: SymmetryState, depth: int, played: int) -> int:
    """After `find_swaps`: list the symmetries that move slots too, and count them."""
    path, orders, found = symmetry.path, symmetry.orders, symmetry.found[depth]
    present = ~symmetry.interchangeable[depth, _ABSENT]
    count = order = 0
    while order < len(orders) and count < len(found):
        names = found[count]
        for colour in range(MAX_COLOURS):
            names[colour] = 0
        taken, alike = 0, 1
        for slot in range(path.shape[1]):
            for turn in range(played):
                old, new = path[turn, orders[order, slot]] & present, path[turn, slot] & present
                taken = _rename(names, old, new, taken)
            alike = symmetry.runs[slot]
            if taken < 0:
                break
        else:
            names[MAX_COLOURS] = order
            count += 1
        order += alike  # All the orders that start alike fail alike.
    return count


@inlined
def _rename(names: Int32s, old: int, new: int, taken: int) -> int:
    """Extend a renaming so that one peg becomes another. The names now taken, or -1."""
    image = 0
    while old and taken >= 0:
        colour = lowest_bit(old)
        old &= old - 1
        if not names[colour]:
            free = new & ~taken
            if not free:
                return -1
            names[colour] = free & -free
            taken |= names[colour]
        image |= names[colour]
    return taken if image == new else -1


@inlined
def has_lower_image(
    symmetry: SymmetryState, depth: int, played: int, count: int, guess: int
) -> bool:
    pegs, assigned = symmetry.pegs[guess], symmetry.assigned
    for slot in range(len(pegs) * symmetry.slot_by_slot):
        fresh = symmetry.palette
        for turn in range(played):
            fresh &= ~symmetry.path[turn, slot]
        if (
            pegs[slot] & fresh & fresh - 1
        ):  # A lower colour has not been played in this slot either.
            return True
    unplayed, absent = (
        symmetry.interchangeable[depth, _UNPLAYED],
        symmetry.interchangeable[depth, _ABSENT],
    )
    for index in range(count):
        names = symmetry.found[depth, index]
        order = symmetry.orders[names[MAX_COLOURS]]
        named = taken = 0
        for slot in range(len(pegs)):
            old, image = pegs[order[slot]] & 0xFFFFFFFF, 0
            while old:
                colour, bit = lowest_bit(old), old & -old
                old ^= bit
                if bit & (unplayed | absent) & ~named:
                    free = (unplayed if bit & unplayed else absent) & ~taken
                    assigned[colour] = free & -free
                    named, taken = named | bit, taken | assigned[colour]
                image |= assigned[colour] if bit & named else names[colour]
            if image < pegs[slot]:
                return True
            if image > pegs[slot]:
                break
    return False
