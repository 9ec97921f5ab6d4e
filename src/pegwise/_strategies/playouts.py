"""Advice for a game of few rows: each promising guess is played out against the possible codes.

A rule of thumb ranks the guesses. The best of them are then played to the end, each later guess
chosen by that rule, which shows the traps that no look at one move can: in hard mode, a row such
as `?o?er` leaves more words than there are rows to try them in.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Costs, Numbers
from pegwise._positions.splitter import Splitter
from pegwise._positions.tables import Answers

LOSS = 50
"""What a game that is not won in time costs, in guesses."""
UNFAMILIAR = 0.08
"""What a guess that nobody knows costs, in guesses."""

SAMPLE, SHORTLIST = 100, 300
"""Every guess is ranked on a sample of the codes, and the best are ranked again on them all."""
PLAYED_OUT = 1500
"""With more codes than this, the rule of thumb decides alone."""
EFFORT, TRIED = 600, 40
"""Guesses are played out until so many later positions have been ranked, or so many are tried."""
LATER, RETRIED = 150, 3
"""A later position chooses among so many guesses and its own codes. If that loses games, it tries
the best few of ten times as many."""
BORNE = 0.01
"""Lost games that cost less than this, in guesses, are worth no second try."""
SLIGHT = 0.003
"""A later position with less chance than this, and rows to spare, is taken to need two guesses."""
OBVIOUS = 0.6
"""A code with this share of a later position's chance is tried first."""
MAX_GUESSES = 12_000
MAX_ANSWERS = 3**8
MAX_PAIRS = 2_000_000
CELLS = 1 << 17

Places = NDArray[np.intp]


class Playout(NamedTuple):
    guess: Code
    mean: float
    """The guesses needed on average, this one included, if play may go on past the last row."""
    risk: float
    """The chance of not winning within the rows."""


class Tally(NamedTuple):
    """Sums over some codes, each counted by its chance."""

    guesses: float
    lost: float

    def cost(self) -> float:
        return round(self.guesses + LOSS * self.lost, 12)


def rows_to_plan(position: Listed, guesses: int | None) -> int:
    """The rows that good play plans for: -1 for no limit, or 0 where entropy is good enough.

    With weights it is not, since it makes too little of a likely win.
    """
    if usual := position.rules.usual_rows:
        return guesses or usual
    weighted = position.weights is not None and position.splitter.answer_count <= MAX_ANSWERS
    return -1 if weighted else 0


def at_risk(position: Listed, left: int) -> bool:
    """Whether the rows may run out, in a game that is near enough to its end to plan for that."""
    few = len(position.codes) <= 200 and position.splitter.answer_count <= MAX_ANSWERS
    return few and 0 < left < min(len(position.codes), 6)


@lru_cache(maxsize=4)
def _surcharges(splitter: Splitter) -> Costs:
    if not (known := splitter.rules.notation.familiar):
        return np.zeros(splitter.guess_count)
    guesses = splitter.spelled(splitter.everything)
    return np.array([UNFAMILIAR * (1 - known.get(guess, 0) / 100) for guess in guesses])


@lru_cache(maxsize=4)
def _vouched_for(splitter: Splitter) -> NDArray[np.bool_]:
    """Which guesses may be played only to learn. A puzzle may refuse a word of no dictionary."""
    if not (known := splitter.rules.notation.familiar):
        return np.ones(splitter.guess_count, bool)
    return np.array([guess in known for guess in splitter.spelled(splitter.everything)])


def _rule_of_thumb(table: Answers, chances: Costs, wins: Costs, left: int) -> Costs:
    """A code that has a share `s` of its part takes about `2 - s - 0.15 ln s` more guesses. The
    fewer rows are left, the more it matters to tell the codes apart; in the last, only to win."""
    if left == 1:
        return -LOSS * wins
    cells = np.add(table, np.arange(len(table))[:, None] * (int(table.max()) + 1), dtype=np.intp)
    parts = np.bincount(cells.ravel(), np.broadcast_to(chances, table.shape).ravel())
    shares = chances / parts.take(cells)
    urgency = 1 + LOSS * 0.03 ** (left - 2) if left > 1 else 1
    costs: Costs = urgency * ((1 - shares - 0.15 * np.log(shares)) @ chances) - wins
    return costs.round(9)  # The last digits differ between machines, and must decide nothing.


