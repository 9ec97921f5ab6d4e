"""The positions that requests name. Recent work is remembered, which changes no answer."""

from functools import lru_cache

import pegwise
from pegwise._games.positions import widened
from pegwise._service.requests import OfPosition, Request
from pegwise._service.schemas import Json
from pegwise._service.settings import BusyError

Turns = tuple[pegwise.Turn, ...]


@lru_cache(maxsize=32)
def _position(rules: pegwise.Rules, turns: Turns, threads: int | None) -> pegwise.Position:
    if turns:
        return _position(rules, turns[:-1], threads).after(turns[-1])
    return pegwise.possible(rules, threads=threads)


def position_of(request: OfPosition) -> pegwise.Position:
    game = request.played()
    position = _position(game.rules, game.turns, request.settings.threads)
    # Counted here, so that one request's short time limit leaves no poor estimate to the next.
    return position if position.count.value else widened(position)


def steps_to(position: pegwise.Position, request: Request) -> list[Json]:
    """What each turn told, as far as the turns agree."""
    steps = []
    turns = position.turns
    for played in range(len(turns)):
        if not request.in_time("Counting the earlier turns", played, len(turns)):
            raise BusyError("The earlier turns are still being counted. Ask again to go on.")
        if not (step := _last_step(position.rules, turns[: played + 1], request.settings.threads)):
            break
        steps.append(step)
    return steps


@lru_cache(maxsize=1024)
def _last_step(rules: pegwise.Rules, turns: Turns, threads: int | None) -> Json | None:
    before = _position(rules, turns[:-1], threads)
    step = pegwise.Step(before, _position(rules, turns, threads))
    if step.information is None:
        return None
    split = before.split(step.turn.guess)
    return {
        "before": step.before.value,
        "after": step.after.value,
        "information": step.information,
        "entropy": split.entropy,
        "bits": step.after.bits,
        "exact": step.before.exact and step.after.exact,
        "entropy_exact": split.exact,
    }
