"""The claims that a search has logged, kept so that `prove` need not search again."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from pegwise._native.search.claims import HEADER
from pegwise._positions.measure import Numbers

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


def claim_bytes(problem: int, lower: int, steps: Sequence[tuple[int, int]]) -> bytes:
    """A claim as the kernel would log it. Each step is a column and a row."""
    symmetric = True
    words = [problem, lower, symmetric, len(steps), *chain.from_iterable(steps)]
    return np.array(words, "<i8").tobytes()


@dataclass
class ClaimLog:
    """In the kernel's format: see `_native/search/claims.py`."""

    packed: list[bytes] = field(default_factory=list)
    _latest: bytearray = field(default_factory=bytearray)

    @property
    def is_full(self) -> bool:
        return sum(map(len, self.packed)) > MAX_BYTES

    def add(self, claims: bytes) -> None:
        if self.is_full:
            return
        self._latest += claims
        if len(self._latest) > CHUNK_BYTES:
            self.pack()

    def pack(self) -> list[bytes]:
        if self._latest:
            self.packed.append(zlib.compress(self._latest, 1))
            self._latest.clear()
        return self.packed


@dataclass(frozen=True)
class Certificate:
    """All that a proof is written from. A bound that counting shows needs no claims."""

    goal: Literal["average", "worst"]
    lower: int
    """What it shows: a total, or for the goal `worst`, a number of guesses."""
    problems: Sequence[LoggedClaim] = ()
    log: ClaimLog = field(default_factory=ClaimLog)
    guesses: Numbers = field(default_factory=lambda: np.zeros(0, np.int32))
    codes: Numbers = field(default_factory=lambda: np.zeros(0, np.int32))
    """The splitter's number for each column, and for each row."""

    def claims(self) -> Iterator[LoggedClaim]:
        yield from self.problems
        guesses = self.guesses.tolist()
        codes = self.codes.tolist()
        for chunk in self.log.pack():
            words = np.frombuffer(zlib.decompress(chunk), "<i8").tolist()
            end = 0
            while end < len(words):
                problem, lower, symmetric, depth = words[end : end + HEADER]
                start = end + HEADER
                end = start + 2 * depth
                steps = range(start, end, 2)
                path = tuple([(guesses[words[step]], codes[words[step + 1]]) for step in steps])
                yield LoggedClaim(self.problems[problem].path + path, lower, bool(symmetric))
