"""Where play starts: a game, after some turns."""

from typing import Any

import numpy as np

from .games.rules import game_of, keeps_all, parted, variants
from .lanes import Array
from .reading import Record, UnreadableError, field, require, texts
from .table import NEVER
from .wording import plainly, summary

MAX_PAIRS = 2**30
MAX_WEIGHT = 2**48  # Of all the secrets together.


class Start:
    """What a file is about: a game, and the secrets that fit its turns, with their weights."""

    def __init__(self, record: Record) -> None:
        rules, weights, self.lies = variants(record)
        self.game = game = game_of(rules)
        self.secrets, self.lists = game.secrets(), dict(game.lists)
        require(self.secrets.size, "The game has no secrets.")
        if record.get("goal") == "value":
            require(weights is None, "For the value, the rules must have no weights.")
            weights = field(record, "odds", dict)
        self.weights = np.ones(self.secrets.shape[1], np.int64)
        if weights is not None:
            self.weigh(weights)
        self.played: list[Array] = []
        self.turns = texts(field(record, "turns", list, []), 200, "The turns")
        told = " ".join([self.take(turn) for turn in self.turns])
        self.setting = f"On {game.name}, after {told}" if told else f"On {game.name}"
        if self.lies:
            self.setting += f", with up to {self.lies} of the responses false"
        self.weight, self.by_weight = None, ""
        if weights is not None and record.get("goal") != "worst":
            self.weight, digest = int(self.weights.sum()), self.lists["weights"]["sha256"]
            self.by_weight = f", counting each by its weight ({self.weight} together)"
            self.by_weight += f" in a list with SHA-256 {digest:.16}"

    def weigh(self, given: Record) -> None:
        """A secret that is left out has weight 0."""
        whole = all(type(weight) is int and weight >= 0 for weight in given.values())
        require(whole and sum(given.values()) <= MAX_WEIGHT, "The weights are out of range.")
        names = [self.game.write(code) for code in self.secrets.T.tolist()]
        require(given.keys() <= {*names}, "There is a weight for a code that is no secret.")
        self.weights = np.array([given.get(name, 0) for name in names], np.int64)
        self.lists["weights"] = summary(f"{name} {n}" for name, n in given.items() if n)

    def take(self, turn: str) -> str:
        """Play a turn, and return it as the verdict tells it. It may have been played elsewhere,
        with a word that these lists lack. With lies, `lies` says what it rules out."""
        game = self.game
        text, response = parted(game, turn)
        guess = np.array(game.read(text), np.int32)
        allowed = keeps_all(game, guess, self.played, self.secrets[:, 0])
        require(allowed and game.is_code(text), f"The guess in the turn {turn:.60} is not legal.")
        self.played.append(guess)
        given = game.respond(self.secrets, guess[:, None])
        numbers = range(game.responses) if self.lies else np.unique(given).tolist()
        number = next((number for number in numbers if game.say(number) == response), None)
        require(number is not None, f"No secret fits the turns up to {turn[:60]!r}.")
        fits = (given == number) | bool(self.lies)
        self.secrets, self.weights = self.secrets[:, fits], self.weights[fits]
        return plainly(turn) if game.is_legal(text) else f"{plainly(turn)} (not in the lists)"

    def guesses_of_a_proof(self) -> Array:
        """All the guesses, if a proof can hold so many."""
        guesses, size = self.game.guesses(), self.secrets.shape[1]
        if size * guesses.shape[1] > MAX_PAIRS:
            raise UnreadableError(f"A proof is limited to {MAX_PAIRS:,} pairs of secret and guess.")
        if (self.weight or size) * (size + 1) >= NEVER:
            raise UnreadableError("The weights are too large for so many secrets.")
        return guesses

    def verdict(self, shown: str, **facts: Any) -> Record:
        about = {"turns": self.turns, "lists": self.lists, "games": self.secrets.shape[1]}
        return {"statement": f"{self.setting}, {shown}.", **about, **facts}
