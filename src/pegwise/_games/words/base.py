"""What the word games share: their codes come from a list, and are typed and drawn as letters."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Self

from pegwise._games.words.lists import SHIPPED, WordList
from pegwise._games.words.spelling import (
    FINAL_FORMS,
    letters,
    plain,
    plain_word,
)
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Turn


@dataclass(frozen=True, repr=False)
class WordGame(Rules):
    words: WordList
    fold: str = field(default="", kw_only=True)
    """`FINALS` or `ACCENTS`. A word keeps its spelling, but is played by its plain letters."""

    def __post_init__(self) -> None:
        if self.fold and len(self.listed_as) < len(self.words.guesses):
            raise InputError(f"{quote(self.words.name)} has two spellings of one word.")

    @cached_property
    def listed_as(self) -> dict[str, Code]:
        return {plain_word(word, self.fold): word for word in self.words.guesses}

    @cached_property
    def alphabet(self) -> list[str]:
        return sorted({plain(letter, self.fold) for letter in self.words.alphabet})

    def secrets(self) -> Sequence[Code]:
        return self.words.secrets

    def guesses(self) -> Sequence[Code]:
        return self.words.guesses

    @property
    def slots(self) -> int:
        return self.words.length

    @property
    def notes(self) -> tuple[str, ...]:
        return self.words.notes

    def _titled(self, title: str) -> str:
        return title if self.words.name == SHIPPED[-1] else f"{title} ({self.words.name})"

    def wins(self, turn: Turn) -> bool:
        return turn.response == self.respond(turn.guess, turn.guess)

    def wider(self) -> Self | None:
        return self._wider

    @cached_property
    def _wider(self) -> Self | None:
        return replace(self, words=self.words.widened) if self.words.allowed else None

    def with_word(self, code: Code) -> Self:
        return replace(self, words=self.words.adding(code))

    def letters_of(self, code: Code) -> Sequence[str]:
        """A word that is not spelled as in the list is read as a person's would be."""
        word = code if self.is_guess(code) else self.notation.read_played(code)
        return letters(plain_word(word, self.fold))

    def record(self) -> Record:
        """`same` spares the checker all knowledge of alphabets."""
        spellings = [*self.words.alphabet, *FINAL_FORMS] if self.fold else []
        same = {x: plain(x, self.fold) for x in spellings if x != plain(x, self.fold)}
        return self._record(self.words.record()) | ({"same": same} if same else {})

    def link_record(self) -> Record:
        return self._record(self.words.link_record())

    def _record(self, words: Record) -> Record:
        options = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "words"}
        if not self.fold:
            del options["fold"]
        return {"game": self.wording.game, **options, **words}
