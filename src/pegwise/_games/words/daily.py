"""The daily word: any word may be the answer, and a word that people know is likelier."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from pegwise._games.words.lists import DAILY, shipped_rows
from pegwise._games.words.tiles import TileNotation, Words
from pegwise._model.cached import cached_property
from pegwise._model.codemaker import Codemaker
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights


@cache
def _column(index: int) -> dict[Code, int]:
    return {row[0]: int(row[index]) for row in shipped_rows(DAILY)}


@dataclass(frozen=True, repr=False)
class Daily(Words):
    wording = Words.wording._replace(game="daily")
    usual_rows = 6

    @property
    def name(self) -> str:
        added = f" ({self.words.name})" * (self.words.name != DAILY)
        return f"Daily word{', hard' * self.hard}{added}"

    @cached_property
    def codemaker(self) -> Codemaker:
        return Codemaker(self, self._weights)

    @cached_property
    def _weights(self) -> Weights:
        """A word that a player has added is as rare as any, so earlier advice stands."""
        return Weights({word: _column(1).get(word, 1) for word in self.words.secrets})

    @cached_property
    def notation(self) -> "DailyNotation":
        return DailyNotation(self)

    def record(self) -> Record:
        return super().record() | {"weights": dict(self._weights.positive)}


class DailyNotation(TileNotation):
    @property
    def familiar(self) -> Mapping[Code, int]:
        return _column(2)
