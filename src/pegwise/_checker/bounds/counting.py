"""The counting bound: only so many secrets can be found by each guess."""

import numpy as np

from ..kernels import Array, inner_kernel
from ..table import NEVER, Table


@inner_kernel
def counting(most: int, branches: int, top: int, limit: int) -> Array:
    """Any m secrets take at least `cost[1] + ... + cost[m]` guesses, for m up to
    `most`; a cost of -1 means that they cannot be won within the limit. With weights, apply this
    to the m heaviest for each m: at best, the heaviest secrets have the lowest costs.

    Let F(k) secrets be won within k guesses, so that the total is the sum of m - F(k) from k = 0.
    F(1) is 1 at most, and F(1) + F(2) is at most the first guess's score. A guess wins one secret
    and has `branches` parts at most, so if F(k) is at most f, F(k + 1) is at most 1 + branches * f.
    """
    cost = np.zeros(most + 1, np.int64)
    k, won = 1, 1
    for m in range(1, most + 1):
        if m > won:
            k, won = k + 1, 1 + max(branches, 1) * won if k > 1 else min(top, branches + 1)
        cost[m] = -1 if k > limit else k + (k == 2 and m >= top)
    return cost


@inner_kernel
def counted(table: Table, secrets: Array, guess: int, cost: Array, sizes: Array) -> int:
    """The sum in (*), with counting for each part. `sizes` is room to count in."""
    total = signs = 0
    for response in range(len(sizes)):
        sizes[response] = 0
    for secret in secrets:
        response = table.responses[secret, guess]
        sizes[response] = m = np.uint32(sizes[response] + (response > 0))  # The win is no part.
        total += table.weights[secret] * (1 + cost[m])
        signs |= cost[m]
    return NEVER if signs < 0 else total
