"""The pegs are scored as the letters of words are."""

from collections.abc import Sequence

import numpy as np

from pegwise._games.pegs.answers import all_pegs
from pegwise._games.per_slot.rules import PerSlot
from pegwise._games.words.splitter import Letters, TileSplitter
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights
from pegwise._positions.measure import Numbers, common
from pegwise._positions.splitter import Criteria, Ranked, Turns
from pegwise._positions.tables import FEW_CODES


class PerSlotSplitter(TileSplitter):
    rules: PerSlot

    def __init__(self, rules: PerSlot, weights: Weights | None = None) -> None:
        super().__init__(rules, weights, 3**rules.slots)
        self.letters = all_pegs(rules)
        self.everything = self.secrets = np.arange(rules.size, dtype=np.int32)

    def _letters_of(self, words: Sequence[Code]) -> Letters:
        return np.array([self.rules.colours_of(code) for code in words], np.uint8).T

    def code(self, number: int) -> Code:
        return self.rules.spell(self.letters[:, number].tolist())

    def number(self, code: Code) -> int:
        return self.rules.index(code)

    def best(self, turns: Turns, codes: Numbers, criteria: Criteria, limits: Limits) -> Ranked:
        """Only here are symmetric guesses left out. A search tries them all, as its proof must."""
        if self.weights is not None or (criteria.top == 1 and len(codes) <= FEW_CODES):
            return super().best(turns, codes, criteria, limits)
        guesses = self._lowest(turns)
        if criteria.only_possible:
            guesses = common(guesses, codes)
        cost, step = self.judge(guesses, codes, criteria.measure)
        return self.rank_by(cost, guesses, codes, criteria.top, limits, step)

    def _lowest(self, turns: Turns) -> Numbers:
        """The guesses that bring in the unplayed colours in order. Before any turn, the order of
        the slots is of no account either."""
        played = {colour for turn in turns for colour in self.rules.colours_of(turn.guess)}
        ranks = np.zeros(self.rules.colours, np.uint8)
        unplayed = [colour for colour in range(self.rules.colours) if colour not in played]
        ranks[unplayed] = range(1, len(unplayed) + 1)
        guesses = self.everything
        latest = np.zeros(len(guesses), np.uint8)
        for slot in self.letters:
            rank = ranks.take(slot.take(guesses))
            in_order = rank <= latest + 1
            guesses = guesses[in_order]
            latest = np.maximum(latest, rank)[in_order]
        if turns:
            return guesses
        pegs = self.letters.take(guesses, axis=1)
        counts = np.array([(pegs == colour).sum(axis=0) for colour in range(self.rules.colours)])
        lowest = (pegs[:-1] <= pegs[1:]).all(axis=0) & (counts[:-1] >= counts[1:]).all(axis=0)
        return guesses.compress(lowest)

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], Letters]:
        return self.rules.symbols.each, self.letters.take(codes, axis=1)
