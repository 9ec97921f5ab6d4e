"""One name for sets that differ only in the order of the slots and the names of the colours.

Any such change keeps the value, so a proof rests only on the last loop of `renamed`. The rest is a
rule of thumb for choosing one. It is part of the format, since the search chose the same.
"""

import numpy as np

from .kernels import inner_kernel, kernel, lean_kernel, tight_kernel
from .lanes import Array, signed
from .table import Position, Table, rank_of

PRIME = 65521


@kernel
def renamed(table: Table, secrets: Array) -> Array:
    """Each secret as a number, whose digits are its new colours in the new order."""
    slots, palette = table.colours.shape[1], table.palette
    if slots == 0:
        return secrets
    uses = uses_of(table.colours, palette, secrets)
    slot_keys = np.zeros(slots, np.int64)
    for colour in range(palette):
        spread = 0
        for slot in range(slots):
            spread += uses[slot, colour] ** 2
        factor = 1 if table.slot_by_slot else spread % PRIME
        for slot in range(slots):
            slot_keys[slot] += uses[slot, colour] ** 2 * factor
    colour_keys = np.zeros(palette, np.int64)
    for slot in range(slots):
        factor = (rank_of(slot_keys, slot) + 2) ** 5
        for colour in range(palette):
            colour_keys[colour] += uses[slot, colour] * factor

    numbers = np.zeros(len(secrets), np.uint32)
    digits = np.empty(palette, np.uint32)
    for slot in range(slots):
        place = palette ** rank_of(slot_keys, slot)
        keys = uses[slot] if table.slot_by_slot else colour_keys
        for colour in range(palette):
            digits[colour] = rank_of(keys, colour) * place
        for at, secret in enumerate(secrets):
            numbers[at] += digits[table.colours[secret, slot]]
    return numbers


@inner_kernel
def uses_of(colours: Array, palette: int, secrets: Array) -> Array:
    """For each slot and colour, a digest of the secrets that have it, in which no name counts."""
    slots = colours.shape[1]
    counts = np.zeros((slots, palette), np.int64)
    for secret in secrets:
        for slot in range(slots):
            counts[slot, colours[secret, slot]] += 1
    uses = np.zeros((slots, palette), np.int64)
    for secret in secrets:
        common = 0
        for slot in range(slots):
            common += counts[slot, colours[secret, slot]]
        for slot in range(slots):
            uses[slot, colours[secret, slot]] += common * common
    for slot in range(slots):
        for colour in range(palette):
            uses[slot, colour] %= PRIME
    return uses


@tight_kernel
def digest_of(position: Position, names: Array) -> int:
    digest = position.limit + (len(position.guesses) << 21)
    for name in names:
        mixed = (signed(name) + 99991) * 1000003 & 2**31 - 1
        digest += mixed * mixed >> 21
    return digest


@lean_kernel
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
