"""Trying a guess of a claim: bound its parts, the cheapest bounds first, until its sum is enough.

The order of the steps changes only how long that takes. A guess stays open only when every bound
has been tried on every part.
"""

from typing import NamedTuple

import numpy as np

from .bounds.claimed import Claims, claim_about
from .bounds.glance import glance
from .bounds.scores import short_after_scores
from .kernels import inner_kernel
from .lanes import BLOCK, Array
from .parts import Parts, part_of, raised, size_of
from .sharing import stake_of
from .survey import Survey
from .table import NEVER, Position, Table, rank_of
from .twins import has_lower_twin


class Trial(NamedTuple):
    """What the guesses of one claim share."""

    position: Position
    value: int
    weight: int
    seen: Survey
    parts: Parts


@inner_kernel
def is_closed(table: Table, claims: Claims, trial: Trial, column: int, twins: bool) -> bool:
    """Whether a guess of the block at hand has a sum of the value or more, or else a lower twin."""
    position, value, weight, seen, parts = trial
    guess = seen.sheet.guesses[column]

    # 1. Counting, and scores.
    short, count = short_after_scores(table.families, seen, parts, column % BLOCK, value - weight)
    if short <= 0:
        return True

    # 2. Claims, for the largest parts first. For one or two secrets, counting is exact.
    order: Array = np.empty(count, np.int64)
    stakes = np.zeros(count)
    for part in range(count):
        parts.keys[part] = size_of(parts, part)
    for part in range(count):
        order[rank_of(parts.keys[:count], part)] = part
    for part in order[::-1]:
        size = size_of(parts, part)
        if size > 2:
            number = claim_about(table, claims, part_of(table, position, seen, guess, parts, part))
            if number == 0:
                stakes[part] = stake_of(size, parts.tops[part], parts.bounds[part])
            else:
                short -= raised(parts, part, claims.values[number])
                if short <= 0:
                    return True

    if twins and has_lower_twin(table, seen, guess, parts, count):
        return True

    # 3. Glances, for the smallest parts first: each for its share, and then for all that is short.
    for is_last in (False, True):
        left = stakes.sum()
        for part in order:
            asked = short
            if not is_last:
                asked = int(short * stakes[part] / max(left, stakes[part], 1e-9) + 0.5)
                left -= stakes[part]
            if size_of(parts, part) > 2 and asked > 0 and (is_last or value < NEVER):
                later = part_of(table, position, seen, guess, parts, part)
                enough = NEVER if value == NEVER else parts.bounds[part] + asked
                short -= raised(parts, part, glance(table, later, parts.tops[part], enough))
                if short <= 0:
                    return True
    return False
