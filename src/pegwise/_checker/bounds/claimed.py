"""The bound of a claim: the proof has one about the same position, perhaps under other names."""

from typing import NamedTuple

from ..kernels import kernel
from ..lanes import Array
from ..renaming import digest_of, renamed, same_members
from ..table import Position, Table, after, place_in


class Claims(NamedTuple):
    """There may be millions, so only the positions of parents are kept. The rest are made anew."""

    steps: Array  # For each claim: its parent's row in `kept`, and the guess and secret after it.
    values: Array
    kept: (
        Array  # For each parent: where its secrets start and end, the same for guesses, its limit.
    )
    codes: Array  # Those secrets and guesses.
    order: Array  # All claims but claim 0, by their digests, and then the highest first.
    digests: Array  # In that order.


@kernel
def position_of(table: Table, claims: Claims, number: int) -> Position:
    row, guess, secret = claims.steps[number]
    start, end, first, last, limit = claims.kept[row]
    whole = Position(claims.codes[start:end], claims.codes[first:last], limit)
    return whole if number == 0 else after(table, whole, guess, secret)


@kernel
def claim_about(table: Table, claims: Claims, position: Position, names: Array) -> int:
    """The number of the highest claim about the position, or 0 for none. `names` are its
    secrets, renamed. The digest only finds candidates: positions are compared whole."""
    digest = digest_of(position, names)
    at = place_in(claims.digests, digest)
    while at < len(claims.digests) and claims.digests[at] == digest:
        other = position_of(table, claims, claims.order[at])
        if (
            other.limit == position.limit
            and same_members(names, renamed(table, other.secrets))
            and (not table.hard or same_members(position.guesses, other.guesses))
        ):
            return int(claims.order[at])
        at += 1
    return 0
