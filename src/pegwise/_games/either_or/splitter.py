"""Guesses are numbered with the plain codes first, so secrets keep the plain board's numbers."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from operator import ne

import numpy as np
from numpy.typing import NDArray

from pegwise._games.either_or.answers import LOOKED_UP_SLOTS, Choices, Masks, answers_to, table_of
from pegwise._games.either_or.rules import EitherOr
from pegwise._games.pegs.answers import PegArray, all_pegs, answer_table
from pegwise._games.pegs.splitter import PegSplitter
from pegwise._games.pegs.symmetry import Classes, mask_of
from pegwise._games.weighing import WeighingSplitter
from pegwise._model.cached import cached_property
from pegwise._model.errors import LimitError
from pegwise._model.limits import NO_LIMITS, Limits
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import Weights
from pegwise._positions.measure import Numbers, Sizes
from pegwise._positions.splitter import Criteria, Ranked, Turns
from pegwise._positions.tables import CACHED_CELLS, Answers

MAX_GUESSES = 1 << 22

MAX_PERMUTED = 6
"""With more slots, guesses count as symmetric only by swaps of two slots at a time."""


class EitherOrSplitter(WeighingSplitter):
    rules: EitherOr

    def __init__(self, rules: EitherOr, weights: Weights | None = None) -> None:
        super().__init__(rules, weights)
        self._plain = PegSplitter(rules, weights)
        self.secrets = self._plain.secrets
        self.answer_count = self._plain.answer_count
        self._listable = rules.guess_count <= MAX_GUESSES
        masks = list(map(mask_of, rules.choices))
        self._masks: Masks = np.array(masks, np.min_scalar_type(max(masks)))
        if not self._listable:
            self.pairs_in_a_move = self._plain.pairs_in_a_move
        elif rules.either_or and rules.slots > LOOKED_UP_SLOTS:
            # Each set of colours is tried.
            self.pairs_at_once = (1 << 26) // (rules.slots << rules.colours)
            self.pairs_in_a_move = 16 * self.pairs_at_once

    @property
    def colours(self) -> int:
        return self.rules.colours

    @property
    def guess_count(self) -> int:
        return self.rules.guess_count

    @property
    def listed_guesses(self) -> int:
        return self.guess_count if self._listable else len(self.secrets)

    @cached_property
    def everything(self) -> Numbers:  # type: ignore[override]
        if not self._listable:
            raise LimitError(
                f"Board {self.rules.name} has {self.guess_count:,} guesses, and this needs "
                f"them all listed. The limit is {MAX_GUESSES:,}: choose a smaller board."
            )
        return np.arange(self.guess_count, dtype=np.int32)

    @cached_property
    def _guesses(self) -> Choices:
        """Every guess. They are listed only once one must be chosen."""
        self.legal(())  # Refuses a board with too many.
        pegs = all_pegs(self.rules, self.rules.choices)
        not_plain = pegs.max(axis=0) >= self.rules.colours
        return np.hstack([self._plain.pegs, [row[not_plain] for row in pegs]])

    def _pegs(self, guesses: Numbers) -> Choices:
        all_plain = guesses.max(initial=0) < self.rules.size
        return (self._plain.pegs if all_plain else self._guesses).take(guesses, axis=1)

    def _choices(self, guess: Code) -> list[int]:
        return list(map(self.rules.choices.index, self.rules.choices_of(guess)))

    def _colours(self, codes: Numbers) -> Masks:
        masks: Masks = self._masks[0] << self._plain.pegs.take(codes, axis=1)
        return masks

    def code(self, number: int) -> Code:
        pegs = self._pegs(np.array([number]))[:, 0].tolist()
        return self.rules.spell_choices(self.rules.choices[peg] for peg in pegs)

    def number(self, code: Code) -> int | None:
        if self.rules.is_secret(code):
            return self.rules.index(code)
        if not self._listable:
            return None
        numbers = range(self.guess_count)
        rows = self._guesses.T
        return bisect_left(numbers, self._choices(code), self.rules.size, key=lambda n: [*rows[n]])

    def response(self, answer: int) -> Response:
        return self._plain.response(answer)

    def tallies(self, codes: Numbers) -> dict[str, tuple[int, int]]:
        return self._plain.tallies(codes)

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], PegArray]:
        return self._plain.symbols(codes)

    @property
    def landmarks(self) -> list[list[int]]:
        return self._plain.landmarks

    def colour_sets(self, guesses: Numbers) -> NDArray[np.int32] | None:
        return np.ascontiguousarray(self._masks.take(self._pegs(guesses)).T, np.int32)

    def answers(self, guess: Code, codes: Numbers) -> Answers:
        masks = self._masks.take(self._choices(guess))[:, None]
        pieces = np.array_split(self._colours(codes), 1 + 2 * len(codes) // CACHED_CELLS, axis=1)
        return np.concatenate([answers_to(masks, piece, self.rules.fit_only) for piece in pieces])

    def table(self, guesses: Numbers, codes: Numbers) -> Answers:
        if not self._listable:
            return self._plain.table(guesses, codes)
        if not self.rules.either_or:  # The hole is like one more colour, which no code has.
            rows = self._pegs(guesses).astype(np.uint8, copy=False)
            columns = self._plain.pegs.take(codes, axis=1)
            return answer_table(rows, columns, self.rules.colours + 1, self.rules.fit_only).T
        pegs = self._pegs(guesses)
        colours = self._colours(codes)
        table = np.empty((len(guesses), len(codes)), np.uint8)
        step = 1 + 4 * CACHED_CELLS // (len(codes) + 1)
        for start in range(0, len(guesses), step):
            batch = slice(start, start + step)
            table[batch] = table_of(pegs[:, batch], self._masks, colours, self.rules.fit_only)
        return table

    def sizes(self, guesses: Numbers, codes: Numbers) -> Sizes:
        return (super().sizes if self._listable else self._plain.sizes)(guesses, codes)

    def best(self, turns: Turns, codes: Numbers, criteria: Criteria, limits: Limits) -> Ranked:
        """Where there are too many guesses to list, only the plain ones are tried."""
        if self._listable:
            return super().best(turns, codes, criteria, limits)
        # A symmetry that keeps both halves of a guess keeps the guess.
        halves = [
            Turn(self.rules.spell_choices(p[side] for p in self.rules.choices_of(guess)), response)
            for guess, response in turns
            for side in (slice(1), slice(-1, None))
        ]
        best, whole = self._plain.best(halves, codes, criteria, limits)
        return best, whole and criteria.only_possible

    @cached_property
    def _classes(self) -> Classes:
        return Classes(self._guesses, self.rules.choices, self.rules)

    def distinct(self, turns: Turns, codes: Numbers, limits: Limits = NO_LIMITS) -> Numbers:
        symmetry = self._plain.symmetry(turns, codes, math.inf)
        slots = range(self.rules.slots)
        if len(slots) > MAX_PERMUTED:
            ways = sum(symmetry.relabellings, ())
            swaps = tuple((way,) for way in ways if sum(map(ne, way.slots, slots)) == 2)
            symmetry = symmetry._replace(relabellings=swaps)
        return self._classes.lowest(symmetry, limits)
