"""The table of answers that a search reads: a row for each code, and a column for each guess.

The rows are in the order of weight, heaviest first.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._games.positions import splitter_for
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.variant import unweighted
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Numbers
from pegwise._positions.position import Position
from pegwise._search.families import family_order
from pegwise._search.survey import heaviest_first

MAX_PAIRS = 1 << 31
"""The table has a byte for each pair of a possible code and a legal guess."""
MAX_ANSWERS = 1 << 16
CACHE_LINE = 64


def searchable(position: Position, only_possible: bool = False) -> Listed:
    """Raises `LimitError` if the position is too large, and `ContradictionError` if it is empty."""
    listed: Listed = position.require_listed("An exact search")
    with suppress(LimitError):  # There may be too many guesses even to list.
        legal = listed.splitter.legal(listed.turns)
        if len(listed.codes) * len(listed.codes if only_possible else legal) <= MAX_PAIRS:
            listed.require_codes()
            return listed
    raise LimitError(
        f"An exact search of {position.rules.name} is out of reach here: the possible codes times "
        f"the legal guesses must be at most {MAX_PAIRS:,}. `pegwise bound` gives a lower bound on "
        "any board, and `pegwise evaluate` measures a strategy."
    )


def without_weights(position: Listed) -> Listed:
    """The same position, without the weights that its rules were given."""
    rules = unweighted(position.rules)
    if rules is position.rules:
        return position
    return Listed(rules, splitter_for(rules), position.turns, position.codes)


def is_slow_to_build(position: Listed) -> bool:
    """Whether the table takes more than a moment. Sorting a guess costs as much as 200 answers."""
    return (len(position.codes) + 200) * position.splitter.guess_count > 1 << 24


class Tables:
    """Serves a position and all later ones. Nothing here changes, so threads share it."""

    def __init__(self, position: Listed, only_possible: bool, limits: Limits) -> None:
        self.position = position
        self.splitter = position.splitter
        self.only_possible = only_possible
        if is_slow_to_build(position):
            limits.check_time()
        guesses = position.codes if only_possible else self.splitter.legal(position.turns)
        pegs = self.splitter.colour_sets(guesses)
        if pegs is not None:  # Symmetry takes a lower column to be a lower row of colour sets.
            order = np.lexsort(pegs.T[::-1])
            guesses, pegs = guesses[order], pegs[order]
        self.guesses = guesses
        self.pegs = pegs
        self._columns = np.full(len(self.splitter.everything), -1, np.int32)
        self._columns[guesses] = np.arange(len(guesses))
        self.codes, self.weights = heaviest_first(position)
        self._rows = self.codes.argsort(kind="stable").astype(np.int32)
        self.winning_guess = self._columns[self.codes]
        self.families = None if only_possible else family_order(position, len(guesses))
        numbers = np.arange(len(guesses), dtype=np.int32)
        self.places = self.families.columns if self.families else numbers
        """Where the answers to each guess are in a row of the table."""
        self.in_column = np.full(self.places.max() + 1, -1, np.int32)
        """The inverse. A column that has no guess tells nothing."""
        self.in_column[self.places] = numbers
        self.answers = self._answers(limits)
        """The splitter's answers plus one, and 0 for the win."""
        self.answers[np.arange(len(position.codes)), self.places[self.winning_guess]] = 0
        self.branching = self.splitter.answer_count
        """No guess makes more parts than this."""

    def _answers(self, limits: Limits) -> NDArray[Any]:
        """Some splitters learn how many answers there are as they go."""
        splitter, codes, line = self.splitter, self.codes, CACHE_LINE
        step = max(1, min(splitter.pairs_at_once, 1 << 24) // len(codes))
        step = step // line * line or step
        columns = len(self.in_column)
        stride = line * (-(-columns // line) | 1)  # Odd, to spread rows over the cache.

        def fill(start: int) -> None:
            guesses = self.in_column[start : start + step]
            table = splitter.table(self.guesses[guesses], codes).astype(kind, copy=False)
            table[guesses < 0] = 0
            np.add(table.T, 1, out=answers[:, start : start + len(guesses)])

        for kind in (np.uint8, np.uint16):
            if splitter.answer_count <= np.iinfo(kind).max:
                answers = aligned(len(codes) * stride, kind).reshape(-1, stride)
                limits.to_the_end("Tabulating answers", fill, range(0, columns, step))
                answers[:, columns:] = 1
            if splitter.answer_count <= np.iinfo(kind).max:
                return answers
        raise LimitError(f"The search takes games of fewer than {MAX_ANSWERS:,} responses.")

    def serves(self, position: Position) -> bool:
        turns = self.position.turns
        return position.rules == self.position.rules and position.turns[: len(turns)] == turns

    def rows(self, position: Listed) -> Numbers:
        return np.sort(self._rows[self.position.codes.searchsorted(position.codes)])

    def code(self, column: int) -> Code:
        return self.splitter.code(int(self.guesses[column]))

    def column(self, guess: Code) -> int:
        return int(self._columns[self.splitter.number(guess)])

    def columns(self, numbers: Numbers) -> Numbers:
        """The columns of those of the guesses that have one."""
        columns = self._columns[numbers]
        return columns[columns >= 0]


def aligned(size: int, kind: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    """An empty array that starts on a cache line. Kernels may read one line past its end."""
    spare = np.empty(size + 2 * CACHE_LINE, kind)
    start = -spare.ctypes.data % CACHE_LINE // spare.itemsize
    return spare[start : start + size]
