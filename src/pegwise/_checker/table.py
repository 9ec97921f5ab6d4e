"""A game as numbers, and its positions.

A code is a number. The secrets are the guesses numbered lowest, heaviest first.
"""

from typing import Any, NamedTuple

import numpy as np

from .games.marks import keeps
from .kernels import inner_kernel, kernel, tight_kernel
from .lanes import BLOCK, Array

NEVER = 2**62  # Above any total: `Start` sees to that.
NONE = 2**32 - 1  # As a guess or another number.
UNLIMITED = 2**20  # As a limit on guesses: none.


class Sheet(NamedTuple):
    """Responses, in blocks of 64 guesses. Equal responses to a guess have equal numbers, and the
    win has 0. A *column* is the place of a guess: 64 times its block, and its lane."""

    pool: Array  # Each line is a secret's responses to a block. Lines that recur are shared.
    lines: Array  # By row and by block, the line of the pool.
    secrets: Array  # Of each row.
    guesses: Array  # Of each column. A spare one has NONE, and copies a guess or has all 0.
    width: int  # Every response is below this.


class Families(NamedTuple):
    """On a plain peg board, each block holds orders of one choice of colours: a *family*. How
    many pegs match a secret, in place or not, is then the same for the whole block."""

    of_secret: Array  # Its own choice of colours, as a row of the next two. Else it is empty.
    matches: Array  # By that row, and by block.
    bits: Array  # 2 to the power of those, row after row. A last row has no bits.
    colours: Array  # Of each block, a bit for each colour that it plays.
    classes: Array  # Of each response: the *class* has those with as many matches.
    firsts: Array  # The first response of each class, and then the end of the last.


class Table(NamedTuple):
    """A whole game. The sheet has a row for each secret."""

    sheet: Sheet
    families: Families
    columns: Array  # Of each guess.
    codes: Array  # The pegs of each guess.
    ranks: Array  # Of each guess. Where several will do alike, the one of lowest rank is tried.
    weights: Array  # Of each secret.
    colours: Array  # In each slot of each secret. It has no slots if nothing may be renamed.
    palette: int  # How many colours there are.
    slot_by_slot: bool  # Whether the colours of one slot may be renamed alone.
    hard: bool
    only_possible: bool
    drops_weightless: bool  # Whether a part with no limit leaves out its secrets of weight 0.


class Position(NamedTuple):
    secrets: Array  # In order, as are the guesses. The secrets are among the guesses.
    guesses: Array
    limit: int


@tight_kernel
def response_to(table: Table, secret: int, guess: int) -> Any:
    column = table.columns[guess]
    return table.sheet.pool[table.sheet.lines[secret, column // BLOCK], column % BLOCK]


@kernel
def after(table: Table, position: Position, guess: int, secret: int) -> Position:
    """The part of the position that answers the guess as this secret does."""
    secrets = np.empty_like(position.secrets)
    size = 0
    response = response_to(table, secret, guess)
    for each in position.secrets:
        secrets[size] = each  # It stays only if `size` moves on, which spares a branch.
        size += response_to(table, each, guess) == response
    return part_with(table, position, guess, secrets[:size].copy())


@inner_kernel
def part_with(table: Table, position: Position, guess: int, secrets: Array) -> Position:
    """The part that has these secrets. To lift its limit or drop secrets can only lower its value,
    so a bound on the result holds for the part."""
    size = len(secrets)
    limit = position.limit - 1
    if limit >= size:  # A strategy that wastes no guess needs no more than there are secrets.
        limit = UNLIMITED
        while table.drops_weightless and size > 1 and table.weights[secrets[size - 1]] == 0:
            size -= 1
    if table.only_possible:
        return Position(secrets[:size], secrets[:size], limit)
    if not table.hard:
        return Position(secrets[:size], position.guesses, limit)
    guesses = np.empty_like(position.guesses)
    count = 0
    for each in position.guesses:
        guesses[count] = each
        count += keeps(table.codes[each], table.codes[guess], table.codes[secrets[0]])
    return Position(secrets[:size], guesses[:count].copy(), limit)


@tight_kernel
def place_in(ordered: Array, number: int) -> int:
    """The first place that has this number or a higher one."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        if ordered[middle] < number:
            low = middle + 1
        else:
            high = middle
    return low


@tight_kernel
def rank_of(keys: Array, at: int) -> int:
    """The place of one key in a stable sort."""
    rank = 0
    for other in range(len(keys)):
        rank += keys[other] - (other < at) < keys[at]
    return rank
