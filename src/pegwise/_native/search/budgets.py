"""How to divide what would refute a guess among its parts. This changes only the time.

The last few guesses of a part's total are by far the dearest to prove, so each part is asked for a
share of what it is reckoned to have in hand. Those reckonings decide much of the search's speed.
"""

import numpy as np

from pegwise._native.arrays import Float64s, Int32s
from pegwise._native.compiled import inlined
from pegwise._native.search.counting import UNLIMITED
from pegwise._native.search.state import (
    Part,
    Stack,
    StackNode,
    Table,
    counting_bound,
    weighted_bound,
)

_STEPS = 64


def shortfalls() -> Float64s:
    """A set of n codes with the best score s totals about 3n - s, and so much more for each code.
    One curve in n / s**2 fits the optima of boards of four and of five slots."""
    crowding = (np.arange(32 * _STEPS) + 0.5) / _STEPS
    return 0.01 + 0.085 * np.log1p((crowding / 0.28) ** 5)


@inlined
def share_of(table: Table, stack: Stack, depth: int, index: int, needed: int) -> int:
    """The smaller parts have had their turn, and the larger ones are still to come."""
    own = shared = 0.0
    for part in stack.parts[depth, : index + 1]:
        own = (
            0.0 if part.exact else _stake(table, stack.nodes[depth], part, stack.part_codes[depth])
        )
        shared += own
    return int(needed * (own / shared) + 0.5) if shared else needed


@inlined
def _stake(table: Table, node: StackNode, part: Part, part_codes: Int32s) -> float:
    size, top = part.searched, part.top_score
    codes, crowding = part_codes[part.start : part.start + size], size / (top * top)
    raised = part.lower - weighted_bound(table.weights, codes, node.branching, top, UNLIMITED)
    counted = (counting_bound(size, node.branching, top, UNLIMITED) - 3 * size + top) / size
    shortfall = table.shortfalls[min(int(crowding * _STEPS), len(table.shortfalls) - 1)]
    in_hand = max(part.weight * (shortfall - counted) - raised, part.weight * 0.0003 * size / top)
    return float(in_hand / (1 + 3 * crowding))  # A guess in hand is dearer in a large part.
