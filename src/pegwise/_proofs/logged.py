"""A proof's claims from the log of the search that found the bound."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from pegwise._core.splitting.listed import Listed
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._proofs.symmetries import cited_symmetries
from pegwise._search.claim_log import Certificate, LoggedClaim, Path


def logged_claims(certificate: Certificate, start: Listed) -> tuple[tuple[str, ...], list[list[Any]]]:
    """The symmetries of claim 0, and the other claims as a file holds them."""
    splitter, code = start.splitter, cache(start.splitter.code)
    highest: dict[Path, LoggedClaim] = {}
    for claim in certificate.claims():
        if certificate.lower == IMPOSSIBLE > claim.lower:  # No total bears on a worst case.
            continue
        if claim.path and (claim.path not in highest or claim.lower > highest[claim.path].lower):
            highest[claim.path] = claim

    @lru_cache(1 << 10)
    def answers(whole: Path, guess: int) -> Any:
        return splitter.table(np.array([guess], np.int32), codes(whole))[0]

    @lru_cache(1 << 10)
    def codes(path: Path) -> Any:
        if not path:
            return start.codes
        whole, (guess, witness) = codes(path[:-1]), path[-1]
        given = answers(path[:-1], guess)
        return whole[given == given[whole.searchsorted(witness)]]

    @cache
    def pegs(guess: int) -> tuple[int, ...]:
        return tuple(splitter.colour_sets(np.array([guess], np.int32))[0].tolist())

    def symmetries(path: Path) -> tuple[str, ...]:
        if (masks := splitter.colour_sets(codes(path))) is None:
            return ()
        played = (*map(splitter.number, (turn.guess for turn in start.turns)), *(g for g, _ in path))
        present = int(np.bitwise_or.reduce(masks, axis=None))
        sizes = masks.shape[1], start.rules.colours
        return cited_symmetries(tuple(map(pegs, played)), *sizes, present, splitter.slot_by_slot)

    numbers: dict[Path, int] = {(): 0}
    lines: list[list[Any]] = []

    def write(path: Path) -> None:
        if path[:-1] not in numbers:
            write(path[:-1])
        _, lower, symmetric = highest.get(path, (path, 1, False))  # Any set needs one guess.
        cited = symmetries(path) if symmetric else ()
        value = None if lower >= IMPOSSIBLE else lower
        lines.append([numbers[path[:-1]], *map(code, path[-1]), value, *cited])
        numbers[path] = len(lines)

    for path in sorted(highest):
        write(path)
    return symmetries(()), lines
