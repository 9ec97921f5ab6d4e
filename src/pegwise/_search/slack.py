"""How much to ask of each part of an opening, so that their bounds add up to a target."""

from collections.abc import Sequence
from typing import NamedTuple


class PartBounds(NamedTuple):
    size: int
    lower: int
    upper: int


def bounds_to_ask(parts: Sequence[PartBounds], slack: int) -> list[int]:
    """`slack` is what the upper bounds have to spare over the target. The time of a search grows
    as about the fourth power of its size, so each part is spared a share by that power. It passes
    on what it does not need."""
    shares = [part.size**4 for part in parts]
    asked = [part.lower for part in parts]
    left = sum(shares)
    for at in sorted(range(len(parts)), key=lambda at: _gap(parts[at]) / shares[at]):
        spared = min(slack * shares[at] // left, _gap(parts[at]))
        asked[at] = parts[at].upper - spared
        slack -= spared
        left -= shares[at]
    return asked


def _gap(part: PartBounds) -> int:
    return part.upper - part.lower
