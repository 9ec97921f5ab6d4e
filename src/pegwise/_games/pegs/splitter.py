"""Mastermind's way to split. It ranks on the kernels if it can, and else on tables of answers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pegwise._games.pegs.answers import (
    PegArray,
    Shared,
    all_pegs,
    answer_responses,
    answer_table,
    answers_to,
)
from pegwise._games.pegs.rules import Pegs
from pegwise._games.pegs.symmetry import Classes, Symmetry, landmarks, mask_of, symmetry_after
from pegwise._games.weighing import SharedRows, WeighingSplitter
from pegwise._model.cached import cached_property
from pegwise._model.limits import NO_LIMITS, Limits
from pegwise._model.vocabulary import Code, Response
from pegwise._model.weights import Weights
from pegwise._native import available
from pegwise._positions.measure import ENTROPY, Costs, Measure, Numbers, Sizes
from pegwise._positions.splitter import Batch, Criteria, Level, Nodes, Ranked, Turns
from pegwise._positions.tables import Answers

if TYPE_CHECKING:
    from pegwise._games.pegs.ranking import Ranker

MAX_RELABELLINGS = 5040
"""The kernel tries each in turn. Using only some is safe: it leaves symmetric guesses in."""

MAX_KINDS = 24
"""With more different weights, to weigh code by code is as quick as to count those of each."""


class PegSplitter(WeighingSplitter):
    rules: Pegs
    pairs_in_a_move = 1 << 33

    def __init__(self, rules: Pegs, weights: Weights | None = None) -> None:
        super().__init__(rules, weights)
        self.pegs = all_pegs(rules)
        self.everything = self.secrets = np.arange(rules.size, dtype=np.int32)
        self._responses = answer_responses(rules)
        self.answer_count = len(self._responses)
        self._classes = Classes(self.pegs, [*zip(range(rules.colours))], rules)

    def code(self, number: int) -> Code:
        return self.rules.spell(self.pegs[:, number].tolist())

    def spelled(self, numbers: Numbers) -> list[Code]:
        symbols = np.array(self.rules.symbols.each, object)
        return list(map("".join, symbols[self.pegs.take(numbers, axis=1).T].tolist()))

    def number(self, code: Code) -> int:
        return self.rules.index(code)

    def response(self, answer: int) -> Response:
        return self._responses[answer]

    def answers(self, guess: Code, codes: Numbers) -> Answers:
        column = np.array(self.rules.colours_of(guess), np.uint8)[:, None]
        return answers_to(column, self.pegs.take(codes, axis=1), self.rules.fit_only)

    def table(self, guesses: Numbers, codes: Numbers) -> Answers:
        rows, columns = self.pegs.take(guesses, axis=1), self.pegs.take(codes, axis=1)
        return answer_table(rows, columns, self.rules.colours, self.rules.fit_only).T

    def level_answers(self, level: Level, chosen: Numbers, limits: Limits) -> Answers:
        guesses = self.pegs.take(chosen.repeat(np.diff(level.starts)), axis=1)
        return answers_to(guesses, self.pegs.take(level.codes, axis=1), self.rules.fit_only)

    def tallies(self, codes: Numbers) -> dict[str, tuple[int, int]]:
        pegs = self.pegs.take(codes, axis=1)
        symbols = self.rules.symbols.each
        held = ((pegs == colour).sum(axis=0, dtype=np.uint8) for colour in range(len(symbols)))
        return {s: (int(n.min()), int(n.max())) for s, n in zip(symbols, held, strict=True)}

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], PegArray]:
        return self.rules.symbols.each, self.pegs.take(codes, axis=1)

    @cached_property
    def _shared(self) -> Shared:
        return Shared(self.pegs, self.rules.colours, self.rules.fit_only)

    def terms(self, codes: Numbers, most: int) -> SharedRows | None:
        if most < self._shared.count:
            return None
        return SharedRows(self._shared.rows(self.pegs.take(codes, axis=1)), self._shared.which)

    @cached_property
    def colour_masks(self) -> Numbers:
        """For each code, a bit for each colour that it has."""
        masks = np.zeros(self.rules.size, np.int32)
        for slot in self.pegs:
            masks |= np.int32(1) << slot
        return masks

    @property
    def colours(self) -> int:
        return self.rules.colours

    @property
    def slot_by_slot(self) -> bool:
        return self.rules.fit_only and self.rules.repeats and self.weights is None

    @cached_property
    def landmarks(self) -> list[list[int]]:
        """None are needed where every symmetry keeps the weights."""
        weights = self.weights
        return [] if weights is None else landmarks(self.pegs, self.rules.colours, weights)

    def colour_sets(self, guesses: Numbers) -> Numbers | None:
        return np.ascontiguousarray(np.int32(1) << self.pegs.take(guesses, axis=1).T)

    def matches(self, codes: Numbers) -> NDArray[np.uint8] | None:
        if self.rules.fit_only:
            return None
        choices = self.pegs[:, (self.pegs[:-1] <= self.pegs[1:]).all(axis=0)]
        matches = np.zeros((len(codes), choices.shape[1]), np.uint8)
        for colour in range(self.rules.colours):
            held, played = (
                (pegs == colour).sum(axis=0, dtype=np.uint8)
                for pegs in (self.pegs[:, codes], choices)
            )
            matches += np.minimum.outer(held, played)
        return matches

    def symmetry(self, turns: Turns, codes: Numbers, most: float = MAX_RELABELLINGS) -> Symmetry:
        weighed = self.landmarks and self.uneven(codes) is not None
        # Most large sets show every colour within a sample, which spares reading the rest.
        present = int(np.bitwise_or.reduce(self.colour_masks[codes[:: 1 + len(codes) // 200]]))
        if present != (1 << self.rules.colours) - 1:
            present = int(np.bitwise_or.reduce(self.colour_masks.take(codes)))
        if weighed and self._rigid:
            ruled_out = (c for c in range(self.rules.colours) if not present >> c & 1)
            return self._rigid._replace(ruled_out=tuple(ruled_out))
        choices = (self.rules.choices_of(turn.guess) for turn in turns)
        guesses = [list(map(mask_of, guess)) for guess in choices]
        if weighed:
            guesses += self.landmarks
        return symmetry_after(guesses, self.rules.slots, self.rules.colours, present, most)

    @cached_property
    def _rigid(self) -> Symmetry | None:
        """The symmetry of the weights, if they leave none: then no turns need be looked at."""
        slots, colours = self.rules.slots, self.rules.colours
        found = symmetry_after(self.landmarks, slots, colours, (1 << colours) - 1)
        rigid = Symmetry((), (), tuple(zip(range(slots))))
        return rigid if found == rigid else None

    @cached_property
    def _ranker(self) -> "Ranker | None":
        """Loaded when first needed, so that playing a turn never waits for the kernels."""
        if not available():
            return None
        from pegwise._games.pegs.ranking import Ranker

        return Ranker(self.rules, self.pegs, self.everything, self.colour_masks)

    @property
    def pairs_at_once(self) -> int:  # type: ignore[override]
        return self._ranker.pairs_at_once if self._ranker else 1 << 21

    def distinct(self, turns: Turns, codes: Numbers, limits: Limits = NO_LIMITS) -> Numbers:
        symmetry = self.symmetry(turns, codes)
        if self._ranker and len(symmetry.alike_colours) < 2:  # Only weights make several sets.
            return self._ranker.classes(symmetry).numbers
        return self._classes.lowest(symmetry, limits)

    def sizes(self, guesses: Numbers, codes: Numbers) -> Sizes:
        return (self._ranker.sizes if self._ranker else super().sizes)(guesses, codes)

    def costs(self, guesses: Numbers, codes: Numbers, measure: Measure) -> Costs:
        if self._ranker:
            return measure.costs(self.sizes(guesses, codes))
        return super().costs(guesses, codes, measure)

    def best(self, turns: Turns, codes: Numbers, criteria: Criteria, limits: Limits) -> Ranked:
        ranker, weights = self._ranker, self.uneven(codes)
        if ranker and weights is None and criteria.top < ranker.FEW_GUESSES:
            return ranker.best(self.symmetry(turns, codes), codes, criteria, limits)
        by_entropy = criteria.measure is ENTROPY
        if ranker and weights is not None and by_entropy and len(np.unique(weights)) <= MAX_KINDS:
            guesses = self.candidates(turns, codes, criteria.only_possible, limits.share(0.5))
            guesses, tried_all = ranker.promising(
                guesses, codes, weights, criteria.top, limits.share(0.8)
            )
            if len(guesses) == 1:
                return guesses, tried_all
            cost, step = self.judge(guesses, codes, ENTROPY)
            best, weighed_all = self.rank_by(cost, guesses, codes, criteria.top, limits, step)
            return best, tried_all and weighed_all
        return super().best(turns, codes, criteria, limits)

    def sizes_in_batches(
        self, level: Level, node: int, only_possible: bool, step: int
    ) -> Iterator[Batch]:
        if only_possible or not self._ranker:
            return super().sizes_in_batches(level, node, only_possible, step)
        codes = level.codes_at(node)
        symmetry = self._ranker.quick_symmetry(level, node)
        symmetry = symmetry or self.symmetry(self.turns_at(level, node), codes)
        return self._ranker.sizes_in_batches(symmetry, codes, step)

    def choose_small(
        self, level: Level, chosen: Numbers, criteria: Criteria, limits: Limits
    ) -> Nodes:
        choose = self._ranker.choose_small if self._ranker else super().choose_small
        return choose(level, chosen, criteria, limits)
