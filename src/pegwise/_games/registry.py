"""The games that are known: those built in, and those that a user has registered."""

import json
from typing import TypeVar

from pegwise._games.either_or.registration import EitherOrRegistration
from pegwise._games.pegs.registration import PegRegistration
from pegwise._games.per_slot.registration import PerSlotRegistration
from pegwise._games.registration import Registration
from pegwise._games.words.registration import (
    DailyRegistration,
    JottoRegistration,
    PasswordsRegistration,
    WordsRegistration,
)
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record
from pegwise._model.rules import Rules

BUILT_IN = (
    PegRegistration(),
    EitherOrRegistration(),
    PerSlotRegistration(),
    WordsRegistration(),
    PasswordsRegistration(),
    DailyRegistration(),
    JottoRegistration(),
)
"""A game that varies another comes after it."""

Own = TypeVar("Own", bound=Rules | type[Rules])

_registered: dict[str, Rules] = {}
"""By the text of their records. A record only ever picks one of these: it makes nothing."""


def registration_of(rules: Rules) -> Registration | None:
    """By exact type, since a subclass may answer in another way."""
    kind = type(rules.plain)
    name = f"{kind.__module__}:{kind.__name__}"
    return next((game for game in BUILT_IN if game.rules == name), None)


def register(game: Own) -> Own:
    """Let the saved games, links and trees of your own game reopen in this process.

    Give its rules, or decorate a class that takes no arguments. Rules are told apart by their
    `record`, which holds their `name`, and later ones replace earlier ones.
    """
    rules = game() if isinstance(game, type) and issubclass(game, Rules) else game
    if not isinstance(rules, Rules):
        raise InputError(f"{quote(repr(game))} is not a game. Write a subclass of `Rules`.")
    if any(built_in.owns(rules.record()) for built_in in BUILT_IN):
        raise InputError(f"{quote(rules.name)} has the record of a built-in game. Give it its own.")
    _registered[json.dumps(rules.record())] = rules
    return game


def registered(record: Record) -> Rules | None:
    return next(
        (rules for text, rules in [*_registered.items()] if json.loads(text) == record), None
    )


def load_board(text: str) -> Rules:
    """What `--board MODULE:CLASS` means: the rules that the class makes, registered.

    This runs the module, so never give it text from a stranger. Nothing else loads a game.
    """
    from pegwise._model.loading import blaming, load_named

    named = load_named(text, "class")
    if not isinstance(named, type) or not issubclass(named, Rules):
        raise InputError(f"{quote(text)} is not a game. Write a subclass of `pegwise.Rules`.")
    with blaming(f"Game {quote(text)} failed"):
        rules = named()
        if not isinstance(rules.respond(rules.secret_at(0), rules.draw(0)), str):
            raise TypeError("`respond` must return a string")
        return register(rules)
