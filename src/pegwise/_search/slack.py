"""How much to ask of each part of an opening, so that their bounds add up to a target.

Among the parts of one opening, the time for each code grows as about the square of the size. It
falls by a factor of e for each 0.03 of a guess a code by which the bound may stay below the part's
total. So the time of all is least if each is spared a mean that rises with the logarithm of its
size.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

RISE = 2 * 0.03


class PartBounds(NamedTuple):
    size: int
    lower: int
    upper: int


def bounds_to_ask(parts: Sequence[PartBounds], slack: int) -> list[int]:
    """`slack` is what the upper bounds have to spare over the target."""
    asked = [part.lower for part in parts]
    waiting = sorted(range(len(parts)), key=lambda at: parts[at].size)
    while waiting:
        spared = _shares([parts[at].size for at in waiting], slack)
        bounds = {at: parts[at].upper - share for at, share in zip(waiting, spared, strict=True)}
        met = [at for at in waiting if bounds[at] < parts[at].lower]
        if not met:
            return [bounds.get(at, lower) for at, lower in enumerate(asked)]
        slack -= sum(parts[at].upper - parts[at].lower for at in met)  # The rest is passed on.
        waiting = [at for at in waiting if at not in met]
    return asked


def _shares(sizes: list[int], slack: int) -> list[int]:
    """The sizes rise. A part that is too small for any share leaves the slack to the others."""
    codes = sum(sizes)
    rises = sum(size * RISE * math.log(size) for size in sizes)
    shares = []
    for size in sizes:
        mean = (slack - rises) / codes + RISE * math.log(size)
        shares.append(min(slack, max(0, round(size * mean))))
        slack -= shares[-1]
        codes -= size
        rises -= size * RISE * math.log(size)
    return shares
