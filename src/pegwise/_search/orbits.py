"""Orbits: the guesses that the symmetries of a board of pegs turn into each other."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pegwise._games.pegs.symmetry import (
    Members,
    Relabelling,
    Symmetry,
    permutation,
    symmetry_after,
)
from pegwise._positions.measure import Numbers

Places = NDArray[np.intp]


@lru_cache(maxsize=4096)
def generators(symmetry: Symmetry, slots: int, colours: int) -> tuple[Relabelling, ...]:
    """A few relabellings, of which all the others of the symmetry are products."""
    same_slots, same_colours = permutation({}, slots), permutation({}, colours)
    found: list[Relabelling] = []
    for members in symmetry.alike_slots:
        found += [Relabelling(order, same_colours) for order in shuffles(members, slots)]
    for members in (symmetry.ruled_out, *symmetry.alike_colours):
        found += [Relabelling(same_slots, names) for names in shuffles(members, colours)]
    return (*found, *chain(*symmetry.relabellings))


def shuffles(members: Members, length: int) -> Iterator[Members]:
    """A swap and a rotation, which between them reach every order."""
    if len(members) > 1:
        yield permutation({members[0]: members[1], members[1]: members[0]}, length)
    if len(members) > 2:
        yield permutation(dict(zip(members, members[1:] + members[:1], strict=True)), length)


@dataclass(frozen=True)
class Orbits:
    """Under the symmetries that leave some guesses as they are. A guess is known by its row."""

    pegs: Numbers
    """Masks of colours. Every symmetry of the board maps the rows onto themselves."""
    fixed: tuple[Members, ...] = ()
    _images: dict[Relabelling, Places] = field(default_factory=dict)

    @classmethod
    def of(cls, colour_sets: Numbers | None) -> "Orbits | None":
        return None if colour_sets is None else cls(colour_sets)

    def fixing(self, guess: int) -> "Orbits | None":
        """None once no symmetry is left."""
        fewer = replace(self, fixed=(*self.fixed, tuple(self.pegs[guess].tolist())))
        return fewer if fewer.generators() else None

    def generators(self) -> tuple[Relabelling, ...]:
        slots = self.pegs.shape[1]
        colours = int(self.pegs.max()).bit_length()
        symmetry = symmetry_after(self.fixed, slots, colours, present=(1 << colours) - 1)
        return generators(symmetry, slots, colours)

    def among(self, guesses: Places) -> list[Places]:
        """The guesses by orbit, the largest first."""
        images = [self._image(relabelling) for relabelling in self.generators()]
        lowest = np.arange(len(self.pegs))
        while any((lowest[image] < lowest).any() for image in images):
            for image in images:
                lowest = np.minimum(lowest, lowest[image])
        _, labels, sizes = np.unique(lowest[guesses], return_inverse=True, return_counts=True)
        orbits = np.split(guesses[labels.argsort(kind="stable")], sizes.cumsum()[:-1])
        return sorted(orbits, key=len, reverse=True)

    def _image(self, relabelling: Relabelling) -> Places:
        """What each guess becomes."""
        if relabelling not in self._images:
            moved = self.pegs[:, relabelling.slots]
            renamed = np.zeros_like(moved)
            for old, new in enumerate(relabelling.colours):
                renamed |= (moved >> old & 1) << new
            image = np.empty(len(renamed), np.intp)
            image[np.lexsort(renamed.T)] = np.lexsort(self.pegs.T)  # Both list every guess once.
            self._images[relabelling] = image
        return self._images[relabelling]
