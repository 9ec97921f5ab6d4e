"""From rules and turns to a position. NumPy is slow to load, so it waits until codes are listed."""

from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from pegwise._games.boards import as_rules
from pegwise._games.registry import registration_of
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits, Progress
from pegwise._model.rules import MAX_LISTED, Rules, require_rules
from pegwise._model.vocabulary import Turn
from pegwise._positions.position import Position
from pegwise._reading.history import TurnLike, read_turns

if TYPE_CHECKING:
    from pegwise._positions.splitter import Splitter

_ANY_RULES = "pegwise._positions.plain:PlainSplitter"


def possible(
    rules: Rules | str,
    turns: Iterable[TurnLike] = (),
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Position:
    """The codes that fit the turns, each written as `"aabb=1,0"` or as a pair.

    A board too large to list is counted when the count is first needed. `time_limit` is how long
    that may take before it settles for an estimate; with none it makes one repeatable attempt.
    Raises `InputError` for a turn that cannot be read or cannot occur.
    """
    first = start(as_rules(rules), time_limit, threads, progress)
    return reduce(type(first).after, read_turns(first.rules, turns), first)


def replay(rules: Rules, turns: Iterable[Turn]) -> Position:
    """Like `possible`, for turns that are already read."""
    first = start(rules)
    return reduce(type(first).after, turns, first)


def start(
    rules: Rules,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Position:
    """The position before any turn."""
    game = registration_of(require_rules(rules))
    allowance = partial(Limits.within, threads, time_limit, progress)
    allowance()  # Refuses a bad limit now, and on every board.
    if game and game.unlisted and rules.size > MAX_LISTED:
        first: Position = resolve_name(game.unlisted)(rules, allowance)
        return first
    from pegwise._positions.listed import Listed
    from pegwise._positions.lying import LyingPosition
    from pegwise._positions.restricted import Restricted

    kind: type[Listed] = Listed
    if rules.lies:
        kind = LyingPosition
    elif game is None and rules.forbids_guesses:
        kind = Restricted
    splitter = splitter_for(rules)
    return kind(rules, splitter, (), splitter.secrets)


def widened(position: Position) -> Position:
    """This position; or, if no secret fits its turns and some legal guess does, those guesses."""
    wider = position.rules.wider() if position.turns else None
    if wider is None or position.count.value:
        return position
    among_guesses = replay(wider, position.turns)
    return among_guesses if among_guesses.count.value else position


@lru_cache(maxsize=4)
def splitter_for(rules: Rules) -> "Splitter":
    if rules.size > MAX_LISTED:
        raise LimitError(
            f"Board {rules.name} has {rules.size:,} codes. At most {MAX_LISTED:,} can be listed."
        )
    game = registration_of(rules)
    splitter: Splitter = resolve_name(game.splitter if game else _ANY_RULES)(
        rules.plain, rules.codemaker.weights
    )
    return splitter
