"""The pigeonhole bound: a set that is too large to be won in three guesses."""

import numpy as np

from ..kernels import Array, inner_kernel
from ..screening import sizes_of
from ..table import Table


@inner_kernel
def overfills(table: Table, secrets: Array, room: int) -> bool:
    """Whether every guess surely leaves a part of more than `room` secrets. How many pegs match, in
    place or not, depends only on a guess's colours, and t matches allow only t + 1 responses."""
    choices = table.matches.shape[1]
    fitting = np.ones(choices, np.uint8)
    for matched in range(table.codes.shape[1] + 1):
        sizes = sizes_of(table.matches, secrets[:255], np.int64(0), choices, matched)
        left = 0
        for at in range(choices):
            fitting[at] &= sizes[at] <= (matched + 1) * room
            left += int(fitting[at])
        if left == 0:
            return bool(choices)
    return False
