"""Statements about a secret, as bits.

There are two kinds, "slot 2 is `a`" and "the secret has at least two `a`", and each has its
opposite. A set of them is an integer, so what is known, and what a clue counts, is one number.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from pegwise._coach.deduction.facts import Fact, Kind

Literals = int


def each(literals: Literals) -> Iterator[Literals]:
    while literals:
        lowest = literals & -literals
        yield lowest
        literals ^= lowest


class Grid:
    """The statements of a board, and what each implies on its own."""

    def __init__(self, slots: int, symbols: tuple[str, ...], repeats: bool) -> None:
        self.slots = slots
        self.symbols = symbols
        self.colours = range(len(symbols))
        self.copies = slots if repeats else 1
        """The most that a secret can have of one colour."""
        self._half = len(symbols) * (slots + self.copies)
        self.cells: Literals = (1 << len(symbols) * slots) - 1
        self.counts: Literals = (1 << self._half) - 1 - self.cells
        self.all: Literals = (1 << 2 * self._half) - 1
        self.columns = [sum(self.cell(s, c) for c in self.colours) for s in range(slots)]
        """For each slot, its cells."""
        self.rows = [sum(self.cell(s, c) for s in range(slots)) for c in self.colours]
        """For each colour, its cells."""
        self.present: Literals = sum(self.at_least(colour, 1) for colour in self.colours)
        self.above = self.counts - self.present
        """The counts that imply the bit below them."""
        self.below = self.opposite(self.above >> 1)
        """The opposites of counts that imply the bit above them."""
        self.facts: dict[Literals, Fact] = {}
        self.implies: dict[Literals, Literals] = {}
        for colour, symbol in enumerate(symbols):
            self._add_colour(colour, symbol)

    def _add_colour(self, colour: int, symbol: str) -> None:
        for slot, column in enumerate(self.columns):
            cell = self.cell(slot, colour)
            implied = self.at_least(colour, 1) | self.opposite(column - cell)
            self._add(cell, Fact(Kind.IN_SLOT, symbol, slot + 1), implied)
            self._add(self.opposite(cell), Fact(Kind.NOT_IN_SLOT, symbol, slot + 1), 0)
        for count in range(1, self.copies + 1):
            literal = self.at_least(colour, count)
            self._add(literal, Fact(Kind.AT_LEAST, symbol, count), self.up_to(colour, count))
            more = self.up_to(colour, self.copies) - self.up_to(colour, count)
            if count == 1:
                fewer = Fact(Kind.ABSENT, symbol)
                more |= self.rows[colour]
            else:
                fewer = Fact(Kind.AT_MOST, symbol, count - 1)
            self._add(self.opposite(literal), fewer, self.opposite(more))

    def _add(self, literal: Literals, fact: Fact, implied: Literals) -> None:
        self.facts[literal] = fact
        self.implies[literal] = literal | implied

    def cell(self, slot: int, colour: int) -> Literals:
        return 1 << colour * self.slots + slot

    def at_least(self, colour: int, count: int) -> Literals:
        return self.cells + 1 << colour * self.copies + count - 1

    def up_to(self, colour: int, count: int) -> Literals:
        """At least one, at least two, and so on: as many hold as the secret matches of `count`."""
        return self.at_least(colour, 1) * ((1 << count) - 1)

    def opposite(self, literals: Literals) -> Literals:
        return (literals >> self._half | literals << self._half) & self.all

    def literals(self, facts: Collection[Fact]) -> Literals:
        return sum(literal for literal, fact in self.facts.items() if fact in facts)

    def closure(self, literals: Literals) -> Literals:
        return reduce(or_, map(self.implies.__getitem__, each(literals)), 0)

    def strongest(self, literals: Literals) -> Literals:
        """Without those that the others imply."""
        return literals & ~reduce(or_, (self.implies[one] - one for one in each(literals)), 0)

    def counts_of(self, cells: Literals) -> Literals:
        """The counts that hold for a row of pegs."""
        return sum(self.up_to(c, (cells & row).bit_count()) for c, row in enumerate(self.rows))

    def false_of(self, code: Sequence[str]) -> Literals:
        """All that does not hold for a code."""
        cells = sum(self.cell(slot, self.symbols.index(symbol)) for slot, symbol in enumerate(code))
        true = cells | self.counts_of(cells)
        return self.cells + self.counts - true | self.opposite(true)

    def solved(self, known: Literals) -> bool:
        return (known & self.cells).bit_count() == self.slots


grid_of = lru_cache(maxsize=8)(Grid)
