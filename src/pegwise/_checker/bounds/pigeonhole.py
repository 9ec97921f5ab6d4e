"""The pigeonhole: a large part cannot be won in three guesses, if every family overfills a class.

A glance would show the same. This is only its first step, with no survey of the part.
"""

from ..kernels import inner_kernel
from ..lanes import Array, signed
from ..screening import open_blocks, screen_for
from ..survey import Survey
from ..table import NEVER, Families


@inner_kernel
def overfills(families: Families, seen: Survey, rows: Array) -> bool:
    """Of a part with these rows, which are more than `seen.top`."""
    part = Survey(
        sheet=seen.sheet,
        rows=rows,
        weights=seen.weights,
        weight=signed(0),  # Only the limit is to close guesses.
        by_family=seen.by_family,
        caps=seen.caps,
        top=seen.top,
        branches=seen.branches,
        limit=seen.limit - 1,
        only_possible=seen.only_possible,
    )
    return len(open_blocks(families, part, screen_for(part, signed(NEVER)))) == 0
