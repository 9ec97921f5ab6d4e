"""How people write and draw words. Each game adds how its responses are written."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Protocol

from pegwise._games.words.lists import WordList
from pegwise._games.words.spelling import (
    ACCENTS,
    has_dotless_i,
    is_code,
    is_word,
    letters,
    lower_case,
    plain_word,
)
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural, quote
from pegwise._model.notation import Notated, Notation
from pegwise._model.text import typed
from pegwise._model.vocabulary import Code, Key, Mark, Peg, Turn

QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYS_IN_A_ROW = 11


class WordBoard(Notated, Protocol):
    """What the notation asks of `WordGame`."""

    @property
    def words(self) -> WordList: ...
    @property
    def fold(self) -> str: ...
    @property
    def slots(self) -> int: ...
    @property
    def listed_as(self) -> dict[str, Code]: ...
    @property
    def alphabet(self) -> list[str]: ...
    def letters_of(self, code: Code) -> Sequence[str]: ...
    def wins(self, turn: Turn) -> bool: ...


class WordNotation(Notation):
    rules: WordBoard
    from_a_list = True

    def read_played(self, text: str) -> Code:
        word = lower_case(re.sub(r"[\s,]+", "", typed(text)), self._dotless_i)
        if self.rules.words.has_signs:
            if word and not (is_code(word) and self._is_like_the_list(word)):
                raise InputError(f"{quote(text.strip())} has a symbol that this list does not use.")
        elif word and not is_word(word):
            raise InputError(f"{quote(text.strip())} is not a word: use letters only.")
        if len(letters(word)) != self.rules.slots:
            count = plural(len(letters(word)), self.wording.peg)
            raise InputError(f"{count} where {self.rules.slots} are needed.")
        if not self.rules.fold:
            return word
        bare = plain_word(word, self.rules.fold)
        return self.rules.listed_as.get(bare, bare if self.rules.fold == ACCENTS else word)

    def _is_like_the_list(self, word: str) -> bool:
        """It may have a digit or a letter that the list lacks, if the list has any of that kind."""
        alphabet = self.rules.words.alphabet
        kinds = [kind for kind in (str.isdecimal, is_word) if any(map(kind, alphabet))]
        return all(x in alphabet or any(kind(x) for kind in kinds) for x in letters(word))

    @cached_property
    def _dotless_i(self) -> bool:
        return has_dotless_i("".join(self.rules.words.alphabet))

    def read_guess(self, text: str) -> Code:
        word = self.read_played(text)
        if not self.rules.is_guess(word):
            raise InputError(f"{quote(word)} is not in the word list.")
        return word

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        return tuple(Peg(letter, letter) for letter in letters(plain_word(code, self.rules.fold)))

    @cached_property
    def _rows(self) -> list[Sequence[str]]:
        """A Latin alphabet gets the usual keyboard, so that no key gives away what a list lacks."""
        alphabet = self.rules.alphabet
        latin = any(letter in ascii_lowercase for letter in alphabet)
        others = [letter for letter in alphabet if letter not in ascii_lowercase]
        starts = range(0, len(others), KEYS_IN_A_ROW)
        return [*QWERTY * latin, *(others[start : start + KEYS_IN_A_ROW] for start in starts)]

    @property
    def palette(self) -> tuple[Peg, ...]:
        return tuple(sorted(Peg(letter, letter) for row in self._rows for letter in row))

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        known = self._known(turns)
        return tuple(
            tuple(Key(Peg(letter, letter), known.get(letter)) for letter in row)
            for row in self._rows
        )

    def _known(self, turns: Sequence[Turn]) -> dict[str, Mark]:
        """What the turns have shown of each letter."""
        return {}
