"""Sharing what a guess is short among its parts. This changes only how long checking takes.

All that a glance can gain costs many times as much as half of it. So each part is first asked for
a share, by what it is reckoned to have in hand, and by how cheaply that can be shown.
"""

import math

from .kernels import lean_kernel
from .lanes import Array


@lean_kernel
def stake_of(size: int, top: int, bound: int) -> float:
    """A set totals about 3 * size - top, and more by a curve that was fitted to solved sets."""
    crowding = size / top**2
    above = size * (0.01 + 0.085 * math.log1p((crowding / 0.28) ** 5))
    in_hand = max(3 * size - top + above - bound, 0.0003 * size * size / top)
    return in_hand / (1 + 3 * crowding)


@lean_kernel
def share_of(short: int, stakes: Array, waiting: Array) -> int:
    """That of the first of the parts that are waiting."""
    total = 0.0
    for part in waiting:
        total += max(0.0, stakes[part])
    own = stakes[waiting[0]]
    return int(short * own / total + 0.5) if own > 0 else 0
