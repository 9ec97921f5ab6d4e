"""The word games."""

import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from ..lanes import Array
from ..reading import Record, field, only, require
from ..wording import summary
from .marks import count, marks, say_tiles, tiles
from .pegs import MAX_CODES


class Words:
    """Words, answered with a green, yellow or grey for each letter; or with one count."""

    def __init__(self, rules: Record) -> None:
        kind = "words" if rules["game"] == "daily" else rules["game"]
        self.jotto, self.fit_only = kind == "jotto", kind == "passwords"
        flag = {"words": "hard", "jotto": "repeats", "passwords": "fit_only"}[kind]
        labels = "list fold"
        weights = "weights" if rules["game"] == "daily" else ""
        only(rules, f"game {flag} secrets allowed same {labels} {weights}")
        require(field(rules, flag, bool) or not self.fit_only, "Passwords are fit only.")
        self.hard, self.repeats = rules.get("hard", False), rules.get("repeats", True)
        self.letters: dict[str, int] = {}
        self.same = field(rules, "same", dict, {})  # Letters that count as others: á as a.
        require(all(type(each) is str for each in self.same.values()), "`same` holds letters.")
        secrets, allowed = (field(rules, key, str).split() for key in ("secrets", "allowed"))
        require(secrets and len(secrets + allowed) <= MAX_CODES, "The lists are empty or too long.")
        self.slots = len(self.split(secrets[0][:1000]))
        require(self.slots <= 12, "A word has at most 12 letters.")
        self.responses = 3**self.slots
        words: dict[str, list[int]] = {word: self.read(word) for word in secrets + allowed}
        self.spelt = {tuple(code): word for word, code in words.items()}
        require(len(self.spelt) == len(words), "Two words have the same letters.")
        self.words = {word: code for word, code in words.items() if self.is_code(word)}
        self.answers = [word for word in dict.fromkeys(secrets) if word in self.words]
        self.lists = {"secrets": summary(self.answers), "guesses": summary(self.words)}
        sizes = (f"{n['size']} {key}, SHA-256 {n['sha256']:.16}" for key, n in self.lists.items())
        self.name = f"{kind} ({'; '.join(sizes)})"
        if self.hard:
            self.name += ", hard mode"
        if not self.repeats:
            self.name += ", no repeats"
        if same := sorted(self.same.keys() & {x for word in words for x in self.split(word)}):
            self.name += f", counting {', '.join(f'{x} as {self.same[x]:.9}' for x in same)}"

    @staticmethod
    def split(text: str) -> list[str]:
        starts = [at for at, c in enumerate(text) if not at or unicodedata.category(c)[0] != "M"]
        return [text[start:end] for start, end in pairwise([*starts, len(text)])]

    def secrets(self) -> Array:
        return np.array([self.words[word] for word in self.answers], np.int32, ndmin=2).T

    def guesses(self) -> Array:
        return np.array(list(self.words.values()), np.int32).T

    def read(self, text: str) -> list[int]:
        letters = self.split(text) if len(text) <= 1000 else []
        require(len(letters) == self.slots, f"{text[:60]!r} does not have {self.slots} letters.")
        letters = [self.same.get(letter, letter) for letter in letters]
        return [self.letters.setdefault(letter, len(self.letters)) for letter in letters]

    def is_code(self, text: str) -> bool:
        return text.split() == [text] and (self.repeats or len({*self.read(text)}) == self.slots)

    def is_legal(self, text: str) -> bool:
        return text in self.words

    def write(self, code: Iterable[int]) -> str:
        return self.spelt[tuple(code)]

    def respond(self, secret: Array, guess: Array) -> Any:
        if self.fit_only:
            return count(secret == guess)
        if self.jotto:
            fit, misplaced = marks(secret, guess)
            return count(fit | misplaced) + fit.all(axis=0)
        return tiles(secret, guess)

    def say(self, response: int) -> str:
        if self.jotto or self.fit_only:
            return str(response) if response <= self.slots else f"{self.slots}!"
        return say_tiles(response, self.slots)
