"""What the page's chooser offers, and which of its choices make some rules."""

from collections.abc import Callable
from contextlib import suppress

import pegwise
from pegwise._games.boards import options_of
from pegwise._model.messages import Own
from pegwise._model.messages import flags as flags
from pegwise._service.schemas import Json, keys_of

_STAND_INS = {"board": "MODULE:CLASS", "words": "YOUR-LIST", "weights": "YOUR-WEIGHTS"}


def fields_of(function: Callable[..., object]) -> list[Json]:
    """The keys that have a `title`, each with its schema: enough to draw a control for it."""
    titled = {name: schema for name, schema in keys_of(function).items() if "title" in schema}
    return [{"name": name} | each.pop("anyOf", [{}])[0] | each for name, each in titled.items()]


def choices_for(rules: pegwise.Rules) -> Json | None:
    """The fewest keys of a request that make these rules. None if only a link can carry them."""
    choices = options_of(rules)
    if any(isinstance(value, Own) for value in choices.values()):
        return None
    options = {key: value for key, value in choices.items() if key != "board"}
    with suppress(pegwise.Error):  # A link may hold rules that no board has, such as a longer lock.
        if pegwise.board(choices["board"], **options) == rules:
            return choices
    return None


def board_flags(rules: pegwise.Rules) -> list[str]:
    """These rules on the command line."""
    options = options_of(rules, by_size=True)
    own = {key: _STAND_INS[key] for key, value in options.items() if isinstance(value, Own)}
    return flags(options | own)
