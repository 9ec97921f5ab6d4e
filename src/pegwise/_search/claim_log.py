"""The claims that a search has logged, kept so that `prove` need not search again."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pegwise._core.splitting.measure import Numbers
from pegwise._native.search.claims import HEADER

MAX_BYTES = 150_000_000
"""Compressed. That is more claims than the checker reads."""

CHUNK_BYTES = 1 << 20

Path = tuple[tuple[int, int], ...]
"""The steps to a set. Each is a guess and a code that stays possible, by the splitter's numbers."""


class LoggedClaim(NamedTuple):
    path: Path
    lower: int
    symmetric: bool
    """Whether symmetry spared some guess."""


@dataclass
class ClaimLog:
    """In the kernel's format: see `_native/search/claims.py`."""

    packed: list[bytes] = field(default_factory=list)
    _latest: bytearray = field(default_factory=bytearray)

    @property
    def is_full(self) -> bool:
        return sum(map(len, self.packed)) > MAX_BYTES

    def add(self, claims: bytes) -> None:
        self._latest += claims
        if len(self._latest) > CHUNK_BYTES:
            self.pack()

    def pack(self) -> list[bytes]:
        if self._latest:
            self.packed.append(zlib.compress(self._latest, 1))
            self._latest.clear()
        return self.packed


class Certificate(NamedTuple):
    """All that a proof is written from."""

    lower: int
    """What it shows: a total, which may be `IMPOSSIBLE`."""
    left: int
    """Within so many guesses."""
    problems: list[LoggedClaim]
    log: ClaimLog
    guesses: Numbers
    codes: Numbers
    """The splitter's number for each column, and for each row."""

    def claims(self) -> Iterator[LoggedClaim]:
        yield from self.problems
        guesses, codes = self.guesses.tolist(), self.codes.tolist()
        for chunk in self.log.pack():
            words, at = np.frombuffer(zlib.decompress(chunk), "<i8").tolist(), 0
            while at < len(words):
                problem, lower, symmetric, depth = words[at : at + HEADER]
                steps = range(at + HEADER, at := at + HEADER + 2 * depth, 2)
                path = tuple([(guesses[words[step]], codes[words[step + 1]]) for step in steps])
                yield LoggedClaim(self.problems[problem].path + path, lower, bool(symmetric))
