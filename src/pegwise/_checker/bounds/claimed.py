"""The bound of a claim: the proof says so, of this position or a renamed one."""

from typing import NamedTuple

import numpy as np

from ..kernels import Array, inner_kernel, kernel
from ..table import Position, Table, place_in, ranked


@inner_kernel
def relabelling(table: Table, secrets: Array) -> Array:
    """An order of slots and a renaming of colours, as what each slot and colour adds to the number
    of a code. Any such change keeps the value, so the proof rests only on the last four lines. The
    rest tries to give the same numbers to positions that differ only by such a change."""
    slots, palette, colours = table.colours.shape[1], table.palette, table.colours
    counts, uses = np.zeros((slots, palette), np.int64), np.zeros((slots, palette), np.int64)
    for secret in secrets:
        for slot in range(slots):
            counts[slot, colours[secret, slot]] += 1
    for secret in secrets:
        common = 0
        for slot in range(slots):
            common += counts[slot, colours[secret, slot]]
        for slot in range(slots):
            uses[slot, colours[secret, slot]] += common * common
    slot_keys, colour_keys = np.zeros(slots, np.int64), np.zeros(palette, np.int64)
    for colour in range(palette):
        spread = 0
        for slot in range(slots):
            uses[slot, colour] %= 65521
            spread += uses[slot, colour] ** 2
        for slot in range(slots):
            slot_keys[slot] += uses[slot, colour] ** 2 * (table.slot_by_slot or spread % 65521)
    for slot, place in enumerate(ranked(slot_keys)):
        for colour in range(palette):
            colour_keys[colour] += uses[slot, colour] * (place + 2) ** 5
    for slot, place in enumerate(ranked(slot_keys)):
        for colour, name in enumerate(ranked(uses[slot] if table.slot_by_slot else colour_keys)):
            counts[slot, colour] = name * palette**place
    return counts


@kernel
def key_of(table: Table, position: Position) -> tuple[int, Array]:
    """All that a position's value depends on, as a set of numbers; and a digest to find it by."""
    secrets, guesses, limit = position
    key, digest = np.zeros(len(secrets) + 1 + len(guesses) * table.hard, np.uint32), 0
    numbers, slots = relabelling(table, secrets), table.colours.shape[1]
    for at, secret in enumerate(secrets):
        key[at] = secret * (slots == 0)
        for slot in range(slots):
            key[at] += numbers[slot, table.colours[secret, slot]]
    key[len(secrets)] = 2**30 + max(limit, 0)  # Above the number of any code.
    for at in range(len(guesses) * table.hard):
        key[len(secrets) + 1 + at] = 2**31 + guesses[at]
    for number in key:
        digest += (int(number) % 1000003 + 99991) ** 3 % (2**41 - 21)
    return digest, key


class Claimed(NamedTuple):
    """Claims, in the order of their digests."""

    digests: Array
    values: Array
    starts: Array  # Where each one's key is in `keys`, and where the last ends.
    keys: Array  # Each in order.


@inner_kernel
def claimed_value(table: Table, claimed: Claimed, position: Position) -> int:
    """The value of a claim with the same key. `proofs` confirms every claim."""
    (digest, key), bound = key_of(table, position), 0
    at = place_in(claimed.digests, digest)
    while at < len(claimed.digests) and claimed.digests[at] == digest:
        other = claimed.keys[claimed.starts[at] : claimed.starts[at + 1]]
        same = len(other) == len(key)
        for number in key:
            same = same and other[place_in(other, np.int64(number)) % len(other)] == number
        if same:
            bound = max(bound, claimed.values[at])
        at += 1
    return bound
