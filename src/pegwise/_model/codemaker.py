"""How the codemaker behaves: how likely each secret is, and how many lies it may tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import Weights

MAX_LIES = 20
DECOY_ODDS = 3
"""While it has a lie left, the computer answers one guess in so many as a random secret would."""
ASSUMED = f"Chances and bits assume that 1 response in {DECOY_ODDS} is random while a lie is left."


class Answering(Protocol):
    """What a codemaker asks of its `Rules`, which hold it."""

    @property
    def size(self) -> int: ...
    def secret_at(self, index: int) -> Code: ...
    def respond(self, secret: Code, guess: Code) -> Response: ...
    def wins(self, turn: Turn) -> bool: ...
    def say(self, code: Code) -> str: ...
    def describe(self, response: Response) -> str: ...


@dataclass(frozen=True)
class Codemaker:
    """A win is never denied, nor falsely given."""

    rules: Answering
    weights: Weights | None = None
    """None where every secret is as likely as any other."""
    lies: int = 0

    def weight_of(self, secret: Code) -> int:
        return self.weights[secret] if self.weights else 1

    def draw(self, *seed: int) -> Code:
        if self.weights:
            return self.weights.draw(*seed)
        return self.rules.secret_at(seeded_number(self.rules.size, *seed))

    def respond(
        self, secret: Code, guess: Code, turns: Sequence[Turn], seed: int | None
    ) -> Response:
        """What the computer answers after these turns. The seed decides where it lies."""
        rules = self.rules
        situation = ("lie", seed, secret, *turns, guess)
        may_lie = self.lies and guess != secret and len(self.false_turns(secret, turns)) < self.lies
        if may_lie and not seeded_number(DECOY_ODDS, *situation):
            decoys = (rules.secret_at(seeded_number(rules.size, *situation, n)) for n in count())
            secret = next(decoy for decoy in decoys if decoy != guess)
        return rules.respond(secret, guess)

    def trusted(self, turns: Sequence[Turn]) -> Sequence[Turn]:
        """The turns whose responses are sure to be true."""
        return () if self.lies else turns

    def false_turns(self, secret: Code, turns: Sequence[Turn]) -> list[int]:
        """The turns, counted from 1, whose responses are not those of this secret."""
        return [
            number
            for number, turn in enumerate(turns, 1)
            if self.rules.respond(secret, turn.guess) != turn.response
        ]

    def ruling_out(self, secret: Code, turns: Sequence[Turn]) -> list[int]:
        """Those of the false turns that no lie explains."""

        def is_about_the_win(turn: Turn) -> bool:
            return turn.guess == secret or self.rules.wins(turn)

        return [
            number
            for told, number in enumerate(self.false_turns(secret, turns))
            if told >= self.lies or is_about_the_win(turns[number - 1])
        ]

    def lies_told(self, secret: Code, turns: Sequence[Turn]) -> str:
        """Where it lied, in a game that allows that."""
        if not self.lies or self.ruling_out(secret, turns):
            return ""
        rules = self.rules
        told = []
        for number in self.false_turns(secret, turns):
            guess = turns[number - 1].guess
            truth = rules.describe(rules.respond(secret, guess))
            told.append(
                f"Turn {number} was false: the true response to `{rules.say(guess)}` is {truth}."
            )
        return " ".join(told) or "Every response was true."
