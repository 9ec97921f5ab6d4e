"""How many parts each guess of a position has."""

from typing import NamedTuple

import numpy as np

from .kernels import Array, Whole, inner_kernel, kernel
from .table import Position, Table, place_in


class Survey(NamedTuple):
    """A guess *scores* one for each of its parts, and two if it can win. On fewer secrets, no
    guess has more parts or a higher score."""

    parts: Array  # Of each guess of a position.
    scores: Array
    branches: int  # The most parts of any.
    top: int  # The best score.


@inner_kernel
def add_scores(responses: Array, rows: Array, start: Whole, width: int, scores: Array) -> None:
    """Score the columns from `start` on, for these rows. A bit marks each response that is seen."""
    if 3 * len(rows) < width - 16:
        add_scores_by_pairs(responses, rows, start, scores)
        return
    for group in range((width + 31) // 32):
        seen, first = np.zeros(len(scores), np.uint32), np.uint32(32 * group)
        for row in rows:
            given = responses[row, start : start + len(scores)]
            for at in range(len(seen)):
                among = np.uint32(given[at] ^ first) < np.uint32(32)
                seen[at] |= np.uint32(among) << np.uint32(given[at] & 31)
        for at in range(len(seen)):
            scores[at] += (seen[at] & (first == 0)) + bit_count(np.int64(seen[at]))


@inner_kernel
def add_scores_by_pairs(responses: Array, rows: Array, start: Whole, scores: Array) -> None:
    """The same, for few rows among many responses: count the rows that differ from all before."""
    differs, end = np.ones(len(scores), np.uint8), start + len(scores)
    for place, row in enumerate(rows):
        given = responses[row, start:end]
        for earlier in rows[:place]:
            other = responses[earlier, start:end]
            for at in range(len(differs)):
                differs[at] &= given[at] != other[at]
        for at in range(len(differs)):
            scores[at], differs[at] = scores[at] + differs[at] + (given[at] == 0), 1


@inner_kernel
def bit_count(bits: Whole) -> Whole:
    pairs = bits - (bits >> 1 & 0x55555555)
    fours = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333)
    return (fours + (fours >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@inner_kernel
def columns(table: Table, position: Position) -> tuple[Array, Array]:
    """Responses with a column for each guess of the position, and the rows of its secrets."""
    secrets, guesses, _ = position
    if len(guesses) == len(table.codes):
        return table.responses, secrets
    responses, rows = np.empty((len(secrets), len(guesses)), table.responses.dtype), secrets.copy()
    copy(table, secrets, guesses, np.int64(0), responses)
    for row in range(len(rows)):
        rows[row] = row
    return responses, rows


@inner_kernel
def copy(table: Table, secrets: Array, guesses: Array, start: Whole, responses: Array) -> None:
    for row, secret in enumerate(secrets):
        source, target = table.responses[secret], responses[row, start:]
        for at in range(len(guesses)):
            target[at] = source[guesses[at]]


@kernel
def survey(table: Table, position: Position) -> Survey:
    scores, (responses, rows) = np.zeros(len(position.guesses), np.int32), columns(table, position)
    add_scores(responses, rows, np.int64(0), table.width, scores)
    parts = scores.copy()
    for secret in position.secrets:
        parts[place_in(position.guesses, np.int64(secret))] -= 2
    branches = top = 0
    for at in range(len(scores)):
        branches, top = max(branches, parts[at]), max(top, scores[at])
    return Survey(parts, scores, branches, top)
