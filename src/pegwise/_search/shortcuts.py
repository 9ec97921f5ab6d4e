"""A switch for each shortcut of the compiled search. None of them changes a total."""

from typing import NamedTuple


class Shortcuts(NamedTuple):
    scores: bool = True
    gains: bool = True
    order: bool = True
    quick_bounds: bool = True
    divided_budgets: bool = True
    families: bool = True
    classes: bool = True
    subtables: bool = True
    subtable_cost: int = 2
    """A node copies its answers once it has read them so many times over; 0 for at once."""
    duplicates: bool = True
    """Whether a subtable keeps only the lowest of the guesses that get the same answers."""
    symmetry: bool = True
    canonical: bool = True
    """Whether the memo holds one set for all that differ only in their names."""
    pigeonhole: bool = True
    memo_share: float = 1
    """Of the memory that subtables leave. With little it keeps forgetting; with none, it is off."""
    memo_effort: int = 1500
    """A quick bound is remembered if it took more than this."""
    slice_effort: int = 1 << 20
    """The effort between two returns to Python: some milliseconds."""


CHOSEN = Shortcuts()
"""Only tests choose others."""
