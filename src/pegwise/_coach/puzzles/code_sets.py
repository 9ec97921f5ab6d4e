"""The codes that fit a clue, as the bits of an integer: quick to intersect, and with no NumPy."""

from functools import lru_cache

from pegwise._coach.deduction.constraints import Clue
from pegwise._coach.deduction.literals import Grid, Literals, each

Codes = int
"""A bit for each row of pegs, whether or not the board allows it."""


@lru_cache(maxsize=2)
def every_code(grid: Grid) -> Codes:
    return _exactly(grid, grid.counts, grid.slots)


def fitting(grid: Grid, clue: Clue) -> Codes:
    if clue.marked:
        true = clue.marked & (grid.cells | grid.counts)
        false = grid.opposite(clue.marked - true)
        return every_code(grid) & _exactly(grid, true, true.bit_count()) & _exactly(grid, false, 0)
    codes = every_code(grid) & _exactly(grid, clue.cells, clue.fit)
    return codes if clue.matches is None else codes & _exactly(grid, clue.counts, clue.matches)


def _exactly(grid: Grid, literals: Literals, number: int) -> Codes:
    *_, enough, more = _at_least([_holding(grid)[one] for one in each(literals)], number + 1)
    return enough & ~more


def _at_least(sets: list[Codes], most: int) -> list[Codes]:
    """The codes that are in at least none of the sets, at least one, and so on up to `most`."""
    at_least = [-1] + [0] * most
    for codes in sets:
        for n in range(most, 0, -1):
            at_least[n] |= at_least[n - 1] & codes
    return at_least


@lru_cache(maxsize=2)
def _holding(grid: Grid) -> dict[Literals, Codes]:
    """For each positive statement, the codes for which it holds."""
    colours = len(grid.colours)
    holding: dict[Literals, Codes] = {}
    for slot in range(grid.slots):
        run = colours**slot
        first = int(("1" * run).zfill(run * colours) * colours ** (grid.slots - slot - 1), 2)
        holding |= {grid.cell(slot, colour): first << colour * run for colour in grid.colours}
    for colour, row in enumerate(grid.rows):
        at_least = _at_least([holding[cell] for cell in each(row)], grid.copies)
        holding |= {grid.at_least(colour, n): at_least[n] for n in range(1, grid.copies + 1)}
    return holding
