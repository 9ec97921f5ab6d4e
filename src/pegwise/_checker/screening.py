"""Closing most guesses at once, by a part of the counting bound."""

import numpy as np

from .bounds.counting import counting
from .kernels import Array, Whole, inner_kernel, kernel
from .survey import Survey, columns
from .table import NEVER, Position, Table


@kernel
def promising(table: Table, position: Position, seen: Survey, value: int) -> Array:
    """The places of the guesses that tell something, and that counting may leave below
    `value`. It goes through all guesses at once, and counts only in part.

    A secret takes three guesses, but for one in each part, which takes two; and one that is won
    at once. In a part of m secrets, m + 1 - `top` take four.
    """
    secrets, n = position.secrets, len(position.secrets)
    by_parts = np.zeros(n + 1, np.int64)  # At best, the heaviest secrets take two.
    for secret in secrets:
        by_parts[0] += 3 * table.weights[secret]
    for at, secret in enumerate(secrets):
        by_parts[at + 1] = by_parts[at] - table.weights[secret]
    heaviest, lightest = table.weights[secrets[0]], table.weights[secrets[-1]]
    cost = counting(min(n, 255), seen.branches, seen.top, position.limit - 1)
    room = len(cost) - 1  # The most secrets that a part can have within the limit.
    while cost[room] < 0:
        room -= 1
    places, found = np.empty(len(seen.parts), np.int64), 0
    responses, rows = columns(table, position)
    for start in range(0, len(seen.parts), 1024):
        parts, scores = seen.parts[start : start + 1024], seen.scores[start : start + 1024]
        least, count = np.empty(len(parts), np.int64), 0
        for at in range(len(parts)):
            least[at] = by_parts[np.uint32(parts[at])] - (scores[at] - parts[at]) * heaviest
            count += least[at] < value
        if count > 100 and n > 2 * seen.top:  # It is worth sizing the commonest parts.
            for response in range(1, min(table.width, 11)):
                sizes = sizes_of(responses, rows, start, len(parts), response)
                for at in range(len(parts)):
                    size = np.int64(sizes[at])
                    fourth = lightest * max(0, size + 1 - seen.top)
                    least[at] = NEVER if size > room else least[at] + fourth
        for at in range(len(parts)):
            places[found] = start + at  # It stays only if `found` moves on.
            found += least[at] < value and scores[at] > 1
    return places[:found]


@inner_kernel
def sizes_of(responses: Array, rows: Array, start: Whole, count: int, response: int) -> Array:
    """For some columns, how many of the rows have this response. Past 255 it comes out too low."""
    sizes, wanted = np.zeros(count, np.uint8), responses.dtype.type(response)
    for row in rows:
        given = responses[row, start : start + count]
        for at in range(count):
            sizes[at] = np.uint8(np.int32(sizes[at]) + (given[at] == wanted) & 255)
    return sizes
