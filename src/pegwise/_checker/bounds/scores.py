"""The bound of scores: count again, with the best score of any guess on the part."""

from typing import NamedTuple

import numpy as np

from ..kernels import Array, inner_kernel
from ..parts import Parts, raised
from ..survey import Survey, add_scores, copy
from ..table import NEVER, Position, Table
from .counting import counting


class Scorers(NamedTuple):
    """The guesses of a position: first those that can win, and then by their score, best first."""

    guesses: Array
    scores: Array  # Then come 64 zeros.
    responses: Array  # By the secret's place in the position. Columns are copied when needed.
    copied: Array  # One number: how many have been.


def scorers_of(table: Table, position: Position, seen: Survey) -> Scorers:
    keys = np.where(seen.parts < seen.scores, 0, seen.top + 1 - seen.scores)
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    room = np.empty((len(position.secrets), len(order) + 64), table.responses.dtype)
    scores = np.append(seen.scores[order], np.zeros(64, np.int32))
    return Scorers(position.guesses[order], scores, room, np.zeros(1, np.int64))


@inner_kernel
def by_scores(
    table: Table, position: Position, seen: Survey, scorers: Scorers, parts: Parts, needed: int
) -> int:
    """Count with a part's own best score. Returns what the bounds gain.

    That score is at most the best seen so far, or else the next guess's score on the whole. So go
    through the guesses only until the gain is what is needed.
    """
    room = np.zeros((3, table.width), np.int64)
    tops, best, done = room[0], room[1], room[2]  # A top of 0 is that of the whole.
    end, gain = len(position.secrets), 0
    while True:
        end = min(end + -end % 32, len(scorers.guesses))
        for part in range(1, table.width):
            rows = parts.places[parts.starts[part] : parts.starts[part + 1]]
            unseen = min(len(rows), scorers.scores[end])  # From `end` on, no guess can win.
            if (
                len(rows) <= 2
                or max(best[part], unseen) >= (tops[part] or seen.top)
                or gain >= needed
            ):
                continue
            copied = scorers.copied[0]
            if copied < end:
                copy(
                    table, position.secrets, scorers.guesses[copied:end], copied, scorers.responses
                )
                scorers.copied[0] = end
            scores = np.zeros(end - done[part], np.int32)
            add_scores(scorers.responses, rows, done[part], table.width, scores)
            for score in scores:
                best[part] = max(best[part], score)
            top = tops[part] = max(best[part], unseen)
            cost = counting(len(rows), min(top, seen.branches), top, position.limit - 1)
            done[part] = end
            bound = NEVER
            if cost[-1] >= 0:
                bound = 0
                for m, row in enumerate(rows, 1):
                    bound += table.weights[position.secrets[row]] * cost[m]
            gain += raised(parts, part, min(bound, parts.bounds[part] + needed - gain))
        if end == len(scorers.guesses) or gain >= needed:
            return gain
        score = scorers.scores[end]
        while scorers.scores[end] >= score - score // 24 and end < len(scorers.guesses):
            end += 32
