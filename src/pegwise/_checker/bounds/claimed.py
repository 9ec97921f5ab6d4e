"""The bound of a claim: the proof has one about the same position, perhaps under other names."""

from typing import NamedTuple

from ..kernels import inner_kernel, kernel, tight_kernel
from ..lanes import Array, signed
from ..renaming import renamed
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
def claim_about(table: Table, claims: Claims, position: Position) -> int:
    """The number of the highest claim about the position, or 0 for none. The digest only finds
    candidates: positions are compared whole."""
    names = renamed(table, position.secrets)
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


@tight_kernel
def digest_of(position: Position, names: Array) -> int:
    digest = position.limit + (len(position.guesses) << 21)
    for name in names:
        mixed = (signed(name) + 99991) * 1000003 & 2**31 - 1
        digest += mixed * mixed >> 21
    return digest


@inner_kernel
def same_members(some: Array, others: Array) -> bool:
    """Of two lists in which no number comes twice."""
    if len(some) != len(others):
        return False
    for place, number in enumerate(some):
        found = others[place] == number
        if not found:
            for at in range(len(others)):  # With no early exit, this is vectorised.
                found |= others[at] == number
        if not found:
            return False
    return True
