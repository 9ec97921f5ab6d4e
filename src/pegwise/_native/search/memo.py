"""What is known of each set met so far. Sets are compared whole: a hash only finds the place.

All threads share one memo, which is cut into shards with a lock each. A shard's entries lie end to
end in its `words`. When it is full, those of the smallest sets are dropped.
"""

from typing import NamedTuple

import numpy as np

from pegwise._native.arrays import Bytes, Int32Grid, Int32s, Int64Grid, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.vectors import WORDS, exchange, publish

_LENGTH, _HASH, _PARAMS, _PROOF, _VALUE, _VALUE_HIGH, _KEY = range(7)
_LOCK, _USED, _ENTRIES, _MASK = range(4)
_FIRST_SLOTS = 1 << 10


class Memo(NamedTuple):
    """Each array has a row for each shard."""

    words: Int32Grid
    slots: Int64Grid
    """An entry's hash in the high half, and its place in the low half; 0 if empty."""
    usage: Int64Grid
    min_effort: int
    """A bound that took no more effort is quicker to find again than to store."""


class Key(NamedTuple):
    codes: Int32s
    """In any order."""
    needs: Int32s
    params: int
    """All else that a total depends on."""


def new_memo(memory: int, threads: int, min_effort: int) -> Memo:
    """With no memory, it remembers nothing."""
    shards = max(2 * threads - 1, -(-memory >> 33))
    slots = 1 << max(4, (memory // shards // 32).bit_length() - 1)
    words = max(memory // shards - 8 * slots, 0) // 4
    memo = Memo(
        np.empty((shards, words), np.int32),
        np.empty((shards, slots), np.int64),
        np.zeros((shards, 2 * WORDS), np.int64),  # No two locks share a cache line.
        min_effort,
    )
    memo.slots[:, :_FIRST_SLOTS] = 0
    memo.usage[:, _USED], memo.usage[:, _MASK] = 1, min(slots, _FIRST_SLOTS) - 1
    return memo


@inlined
def recall(memo: Memo, key: Key, proof: int, marks: Bytes) -> int:
    """Twice the lower bound, plus one if it is exact; 0 if nothing is known. A proof can use only
    what has been logged for it."""
    hashed = _hash_of(key)
    words, slots, usage = _locked(memo, hashed)
    entry = slots[_slot(words, slots, usage, key, hashed, marks)] & 0xFFFFFFFF
    value = value_at(words, entry) if entry and _serves(words[entry:], proof) else 0
    publish(usage, 0)
    return value


@inlined
def remember(memo: Memo, key: Key, value: int, proof: int, marks: Bytes) -> None:
    length, hashed = _KEY + len(key.codes) + len(key.needs), _hash_of(key)
    if 4 * length > memo.words.shape[1]:
        return
    words, slots, usage = _locked(memo, hashed)
    if usage[_USED] + length > len(words) or 2 * usage[_ENTRIES] > usage[_MASK]:
        _make_room(words, slots, usage, length)
    slot = _slot(words, slots, usage, key, hashed, marks)
    known = slots[slot] & 0xFFFFFFFF
    entry = words[known or usage[_USED] :]
    if not known:
        slots[slot] = hashed << 32 | usage[_USED]
        usage[_USED] += length
        usage[_ENTRIES] += 1
        entry[_LENGTH], entry[_HASH], entry[_PARAMS] = length, hashed, key.params
        for index in range(len(key.needs)):
            entry[_KEY + index] = key.needs[index]
        for index in range(len(key.codes)):
            entry[_KEY + len(key.needs) + index] = key.codes[index]
    # Another thread may have got further meanwhile.
    if not known or value > value_at(entry, 0) or not _serves(entry, proof):
        entry[_VALUE], entry[_VALUE_HIGH], entry[_PROOF] = value & 0x7FFFFFFF, value >> 31, proof
    publish(usage, 0)


@inlined
def value_at(words: Int32s, entry: int) -> int:
    return int(np.int64(words[entry + _VALUE_HIGH]) << 31 | words[entry + _VALUE])


@inlined
def _serves(entry: Int32s, proof: int) -> bool:
    return not proof or bool(entry[_PROOF] == proof)


@inlined
def _hash_of(key: Key) -> int:
    mixed = key.params
    for code in key.codes:
        mixed += (code * 0x2545F4914F6CDD1D >> 29) * (code + 0x3C6EF372)
    for word in key.needs:
        mixed = mixed * 0x2545F491 + word
    return (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D >> 33 & 0x7FFFFFFF


@inlined
def _locked(memo: Memo, hashed: int) -> tuple[Int32s, Int64s, Int64s]:
    shard = hashed * len(memo.usage) >> 31
    while exchange(memo.usage[shard], 1):
        pass
    return memo.words[shard], memo.slots[shard], memo.usage[shard]


@inlined
def _slot(words: Int32s, slots: Int64s, usage: Int64s, key: Key, hashed: int, marks: Bytes) -> int:
    """The slot that holds this key, or the empty one where it belongs."""
    slot: int = hashed & usage[_MASK]
    while slots[slot] and not (
        slots[slot] >> 32 == hashed and _holds(words[slots[slot] & 0xFFFFFFFF :], key, marks)
    ):
        slot = slot + 1 & usage[_MASK]
    return slot


@inlined
def _holds(entry: Int32s, key: Key, marks: Bytes) -> bool:
    first = _KEY + len(key.needs)
    if entry[_LENGTH] != first + len(key.codes) or entry[_PARAMS] != key.params:
        return False
    same = True
    for index in range(len(key.needs)):
        same &= entry[_KEY + index] == key.needs[index]
    for code in key.codes:
        marks[code & 0xFFFFFFFF] = 1
    for code in entry[first : entry[_LENGTH]]:
        same &= marks[code & 0xFFFFFFFF] == 1
    for code in key.codes:
        marks[code & 0xFFFFFFFF] = 0
    return same


@inlined
def _make_room(words: Int32s, slots: Int64s, usage: Int64s, length: int) -> None:
    """Take more slots while there is memory for it. Else drop entries until half is free."""
    if usage[_USED] + length <= len(words) and usage[_MASK] + 1 < len(slots):
        usage[_MASK] = min(4 * usage[_MASK] + 3, len(slots) - 1)
    else:
        shortest = _KEY + 4
        while 2 * usage[_USED] > len(words) or 4 * usage[_ENTRIES] > len(slots):
            shortest += shortest // 4
            _drop_shorter(words, usage, shortest)
    mask = usage[_MASK]
    for slot in range(mask + 1):
        slots[slot] = 0
    entry = 1
    while entry < usage[_USED]:
        slot = words[entry + _HASH] & mask
        while slots[slot]:
            slot = slot + 1 & mask
        slots[slot] = np.int64(words[entry + _HASH]) << 32 | entry
        entry += words[entry + _LENGTH]


@inlined
def _drop_shorter(words: Int32s, usage: Int64s, shortest: int) -> None:
    entry, end = 1, usage[_USED]
    usage[_USED], usage[_ENTRIES] = 1, 0
    while entry < end:
        length = words[entry + _LENGTH]
        if length >= shortest:
            for index in range(length):
                words[usage[_USED] + index] = words[entry + index]
            usage[_USED] += length
            usage[_ENTRIES] += 1
        entry += length
