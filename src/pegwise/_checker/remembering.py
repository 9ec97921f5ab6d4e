"""Remembering what glances have shown, since many guesses lead to the same part."""

from typing import NamedTuple

import numpy as np

from .kernels import lean_kernel
from .lanes import Array
from .renaming import same_members

ENTRIES = 2**18
NAMES = 2**24


class Memo(NamedTuple):
    """One thread's. A digest only chooses an entry: sets are compared whole."""

    entries: Array  # Each has: digest, limit, start and end in `names`, bound, whether it is final.
    names: Array  # Of the secrets of each set, as `renamed` gives them.
    used: Array  # One number: how many of those.


def new_memo() -> Memo:
    entries = np.zeros((ENTRIES, 6), np.int64)
    return Memo(entries, np.empty(NAMES, np.uint32), np.zeros(1, np.int64))


@lean_kernel
def recall(memo: Memo, digest: int, names: Array, limit: int) -> tuple[int, bool]:
    """The bound or 0, and whether it is all that a glance can show."""
    entry = memo.entries[digest % len(memo.entries)]
    others = memo.names[entry[2] : entry[3]]
    if entry[0] == digest and entry[1] == limit and same_members(names, others):
        return entry[4], entry[5] > 0
    return 0, False


@lean_kernel
def remember(memo: Memo, digest: int, names: Array, limit: int, bound: int, final: bool) -> None:
    if memo.used[0] + len(names) > len(memo.names):  # Forget everything.
        memo.used[0] = 0
        for entry in memo.entries:
            entry[2] = entry[3] = 0
    start = memo.used[0]
    for at, name in enumerate(names):
        memo.names[start + at] = name
    memo.used[0] += len(names)
    entry = memo.entries[digest % len(memo.entries)]
    entry[0], entry[1], entry[2], entry[3] = digest, limit, start, memo.used[0]
    entry[4], entry[5] = bound, final
