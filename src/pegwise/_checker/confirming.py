"""Confirming a claim: try every guess in (*), and find each sum to be the claim's value or more.

A guess whose one part is the whole position is a waste, and is not tried. So a claim leans only on
claims about fewer secrets, and all are true by induction on the number of secrets.
"""

from typing import NamedTuple

from .blocks import find_lines
from .bounds.claimed import Claims, claim_about, position_of
from .bounds.glance import weight_of
from .kernels import inner_kernel, kernel
from .lanes import BLOCK, Array, first_in, signed
from .parts import room_for_parts
from .screening import open_blocks, open_lanes, screen_for
from .survey import survey
from .symmetry import Orbits, keeps_secrets
from .table import NONE, Position, Table
from .trying import Trial, is_closed


class Task(NamedTuple):
    """Some claims that cite the same symmetries. Threads may each take a share of the guesses."""

    numbers: Array
    orbits: Orbits
    opening: int = NONE  # The one guess that claim 0 may be confined to.
    share: int = 0
    shares: int = 1


@kernel
def first_fault(table: Table, claims: Claims, task: Task) -> tuple[int, int, int]:
    """The first claim that is not shown, with its false symmetry or its open guess; else NONE."""
    for number in task.numbers:
        position = position_of(table, claims, number)
        if number > 0 and claim_about(table, claims, position) != number:
            continue  # Another claim about the position is used in its place.
        for symmetry, image in enumerate(task.orbits.images):
            if not keeps_secrets(table, image, position.secrets):
                return number, symmetry, NONE
        guess = open_guess(table, claims, position, claims.values[number], task)
        if guess != NONE:
            return number, NONE, guess
    return NONE, NONE, NONE


@inner_kernel
def open_guess(table: Table, claims: Claims, position: Position, value: int, task: Task) -> int:
    """A guess that the bounds leave below the value, or NONE."""
    if position.limit <= 0:  # With no guess left, the value is NEVER.
        return NONE
    seen = survey(table, position, signed(NONE))
    parts = room_for_parts(seen)
    trial = Trial(position, value, weight_of(seen), seen, parts)
    guesses, lowest = seen.sheet.guesses, task.orbits.lowest
    if task.opening != NONE:
        column = 0
        while guesses[column] != task.opening:
            column += 1
        find_lines(seen.sheet, seen.rows, column // BLOCK, parts.lines)
        return (
            NONE if is_closed(table, claims, trial, column, task.opening == NONE) else task.opening
        )
    screen = screen_for(seen, value)
    for block in open_blocks(table.families, seen, screen)[task.share :: task.shares]:
        wanted = 0  # Of guesses that a symmetry joins, all have the same sum. Try the lowest.
        for lane in range(BLOCK):
            guess = guesses[BLOCK * block + lane]
            if guess != NONE and lowest[guess] == table.ranks[guess]:
                wanted |= 1 << lane
        if wanted:
            find_lines(seen.sheet, seen.rows, block, parts.lines)
            wanted &= open_lanes(table.families, seen, screen, block, parts.lines, parts.by_class)
        while wanted:
            column = BLOCK * block + first_in(wanted)
            wanted &= wanted - 1
            # The claims may be about the parts of another guess of the orbit, so each may close it.
            other, unseen = column, 0
            while not is_closed(table, claims, trial, other, unseen == 0):
                orbit = lowest[guesses[column]]
                while unseen < len(guesses) and (
                    unseen == column or guesses[unseen] == NONE or lowest[guesses[unseen]] != orbit
                ):
                    unseen += 1
                if unseen == len(guesses):
                    return int(guesses[column])
                other, unseen = unseen, unseen + 1
                find_lines(seen.sheet, seen.rows, other // BLOCK, parts.lines)
            if other != column:
                find_lines(seen.sheet, seen.rows, block, parts.lines)
    return NONE
