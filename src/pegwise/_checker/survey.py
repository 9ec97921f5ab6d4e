"""Opening a position: which responses to read, and how finely any guess can split it.

Each block of guesses gets a *cap*: no guess in it scores more. Caps hold for all parts too.
"""

from typing import NamedTuple

import numpy as np

from .blocks import block_parts, find_lines
from .bounds.families import cap_by_families
from .kernels import inner_kernel, kernel, lean_kernel
from .lanes import BLOCK, Array, first_in, largest, load, mask_of, signed, store
from .table import NONE, UNLIMITED, Position, Sheet, Table

SCORE, PARTS, SCORE_IF_POSSIBLE = range(3)  # What is measured of each guess.


class Survey(NamedTuple):
    sheet: Sheet  # It has every guess of the position.
    rows: Array  # Of the secrets, in the sheet.
    weights: Array  # By row.
    weight: int  # Of all the secrets.
    by_family: bool  # Whether its blocks are families.
    caps: Array  # Then come zeros, up to a multiple of 64.
    top: int  # No guess scores more.
    branches: int  # No guess has more parts.
    limit: int
    only_possible: bool


@kernel
def survey(table: Table, position: Position, known: int) -> Survey:
    """A score that no guess exceeds may be `known` already. Else that is NONE."""
    secrets = position.secrets
    lines = np.empty(len(secrets) + 1, np.uint32)
    by_family = len(table.families.of_secret) > 0 and len(position.guesses) == len(table.codes)
    if by_family:
        sheet, rows, weights = table.sheet, secrets, table.weights
        caps = caps_of_families(table, secrets)
        top = cap_by_families(table.families, secrets, lines, caps, caps)
    else:
        sheet, caps = best_first(table, position)
        rows = table.sheet.secrets[: len(secrets)]
        weights = np.empty(len(secrets), np.int64)
        for row, secret in enumerate(secrets):
            weights[row] = table.weights[secret]
        top = 0
        for cap in caps:
            top = max(top, signed(cap))
    if known != NONE:
        top = min(top, known)
    else:
        while not is_reached(sheet, rows, caps, top, lines, signed(SCORE)):
            top -= 1

    # The most parts are at least `top` - 2. Unless there is a limit, counting asks only if that
    # could matter in the third guess.
    branches = top
    if position.limit < UNLIMITED or len(secrets) > (top - 2) * (top - 1):
        most_parts = caps.copy()
        while branches > 0 and not is_reached(
            sheet, rows, most_parts, branches, lines, signed(PARTS)
        ):
            branches -= 1
    weight = 0
    for row in rows:
        weight += weights[row]
    return Survey(
        sheet=sheet,
        rows=rows,
        weights=weights,
        weight=weight,
        by_family=by_family,
        caps=caps,
        top=top,
        branches=branches,
        limit=position.limit,
        only_possible=table.only_possible,
    )


@lean_kernel
def is_reached(sheet: Sheet, rows: Array, caps: Array, top: int, lines: Array, what: int) -> bool:
    """Whether some guess measures `top` on these rows. Each block that is tried gets its true cap.
    `lines` is room to work in."""
    for start in range(0, len(caps), BLOCK):
        waiting = mask_of(top <= load(caps, start))
        while waiting:
            block = start + first_in(waiting)
            waiting &= waiting - 1
            find_lines(sheet, rows, block, lines)
            parts, wins = block_parts(sheet.pool, lines[: len(rows)], sheet.width)
            measures = parts if what == PARTS else parts + wins + wins
            if what == SCORE_IF_POSSIBLE:
                measures = measures & 0 - wins  # That has every bit, or none.
            caps[block] = largest(measures)
            if caps[block] >= top:
                return True
    return False


@inner_kernel
def caps_of_families(table: Table, secrets: Array) -> Array:
    """Colours that no secret has all do the same as the lowest of them. So a family that plays
    another of them gets the cap 0, and is never tried: each of its guesses has a lower twin."""
    absent = 2**table.palette - 1
    for secret in secrets:
        for slot in range(table.codes.shape[1]):
            absent &= ~int(table.codes[secret, slot])
    needless = absent & absent - 1
    caps = np.zeros(table.families.matches.shape[1], table.sheet.pool.dtype)
    for block in range(len(table.families.colours)):
        caps[block] = 0 if table.families.colours[block] & needless else 255
    return caps


@inner_kernel
def best_first(table: Table, position: Position) -> tuple[Sheet, Array]:
    """A sheet for the position alone, and its caps. The guesses that can win come first, and
    then the rest by their scores, so that the later blocks have low caps."""
    secrets = position.secrets
    whole, rows = table.sheet, secrets
    if len(position.guesses) < len(table.codes):
        whole, rows = copy_of(table, secrets, position.guesses), whole.secrets[: len(secrets)]
    lines = np.empty(len(secrets), np.uint32)
    scores = np.empty(len(whole.guesses), whole.pool.dtype)
    wins = np.empty_like(scores)
    for block in range(whole.lines.shape[1]):
        find_lines(whole, rows, block, lines)
        parts, can_win = block_parts(whole.pool, lines, whole.width)
        store(scores, block * BLOCK, parts + can_win + can_win)
        store(wins, block * BLOCK, can_win)

    # Sort by counting. Key 0 is for those that can win. Spare columns come last, and are dropped.
    keys = np.empty(len(scores), np.uint32)
    starts = np.zeros(whole.width + 3, np.uint32)
    for column, guess in enumerate(whole.guesses):
        score = 0 if guess == NONE else signed(scores[column])
        keys[column] = 0 if score > 1 and wins[column] else whole.width + 1 - score
        starts[keys[column] + 1] += 1
    for at in range(1, len(starts)):
        starts[at] += starts[at - 1]
    count = signed(starts[whole.width + 1])
    order = np.empty(count, np.uint32)
    caps = np.zeros(BLOCK * (1 + count // BLOCK**2), whole.pool.dtype)
    for column, key in enumerate(keys):
        if key <= whole.width:
            place = starts[key]
            order[place] = whole.guesses[column]
            caps[place // BLOCK] = max(caps[place // BLOCK], scores[column])
            starts[key] += 1
    return copy_of(table, secrets, order), caps


@inner_kernel
def copy_of(table: Table, secrets: Array, guesses: Array) -> Sheet:
    blocks = (len(guesses) + BLOCK - 1) // BLOCK
    pool = np.empty((blocks * len(secrets), BLOCK), table.sheet.pool.dtype)
    index = np.empty((len(secrets), blocks), np.uint32)
    listed = np.empty(blocks * BLOCK, np.uint32)
    columns = np.empty(blocks * BLOCK, np.uint32)
    for at in range(len(listed)):
        listed[at] = guesses[at] if at < len(guesses) else NONE
        columns[at] = table.columns[guesses[min(at, len(guesses) - 1)]]
    source = table.sheet
    for row, secret in enumerate(secrets):
        for block in range(blocks):
            index[row, block] = block * len(secrets) + row
            line = index[row, block]
            for lane in range(BLOCK):
                column = columns[np.uint32(block * BLOCK + lane)]
                found = source.lines[secret, np.uint32(column // BLOCK)]
                pool[line, lane] = source.pool[found, np.uint32(column % BLOCK)]
    return Sheet(pool, index, secrets, listed, source.width)
