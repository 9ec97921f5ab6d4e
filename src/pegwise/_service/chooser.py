"""What the page's chooser offers, and which of its choices make some rules."""

from collections.abc import Callable
from functools import lru_cache

import pegwise
from pegwise._model.messages import flags as flags
from pegwise._model.variant import unweighted
from pegwise._service.requests import BOARD_OPTIONS
from pegwise._service.schemas import Json, keys_of


def fields_of(function: Callable[..., object]) -> list[Json]:
    """The keys that have a `title`, each with its schema: enough to draw a control for it."""
    titled = {name: schema for name, schema in keys_of(function).items() if "title" in schema}
    return [{"name": name} | each.pop("anyOf", [{}])[0] | each for name, each in titled.items()]


@lru_cache(maxsize=16)
def options_of(rules: pegwise.Rules, by_size: bool = False) -> Json | None:
    """The fewest keys of a request that make these rules. None if only a link can carry them.

    The record suggests them, as it mostly names an option as a request does. Each is then tried.
    """
    record = rules.plain.record() | {"lies": rules.lies}
    record.pop("weights", None)  # Only a link is short enough for them.
    record["no_repeat"] = record.get("repeats") is False
    options = {name: record[name] for name in BOARD_OPTIONS if record.get(name)}

    def makes(board: str, options: Json) -> bool:
        try:
            return pegwise.board(board, **options) == rules
        except pegwise.Error:
            return False

    names = sorted(pegwise.BOARDS, key=lambda name: name != record.get("game"))
    size = f"{rules.slots}x{len(rules.palette)}"
    boards = [size, *names] if by_size else [*names, size]
    if "colours" in options:  # A boxed set brings its own.
        unnamed = {key: options[key] for key in options if key != "colours"}
        boards.sort(key=lambda board: not makes(board, unnamed))
    for board in boards:
        if makes(board, options):
            for name in [*options]:
                if makes(board, fewer := {key: options[key] for key in options if key != name}):
                    options = fewer
            return {"board": board, **options}
    return None


def board_flags(rules: pegwise.Rules) -> list[str]:
    """These rules on the command line."""
    options = options_of(rules, by_size=True)
    if unweighted(rules) is not rules and not options:
        return [*board_flags(unweighted(rules)), *flags({"weights": "YOUR-WEIGHTS"})]
    if rules.lies and not options_of(rules):
        return [*board_flags(rules.plain), *flags({"lies": rules.lies})]
    return flags(options or _with_own_list(rules.record()))


def _with_own_list(record: Json) -> Json:
    board = pegwise.BOARDS.get(record["game"])
    return {
        "board": board and "words" in board.options and record["game"],
        "words": "YOUR-LIST",
        **{name: record.get(name) for name in ("hard", "fit_only")},
        "no_repeat": record.get("repeats") is False,
        "fold": record.get("fold") == "accents",
    }
