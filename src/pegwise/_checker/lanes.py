"""Working on a block of 64 guesses at once, with a *lane* for each.

To Python, lanes are a NumPy array, and these functions say what each step means. In a kernel they
are a vector in the processor's registers: `vectors` tells Numba how.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Lanes = Any
BLOCK = 64

signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
"""Kernels say this where Numba would lose the sign, or compile twice for two kinds of number."""


def zeros(kind: Any) -> Lanes:
    return np.zeros(BLOCK, kind)


def load(row: Array, start: int) -> Lanes:
    return row[start : start + BLOCK].copy()


def store(row: Array, start: int, lanes: Lanes) -> None:
    row[start : start + BLOCK] = lanes


def least(some: Lanes, others: Lanes) -> Lanes:
    return np.minimum(some, others)


def bits_set(lanes: Lanes) -> Lanes:
    return np.bitwise_count(lanes).astype(lanes.dtype)


def excess(some: Lanes, others: Lanes) -> Lanes:
    """By how much each is above the other, or 0."""
    return np.maximum(some, others) - others


def largest(lanes: Lanes) -> int:
    return int(lanes.max())


def mask_of(truths: Lanes) -> int:
    """A number with a bit for each lane that is true."""
    return sum(1 << lane for lane in np.flatnonzero(truths).tolist())


def first_in(mask: int) -> int:
    """The lowest lane of a mask. `mask & mask - 1` is the mask without it."""
    return (mask & -mask).bit_length() - 1
