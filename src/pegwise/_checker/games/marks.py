"""The mark of each peg or letter, and what hard mode makes of the marks."""

from typing import Any

import numpy as np

from ..kernels import kernel
from ..lanes import Array


def count(truths: Array) -> Any:
    return truths.sum(axis=0, dtype=np.uint8)


def marks(secret: Array, guess: Array) -> tuple[Array, Array]:
    """Which pegs of the guess fit, and which are misplaced. Each peg is matched at most once."""
    fit = secret == guess
    unmatched = [count((secret == peg) & ~fit) for peg in guess]
    taken = [count((guess[:slot] == peg) & ~fit[:slot]) for slot, peg in enumerate(guess)]
    return fit, ~fit & (np.array(taken) < np.array(unmatched))


def tiles(secret: Array, guess: Array) -> Any:
    """A mark for each slot, as a number in base three."""
    fit, misplaced = marks(secret, guess)
    return sum((np.int32(2) * fit[at] + misplaced[at]) * 3**at for at in range(len(fit)))


def say_tiles(response: int, slots: int) -> str:
    return "".join(".YG"[response // 3**slot % 3] for slot in range(slots))


@kernel
def keeps(word: Array, guess: Array, secret: Array) -> bool:
    """Hard mode: whether a word keeps the greens and yellows that the secret gave the guess."""
    for slot, letter in enumerate(guess):
        in_word = in_guess = in_secret = 0
        for other in range(len(guess)):
            in_word += word[other] == letter
            in_guess += guess[other] == letter
            in_secret += secret[other] == letter
        if in_word < min(in_guess, in_secret) or secret[slot] == letter != word[slot]:
            return False
    return True
