"""Trying the dearer bounds, claims and glances, on a guess that counting and scores leave short.

The order of the steps changes only how long that takes. A guess stays open only when every bound
has been tried on every part.
"""

from typing import NamedTuple

import numpy as np

from .bounds.claimed import Claims, claim_about
from .bounds.glance import glance
from .kernels import step
from .lanes import Array
from .parts import Parts, part_of, raised, size_of
from .remembering import Memo, recall, remember
from .renaming import digest_of, renamed
from .sharing import share_of, stake_of
from .survey import Survey
from .table import NEVER, Position, Table, rank_of
from .twins import has_lower_twin


class Trial(NamedTuple):
    """What the guesses of one claim share."""

    position: Position
    value: int
    seen: Survey
    parts: Parts


@step
def is_closed(
    table: Table,
    claims: Claims,
    memo: Memo,
    trial: Trial,
    guess: int,
    short: int,
    count: int,
    twins: bool,
) -> bool:
    """Whether claims and glances make up what a guess is short, or else it has a lower twin."""
    position, value, seen, parts = trial
    order: Array = np.empty(count, np.int64)  # The parts, from the smallest to the largest.
    stakes = np.empty(count)  # It is -1 where no glance could raise the bound.

    # 1. Claims and earlier glances, for the largest parts first.
    for part in range(count):
        parts.keys[part] = size_of(parts, part)
    for part in range(count):
        order[rank_of(parts.keys[:count], part)] = part
    for part in order[::-1]:
        stakes[part] = -1
        if size_of(parts, part) > 2:  # For the rest, counting is exact.
            later = part_of(table, position, seen, guess, parts, part)
            names = renamed(table, later.secrets)
            bound, final = recall(memo, digest_of(later, names), names, later.limit)
            number = claim_about(table, claims, later, names)
            if number > 0:
                bound = max(bound, claims.values[number])
            short -= raised(parts, part, bound)
            if short <= 0:
                return True
            if not final:
                size, top = size_of(parts, part), parts.tops[part]
                stakes[part] = 0 if number > 0 else stake_of(size, top, parts.bounds[part])

    if twins and has_lower_twin(table, seen, guess, parts, count):
        return True

    # 2. Glances, for the smallest parts first: each for its share, and then for all that is short.
    # If one must be beyond winning, the largest is the likeliest.
    for turn in range(count if value == NEVER else 0, 2 * count):
        part = order[-1 - turn % count if value == NEVER else turn % count]
        asked = share_of(short, stakes, order[turn:]) if turn < count else short
        if asked > 0 and stakes[part] >= 0:
            enough = NEVER if value == NEVER else parts.bounds[part] + asked
            later = part_of(table, position, seen, guess, parts, part)
            bound = glance(table, later, parts.tops[part], enough)
            if not table.hard:  # There a value depends on the guesses too.
                names, final = renamed(table, later.secrets), 0 < bound < enough
                remember(memo, digest_of(later, names), names, later.limit, bound, final)
            if bound < enough:
                stakes[part] = -1
            short -= raised(parts, part, bound)
            if short <= 0:
                return True
    return False
