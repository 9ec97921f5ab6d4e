"""Two guesses that have the same parts have the same sum, so only the lower need be tried."""

from .blocks import block_parts
from .kernels import inner_kernel
from .lanes import BLOCK, first_in, load, mask_of
from .parts import Parts
from .survey import Survey
from .table import NONE, Table


@inner_kernel
def has_lower_twin(table: Table, seen: Survey, guess: int, parts: Parts, count: int) -> bool:
    """Neither may be able to win. In hard mode, twins may allow different guesses later."""
    sheet, members = seen.sheet, parts.members
    if table.hard or parts.starts[count] < len(seen.rows):
        return False
    for block in range(sheet.lines.shape[1]):
        lanes = -1 if seen.caps[block] >= count else 0  # -1 has every bit.
        # With as many parts, it is enough that it splits none of these.
        for part in range(count):
            if not lanes:
                break
            first = parts.room[part] = sheet.lines[members[parts.starts[part]], block]
            for row in members[parts.starts[part] + 1 : parts.starts[part + 1]]:
                given = load(sheet.pool[sheet.lines[row, block]], 0)
                lanes &= mask_of(given == load(sheet.pool[first], 0))
                if not lanes:
                    break
        if lanes:
            lanes &= mask_of(block_parts(sheet.pool, parts.room[:count], sheet.width)[0] == count)
        while lanes:
            other = sheet.guesses[BLOCK * block + first_in(lanes)]
            lanes &= lanes - 1
            if other != NONE and table.ranks[other] < table.ranks[guess]:
                return True
    return False
