"""The bound of scores: count again, with the best score of any guess on the part itself.

A part's `top` starts as the highest of its caps. It steps down as long as no guess reaches it, and
for that only the blocks with so high a cap need be tried.
"""

from ..kernels import lean_kernel, step, tight_kernel
from ..lanes import BLOCK, Array, first_in, least, load, store
from ..parts import Parts, list_members, recount, size_of, split
from ..survey import SCORE, SCORE_IF_POSSIBLE, Survey, is_reached
from ..table import Families
from .families import cap_by_families
from .pigeonhole import overfills

DONE = 2**40  # As a key: the part needs nothing more.


@lean_kernel
def next_short(
    families: Families, seen: Survey, parts: Parts, lanes: int, value: int, largest: int
) -> tuple[int, int, int]:
    """Of these guesses of the block at hand, drop the first ones, as long as their sums in (*)
    reach the value. Returns the mask of the rest, and `short_after_scores` for the first.
    In a position of more than the `largest` size, only counting is used."""
    while lanes:
        short, count = short_after_scores(families, seen, parts, first_in(lanes), value, largest)
        if short > 0:
            return lanes, short, count
        lanes &= lanes - 1
    return 0, 0, 0


@step
def short_after_scores(
    families: Families, seen: Survey, parts: Parts, lane: int, value: int, largest: int
) -> tuple[int, int]:
    """By how much a guess's sum is short of the value, and how many parts it has. If it is short,
    each part is listed and has its true `top`."""
    count = split(seen.sheet.pool, lane, parts)
    short = value - seen.weight
    for part in range(count):
        size = size_of(parts, part)
        parts.bounds[part] = 0
        parts.tops[part] = min(seen.top, size + 1)
        if short > 0:
            short -= recount(seen, parts, part, seen.top)
        # A small part gains as much as a large one, and sooner, unless it is very small.
        parts.keys[part] = size if 4 * size >= 3 * seen.top else 2**30 - size

    has_three_left = seen.by_family and seen.limit == 4
    if short > 0 and has_three_left and overfills_one(families, seen, parts, count):
        return 0, count
    if len(seen.rows) > largest:
        return short, count
    for _ in range(count):
        if short <= 0:
            return short, count
        part = lowest_of(parts.keys[:count])
        parts.keys[part] = DONE
        list_members(seen.rows, parts, part)
        if size_of(parts, part) > 2:  # For the rest, counting is exact.
            set_caps(families, seen, parts, part)
            short -= recount(seen, parts, part, parts.tops[part])

    # The parts step down together, since each step takes more blocks than the one before.
    for part in range(count):
        if size_of(parts, part) > 2:
            parts.keys[part] = step_key(parts, part)
    measure = SCORE_IF_POSSIBLE if seen.only_possible else SCORE
    while short > 0 and count > 0:
        part = lowest_of(parts.keys[:count])
        if parts.keys[part] == DONE:
            break
        rows, top = parts.members[parts.starts[part] : parts.starts[part + 1]], parts.tops[part]
        if is_reached(seen.sheet, rows, parts.caps[part], top, parts.room, measure):
            parts.keys[part] = DONE
        else:
            parts.tops[part] = top - 1
            parts.keys[part] = step_key(parts, part)
            short -= recount(seen, parts, part, top - 1)
    return short, count


@tight_kernel
def overfills_one(families: Families, seen: Survey, parts: Parts, count: int) -> bool:
    for part in range(count):
        if size_of(parts, part) > 4 * seen.top - 4:  # A smaller one has little chance to.
            list_members(seen.rows, parts, part)
            if overfills(
                families, seen, parts.members[parts.starts[part] : parts.starts[part + 1]]
            ):
                return True
    return False


@tight_kernel
def step_key(parts: Parts, part: int) -> int:
    """The step from m + 1 to m is the cheapest: only a guess that can win scores m + 1."""
    size, top = size_of(parts, part), int(parts.tops[part])
    return size - (2**39 if top > size else top << 22)


@tight_kernel
def set_caps(families: Families, seen: Survey, parts: Parts, part: int) -> None:
    rows, caps = parts.members[parts.starts[part] : parts.starts[part + 1]], parts.caps[part]
    if seen.by_family:
        top = cap_by_families(families, rows, parts.room, seen.caps, caps)
        parts.tops[part] = min(parts.tops[part], top)
        return
    for start in range(0, len(caps), BLOCK):
        store(caps, start, least(load(seen.caps, start), min(len(rows), seen.top)))
    for block in range((len(seen.rows) + BLOCK - 1) // BLOCK):  # Only these can win.
        caps[block] = seen.caps[block]


@tight_kernel
def lowest_of(keys: Array) -> int:
    """Its place. That is packed with the key, which spares a branch."""
    lowest = 2**62
    for at in range(len(keys)):
        lowest = min(lowest, int(keys[at]) * 2**16 + at)
    return lowest & 2**16 - 1
