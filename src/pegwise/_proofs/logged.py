"""A proof's claims, from the log of the search that found the bound."""

from functools import cache, lru_cache
from typing import Any, cast

import numpy as np

from pegwise._core.splitting.listed import Listed
from pegwise._core.splitting.measure import Numbers
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._proofs.symmetries import cited_symmetries
from pegwise._search.claim_log import Certificate, LoggedClaim, Path


def logged_claims(certificate: Certificate, start: Listed) -> dict[str, Any]:
    """The `symmetries` and the `claims` of a proof."""
    highest: dict[Path, LoggedClaim] = {}
    for claim in certificate.claims():
        # No total bears on a worst case.
        if claim.path and (claim.lower >= IMPOSSIBLE or certificate.lower < IMPOSSIBLE):
            highest[claim.path] = max(highest.get(claim.path, claim), claim)
    symmetries, code = _Symmetries(start), cache(start.splitter.code)
    numbers: dict[Path, int] = {(): 0}
    lines: list[list[Any]] = []

    def write(path: Path) -> None:
        if path[:-1] not in numbers:
            write(path[:-1])
        _, lower, symmetric = highest.get(path, (path, 1, False))  # Any set needs one guess.
        value = None if lower >= IMPOSSIBLE else lower
        cited = symmetries.after(path) if symmetric else ()
        lines.append([numbers[path[:-1]], *map(code, path[-1]), value, *cited])
        numbers[path] = len(lines)

    for path in sorted(highest):
        write(path)
    return {"symmetries": list(symmetries.after(())), "claims": lines}


class _Symmetries:
    """Quickest if asked in the order of the paths."""

    def __init__(self, start: Listed) -> None:
        self._start, self._splitter = start, start.splitter
        self._codes = lru_cache(64)(self._codes_after)
        self._answers = lru_cache(64)(self._answers_to)
        self._pegs = cache(lambda guess: tuple(self._masks(np.array([guess]))[0].tolist()))

    def after(self, path: Path) -> tuple[str, ...]:
        splitter = self._splitter
        if not splitter.colours:
            return ()
        earlier = (splitter.number(turn.guess) for turn in self._start.turns)
        played = tuple(map(self._pegs, [*earlier, *(guess for guess, _ in path)]))
        masks = self._masks(self._codes(path))
        slots, present = masks.shape[1], int(np.bitwise_or.reduce(masks, axis=None))
        return cited_symmetries(played, slots, splitter.colours, present, splitter.slot_by_slot)

    def _masks(self, numbers: Any) -> Numbers:
        return cast(Numbers, self._splitter.colour_sets(numbers))

    def _codes_after(self, path: Path) -> Any:
        if not path:
            return self._start.codes
        whole, (guess, witness) = self._codes(path[:-1]), path[-1]
        answers = self._answers(path[:-1], guess)
        return whole[answers == answers[whole.searchsorted(witness)]]

    def _answers_to(self, path: Path, guess: int) -> Any:
        return self._splitter.answers(self._splitter.code(guess), self._codes(path))
