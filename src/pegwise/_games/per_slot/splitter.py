"""The pegs are scored as the letters of words are."""

from collections.abc import Sequence

import numpy as np

from pegwise._games.pegs.answers import all_pegs
from pegwise._games.per_slot.rules import PerSlot
from pegwise._games.words.splitter import Letters, TileSplitter
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights
from pegwise._positions.measure import Numbers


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

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], Letters]:
        return self.rules.symbols.each, self.letters.take(codes, axis=1)
