"""The bound of a glance: try every guess on the part, and bound its own parts by their scores.

On a large part that would take too long, so there they are bounded by counting alone.
"""

from ..blocks import find_lines
from ..kernels import kernel, lean_kernel
from ..lanes import Array
from ..parts import Parts, room_for_parts
from ..screening import open_blocks, open_lanes, screen_for
from ..survey import Survey, survey
from ..table import NEVER, Families, Position, Table
from .scores import next_short


@kernel
def glance(table: Table, position: Position, top: int, enough: int) -> int:
    """The least sum in (*), or `enough` if that is less. If only NEVER is enough, any other bound
    is of no use, and is given as 0. No guess may score above `top`, unless that is NONE."""
    seen = survey(table, position, top)
    blocks = open_blocks(table.families, seen, screen_for(seen, enough))
    return least_sum(table.families, seen, room_for_parts(seen), blocks, enough)


@lean_kernel
def least_sum(families: Families, seen: Survey, parts: Parts, blocks: Array, enough: int) -> int:
    least = enough
    screen = screen_for(seen, least)
    for block in blocks:
        find_lines(seen.sheet, seen.rows, block, parts.lines)
        lanes = open_lanes(families, seen, screen, block, parts)
        while lanes:
            lanes, short, _ = next_short(families, seen, parts, lanes, least, 2 * seen.top**2)
            if lanes:
                if enough == NEVER:
                    return 0
                least -= short
                screen = screen_for(seen, least)
                lanes &= lanes - 1
    return least
