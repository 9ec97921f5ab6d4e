"""Any game, played against a codemaker who has weights on the secrets, or may lie, or both."""

import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from pegwise._model.cached import cached_property
from pegwise._model.codemaker import ASSUMED, MAX_LIES, Codemaker
from pegwise._model.errors import InputError, MissingFileError, plural, quote
from pegwise._model.messages import LeaveOut, Message, Own, Remedy, Use
from pegwise._model.notation import Notation
from pegwise._model.records import Record, field
from pegwise._model.rules import Rules, require_listable, shared
from pegwise._model.vocabulary import Code, Marks, Match, Peg, Response, Shown, Turn, Wording
from pegwise._model.weights import IGNORED, MAX_TOTAL, Weights

MAX_LINKED = 9000
"""Weights that pack into this many bytes go into a link whole."""
OTHER_GUESSES = 30
"""How many are tried, to find one that could have got a false response."""

_in_use: WeakValueDictionary[int, Weights] = WeakValueDictionary()
"""The weights in use in this process, among which a link may find those that it names."""


@dataclass(frozen=True, repr=False)
class Variant(Rules):
    """It holds the game, which needs to know nothing of weights or lies."""

    game: Rules
    given_weights: Weights | None
    """They take the place of any that the game has by itself."""
    given_lies: int

    @property
    def plain(self) -> Rules:
        return self.game

    @cached_property
    def codemaker(self) -> Codemaker:
        weights = self.given_weights or self.game.codemaker.weights
        return Codemaker(self.game, weights, self.given_lies)

    @property
    def name(self) -> str:
        name = self.game.name
        if self.lies:
            name += f", {plural(self.lies, 'lie')}"
        if self.given_weights:
            name += ", weighted"
        return name

    @property
    def instructions(self) -> str:
        sentences = [self.game.instructions]
        if self.lies:
            some = "One response" if self.lies == 1 else f"Up to {self.lies} responses"
            sentences += [f"{some} may be false, but never the win.", ASSUMED]
        if self.given_weights:
            sentences.append("Some secrets are likelier than others.")
        return " ".join(sentences)

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.given_weights:
            return self.game.notes
        notes = (note for note in self.game.notes if not note.endswith(IGNORED))
        return (*notes, *self.given_weights.notes)

    def record(self) -> Record:
        weights = self.given_weights and dict(self.given_weights.positive)
        return self._around(self.game.record(), weights)

    def link_record(self) -> Record:
        return self._around(self.game.link_record(), self._linked_weights)

    def _around(self, record: Record, weights: object) -> Record:
        """Each is a game of its own, so that a release without it refuses the record."""
        if self.lies:
            record = {"game": "lying", "lies": self.lies, "rules": record}
        if weights:
            record = {"game": "weighted", "rules": record, "weights": weights}
        return record

    @cached_property
    def _linked_weights(self) -> object:
        """Where most secrets have weights, these are listed in order. Too many are only named."""
        if not (given := self.given_weights):
            return None
        weights: object = given.positive
        if self.size < 4 * len(given.positive):
            weights = [given[secret] for secret in self.secrets()]
        text = json.dumps(weights, separators=(",", ":")).encode()
        if len(text) < 50 * MAX_LINKED and len(zlib.compress(text)) <= MAX_LINKED:
            return weights
        return given.digest

    def read_response(self, text: str, guess: Code) -> Response:
        """A false response may be one that only another guess could get."""
        try:
            return self.game.read_response(text, guess)
        except InputError:
            for seed in range(OTHER_GUESSES if self.lies else 0):
                with suppress(InputError):
                    return self.game.read_response(text, self.game.draw(seed))
            raise

    def shown(self, turns: Sequence[Turn]) -> Shown | None:
        return None if self.lies else self.game.shown(turns)

    def wider(self) -> Rules | None:
        return self._wider

    @cached_property
    def _wider(self) -> Rules | None:
        wider = self.game.wider()
        return wider and self._of(wider)

    def with_word(self, code: Code) -> Rules:
        return self._of(self.game.with_word(code))

    def renewed(self) -> Rules:
        renewed = self.game.renewed()
        return self if renewed is self.game else self._of(renewed)

    def as_written(self, text: str, code: Code) -> Rules:
        written = self.game.as_written(text, code)
        return self if written is self.game else self._of(written)

    def _of(self, game: Rules) -> Rules:
        return _variant(game, self.given_weights, self.lies)

    def __reduce__(self) -> tuple[Any, ...]:
        return _variant, (self.game, self.given_weights, self.lies)

    # All else is the game's own.

    @cached_property
    def notation(self) -> Notation:
        return self.game.notation

    @property
    def wording(self) -> Wording:  # type: ignore[override]
        return self.game.wording

    @property
    def usual_rows(self) -> int | None:  # type: ignore[override]
        return self.game.usual_rows

    def secrets(self) -> Iterable[Code]:
        return self.game.secrets()

    def guesses(self) -> Iterable[Code]:
        return self.game.guesses()

    @property
    def size(self) -> int:
        return self.game.size

    @property
    def slots(self) -> int:
        return self.game.slots

    def secret_at(self, index: int) -> Code:
        return self.game.secret_at(index)

    def is_secret(self, guess: Code) -> bool:
        return self.game.is_secret(guess)

    def is_guess(self, code: Code) -> bool:
        return self.game.is_guess(code)

    def respond(self, secret: Code, guess: Code) -> Response:
        return self.game.respond(secret, guess)

    def wins(self, turn: Turn) -> bool:
        return self.game.wins(turn)

    def responses(self, guess: Code) -> Sequence[Response]:
        return self.game.responses(guess)

    @property
    def most_parts(self) -> int:
        return self.game.most_parts

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        return self.game.matches(secret, guess)

    def check_guess(self, guess: Code, turns: Sequence[Turn]) -> None:
        return self.game.check_guess(guess, turns)

    @property
    def forbids_guesses(self) -> bool:
        return self.game.forbids_guesses

    def read_guess(self, text: str) -> Code:
        return self.game.read_guess(text)

    def say(self, code: Code) -> str:
        return self.game.say(code)

    def describe(self, response: Response) -> str:
        return self.game.describe(response)

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        return self.game.pegs(code)

    def marks(self, response: Response) -> Marks:
        return self.game.marks(response)

    @property
    def palette(self) -> tuple[Peg, ...]:
        return self.game.palette


