"""A game as numbers, and its positions.

A code is a number. The secrets are the guesses numbered lowest, heaviest first.
"""

from typing import NamedTuple

import numpy as np

from .games.marks import keeps
from .kernels import Array, Whole, inner_kernel, kernel

NEVER = 2**62  # Above any total: `Start` sees to that.
UNLIMITED = 2**20  # As a limit on guesses: none.


class Table(NamedTuple):
    """A whole game. Equal responses to a guess have equal numbers, and the win has 0."""

    responses: Array  # By secret, then by guess.
    width: int  # Every response is below this.
    codes: Array  # The pegs of each guess.
    ranks: Array  # Of each guess. Where several will do alike, the one of lowest rank is tried.
    weights: Array  # Of each secret.
    colours: Array  # In each slot of each secret. It has no slots if nothing may be renamed.
    matches: Array  # By secret, then by choice of colours: see `overfills`. It may have no columns.
    palette: int  # How many colours there are.
    slot_by_slot: bool  # Whether the colours of one slot may be renamed alone.
    hard: bool
    only_possible: bool
    drops_weightless: bool  # Whether a part with no limit leaves out its secrets of weight 0.


class Position(NamedTuple):
    secrets: Array  # In order, as are the guesses. The secrets are among the guesses.
    guesses: Array
    limit: int


@inner_kernel
def ranked(keys: Array) -> Array:
    """The place of each in a stable sort."""
    ranks = np.zeros(len(keys), np.int64)
    for at in range(len(keys)):
        for other in range(len(keys)):
            ranks[at] += keys[other] - (other < at) < keys[at]
    return ranks


@inner_kernel
def place_in(ordered: Array, number: Whole) -> int:
    """The first place that has this number or a higher one."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < number else (low, middle)
    return low


@kernel
def renumber(given: Array, most: int, first: int, responses: Array) -> None:
    """Enter the responses to the guesses from `first` on, numbered from 1 for the commonest."""
    for guess, row in enumerate(given, first):
        numbers, rarities, found = np.zeros(most + 1, np.int64), np.zeros(len(row), np.int64), 0
        for secret, response in enumerate(row):
            if secret != guess and numbers[response] == 0:
                numbers[response] = found = found + 1
            rarities[numbers[response] - 1] -= secret != guess
        ranks = ranked(rarities[: max(found, 1)])
        for secret, response in enumerate(row):
            responses[secret, guess] = 0 if secret == guess else 1 + ranks[numbers[response] - 1]


@kernel
def after(table: Table, position: Position, guess: int, secret: int) -> Position:
    """The part of the position that answers the guess as this secret does."""
    secrets, guesses, size = position.secrets.copy(), position.guesses, 0
    for each in position.secrets:
        secrets[size] = each  # It stays only if `size` moves on.
        size += table.responses[each, guess] == table.responses[secret, guess]
    # To lift the limit or drop secrets can only lower the value, so a bound holds for the part.
    limit = position.limit - 1
    if limit >= size:  # A strategy that wastes no guess needs no more than there are secrets.
        limit = UNLIMITED
        while table.drops_weightless and size > 1 and table.weights[secrets[size - 1]] == 0:
            size -= 1
    secrets = secrets[:size].copy()
    if table.only_possible:
        guesses = secrets
    elif table.hard:
        guesses, size = guesses.copy(), 0
        for each in position.guesses:
            guesses[size] = each
            size += keeps(table.codes[each], table.codes[guess], table.codes[secret])
        guesses = guesses[:size].copy()
    return Position(secrets, guesses, limit)
