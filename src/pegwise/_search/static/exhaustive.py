"""Try every set of so many guesses. A search that finds none proves a lower bound."""

from collections.abc import Generator, Iterator

import numpy as np
from numpy.typing import NDArray

from pegwise import _native
from pegwise._search.orbits import Orbits
from pegwise._search.static.pairs import Answers, Flags, splitting, unsplit

Steps = Generator[None, None, list[int] | None]
"""Pauses often, so that other work can take turns with it. It ends with a set, or with None."""

PAIRS_LEARNED_AT_ONCE = 32


class Exhaustive:
    """It looks only at the pairs that earlier sets failed to split, which are few and hard."""

    def __init__(self, answers: Answers, orbits: Orbits | None) -> None:
        self._answers = answers
        self._orbits = orbits
        self._everything = np.ones(answers.shape[1], np.bool_)
        self._splitting = _bits(self._everything[None])[:0]
        """For each known pair, hardest first: the guesses that split it, as bits."""
        self.lower = 0
        """Every smaller set has been ruled out."""

    def steps(self) -> Iterator[list[int] | None]:
        """Try ever larger sets. None after each step, and at last a smallest set."""
        while True:
            found = yield from self._complete([], self.lower, self._everything.copy(), self._orbits)
            if found is not None:
                break
            self.lower += 1
            yield None
        yield found

    def _complete(
        self, chosen: list[int], left: int, allowed: Flags, orbits: Orbits | None
    ) -> Steps:
        """Add at most `left` of the allowed guesses. One that fails is allowed no more."""
        if not len(pairs := self._open_pairs(chosen)):
            return chosen
        if not left:
            return None
        if left > 2 and orbits:  # A set with any guess of an orbit has an image with its first.
            for orbit in orbits.among(np.flatnonzero(allowed)):
                guess = int(orbit[0])
                rest = left - 1, allowed.copy(), orbits.fixing(guess) if left > 3 else None
                if found := (yield from self._complete([*chosen, guess], *rest)):
                    return found
                allowed[orbit] = False
            return None
        while (guess := self._next_guess(pairs, left, allowed)) >= 0:
            if found := (
                yield from self._complete([*chosen, guess], left - 1, allowed.copy(), None)
            ):
                return found
            allowed[guess] = False
            pairs = self._open_pairs(chosen) if left < 3 else pairs
        yield
        return None

    def _next_guess(self, pairs: NDArray[np.intp], left: int, allowed: Flags) -> int:
        """Some guess must split the hardest pair, and the last must split all. -1 if none does."""
        bits = _bits(allowed)
        if left == 2 and _native.available():
            from pegwise._native.static.last_two import first_of_two

            return first_of_two(self._splitting, pairs.astype(np.int64), bits, bits.copy())
        bits &= np.bitwise_and.reduce(self._splitting[pairs if left == 1 else pairs[:1]])
        flags = np.unpackbits(bits.view(np.uint8), bitorder="little")
        return int(flags.argmax()) if flags.any() else -1

    def _open_pairs(self, chosen: list[int]) -> NDArray[np.intp]:
        """The known pairs that the guesses leave. If there are none, it learns more."""
        split = np.zeros(len(self._splitting), np.uint64)
        for guess in chosen:
            split |= self._splitting[:, guess // 64] & np.uint64(1 << guess % 64)
        if split.all() and len(missed := unsplit(self._answers, chosen)):
            new = _hardest_first(_bits(splitting(self._answers, missed)))[:PAIRS_LEARNED_AT_ONCE]
            self._splitting = _hardest_first(np.vstack([self._splitting, new]))
            return self._open_pairs(chosen)
        return np.flatnonzero(split == 0)


def _bits(flags: Flags) -> NDArray[np.uint64]:
    words = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64) * 8), np.uint8)
    packed = np.packbits(flags, axis=-1, bitorder="little")
    words[..., : packed.shape[-1]] = packed
    return words.view(np.uint64)


def _hardest_first(rows: NDArray[np.uint64]) -> NDArray[np.uint64]:
    order: NDArray[np.intp] = np.bitwise_count(rows).sum(axis=1).argsort(kind="stable")
    return rows[order]
