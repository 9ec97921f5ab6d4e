"""The most that a family of guesses can score, without trying any of them.

With t matching pegs there are only t + 1 responses. So of n secrets with t matches, a guess makes
at most min(n, t + 1) parts. If all pegs match there is one response fewer, but the win scores two.
"""

import numpy as np

from ..kernels import tight_kernel
from ..lanes import BLOCK, Array, bits_set, excess, largest, least, load, signed, store, zeros
from ..table import Families


@tight_kernel
def cap_by_families(
    families: Families, secrets: Array, room: Array, earlier: Array, caps: Array
) -> int:
    """Give each block that cap, or its earlier one if that is lower. Returns the highest.

    Bit t of each byte below is about the secrets with t matches. They are counted two at a time.
    """
    slots = len(families.firsts) - 2
    bits, length = families.bits, np.uint32(len(caps))
    for at in range(len(secrets)):
        room[at] = families.of_secret[secrets[at]] * length
    room[len(secrets)] = len(bits) - length
    highest = zeros(caps.dtype)
    for start in range(0, len(caps), BLOCK):
        odd = two = four = six = zeros(np.uint8)  # Whether they are odd, two or more, and so on.
        for pair in range((len(secrets) + 1) // 2):
            a = load(bits, start + signed(room[np.uint64(2 * pair)]))
            b = load(bits, start + signed(room[np.uint64(2 * pair + 1)]))
            carry = a & b | (a ^ b) & odd
            odd = odd ^ a ^ b
            six = six | four & carry
            four = four | two & carry
            two = two | carry
        one, three, five = two | odd, four | two & odd, six | four & odd
        most = bits_set(one) + least(one & 1 << slots, 1)
        for k, some in enumerate((two, three, four, five), 2):
            most = most + bits_set(some & with_responses(k, slots))
        for k in range(6, slots + 1):
            most = most + bits_set(six & with_responses(k, slots))
        most = least(load(earlier, start), most)
        store(caps, start, most)
        highest = most + excess(highest, most)
    return largest(highest)


@tight_kernel
def with_responses(count: int, slots: int) -> int:
    """A bit for each number of matches that allows so many responses, or more."""
    return 255 << count - 1 & 255 if count <= slots else 0
