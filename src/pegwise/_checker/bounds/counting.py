"""The counting bound: only so many secrets can be found by each guess.

Let F(k) secrets be found within k guesses. The total is the sum, over k from 0, of the secrets that
are still unfound. With weights, at best the heaviest are found first.

Let no guess have more than `branches` parts, or score more than `top`. F(1) is 1 at most, and
F(1) + F(2) is at most the first guess's score. A guess finds one secret and leaves its parts, so
if F(k) is at most f, then F(k + 1) is at most 1 + branches * f.
"""

from ..kernels import tight_kernel
from ..lanes import Array
from ..table import NEVER


@tight_kernel
def counting(size: int, branches: int, top: int, limit: int) -> int:
    """A bound on the value of so many secrets, each of weight 1."""
    if limit < size and capacity(size, branches, top, limit) < size:
        return NEVER
    total = size + max(0, size - 1) + max(0, size - min(top - 1, branches + 1))
    found = min(top, branches + 1)
    while found < size:
        found = 1 + max(branches, 1) * found
        total += max(0, size - found)
    return total


@tight_kernel
def weighted_counting(weights: Array, rows: Array, branches: int, top: int, limit: int) -> int:
    """The same for these rows, heaviest first. Each bears what it adds to the bound."""
    if counting(len(rows), branches, top, limit) == NEVER:
        return NEVER
    total = before = 0
    for size in range(1, len(rows) + 1):
        bound = counting(size, branches, top, limit)
        total += weights[rows[size - 1]] * (bound - before)
        before = bound
    return total


@tight_kernel
def capacity(size: int, branches: int, top: int, limit: int) -> int:
    """How many of `size` secrets can at most be found within the limit."""
    if limit < 2:
        return max(limit, 0)
    found = min(top, branches + 1)
    for _ in range(2, limit):
        if found >= size:
            break
        found = 1 + max(branches, 1) * found
    return min(found, size)
