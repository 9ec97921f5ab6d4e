"""Random choices that can be repeated."""

import hashlib


def seeded_number(below: int, *seed: object) -> int:
    """A uniform number that depends on the seed alone: on no machine, library or release."""
    text = ":".join(map(str, ("pegwise", *seed)))
    return int.from_bytes(hashlib.sha512(text.encode()).digest(), "big") % below
