"""Showing that a set cannot be won in time, from the guesses' colours alone.

How many pegs match, in place or not, depends only on which colours a guess has. Codes with t
matches can get only t + 1 responses. So if they are too many for t + 1 parts, every order of those
colours fails. On 5x8, that rules out 32,768 guesses by trying 792.
"""

from pegwise._native.arrays import ByteGrid, Int32s
from pegwise._native.compiled import inlined
from pegwise._native.vectors import BLOCK, any_lane, count_equal, filled, load, minus


@inlined
def overfills(matches: ByteGrid, slots: int, codes: Int32s, capacity: int) -> bool:
    """Whether every guess surely leaves a part of more than `capacity` codes."""
    for block in range(matches.shape[1] // BLOCK):
        fitting = filled(-1)
        for matched in range(min(slots + 1, 254 // capacity)):
            count = filled(0)
            for code in codes[:255]:
                count = count_equal(count, load(matches[code & 0xFFFFFFFF], block), matched)
            fitting &= count_equal(filled(0), minus(count, (matched + 1) * capacity), 0)
            if not any_lane(fitting):
                break
        else:
            return False
    return bool(matches.shape[1])
