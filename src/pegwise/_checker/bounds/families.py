"""The most that a family of guesses can score, without trying any of them.

With t matching pegs there are only t + 1 responses. So of n secrets with t matches, a guess makes
at most min(n, t + 1) parts. If all pegs match there is one response fewer, but the win scores two.
"""

import numpy as np

from ..kernels import tight_kernel
from ..lanes import BLOCK, Array, bits_set, largest, least, load, store, zeros
from ..table import Families


@tight_kernel
def cap_by_families(families: Families, secrets: Array, room: Array, caps: Array) -> int:
    """Lower the cap of each block to that. Returns the highest cap.

    Bit t of each byte below is about the secrets with t matches. They are counted two at a time.
    """
    slots = len(families.firsts) - 2
    for at in range(len(secrets)):
        room[at] = families.of_secret[secrets[at]]
    room[len(secrets)] = len(families.bits) - 1
    highest = zeros(caps.dtype)
    for start in range(0, len(caps), BLOCK):
        odd = two = four = six = zeros(np.uint8)  # Whether they are odd, two or more, and so on.
        for pair in range((len(secrets) + 1) // 2):
            a = load(families.bits[room[np.uint32(2 * pair)]], start)
            b = load(families.bits[room[np.uint32(2 * pair + 1)]], start)
            carry = a & b | (a ^ b) & odd
            odd = odd ^ a ^ b
            six = six | four & carry
            four = four | two & carry
            two = two | carry
        one, three, five = two | odd, four | two & odd, six | four & odd
        # A k-th secret adds a part only where there are k responses: in bits from k - 1 on.
        most = bits_set(one) + least(one & 1 << slots, 1)
        for k, seen in enumerate((two, three, four, five, six, six), 2):
            most = most + bits_set(seen & (255 << k - 1 & 255 if k <= slots else 0))
        lowered = least(load(caps, start), most)
        store(caps, start, lowered)
        highest = highest + (lowered - least(lowered, highest))
    return largest(highest)
