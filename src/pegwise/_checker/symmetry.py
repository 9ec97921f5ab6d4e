"""Symmetries: guesses that one maps to each other have the same sum, if it keeps the position.

`bac/cba` swaps slots 1 and 2, and colours 1 and 3. Such a change, made to both secret and guess,
never alters the response. Where only fits are told, nor does `abc/cba/b`, which renames the colours
of slot 2 alone.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .games.pegs import Pegs
from .games.rules import Game
from .kernels import kernel, tight_kernel
from .lanes import Array, signed
from .reading import require
from .table import Table, place_in


class Orbits(NamedTuple):
    """What some symmetries do to the guesses."""

    images: Array  # By symmetry, what each guess becomes.
    lowest: Array  # For each guess, the lowest rank that any product of them gives it.


class Symmetries:
    def __init__(self, game: Game, table: Table) -> None:
        self.game, self.table = game, table
        self.in_order = np.lexsort(table.codes.T)
        remembered = lru_cache(2**25 // len(table.codes))
        self.image = remembered(self.image_under)
        self.orbits = lru_cache(64)(self.orbits_under)

    def image_under(self, symmetry: str) -> Array:
        game, codes = self.game, self.table.codes
        thirds = f"{symmetry}//".split("/")[:3]
        slots, colours, only = ([ord(c) - ord("a") for c in third] for third in thirds)
        known = (
            isinstance(game, Pegs)
            and sorted(slots) == [*range(game.slots)]
            and sorted(colours) == [*range(game.colours)]
            and (self.table.slot_by_slot or not only)
        )
        require(known, f"{symmetry!r:.60} is no symmetry.")
        moved = codes.T[slots]
        images: Any = sum((moved >> old & 1) << new for old, new in enumerate(colours))
        if only:
            images = np.where(np.isin(range(game.slots), only)[:, None], images, moved)
        images = images.astype(np.min_scalar_type(images.max()))  # Small numbers sort quickly.
        image = np.empty(len(codes), np.uint32)
        image[np.lexsort(images)] = self.in_order  # Both list every guess once.
        return image

    def orbits_under(self, symmetries: tuple[str, ...]) -> Orbits:
        images = np.array([*map(self.image, symmetries)], np.uint32)
        images = images.reshape(len(symmetries), len(self.table.codes))
        lowest = self.table.ranks.copy()
        spread_lowest(images, lowest)
        return Orbits(images, lowest)


@kernel
def spread_lowest(images: Array, lowest: Array) -> None:
    changed = True
    while changed:
        changed = False
        for image in images:
            for guess in range(len(image)):
                changed |= lowest[guess] != lowest[image[guess]]
                lowest[guess] = lowest[image[guess]] = min(lowest[guess], lowest[image[guess]])


@tight_kernel
def keeps_secrets(table: Table, image: Array, secrets: Array) -> bool:
    """Whether a symmetry maps each of the secrets to one of them, of the same weight."""
    for secret in secrets:
        at = place_in(secrets, signed(image[secret]))
        if at == len(secrets) or secrets[at] != image[secret]:
            return False
        if table.weights[secrets[at]] != table.weights[secret]:
            return False
    return True
