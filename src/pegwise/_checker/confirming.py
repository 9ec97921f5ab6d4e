"""Confirming a claim: try every guess in (*), and find each sum to be the claim's value or more.

A guess whose one part is the whole position is a waste, and is not tried. So a claim leans only on
claims about fewer secrets, and all are true by induction on the number of secrets.
"""

from typing import NamedTuple

import numpy as np

from .blocks import find_lines
from .bounds.claimed import Claims, claim_about, position_of
from .bounds.scores import next_short
from .kernels import kernel, lean_kernel, step
from .lanes import BLOCK, Array, first_in, signed
from .parts import Parts, room_for_parts
from .remembering import Memo
from .renaming import renamed
from .screening import Screen, open_blocks, open_lanes, screen_for
from .survey import Survey, survey
from .symmetry import Orbits, keeps_secrets
from .table import NONE, Table
from .trying import Trial, is_closed


class Task(NamedTuple):
    """Some claims that cite the same symmetries. Threads may each take a share of the guesses."""

    numbers: Array
    orbits: Orbits
    opening: int = NONE  # The one guess that claim 0 may be confined to.
    share: int = 0
    shares: int = 1


@kernel
def first_fault(table: Table, claims: Claims, memo: Memo, task: Task) -> tuple[int, int, int]:
    """The first claim that is not shown, with its false symmetry or its open guess; else NONE."""
    for number in task.numbers:
        position = position_of(table, claims, number)
        names = renamed(table, position.secrets)
        if number > 0 and claim_about(table, claims, position, names) != number:
            continue  # Another claim about the position is used in its place.
        for symmetry, image in enumerate(task.orbits.images):
            if not keeps_secrets(table, image, position.secrets):
                return number, symmetry, NONE
        if position.limit <= 0 or claims.values[number] == 0:  # Nothing is left to show.
            continue
        value, seen = claims.values[number], survey(table, position, signed(NONE))
        trial = Trial(position, value, seen, room_for_parts(seen))
        guess = open_guess(table, claims, memo, trial, task)
        if guess != NONE:
            return number, NONE, guess
    return NONE, NONE, NONE


@step
def open_guess(table: Table, claims: Claims, memo: Memo, trial: Trial, task: Task) -> int:
    """A guess that all the bounds leave below the value, or NONE."""
    _, value, seen, parts = trial
    size = len(seen.rows)
    guesses, forced = seen.sheet.guesses, task.opening != NONE
    screen = screen_for(seen, value)
    if forced:
        blocks = np.full(1, column_with(guesses, task.opening) // BLOCK)
    else:
        blocks = open_blocks(table.families, seen, screen)[task.share :: task.shares].copy()
    for block in blocks:
        waiting = lanes_to_try(table, seen, parts, task, screen, block)
        while waiting:
            waiting, short, count = next_short(table.families, seen, parts, waiting, value, size)
            if not waiting:
                break
            column = other = int(BLOCK * block + first_in(waiting))
            waiting &= waiting - 1
            # The claims may be about the parts of another guess of the orbit, so each may close it.
            while short > 0 and not is_closed(
                table,
                claims,
                memo,
                trial,
                signed(guesses[other]),
                short,
                count,
                other == column and not forced,
            ):
                other = next_of_orbit(guesses, task.orbits.lowest, other)
                if forced or other == column:
                    return signed(guesses[column])
                find_lines(seen.sheet, seen.rows, other // BLOCK, parts.lines)
                lane = 1 << other % BLOCK
                _, short, count = next_short(table.families, seen, parts, lane, value, size)
            if other != column:
                find_lines(seen.sheet, seen.rows, block, parts.lines)
    return NONE


@lean_kernel
def lanes_to_try(
    table: Table, seen: Survey, parts: Parts, task: Task, screen: Screen, block: int
) -> int:
    """Make this the block at hand, and return the mask of its guesses that need a look. Guesses
    that a symmetry joins have the same sum, so only the lowest of each orbit does."""
    lanes = 0
    for lane in range(BLOCK):
        guess = seen.sheet.guesses[BLOCK * block + lane]
        if task.opening != NONE:
            lanes |= 1 << lane if guess == task.opening else 0
        elif guess != NONE and task.orbits.lowest[guess] == table.ranks[guess]:
            lanes |= 1 << lane
    if lanes:
        find_lines(seen.sheet, seen.rows, block, parts.lines)
    if lanes and task.opening == NONE:
        lanes &= open_lanes(table.families, seen, screen, block, parts)
    return lanes


@lean_kernel
def column_with(guesses: Array, guess: int) -> int:
    column = 0
    while guesses[column] != guess:
        column += 1
    return column


@lean_kernel
def next_of_orbit(guesses: Array, lowest: Array, column: int) -> int:
    """The next column with a guess of the same orbit, going round."""
    other = (column + 1) % len(guesses)
    while guesses[other] == NONE or lowest[guesses[other]] != lowest[guesses[column]]:
        other = (other + 1) % len(guesses)
    return other
