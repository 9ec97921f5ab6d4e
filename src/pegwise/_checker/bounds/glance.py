"""The bound of a glance: look one guess ahead, and count."""

import numpy as np

from ..kernels import kernel
from ..screening import promising
from ..survey import survey
from ..table import NEVER, Position, Table
from .counting import counted, counting


@kernel
def glance(table: Table, position: Position) -> int:
    """Try every guess in (*), with counting for each part."""
    secrets, guesses, limit = position
    n = len(secrets)
    sizes = np.zeros(table.width, np.uint32)
    least = NEVER
    weight = 0
    cost = counting(n, n, n + 2, limit - 1)
    if n <= table.width + 1:  # A few secrets may need no other guess.
        for guess in secrets:
            least = min(least, counted(table, secrets, guess, cost, sizes))
            weight += table.weights[guess]
    # That is exact if it leaves one pair at most. A guess that cannot win takes 2 * weight.
    if least <= 2 * weight - table.weights[secrets[0]] + table.weights[secrets[-1]]:
        return least
    seen = survey(table, position)
    cost, best = counting(n, seen.branches, seen.top, limit - 1), 0
    while seen.scores[best] < seen.top:
        best += 1
    least = counted(table, secrets, guesses[best], cost, sizes)
    for at in promising(table, position, seen, least):
        least = min(least, counted(table, secrets, guesses[at], cost, sizes))
    return least
