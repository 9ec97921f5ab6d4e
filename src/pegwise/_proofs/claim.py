"""A claim of a proof, and the symmetries that it may cite, as the checker reads them."""

from collections.abc import Hashable
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from pegwise._games.pegs.symmetry import Members, Symmetry, permutation, symmetry_after
from pegwise._search.orbits import generators, shuffles

MAX_CITED = 64
"""The checker reads no more. Any few are sound."""


class Claim(NamedTuple):
    path: tuple[Hashable, ...]
    """The steps that lead to its position. Claim 0 has none, and a parent has all but the last."""
    fields: tuple[str | int | None, ...]
    """What its line holds between the parent and the symmetries."""
    symmetries: tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def cited_symmetries(
    played: tuple[Members, ...], slots: int, colours: int, present: int, slot_by_slot: bool
) -> tuple[str, ...]:
    """Those of the codes that have the `present` colours, after guesses with these masks."""
    cited = _written(symmetry_after(played, slots, colours, present), slots, colours)
    if not slot_by_slot:
        return cited
    for slot in range(slots):
        fresh = tuple(c for c in range(colours) if all(pegs[slot] != 1 << c for pegs in played))
        cited += tuple(
            f"{_letters(permutation({}, slots))}/{_letters(names)}/{ascii_lowercase[slot]}"
            for names in shuffles(fresh, colours)
        )
    return cited[:MAX_CITED]


@lru_cache(maxsize=4096)
def _written(symmetry: Symmetry, slots: int, colours: int) -> tuple[str, ...]:
    found = generators(symmetry, slots, colours)[:MAX_CITED]
    return tuple(f"{_letters(order)}/{_letters(names)}" for order, names in found)


def _letters(order: Members) -> str:
    return "".join(ascii_lowercase[each] for each in order)
