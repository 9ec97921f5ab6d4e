"""The daily word: any word may be the answer, and a word that people know is likelier."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from pegwise._games.words.lists import DAILY, shipped, shipped_rows
from pegwise._games.words.tiles import TILE_WORDS, TileNotation, Words
from pegwise._model.cached import cached_property
from pegwise._model.codemaker import Codemaker
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights


@cache
def _column(index: int) -> dict[Code, int]:
    return {row[0]: int(row[index]) for row in shipped_rows(DAILY[0])}


@dataclass(frozen=True, repr=False)
class Daily(Words):
    wording = TILE_WORDS._replace(game="daily")
    usual_rows = 6

    @property
    def name(self) -> str:
        name = "Daily word, hard" if self.hard else "Daily word"
        return name if self.words.name in DAILY else f"{name} ({self.words.name})"

    @cached_property
    def codemaker(self) -> Codemaker:
        return Codemaker(self, self._weights)

    @cached_property
    def _weights(self) -> Weights:
        """A word that a later list or a player has added is as rare as any, so advice stands."""
        return Weights({word: _column(1).get(word, 1) for word in self.words.secrets})

    @cached_property
    def notation(self) -> "DailyNotation":
        return DailyNotation(self)

    def renewed(self) -> Self:
        """With the newest list, and any words that the player has added."""
        listed, newest = set(self.words.secrets), shipped(DAILY[-1])
        if listed.issuperset(newest.secrets) or not listed.issuperset(_column(1)):
            return self
        added = sorted(listed.difference(newest.secrets))
        return replace(self, words=newest.adding(*added) if added else newest)

    def record(self) -> Record:
        return super().record() | {"weights": dict(self._weights.positive)}


class DailyNotation(TileNotation):
    @property
    def familiar(self) -> Mapping[Code, int]:
        return _column(2)
