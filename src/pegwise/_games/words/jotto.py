"""Jotto: a guess is answered with how many letters it has in common with the secret."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pegwise._games.words.base import WordGame
from pegwise._games.words.notation import WordNotation
from pegwise._games.words.spelling import letters, plain_word
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural, quote
from pegwise._model.text import typed
from pegwise._model.vocabulary import Code, Mark, Match, Response, Turn, Wording

_COUNT = re.compile(r"(\d{1,2}) *(?:letters?|jots?)? *(?:in common)?")
_WINS = ("win", "won", "yes", "correct", "solved", "the word itself")


@dataclass(frozen=True, repr=False)
class Jotto(WordGame):
    repeats: bool = True

    wording = Wording("jotto", "letter", "letter", "fit", "fit", "in common", "in common")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not any(map(self.is_playable, self.words.secrets)):
            raise InputError(f"Each secret of {quote(self.words.name)} has a letter twice.")

    def is_playable(self, word: Code) -> bool:
        return self.repeats or len(set(self.pegs(word))) == self.slots

    def secrets(self) -> list[Code]:
        return list(filter(self.is_playable, self.words.secrets))

    def guesses(self) -> list[Code]:
        return list(filter(self.is_playable, self.words.guesses))

    def wider(self) -> Self | None:
        return super().wider() if len(self.guesses()) > self.size else None

    @cached_property
    def notation(self) -> "JottoNotation":
        return JottoNotation(self)

    @property
    def name(self) -> str:
        return self._titled("Jotto" if self.repeats else "Jotto, no repeats")

    @property
    def instructions(self) -> str:
        repeats = "" if self.repeats else ", none twice"
        return (
            f"The secret is a word of {self.slots} letters{repeats}. "
            "The response is how many letters the guess has in common with it, wherever they "
            f"stand. An anagram scores {self.slots}, but only the word itself wins."
        )

    @property
    def win(self) -> Response:
        return f"{self.slots}!"

    def respond(self, secret: Code, guess: Code) -> Response:
        held, played = self.letters_of(secret), self.letters_of(guess)
        if held == played:
            return self.win
        return str(sum([min(held.count(letter), played.count(letter)) for letter in set(played)]))

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        spare: list[str | None] = list(self.letters_of(secret))
        matches = []
        for slot, letter in enumerate(self.letters_of(guess)):
            if letter in spare:
                matches.append(Match(slot, spare.index(letter), "misplaced"))
                spare[matches[-1].secret_slot] = None
        return tuple(matches)

    def responses(self, guess: Code) -> list[Response]:
        """Every count, since the secret may be a word we lack; the full one only for an anagram."""
        return [*map(str, range(self.slots + self.has_anagram(guess))), self.win]

    @property
    def most_parts(self) -> int:
        return self.slots + 1

    def has_anagram(self, guess: Code) -> bool:
        word = "".join(self.letters_of(guess))
        return self._spellings.get(_sorted(word), {word}) != {word}

    @cached_property
    def _spellings(self) -> dict[str, set[Code]]:
        spellings: dict[str, set[Code]] = {}
        for word in (plain_word(code, self.fold) for code in self.guesses()):
            spellings.setdefault(_sorted(word), set()).add(word)
        return spellings


def _sorted(word: Code) -> str:
    return "".join(sorted(letters(word)))


class JottoNotation(WordNotation):
    rules: Jotto

    def read_played(self, text: str) -> Code:
        word = super().read_played(text)
        if not self.rules.is_playable(word):
            raise InputError(f"{quote(word)} has a letter twice, which this board does not allow.")
        return word

    def read_response(self, text: str, guess: Code) -> Response:
        response = self._read_count(text)
        return (
            self.rules.win
            if response == str(self.rules.slots) and not self.rules.has_anagram(guess)
            else response
        )

    def _read_count(self, text: str) -> Response:
        said = typed(text).strip().lower()
        if said == self.rules.win or said.rstrip("!") in _WINS:
            return self.rules.win
        count = _COUNT.fullmatch("0" if said == "none" else said)
        if not count or int(count[1]) > self.rules.slots:
            raise InputError(f"{quote(text.strip())} is not a response. {self.response_help}")
        return str(int(count[1]))

    @property
    def response_help(self) -> str:
        most = self.rules.slots
        win = self.rules.win
        return f"Type the letters in common, from 0 to {most}, or `{win}` for a win."

    def describe(self, response: Response) -> str:
        response = self._read_count(response)
        if response == self.rules.win:
            return "the word itself"
        anagram = ", but another word" if int(response) == self.rules.slots else ""
        return f"{plural(int(response), 'letter')} in common{anagram}"

    def _known(self, turns: Sequence[Turn]) -> dict[str, Mark]:
        """A 0 rules letters out, and a guess that scores all its other letters rules those in."""
        absent = {
            letter for t in turns if t.response == "0" for letter in self.rules.letters_of(t.guess)
        }
        known: dict[str, Mark] = dict.fromkeys(absent, "none")
        for turn in turns:
            others = [
                letter for letter in self.rules.letters_of(turn.guess) if letter not in absent
            ]
            if len(others) == int(turn.response.rstrip("!")):
                known |= dict.fromkeys(others, "fit" if self.rules.wins(turn) else "misplaced")
        return known
