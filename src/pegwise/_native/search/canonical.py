"""One name for sets that differ only in the names of colours and the order of slots.

Such sets have the same total, so the memo need hold but one. Slots and colours are sorted by how
the set uses them. Any order is sound: a tie that is broken badly costs only time.

The checker's `relabelling` must give the same codes, or it would not find the claims of a proof.
"""

from typing import NamedTuple

from pegwise._native.arrays import ByteGrid, Bytes, Int32s, Int64Grid, Int64s
from pegwise._native.compiled import inlined

_PRIME = 65521
_COUNTS, _USES, _NAMES = range(3)


class Renaming(NamedTuple):
    pegs: ByteGrid
    """For each code, the colour in each slot. It has no slots if nothing may be renamed."""
    colours: int
    slot_by_slot: bool
    """Whether each slot's colours may be renamed by themselves."""
    cells: Int64Grid
    """Room for three numbers for each slot and colour."""
    keys: Int64Grid
    """Room for two numbers for each slot or colour."""
    codes: Int32s
    """Room for the result."""


@inlined
def rename(renaming: Renaming, codes: Int32s) -> None:
    """Fill `renaming.codes`, with each code as a number whose digits are its new colours."""
    pegs, colours, slots = renaming.pegs, renaming.colours, renaming.pegs.shape[1]
    _find_uses(renaming, codes)
    uses, names = renaming.cells[_USES], renaming.cells[_NAMES]
    slot_keys, colour_keys = renaming.keys[0, :slots], renaming.keys[1, :colours]
    for colour in range(colours):
        spread = 0
        for slot in range(slots):
            spread += uses[slot * colours + colour] ** 2
        colour_keys[colour] = 1 if renaming.slot_by_slot else spread % _PRIME
    for slot in range(slots):
        slot_keys[slot] = 0
        for colour in range(colours):
            slot_keys[slot] += uses[slot * colours + colour] ** 2 * colour_keys[colour]
    for colour in range(colours):
        colour_keys[colour] = 0
    for slot in range(slots):
        factor = (_rank(slot_keys, slot) + 2) ** 5
        for colour in range(colours):
            colour_keys[colour] += uses[slot * colours + colour] * factor
    for slot in range(slots):
        place, own = colours ** _rank(slot_keys, slot), uses[slot * colours :][:colours]
        for colour in range(colours):
            name = _rank(own if renaming.slot_by_slot else colour_keys, colour)
            names[slot * colours + colour] = place * name
    for index in range(len(codes)):
        renaming.codes[index] = _sum_over(names, pegs[codes[index] & 0xFFFFFFFF], colours)


@inlined
def _find_uses(renaming: Renaming, codes: Int32s) -> None:
    """For each slot and colour, a digest of the codes that have it, in which no name counts."""
    counts, uses, colours = renaming.cells[_COUNTS], renaming.cells[_USES], renaming.colours
    for cell in range(len(counts)):
        counts[cell] = uses[cell] = 0
    for code in codes:
        _add_over(counts, renaming.pegs[code & 0xFFFFFFFF], colours, 1)
    for code in codes:
        pegs = renaming.pegs[code & 0xFFFFFFFF]
        _add_over(uses, pegs, colours, _sum_over(counts, pegs, colours) ** 2)
    for cell in range(len(counts)):
        uses[cell] %= _PRIME


@inlined
def _add_over(cells: Int64s, pegs: Bytes, colours: int, amount: int) -> None:
    for slot in range(len(pegs)):
        cells[(slot * colours + pegs[slot]) & 0xFFFF] += amount


@inlined
def _sum_over(cells: Int64s, pegs: Bytes, colours: int) -> int:
    total = 0
    for slot in range(len(pegs)):
        total += cells[(slot * colours + pegs[slot]) & 0xFFFF]
    return total


@inlined
def _rank(keys: Int64s, index: int) -> int:
    """Its place in a stable sort."""
    rank = 0
    for other in range(len(keys)):
        rank += keys[other] - (other < index) < keys[index]
    return rank
