"""The start of a proof: its game as a table, and the names of the codes."""

import threading
from collections.abc import Callable
from typing import cast

import numpy as np

from .games.pegs import Pegs
from .games.rules import keeps_all
from .lanes import Array
from .layouts import MAX_SLOTS, Each, by_families, in_order
from .reading import InvalidError, Record, field, require
from .remembering import Memo, new_memo
from .start import Start
from .symmetry import Symmetries
from .table import NONE, Table

Tick = Callable[[], None]  # Called often, so that a caller can stop long work by raising.


class Board:
    """The table has a row only for each secret that fits the turns."""

    def __init__(self, record: Record, each: Each = map, tick: Tick = lambda: None) -> None:
        self.each, self.tick = each, tick
        self.start = start = Start(record)
        self.game = game = start.game
        self.size = size = start.secrets.shape[1]
        guesses = start.guesses_of_a_proof()
        weights = np.ones(size, np.int64) if start.weight is None else start.weights
        heaviest = np.argsort(-weights, kind="stable")
        listed = np.hstack([start.secrets[:, heaviest], guesses]).T.tolist()
        codes = np.array(list(dict.fromkeys(map(tuple, listed))), np.int32)
        if game.hard:
            codes = codes[[keeps_all(game, code, start.played, codes[0]) for code in codes]]
        self.names = [game.write(code) for code in codes.tolist()]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        require(len(self.numbers) == len(codes), "Two codes are written alike.")
        self.table = self.table_of(record, codes, weights[heaviest])
        self.own = threading.local()
        self.symmetries = Symmetries(game, self.table)

    def memo(self) -> Memo:
        """That of the calling thread."""
        if not hasattr(self.own, "memo"):
            self.own.memo = new_memo()
        return cast(Memo, self.own.memo)

    def number_of(self, name: object, below: int | None = None) -> int:
        number = self.numbers.get(name) if type(name) is str else None
        if number is None or (below is not None and number >= below):
            raise InvalidError(f"The code {name!r:.60} is not possible or not legal there.")
        return number

    def table_of(self, record: Record, codes: Array, weights: Array) -> Table:
        game, secrets = self.game, codes[: self.size]
        version = record.get("version", 1)
        ranks = np.arange(len(codes))
        if version >= 2:  # By their pegs. In version 1, the secrets rank lowest.
            ranks[np.lexsort(codes.T[::-1])] = ranks.copy()

        palette, slot_by_slot = 0, False
        colours = np.zeros((self.size, 0), np.uint8)
        has_families = False
        if isinstance(game, Pegs):
            palette = game.colours
            even = self.start.weight is None
            plain = len(game.symbols) == palette  # No holes, and no either-or pegs.
            slot_by_slot = game.fit_only and game.repeats and plain and even
            if even or weighed_by_shape(secrets, weights):
                colours = np.bitwise_count(secrets - 1)
            has_families = plain and game.repeats and not game.fit_only and game.slots <= MAX_SLOTS
        if isinstance(game, Pegs) and has_families and not self.start.lies:
            sheet, families = by_families(game, codes, self.size)
        else:
            sheet, families = in_order(game, codes, self.size, self.each)
        columns = np.empty(len(codes), np.uint32)
        columns[sheet.guesses[sheet.guesses != NONE]] = np.flatnonzero(sheet.guesses != NONE)

        only_possible = field(record, "only_possible", bool, False)
        return Table(
            sheet=sheet,
            families=families,
            columns=columns,
            codes=codes,
            ranks=ranks,
            weights=weights,
            colours=colours,
            palette=palette,
            slot_by_slot=slot_by_slot,
            hard=game.hard,
            only_possible=only_possible,
            drops_weightless=version >= 3 and not only_possible,
        )


def weighed_by_shape(secrets: Array, weights: Array) -> bool:
    """Whether secrets that repeat their colours equally often weigh the same. Then no order of
    slots or renaming of colours that turns one secret into another changes its weight."""
    shapes = np.sort((secrets[:, :, None] == secrets[:, None, :]).sum(axis=2), axis=1)
    weighed = np.column_stack([shapes, weights])
    return len(np.unique(shapes, axis=0)) == len(np.unique(weighed, axis=0))
