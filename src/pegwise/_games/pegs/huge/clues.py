"""Turns as two kinds of equation: fits, which depend on the slots, and totals, which do not.

A code's *bag* says how many pegs of each colour it has. Its *total* with a guess, fit plus
misplaced, is the number of pegs that their two bags share.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from pegwise._games.pegs.rules import Pegs
from pegwise._model.vocabulary import Turn
from pegwise._native.arrays import ByteGrid, Bytes, Flags


class Clues(NamedTuple):
    slots: int
    colours: int
    cells: ByteGrid
    """For each fit clue, slot and colour: 1 if such a peg fits."""
    fits: Bytes
    bags: ByteGrid
    """For each total clue, a number of pegs for each colour."""
    totals: Bytes

    @classmethod
    def of(cls, rules: Pegs, turns: Sequence[Turn]) -> Self:
        played = sorted({(*rules.counts_of(r), *rules.colours_of(guess)) for guess, r in turns})
        table = np.array(played, np.uint8).reshape(-1, 2 + rules.slots)
        cells = (table[:, 2:, None] == np.arange(rules.colours)).view(np.uint8)
        bags = zip(played, cells.sum(axis=1).tolist(), strict=True)
        totals = set() if rules.fit_only else {(turn[0] + turn[1], *bag) for turn, bag in bags}
        if not rules.repeats:  # Just then does a code share all its pegs with one of each colour.
            totals.add((rules.slots, *[1] * rules.colours))
        rows = np.array(sorted(totals), np.uint8).reshape(-1, 1 + rules.colours)
        return cls(rules.slots, rules.colours, cells, table[:, 0], rows[:, 1:], rows[:, 0].copy())

    @property
    def bag_cells(self) -> Flags:
        """For each total clue, number k and colour: whether its bag has more than k such pegs."""
        return np.arange(self.slots)[:, None] < self.bags[:, None]

    def conflict_in_pairs(self) -> bool:
        """Whether two responses are too far apart, or both too high, for how alike the guesses are.

        A search would have to try every way to deal out the pegs before it saw that.
        """
        cells = self.cells.reshape(len(self.fits), self.slots * self.colours)
        for rows, counts in ((cells, self.fits), (self.bags, self.totals)):
            shared = np.minimum(rows[:, None], rows).sum(axis=2, dtype=np.int16)
            mine = counts[:, None].astype(np.int16)
            apart = mine - counts > shared.diagonal()[:, None] - shared
            if (apart | (mine + counts > self.slots + shared)).any():
                return True
        return False

    def starting(self, *pegs: int) -> Self:
        """These clues, and one more for each of the first pegs, which fixes it."""
        cells = np.zeros((len(pegs), self.slots, self.colours), np.uint8)
        cells[range(len(pegs)), range(len(pegs)), pegs] = 1
        fits = np.append(self.fits, np.ones(len(pegs), np.uint8))
        return self._replace(cells=np.concatenate([self.cells, cells]), fits=fits)
