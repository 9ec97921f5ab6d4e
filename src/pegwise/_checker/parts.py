"""The parts of one guess, each with the best bound that is known for it."""

from typing import NamedTuple

import numpy as np

from .bounds.counting import counting, weighted_counting
from .kernels import inner_kernel, tight_kernel
from .lanes import BLOCK, Array, first_in, load, mask_of, signed
from .survey import Survey
from .table import NEVER, Position, Table, part_with


class Parts(NamedTuple):
    """Room for them, which serves one guess of a position after another."""

    lines: Array  # Of the secrets, for the block of the guess.
    by_class: Array  # The same, as `screening` sorts them.
    given: Array  # The response of each secret, and then zeros to fill a block.
    tally: Array  # By response. It is all 0 between guesses.
    members: Array  # The rows of the secrets, part by part.
    room: Array  # For any lines or rows.
    # The rest are by part.
    responses: Array
    starts: Array  # Where it is in `members`, and where the last ends.
    bounds: Array
    tops: Array  # A score that no guess exceeds on it.
    caps: Array  # The same, for each block.
    keys: Array  # For the order in which they are dealt with.


@inner_kernel
def room_for_parts(seen: Survey) -> Parts:
    size, kind = len(seen.rows), seen.sheet.pool.dtype
    most = min(size, seen.sheet.width) + 1
    return Parts(
        lines=np.empty(size, np.uint32),
        by_class=np.empty((9 if seen.by_family else 2, size + 8), np.uint32),
        given=np.zeros(size + BLOCK, kind),
        tally=np.zeros(seen.sheet.width, np.uint32),
        members=np.empty(size, np.uint32),
        room=np.empty(size + 1, np.uint32),
        responses=np.empty(most, np.uint32),
        starts=np.zeros(most, np.int64),
        bounds=np.empty(most, np.int64),
        tops=np.empty(most, np.int64),
        caps=np.empty((most, len(seen.caps)), kind),
        keys=np.empty(most, np.int64),
    )


@tight_kernel
def split(pool: Array, lane: int, parts: Parts) -> int:
    """Find the parts' sizes, and return how many there are. The win is no part."""
    lines, given, tally = parts.lines, parts.given, parts.tally
    for at in range(len(lines)):
        response = given[at] = pool[lines[at], np.uint32(lane)]
        tally[response] += 1
    tally[0] = 0
    count = end = 0
    for at in range(min(len(tally), len(lines) + 1)):
        # Go through the responses or the secrets, whichever are fewer.
        response = np.uint32(at if len(tally) <= len(lines) + 1 else given[at])
        size = signed(tally[response])
        tally[response] = 0
        parts.responses[np.uint32(count)] = response  # It stays only if `count` moves on.
        count += size > 0
        end += size
        parts.starts[np.uint32(count)] = end
    return count


@tight_kernel
def list_members(rows: Array, parts: Parts, part: int) -> None:
    """Most guesses are closed by a part or two, so each is listed only when it is needed."""
    at = parts.starts[part]
    for start in range(0, len(rows), BLOCK):
        mask = mask_of(load(parts.given, start) == signed(parts.responses[part]))
        while mask:
            parts.members[np.uint32(at)] = rows[np.uint32(start + first_in(mask))]
            mask &= mask - 1
            at += 1


@tight_kernel
def size_of(parts: Parts, part: int) -> int:
    return int(parts.starts[part + 1] - parts.starts[part])


@tight_kernel
def recount(seen: Survey, parts: Parts, part: int, top: int) -> int:
    """Bound a part by counting, if no guess scores above `top` on it. Returns the gain."""
    branches, limit = min(top, seen.branches), seen.limit - 1
    weight = seen.weights[seen.rows[0]]
    if weight == seen.weights[seen.rows[-1]]:
        bound = counting(size_of(parts, part), branches, top, limit)
        return raised(parts, part, NEVER if bound == NEVER else bound * weight)
    list_members(seen.rows, parts, part)
    rows = parts.members[parts.starts[part] : parts.starts[part + 1]]
    return raised(parts, part, weighted_counting(seen.weights, rows, branches, top, limit))


@tight_kernel
def raised(parts: Parts, part: int, bound: int) -> int:
    """Take a part's new bound if it is higher, and return the gain."""
    gain: int = max(0, bound - parts.bounds[part])
    parts.bounds[part] += gain
    return gain


@inner_kernel
def part_of(
    table: Table, position: Position, seen: Survey, guess: int, parts: Parts, part: int
) -> Position:
    """Of a part that has been listed."""
    secrets = parts.members[parts.starts[part] : parts.starts[part + 1]].copy()
    for at in range(len(secrets)):
        secrets[at] = seen.sheet.secrets[secrets[at]]
    return part_with(table, position, guess, secrets)
