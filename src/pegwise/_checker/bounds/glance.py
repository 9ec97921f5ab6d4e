"""The bound of a glance: try every guess on the part, and bound its own parts by their scores."""

from ..blocks import find_lines
from ..kernels import inner_kernel, kernel
from ..lanes import BLOCK, first_in
from ..parts import room_for_parts
from ..screening import open_blocks, open_lanes, screen_for
from ..survey import Survey, survey
from ..table import NEVER, NONE, Position, Table
from .scores import short_after_scores


@kernel
def glance(table: Table, position: Position, top: int, enough: int) -> int:
    """The least sum in (*), or `enough` if that is less. If only NEVER is enough, any other bound
    is of no use, and is given as 0. No guess may score above `top`, unless that is NONE."""
    seen = survey(table, position, top)
    parts = room_for_parts(seen)
    weight = weight_of(seen)
    least = enough
    screen = screen_for(seen, least)
    for block in open_blocks(table.families, seen, screen):
        find_lines(seen.sheet, seen.rows, block, parts.lines)
        lanes = open_lanes(table.families, seen, screen, block, parts.lines, parts.by_class)
        while lanes:
            lane = first_in(lanes)
            lanes &= lanes - 1
            if seen.sheet.guesses[BLOCK * block + lane] == NONE:
                break
            short, _ = short_after_scores(table.families, seen, parts, lane, least - weight)
            if short > 0:
                if enough == NEVER:
                    return 0
                least -= short
                screen = screen_for(seen, least)
    return least


@inner_kernel
def weight_of(seen: Survey) -> int:
    weight = 0
    for row in seen.rows:
        weight += seen.weights[row]
    return weight
