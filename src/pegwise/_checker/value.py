"""The codebreaker's side of the value of the game."""

from fractions import Fraction

import numpy as np

from .board import Board
from .reading import Record, field, only, require
from .trees import play


def check_mix(board: Board, limit: int, symmetries: tuple[str, ...], record: Record) -> Fraction:
    """The highest mean that any secret can expect from a codebreaker who draws a tree by its share,
    and relabels it by a random product of the symmetries of claim 0. The secret then fares like a
    random one of its class."""
    secrets, mix = board.table.codes[: board.size].T, field(record, "mix", list)
    require(0 < len(mix) <= 1000, "A mix has 1 to 1000 free trees.")
    totals, shares = np.zeros(board.size, object), [field(tree, "share", int) for tree in mix]
    for share, tree in zip(shares, mix, strict=True):
        only(tree, "share root")
        taken, only_possible = play(board.game, secrets, board.start.played, tree)
        kept = taken.max() <= limit and only_possible >= board.table.only_possible
        require(kept and 0 < share < 10**400, "A tree breaks the conditions, or has no share.")
        totals += taken.astype(object) * share
    classes = board.symmetries.orbits(symmetries).lowest[: board.size]
    members = (totals[classes == lowest] for lowest in np.unique(classes))
    return max(Fraction(each.sum(), len(each) * sum(shares)) for each in members)
