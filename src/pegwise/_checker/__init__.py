"""Check a strategy tree, or a proof of a lower bound:  python _checker FILE

This folder stands alone. It has its own scorers, and believes nothing that it has not worked out.
It needs NumPy (and `regex`, for colours that are not ASCII), and is much faster with Numba.

    games/, start     which codes there are, how a guess is answered, and where play starts
    trees, static     play a strategy, or a static set of guesses, against every secret
    proofs, claims    read a proof's statement and claims, and give the verdict
    confirming        confirm a claim, by trying every guess that `symmetry` and `screening` leave
    bounds/           the ways to see that a part needs many guesses, one to a file
    value, lies       the codebreaker's mix of trees; and all again, where responses may be false

The other files hold the responses (`table`, `layouts`, `survey`, `parts`), or make it quick.

A *position* is a set of possible secrets, the guesses allowed, and a limit on their number.
Each secret has a weight, which is 1 unless the file gives weights. A strategy's *total* is the sum
of weight times guesses. A position's *value* is the least total of any strategy; NEVER if none
keeps the limit. A guess splits the secrets that it does not win into *parts*, one for each
response. So the value of a position whose weights add up to w is

    w + the least, over all guesses, of the sum of the values of the guess's parts.      (*)
"""

from .command import CHECKS, check_tree, main
from .games.rules import variants
from .lies import Liar
from .proofs import check_proof
from .reading import InvalidError, UnreadableError, field, parse, read, require
from .start import Start

__all__ = [
    "CHECKS",
    "InvalidError",
    "Liar",
    "Start",
    "UnreadableError",
    "check_proof",
    "check_tree",
    "field",
    "main",
    "parse",
    "read",
    "require",
    "variants",
]
