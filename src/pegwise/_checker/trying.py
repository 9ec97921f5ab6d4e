"""Trying guesses: bound their parts, until the sum reaches the claim."""

import numpy as np

from .bounds.claimed import Claimed, claimed_value
from .bounds.counting import counted, counting
from .bounds.glance import glance
from .bounds.pigeonhole import overfills
from .bounds.scores import Scorers, by_scores
from .kernels import Array, inner_kernel, kernel
from .parts import Parts, part_of, raised, split
from .survey import Survey
from .table import NEVER, Position, Table


@inner_kernel
def has_lower_twin(table: Table, position: Position, seen: Survey, at: int, parts: Parts) -> bool:
    """Whether a guess of lower rank has the same parts, and so the same sum. Neither can win."""
    guess, secrets = position.guesses[at], position.secrets
    for place, other in enumerate(position.guesses):
        same = seen.parts[place] == seen.scores[place] == seen.scores[at] == seen.parts[at]
        same &= table.ranks[other] < table.ranks[guess] and not table.hard
        for secret in secrets:  # With as many parts, it is enough that it splits none of these.
            first = secrets[parts.places[parts.starts[table.responses[secret, guess]]]]
            if not same or table.responses[secret, other] != table.responses[first, other]:
                break
        else:
            return True
    return False


@kernel
def first_open(
    table: Table,
    claimed: Claimed,
    position: Position,
    value: int,
    seen: Survey,
    scorers: Scorers,
    places: Array,
    alone: bool,  # Whether a guess must be closed by its own parts, and not by a lower twin.
) -> int:
    """The first of the guesses at these places whose sum in (*) all four bounds leave below the
    value, or -1. The cheapest bounds go first."""
    secrets = position.secrets
    cost = counting(len(secrets), seen.branches, seen.top, position.limit - 1)
    sizes, room = np.zeros(table.width, np.uint32), np.zeros((2, table.width + 1), np.int64)
    parts = Parts(np.zeros(len(secrets), np.uint32), room[0], room[1])
    two = min(seen.top, seen.branches + 1)  # The most secrets that two guesses can win.
    for at, place in enumerate(places):
        guess = position.guesses[place]
        short = value - counted(table, secrets, guess, cost, sizes)
        if short <= 0:
            continue
        split(table, secrets, guess, cost, sizes, parts)
        if position.limit == 4:  # After the next guess in a part, two are left.
            for part in range(1, table.width):
                if short > 0 and sizes[part] > 4 * two:
                    members = part_of(table, position, guess, parts, part).secrets
                    if overfills(table, members, two):
                        short -= raised(parts, part, NEVER)
        for large in (True, False):  # A small part is quicker to score than to look up.
            for part in range(1, table.width):
                if short > 0 and sizes[part] > 2 and large == (sizes[part] >= 3 * seen.top):
                    later = part_of(table, position, guess, parts, part)
                    short -= raised(parts, part, claimed_value(table, claimed, later))
            if short > 0 and large:
                short -= by_scores(table, position, seen, scorers, parts, short)
        if short > 0 and not alone and has_lower_twin(table, position, seen, place, parts):
            continue
        for part in range(1, table.width):
            if short > 0 and sizes[part] > 2:  # Counting is exact for the rest.
                later = part_of(table, position, guess, parts, part)
                short -= raised(parts, part, glance(table, later))
        if short > 0:
            return at
    return -1
