"""A user's own strategy: a plain function, given as itself or loaded as `module:function`."""

import inspect
from functools import partial, wraps
from typing import Any

from pegwise._model.errors import InputError, printable, quote
from pegwise._model.loading import blaming, load_named
from pegwise._positions.position import Position
from pegwise._strategies.names import read_name
from pegwise._strategies.scored_levels import play_scored
from pegwise._strategies.scoring import Scorer, by_scores
from pegwise._strategies.strategy import Function, Options, Ranking, Strategy

SCORER_PARAMETERS = ("sizes", "chances", "responses", "possible", "guesses", "position")
TWO_FORMS = "A strategy takes `position` and returns a guess, or takes `sizes` and returns scores."


def own_strategy(function: Function) -> Strategy:
    """The names of the function's parameters tell its form."""
    named = function.func if isinstance(function, partial) else function
    name = printable(getattr(named, "__name__", type(named).__name__))
    try:
        signature = inspect.signature(function)
        wanted = [key for key in SCORER_PARAMETERS if key in signature.parameters]
        signature.bind(**dict.fromkeys(wanted)) if "sizes" in wanted else signature.bind(None)
    except (TypeError, ValueError):
        raise InputError(f"{quote(name)} cannot be a strategy. {TWO_FORMS}") from None
    if "sizes" not in wanted:
        return Strategy(name, partial(_pick, name, function))

    def score(**offered: Any) -> Any:
        with blaming(f"Strategy {quote(name)} failed {_where(offered['position'])}"):
            return function(**{key: offered[key] for key in wanted})

    scorer = Scorer(name, score, wanted)
    return Strategy(name, partial(by_scores, scorer), partial(play_scored, scorer))


def _pick(name: str, function: Function, position: Position, options: Options) -> Ranking:
    who, rules = f"Strategy {quote(name)}", position.rules
    with blaming(f"{who} failed {_where(position)}", TWO_FORMS):
        text = function(position)
    if not isinstance(text, str):
        raise InputError(f"{who} returned {quote(repr(text))}, which is not a string. {TWO_FORMS}")
    try:
        guess = rules.read_guess(text)
        rules.check_guess(guess, position.turns)
        if options.only_possible and guess not in position:
            raise InputError("It cannot be the secret, and only possible codes are allowed.")
    except InputError as error:
        raise InputError(
            f"{who} guessed {quote(text)} {_where(position)}:", error.message
        ) from None
    split = position.split(guess)
    return Ranking(position, [split], split.exact)


def _where(position: Position) -> str:
    turns = " ".join(map(str, position.turns))
    return f"after {quote(turns, 200)}" if turns else "at the start"


def load_strategy(text: str) -> str | Function:
    """What `--strategy` means: a built-in name, `module:function` or `file.py:function`.

    This runs the module, so never give it text from a stranger. `best` and `evaluate` take the
    result, and load nothing themselves.
    """
    if ":" not in text:
        return read_name(text)
    function = load_named(text, "function")
    if not callable(function):
        raise InputError(f"{quote(text)} is not a function. {TWO_FORMS}")

    @wraps(function, updated=())
    def loaded(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, **named)

    loaded.__name__ = text.strip()
    return loaded
