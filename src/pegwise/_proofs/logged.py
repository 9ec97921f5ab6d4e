"""A proof's claims, from the log of the search that found the bound."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import cast

import numpy as np

from pegwise._model.errors import LimitError
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Numbers
from pegwise._positions.tables import Answers
from pegwise._proofs.claim import Claim, cited_symmetries
from pegwise._search.claim_log import Certificate, LoggedClaim, Path


def logged_claims(
    certificate: Certificate, start: Listed, only_possible: bool, max_guesses: int | None
) -> Iterator[Claim]:
    """Claim 0, and then each claim after the one about its parent."""
    if certificate.log.is_full:
        raise LimitError(
            "No proof can be written. The search took more claims than the checker can read."
        )
    highest: dict[Path, LoggedClaim] = {}
    for claim in certificate.claims():
        needed = claim.lower >= IMPOSSIBLE if certificate.goal == "worst" else claim.lower > 0
        if claim.path and needed:
            highest[claim.path] = max(highest.get(claim.path, claim), claim)
    for path in list(highest):
        while (path := path[:-1]) and path not in highest:
            highest[path] = LoggedClaim(path, 0, symmetric=False)  # It only leads to the other.

    symmetries = _Symmetries(start, only_possible, max_guesses or math.inf)
    code = cache(start.splitter.code)
    yield Claim((), (), symmetries.after(()))
    for path, lower, symmetric in sorted(highest.values()):
        guess, secret = path[-1]
        value = None if lower >= IMPOSSIBLE else lower
        cited = symmetries.after(path) if symmetric else ()
        yield Claim(path, (code(guess), code(secret), value), cited)


class _Symmetries:
    """Those of each set, as the checker sees it. Quickest if asked in the order of the paths."""

    def __init__(self, start: Listed, only_possible: bool, max_guesses: float) -> None:
        self._start = start
        self._splitter = start.splitter
        self._only_possible = only_possible
        self._max_guesses = max_guesses
        self._codes = lru_cache(64)(self._codes_after)
        self._answers = lru_cache(64)(self._answers_to)
        self._pegs = cache(lambda guess: tuple(self._masks(np.array([guess]))[0].tolist()))

    def after(self, path: Path) -> tuple[str, ...]:
        splitter = self._splitter
        if not splitter.colours:
            return ()
        earlier = (splitter.number(turn.guess) for turn in self._start.turns)
        played = tuple(map(self._pegs, [*earlier, *(guess for guess, _ in path)]))
        codes = self._codes(path)
        if (weights := splitter.uneven(codes)) is not None:
            played += tuple(map(tuple, splitter.landmarks))
            if path and not self._only_possible and len(path) + len(codes) <= self._max_guesses:
                codes = codes[
                    weights > 0
                ]  # The others can wait, so the part is taken without them.
        masks = self._masks(codes)
        slots = masks.shape[1]
        present = int(np.bitwise_or.reduce(masks, axis=None))
        return cited_symmetries(played, slots, splitter.colours, present, splitter.slot_by_slot)

    def _masks(self, numbers: Numbers) -> Numbers:
        return cast(Numbers, self._splitter.colour_sets(numbers))

    def _codes_after(self, path: Path) -> Numbers:
        if not path:
            return self._start.codes
        guess, witness = path[-1]
        whole = self._codes(path[:-1])
        answers = self._answers(path[:-1], guess)
        return cast(Numbers, whole[answers == answers[whole.searchsorted(witness)]])

    def _answers_to(self, path: Path, guess: int) -> Answers:
        return self._splitter.answers(self._splitter.code(guess), self._codes(path))
