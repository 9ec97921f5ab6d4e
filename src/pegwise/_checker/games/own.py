"""A game of the user's own."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..lanes import Array
from ..reading import Record, UnreadableError, field, only, require

MAX_ASKED = 2**26  # Responses of a user's game, each a call of its Python.


class Own:
    """A user's game, whose code no file can hold. The caller puts its `Rules` into the record as
    `given`, and their answers are trusted. A code is one number: its place among the guesses."""

    hard = False
    slots = 1

    def __init__(self, rules: Record) -> None:
        given: Any = rules.get("given")
        if not hasattr(given, "respond"):
            raise UnreadableError(
                "It is of a user's own game. Name that with --board MODULE:CLASS."
            )
        only(rules, "game name given")
        answers = list(dict.fromkeys(given.secrets()))
        self.names = list(dict.fromkeys([*given.guesses(), *answers]))
        if len(answers) * len(self.names) > MAX_ASKED:
            raise UnreadableError(f"A user's game is limited to {MAX_ASKED:,} pairs of codes.")
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.answers = [self.numbers[name] for name in answers]
        said: dict[str, int] = {}
        self.rows = np.zeros(len(self.names), np.intp)
        self.rows[self.answers] = range(len(answers))
        self.table = np.zeros((len(answers), len(self.names)), np.uint16)
        for row, secret in enumerate(answers):
            responses = [given.respond(secret, guess) for guess in self.names]
            numbered = [said.setdefault(response, len(said)) for response in responses]
            require(len(said) < 2**16, "The game has too many responses.")
            self.table[row] = numbered
        self.said, self.responses = list(said), len(said)
        self.name = f"{field(rules, 'name', str):.60} (trusting the responses of its own class)"
        self.lists: Record = {}

    def secrets(self) -> Array:
        return np.array([self.answers], np.int32)

    def guesses(self) -> Array:
        return np.arange(len(self.names), dtype=np.int32)[None]

    def read(self, text: str) -> list[int]:
        require(text in self.numbers, f"{text[:60]!r} is no code of this game.")
        return [self.numbers[text]]

    def is_code(self, text: str) -> bool:
        return text in self.numbers

    is_legal = is_code

    def write(self, code: Iterable[int]) -> str:
        return "".join(self.names[number] for number in code)

    def respond(self, secret: Array, guess: Array) -> Any:
        return self.table[self.rows[secret[0]], guess[0]].astype(np.int32)

    def say(self, response: int) -> str:
        return self.said[response]
