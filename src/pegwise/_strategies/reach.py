"""Which positions are worth an exact search while a player waits. No clock has a say in it."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._positions.listed import Listed
from pegwise._positions.position import Position

if TYPE_CHECKING:
    from pegwise._search.solver import Solver

MEMORY = 32_000_000
"""The same everywhere, since a search with more of it would take less effort."""


class Reach(NamedTuple):
    effort: float
    """What the search may spend. A second of one core is about 4e8."""
    codes: int = 1500
    """Its work grows faster than the square of these."""
    pairs: int = 40_000_000
    """Of a possible code and a legal guess. The search starts by scoring them all."""
    choices: int = 8_000_000
    """Of those pairs, counting symmetric guesses once. This spares a word list's first turn."""
    guesses: float = 600_000
    """With more, the search's own lists would not fit in a browser."""

    def solver(self, position: Position, only_possible: bool = False) -> "Solver | None":
        """None where it would hardly ever finish."""
        listed: Listed | None = position.listed()
        if listed is None:
            return None
        splitter, codes = listed.splitter, len(listed.codes)
        if codes > self.codes or codes * splitter.guess_count > self.pairs:
            return None
        if splitter.guess_count > self.guesses:
            return None
        from pegwise._search.solver import Solver  # Slow to load, and the book needs none of it.

        try:
            if codes * len(splitter.distinct(listed.turns, listed.codes)) > self.choices:
                return None
            return Solver(position, only_possible, self.effort)
        except LimitError:  # The guesses are too many to list.
            return None


def with_fixed_memory(limits: Limits) -> Limits:
    return replace(limits, memory=MEMORY)