def _variant(game: Rules, weights: Weights | None, lies: int) -> Rules:
    if not weights and not lies:
        return game
    if weights:
        _in_use[id(weights)] = weights
    made = Variant(game, weights, lies)
    return shared(made, made.notes)


def weighted(rules: Rules, weights: Weights) -> Rules:
    """The same game with these weights, in place of any that it had. Each must be of a secret."""
    return _variant(rules.plain, weights, rules.lies)


def unweighted(rules: Rules) -> Rules:
    """Without any weights that it was given."""
    return _variant(rules.plain, None, rules.lies) if given_weights(rules) else rules


def given_weights(rules: Rules) -> Weights | None:
    return rules.given_weights if isinstance(rules, Variant) else None


def lying(rules: Rules, lies: int) -> Rules:
    """The same game with up to so many lies, in place of any that it had."""
    if type(lies) is not int or not 0 <= lies <= MAX_LIES:
        raise InputError(f"The number of lies must be a whole number from 0 to {MAX_LIES}.")
    game = rules.plain
    if lies and game.forbids_guesses:
        raise InputError(
            f"On board {game.name}, a false response could forbid guessing the secret.",
            Remedy(LeaveOut("lies"), "choose a game in which any guess is allowed"),
        )
    if lies:
        require_listable(game, "With lies")
    return _variant(game, given_weights(rules), lies)


def weighted_by_record(plain: Rules, record: Record) -> Rules:
    """The inverse of `record` and `link_record`, given the inner rules. Trusts nothing."""
    require_listable(plain, "With weights")
    given = record.get("weights")
    if isinstance(given, str):
        held = (reference() for reference in _in_use.valuerefs())
        found = next((each for each in held if each and each.digest == given), None)
        if found is None:
            raise MissingFileError(
                Message(
                    "This game's weights are too many for its link, so it needs the file that "
                    "they came from.",
                    Remedy(Use({"weights": Own.FILE}), verb="give that to"),
                ),
                "weights",
            )
        given = found.positive
    elif isinstance(given, list):
        if len(given) != plain.size:
            raise InputError(f"`weights` must have a number for each of {plain.size:,} secrets.")
        given = dict(zip(plain.secrets(), given, strict=True))
    else:
        given = field(record, "weights", dict)
    if not all(type(n) is int and 0 <= n <= MAX_TOTAL for n in given.values()):
        raise InputError(f"Each of `weights` must be a whole number from 0 to {MAX_TOTAL}.")
    kept = {code: n for code, n in given.items() if n}
    if not kept:
        raise InputError("One of `weights` must be above 0.")
    for code in kept:
        if plain.notation.read_secret(code) != code:
            raise InputError(f"{quote(code)} in `weights` is not written as this board writes it.")
    return weighted(plain, Weights.of(kept))
