"""How likely each secret is, as whole numbers."""

import hashlib
import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Self

from pegwise._model.cached import cached_property
from pegwise._model.messages import Message, Own, Remedy, Use
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code

MAX_TOTAL = 2**48
"""The most that weights add up to. Floats hold such sums exactly, and times guesses they fit 64
bits."""

IGNORED = Message(
    "They are ignored: all words are equally likely.",
    Remedy(Use({"weights": Own.FILE}, "too"), purpose="to use them", verb="give it to"),
)
"""The end of a note on a list with frequencies. Weights make it untrue."""


class Weights:
    """A secret's chance is its weight over their total. One of weight 0 is still possible."""

    def __init__(self, positive: Mapping[Code, int], notes: Iterable[str] = ()) -> None:
        self.positive = dict(sorted(positive.items()))
        """The secrets that have a chance."""
        self.total = sum(positive.values())
        self.notes = tuple(notes)

    @classmethod
    def of(cls, given: Mapping[Code, int | Fraction], notes: Iterable[str] = ()) -> Self:
        """Whole numbers stay as they are. Others are scaled, exactly if that fits. One must be
        above 0."""
        given = {code: weight for code, weight in given.items() if weight}
        scale = 1
        for denominator in sorted({weight.denominator for weight in given.values()}, reverse=True):
            if scale.bit_length() < 2000:  # Past this, they will be rounded in any case.
                scale = math.lcm(scale, denominator)
        whole = {code: n.numerator * scale // n.denominator for code, n in given.items()}
        if (total := sum(whole.values())) > MAX_TOTAL:
            divisor = math.gcd(*whole.values())
            how = "scaled down, in the same proportions"
            if total // divisor > MAX_TOTAL:
                divisor = total // (MAX_TOTAL // 2)
                how = "rounded"
            whole = {code: max(1, weight // divisor) for code, weight in whole.items()}
            notes = [*notes, f"The weights have too many digits for exact totals, and were {how}."]
        return cls(whole, notes)

    def __getitem__(self, code: Code) -> int:
        return self.positive.get(code, 0)

    __iter__ = None  # Or Python would ask for code 0, code 1, and so on for ever.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def draw(self, *seed: int) -> Code:
        codes, sums = self._running
        return codes[bisect_right(sums, seeded_number(self.total, *seed))]

    @cached_property
    def _running(self) -> tuple[list[Code], list[int]]:
        return list(self.positive), list(accumulate(self.positive.values()))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.positive).encode()).hexdigest()[:16]
