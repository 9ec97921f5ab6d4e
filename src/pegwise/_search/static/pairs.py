"""A set of guesses names every secret if each pair of secrets is split by one of them.

Here are the pairs that a set leaves, and a local search that swaps guesses until none is left.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Answers = NDArray[Any]
"""A row for each secret, and a column for each guess."""
Flags = NDArray[np.bool_]

PAIRS_AT_ONCE = 1024
TABU = 12
"""A guess that was taken out stays out for so many swaps."""


def unsplit(answers: Answers, guesses: Sequence[int]) -> NDArray[np.intp]:
    """Pairs of secrets that answer all these guesses alike: each secret with the next such one."""
    given = answers[:, guesses]
    order = np.lexsort(given.T) if guesses else np.arange(len(answers))
    alike = (given[order[1:]] == given[order[:-1]]).all(axis=1)
    return np.column_stack([order[:-1][alike], order[1:][alike]])


def splitting(answers: Answers, pairs: NDArray[np.intp]) -> Flags:
    """For each pair, which guesses split it. Of very many pairs, an even sample is taken."""
    first, second = pairs[:: -(-len(pairs) // PAIRS_AT_ONCE) or 1].T
    flags: Flags = answers[first] != answers[second]
    return flags


def shrinking_sets(answers: Answers) -> Iterator[list[int] | None]:
    """Each set that names every secret, smaller than the last; and None after any other step."""
    random = np.random.default_rng(0)
    removed = deque[int](maxlen=TABU)
    guesses: list[int] = []
    size = len(answers)
    while size >= 0:
        if len(pairs := unsplit(answers, guesses)) and len(guesses) < size:
            scores = splitting(answers, pairs).sum(axis=0, dtype=np.int16)
            scores[removed] = np.minimum(scores[removed], 1)
            guesses.append(int(random.choice(np.flatnonzero(scores == scores.max()))))
            continue
        yield None if len(pairs) else guesses.copy()
        size = size if len(pairs) else len(guesses) - 1
        if guesses:
            removed.append(guesses.pop(random.integers(max(1, len(guesses) - 1))))