class Planner:
    def __init__(
        self,
        position: Listed,
        left: int,
        limits: Limits,
        most: int = MAX_GUESSES,
        only_possible: bool = False,
    ) -> None:
        """Ranks the codes, and the `most` familiar other guesses, for as long as time allows.

        `left` counts the rows. It is 0 or less where they no longer matter.
        """
        splitter, codes = position.splitter, position.codes
        self.splitter = splitter
        self.left = left or -1
        self.limits = limits
        self.effort = 0
        most = (
            0 if only_possible else min(most, splitter.pairs_in_a_move // min(len(codes), SAMPLE))
        )
        weights = np.ones(len(codes)) if position.weights is None else position.weights + 1e-9
        likeliest = np.argsort(-weights, kind="stable")
        self.codes: Numbers = codes[likeliest]
        self.chances: Costs = weights[likeliest] / weights.sum()
        self._wins = np.zeros(splitter.guess_count)
        self._wins[self.codes] = self.chances

        others = np.setdiff1d(splitter.distinct(position.turns, codes, limits), codes, True)
        others = others[_vouched_for(splitter)[others]]
        familiar = others[_surcharges(splitter)[others].argsort(kind="stable")[:most]]
        self.ranked: Numbers = np.append(self.codes, familiar)
        """The guesses, most promising first."""
        if len(codes) > SAMPLE:
            marks = self.chances.cumsum().searchsorted((np.arange(SAMPLE) + 0.5) / SAMPLE)
            drawn, times = np.unique(marks, return_counts=True)
            self._rank(len(self.ranked), self.codes[drawn], times / SAMPLE)
        everything = len(self.ranked) if len(codes) <= SAMPLE else SHORTLIST
        self._rank(everything, self.codes, self.chances)

    def favourites(self, top: int) -> list[Code]:
        """By the rule of thumb alone."""
        return self.splitter.spelled(self.ranked[:top])

    def _rank(self, first: int, codes: Numbers, chances: Costs) -> None:
        splitter, answers, guesses = self.splitter, self.splitter.answer_count, self.ranked[:first]
        step = min(splitter.batch_size(codes), 1 + CELLS // (len(codes) + answers))
        pieces = (guesses[at : at + step] for at in range(0, len(guesses), step))
        costs = np.concatenate(
            [
                _rule_of_thumb(splitter.table(g, codes), chances, self._wins[g], self.left)
                + _surcharges(splitter)[g]
                for g in self.limits.in_time(pieces)
            ]
        )
        self.ranked[: len(costs)] = guesses[costs.round(9).argsort(kind="stable")]

    def playouts(self, effort: int = EFFORT, also: Code | None = None) -> list[Playout]:
        """The guesses played out, best first. None if the codes are too many, or time is short."""
        tried: dict[Playout, float] = {}
        if len(self.codes) > PLAYED_OUT:
            return []
        with suppress(LimitError):
            if also and (number := self.splitter.number(also)) is not None:
                self.ranked = np.append(np.int32(number), self.ranked[self.ranked != number])
            legal = self._tabulate(self.ranked[: MAX_PAIRS // len(self.codes)])
            for guess, row in zip(self.ranked[:TRIED].tolist(), legal, strict=False):
                outcome = self._after(row, np.arange(len(self.codes)), legal, self.left)
                cost = outcome.cost() + _surcharges(self.splitter)[guess]
                tried[Playout(self.splitter.code(guess), *outcome)] = round(cost, 9)
                if self.effort >= effort:
                    break
        return sorted(tried, key=tried.__getitem__)

    def _tabulate(self, guesses: Numbers) -> Places:
        """Make the table, whose rows start with the codes. Gives the row of each guess."""
        splitter, codes = self.splitter, self.codes
        listed = np.append(codes, np.setdiff1d(guesses, codes, True))
        step = splitter.batch_size(codes)
        starts = self.limits.checking(range(0, len(listed), step))
        self.table = np.concatenate([splitter.table(listed[at:][:step], codes) for at in starts])
        self.traits = splitter.traits(listed)
        self._known: dict[tuple[bytes, int, int], Tally] = {}
        order = listed.argsort()
        return order[listed.searchsorted(guesses, sorter=order)]

    def _after(self, row: int, codes: Places, legal: Places, left: int) -> Tally:
        """The guess of a row, and the best play after it."""
        guesses, lost = float(self.chances[codes].sum()), 0.0
        for part in self._parts(row, codes):
            outcome = self._best(part, self._still_legal(legal, row, part), left - 1)
            guesses, lost = guesses + outcome.guesses, lost + outcome.lost
        return Tally(guesses, lost)

    def _parts(self, row: int, codes: Places) -> Iterator[Places]:
        parts: dict[int, list[int]] = {}
        for code, answer in zip(codes.tolist(), self.table[row, codes].tolist(), strict=True):
            if code != row:
                parts.setdefault(answer, []).append(code)
        return map(np.array, parts.values())

    def _still_legal(self, legal: Places, row: int, part: Places) -> Places:
        if self.traits is None or len(part) <= 2:
            return legal
        for trait in np.flatnonzero(self.traits[row] & self.traits[part[0]]):
            legal = legal[self.traits[legal, trait]]
        return legal

    def _best(self, codes: Places, legal: Places, left: int) -> Tally:
        chances = self.chances[codes].tolist()
        chance = sum(chances)
        slight = chance < SLIGHT and not 0 <= left < 3
        if slight or len(codes) <= 2 or len({*self.table[codes[0], codes].tolist()}) == len(codes):
            return Tally(2 * chance - chances[0], sum(chances[left:]) if left in (0, 1) else 0)
        key = codes.tobytes(), len(legal), left  # As many legal guesses are nearly always the same.
        if key not in self._known:
            best = Tally(math.inf, 0)
            for tried, row in enumerate(self._tries(codes, legal, left)):
                best = min(best, self._after(row, codes, legal, left), key=Tally.cost)
                if left < 2 or LOSS * best.lost < BORNE * 3**tried:
                    break
            self._known[key] = best if left else Tally(best.guesses, chance)
        return self._known[key]

    def _tries(self, codes: Places, legal: Places, left: int) -> Iterator[int]:
        chances = self.chances[codes]
        if chances[0] > OBVIOUS * chances.sum():
            yield codes[0]
        for width, tries in ((LATER, 1), (10 * LATER, RETRIED)):
            self.limits.check_time()
            rows = np.concatenate([codes, legal[:width]])
            self.effort += 1 + len(rows) * (len(codes) + 16) // 5000
            wins = np.zeros(len(rows))
            wins[: len(codes)] = chances
            costs = _rule_of_thumb(self.table[rows[:, None], codes], chances, wins, left)
            yield from rows[costs.argsort(kind="stable")[:tries]]
