"""Rules by name, and rules from the record that a file or a link holds."""

from collections.abc import Iterable, Mapping
from typing import Any

from pegwise._files.files import FilePath
from pegwise._games.registry import BUILT_IN, registered, registration_of
from pegwise._model.errors import InputError, quote, unknown
from pegwise._model.messages import LeaveOut, OnCommandLine, Own, Remedy, Use
from pegwise._model.records import Record, field
from pegwise._model.rules import Rules, require_rules
from pegwise._model.variant import given_weights, lying, unweighted, weighted, weighted_by_record

BOARDS = {name: offer for game in BUILT_IN for name, offer in game.boards.items()}
"""The names that `board` knows. `SLOTSxCOLOURS` takes the options of `classic`."""


def board(
    name: str | Rules | Record | None = None,
    *,
    colours: str | Iterable[str] | None = None,
    key_pegs: str | None = None,
    symbols: str | None = None,
    blanks: bool = False,
    blank_guesses: bool = False,
    no_repeat: bool = False,
    fit_only: bool = False,
    either_or: bool = False,
    per_slot: bool = False,
    hard: bool = False,
    words: FilePath | Iterable[str] | None = None,
    allowed: FilePath | Iterable[str] | None = None,
    length: int | None = None,
    encoding: str | None = None,
    fold: bool = False,
    weights: FilePath | Mapping[str, Any] | Iterable[str] | None = None,
    lies: int = 0,
) -> Rules:
    """The rules for a board: `SLOTSxCOLOURS`, or a name in `BOARDS`. The default is `classic`.

    `colours` names a peg board's colours, and `key_pegs` is `black` or `red`: the colour of the
    key peg for a fit. With `blanks` an empty hole is one more colour; with `blank_guesses` only
    a guess may have one. With `per_slot`, a response has a mark for each slot, as words have.

    `words` are the secrets of a word board and `allowed` its further guesses, each a path or an
    iterable of words. Either one makes `words` the default board. `length` picks from words of
    mixed lengths, and `encoding` is that of the files. The result's `notes` tell which lines were
    skipped, and which encoding was read if it was not UTF-8. With `fold`, accents are ignored.

    `weights` says how likely each secret is: a path, a mapping from codes to numbers, or a file's
    lines. A secret that is left out has weight 0. To weigh your own game, give its rules as `name`.
    With `lies`, up to so many responses may be false. A win is never denied, nor falsely given.

    `name` may also be the `rules` of a file or of a bot's question, as `Rules.record` wrote them.

    Raises `InputError` for a board that makes no sense, and `LimitError` for one too large.
    """
    flags = {"no_repeat": no_repeat, "fit_only": fit_only, "either_or": either_or, "hard": hard}
    flags |= {"blanks": blanks, "blank_guesses": blank_guesses, "per_slot": per_slot, "fold": fold}
    pegs = {"colours": colours, "key_pegs": key_pegs, "symbols": symbols}
    lists = {"words": words, "allowed": allowed, "length": length, "encoding": encoding}
    given = {**pegs, **{flag: True for flag in flags if flags[flag]}, **lists}
    options = {key: value for key, value in given.items() if value is not None}
    if weights is not None and not {"words", "allowed"} & options.keys():
        options.pop("encoding", None)  # It is only that of the weights.
    if isinstance(name, dict):
        name = rules_from_record(name)
    if isinstance(name, Rules) and options:
        raise InputError(
            "Rules that are given whole, as your own game's are, take no board option but weights "
            "and lies. Leave the others out."
        )
    rules = name if isinstance(name, Rules) else _named(name, options)
    rules = lying(rules, lies) if lies else rules
    if weights is None:
        return rules
    from pegwise._reading.weights import read_weights  # Few games need it.

    return weighted(rules, read_weights(unweighted(rules), weights, encoding))


def _named(name: str | None, options: Mapping[str, Any]) -> Rules:
    if name is None:
        name = next(filter(None, (game.implied(options) for game in reversed(BUILT_IN))))
    name = name.strip().lower()
    refused = None
    for game in BUILT_IN:
        if (taken := game.options(name)) is not None:
            refused = next((option for option in options if option not in taken), None)
            if refused is None:
                return game.board(name, options)
    if refused is None:
        raise unknown("board", name, [*BOARDS, "SLOTSxCOLOURS such as 5x7"])
    takers = [other for other, offer in BOARDS.items() if refused in offer.options]
    if len(takers) > 2:
        takers = takers[:1]
    raise InputError(
        f"An option does not go with board {name}.",
        Remedy(LeaveOut(refused), *(Use({"board": taker}) for taker in takers), verb="choose"),
    )


def options_of(rules: Rules, by_size: bool = False) -> dict[str, Any]:
    """The inverse of `board`, with the name as `board`. What only a user has is an `Own`."""
    registration = registration_of(rules)
    options: dict[str, Any] = {"board": Own.VALUE}
    if registration:
        options = registration.options_of(rules.plain, by_size)
    options["lies"] = rules.lies
    if given_weights(rules):
        options["weights"] = Own.FILE
    return {option: value for option, value in options.items() if value}


def as_rules(rules: Rules | str) -> Rules:
    """A board's name stands for its rules."""
    return board(rules) if isinstance(rules, str) else require_rules(rules)


def rules_from_record(record: Any) -> Rules:
    """The inverse of `Rules.record` and `Rules.link_record`. Trusts nothing in the record.

    Raises `MissingFileError` if it names a word list or weights that this process does not hold.
    """
    if not isinstance(record, dict):
        raise InputError("The rules must be a JSON object.")
    if record.get("game") == "weighted" and "weights" in record:
        inner = {key: n for key, n in field(record, "rules", dict).items() if key != "weights"}
        return weighted_by_record(rules_from_record(inner), record)
    if record.get("game") == "lying" and "lies" in record:
        inner = field(record, "rules", dict)
        if inner.get("game") in ("lying", "weighted"):
            raise InputError("The `rules` of a game with lies must be those of a plain game.")
        return lying(rules_from_record(inner), record["lies"])
    for game in reversed(BUILT_IN):
        if game.owns(record):
            return game.from_record(record)
    if (rules := registered(record)) is not None:
        return rules
    raise InputError(
        f"These are rules of {quote(record.get('name') or field(record, 'game', str))}, a game "
        "that is not built in.",
        OnCommandLine("Name yours with --board MODULE:CLASS, or call `pegwise.register`."),
    )


def stored_rules(record: Any, given: Rules | str | None) -> Rules:
    """The rules of a file: those given, if they are the ones that it holds."""
    rules = as_rules(given) if given else None
    if rules and isinstance(record, dict) and record.get("rules") == rules.record():
        return (
            lying(rules, record["lies"]) if "lies" in record else weighted_by_record(rules, record)
        )
    return rules if rules and rules.record() == record else rules_from_record(record)
