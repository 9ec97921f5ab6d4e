"""Closing most guesses by a part of the counting bound, a block or a whole family at a time.

Reckon three guesses for each secret. One in each part may take only two, and one may be won at
once: so a guess saves at most its score. But in a part of m secrets, m + 1 - `top` are *late*, and
take four or more.
"""

from typing import NamedTuple

import numpy as np

from .blocks import block_scores, count_four
from .bounds.counting import capacity
from .bounds.families import cap_by_families
from .kernels import inner_kernel, lean_kernel, tight_kernel
from .lanes import (
    BLOCK,
    Array,
    Lanes,
    excess,
    first_in,
    largest,
    least,
    load,
    mask_of,
    signed,
    zeros,
)
from .parts import Parts
from .survey import Survey
from .table import NONE, Families

MOST_COUNTED = 20  # Responses of a class. To leave some out only closes fewer guesses.
TOO_LATE = 2**30  # More late secrets than any claim can spare.


class Screen(NamedTuple):
    """What a guess must do to stay open."""

    least_score: int
    spare: int  # The most that its late secrets, and the points that it lacks of `top`, may add to.
    room: int  # The most secrets that a part can have within the limit.


@lean_kernel
def screen_for(seen: Survey, value: int) -> Screen:
    """At best, the heaviest secret is won at once, and the next heaviest take two."""
    rows, weights = seen.rows, seen.weights
    floor = 3 * seen.weight - weights[rows[0]]
    least_score = 2  # With 1, a guess is a waste.
    for score in range(2, seen.top + 1):
        floor -= weights[rows[score - 2]]
        if floor >= value:
            least_score = score + 1
    # That floor is for the best score. A point less or a late secret adds the lightest or more.
    spare = len(rows) + seen.top
    if weights[rows[-1]] > 0:
        spare = min(spare, max(0, value - 1 - floor) // weights[rows[-1]])
    room = capacity(len(rows), seen.branches, seen.top, seen.limit - 1)
    return Screen(least_score, int(spare), max(room, 1))  # The win is counted like a part.


@inner_kernel
def open_blocks(families: Families, seen: Survey, screen: Screen) -> Array:
    """Those that their caps leave open. In a family, the secrets with t matches fill at most t + 1
    parts, so if they are many, some must be late."""
    size = len(seen.rows)
    counted = len(families.firsts) - 3 if seen.by_family and size > 2 * seen.top else 0
    rows = np.empty(size if counted > 0 else 0, np.uint32)
    for at in range(len(rows)):
        rows[at] = families.of_secret[seen.rows[at]]
    blocks = np.empty(len(seen.caps), np.int64)
    found = 0
    for start in range(0, len(seen.caps), BLOCK):
        caps = zeros(np.uint32) + load(seen.caps, start)
        lanes = screen.least_score <= caps
        late = zeros(np.uint32)
        for first in range(0, counted if mask_of(lanes) else 0, 4):
            for parts, count in enumerate(
                count_four(families.matches, rows, start, first), first + 1
            ):
                late = late + excess(count, parts * (seen.top - 1))
                lanes = lanes & (count <= parts * screen.room)
        mask = mask_of(lanes & (late + excess(seen.top, caps) <= screen.spare))
        while mask:
            blocks[found] = start + first_in(mask)
            mask &= mask - 1
            found += 1
    return blocks[:found]


@lean_kernel
def open_lanes(families: Families, seen: Survey, screen: Screen, block: int, parts: Parts) -> int:
    """The mask of the block's guesses that stay open. Where a low score would do, the late secrets
    close more guesses than the scores do, and so are counted first."""
    crowded, late = len(parts.lines) > 2 * seen.top, zeros(np.uint32)
    late_first = crowded and 2 * screen.least_score <= seen.top
    if late_first:
        late = late_secrets(families, seen, screen, parts)
        if not mask_of(late + seen.top <= signed(seen.caps[block]) + screen.spare):
            return 0
    scores = zeros(np.uint32) + block_scores(seen.sheet.pool, parts.lines, seen.sheet.width)
    seen.caps[block] = largest(scores)
    lanes = (screen.least_score <= scores) & (load(seen.sheet.guesses, BLOCK * block) <= NONE - 1)
    if not crowded or not mask_of(lanes):
        return mask_of(lanes)
    if not late_first:
        late = late_secrets(families, seen, screen, parts)
    too_many = excess(scores + screen.spare + 1, seen.top)
    lanes = lanes & (late + 1 <= too_many)
    by_classes = seen.by_family and len(parts.lines) <= seen.top**2
    for own in range(len(families.firsts) - 1 if by_classes else 0):
        near = mask_of(lanes & (too_many <= late + seen.top))
        if parts.by_class[-1, own] >= seen.top and has_three(near):
            late = late + later_in_class(families, seen, parts, own)
            lanes = lanes & (late + 1 <= too_many)
    return mask_of(lanes)


@tight_kernel
def late_secrets(families: Families, seen: Survey, screen: Screen, parts: Parts) -> Lanes:
    """For each guess; with a part that has no room, more than can be spared. The lines are sorted
    first, as each class need be searched only for its own responses."""
    pool, by_class, sizes = seen.sheet.pool, parts.by_class, parts.by_class[-1]
    classes = len(families.firsts) - 1 if seen.by_family else 1
    for own in range(classes):
        sizes[own] = 0
    for line in parts.lines:
        its = families.classes[pool[line, 0]] if seen.by_family else np.uint32(0)
        by_class[its, sizes[its]] = line
        sizes[its] += 1
    late = overfull = zeros(np.uint32)
    for own in range(classes):
        if sizes[own] >= seen.top or sizes[own] > screen.room:
            for first in responses_of(families, seen, own):
                for size in count_four(pool, by_class[own, : sizes[own]], signed(0), first):
                    late = late + excess(size, seen.top - 1)
                    overfull = overfull | excess(size, screen.room)
    return late + (0 - least(overfull, 1) & TOO_LATE)


@tight_kernel
def later_in_class(families: Families, seen: Survey, parts: Parts, own: int) -> Lanes:
    """Each guess of a family only cuts its classes further, so the `top` of a class holds for its
    parts. Returns how many more of their secrets that shows to be late."""
    pool, size, later = seen.sheet.pool, 0, zeros(np.uint32)
    for at, line in enumerate(parts.lines):
        parts.members[np.uint32(size)] = seen.rows[at]  # It stays only if `size` moves on.
        size += families.classes[pool[line, 0]] == own
    top = cap_by_families(families, parts.members[:size], parts.room, seen.caps, parts.caps[0])
    for first in responses_of(families, seen, own):
        for count in count_four(pool, parts.by_class[own, :size], signed(0), first):
            later = later + excess(least(count, seen.top - 1), top - 1)
    return later


@tight_kernel
def responses_of(families: Families, seen: Survey, own: int) -> range:
    """Every fourth of a class, for `count_four`."""
    start = signed(families.firsts[own])
    end = signed(families.firsts[own + 1]) if seen.by_family else seen.sheet.width
    return range(start, min(end, start + MOST_COUNTED), 4)


@tight_kernel
def has_three(mask: int) -> bool:
    """Fewer guesses are quicker to close one by one."""
    mask &= mask - 1
    return mask & mask - 1 != 0
