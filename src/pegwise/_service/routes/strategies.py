"""What a strategy would guess, how it fares, and how well any strategy could."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

import pegwise
from pegwise._model.variant import unweighted
from pegwise._service.links import link_of
from pegwise._service.positions import position_of
from pegwise._service.requests import OfBoard, OfPosition, Request, Seconds, Seed, Text, Top
from pegwise._service.schemas import Json, Schema
from pegwise._service.settings import MAX_SECONDS
from pegwise._service.views import ranking_view
from pegwise._strategies.names import Pace, pace_of

Depth = Annotated[int, Schema(minimum=0, maximum=3)]
RANKING_SECONDS = 1.0
MAX_VALUED = 2500
"""The value of a board with more secrets takes longer than a request may."""


def best(
    request: OfPosition,
    *,
    top: Top = 10,
    time_limit: Seconds | None = None,
    strategy: Text = "entropy",
    only_possible: bool = False,
    seed: Seed = 0,
    advice: Annotated[bool, Schema(description="False is quicker: no `advice`, no `lost`.")] = True,
) -> Json:
    """A strategy's best guesses. Of those that differ only by symmetry, the lowest is given."""
    position = position_of(request)

    def rank() -> pegwise.Ranking:
        return pegwise.best(
            position,
            strategy,
            top=top,
            only_possible=only_possible,
            guesses=request.opened().guesses,
            seed=seed,
            memory=request.settings.memory,
            **_limits(request, strategy, time_limit),
        )

    advising = request.settings.advising
    ranking = advising(rank) if pace_of(strategy) is Pace.BOUNDED else rank()
    if advice:
        return advising(lambda: ranking_view(ranking.judged_within(time_limit)))
    return ranking_view(replace(ranking, opinion=None))


def _limits(request: Request, strategy: str, time_limit: float | None) -> Json:
    if pace_of(strategy) is Pace.BOUNDED:
        return request.unhurried(time_limit)
    return request.limits(RANKING_SECONDS if time_limit is None else time_limit)


def evaluate(
    request: OfBoard,
    *,
    strategy: Text = "entropy",
    opening: Text | None = None,
    only_possible: bool = False,
    games: Annotated[int, Schema(minimum=1, maximum=1000)] | None = None,
    seed: Seed = 0,
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    """Play a strategy against every secret, or against a seeded sample of them."""
    plan = {"opening": opening, "only_possible": only_possible, "games": games, "seed": seed}
    asker = Request(request.settings, request.progress, request.deadline)  # All hash alike.
    return {"results": [_evaluated(asker, request.opened().rules, strategy, time_limit, **plan)]}


@lru_cache(maxsize=128)
def _evaluated(
    request: Request, rules: pegwise.Rules, strategy: str, time_limit: float, **plan: Any
) -> Json:
    limits: Json = request.limits(time_limit) | {"memory": request.settings.memory}
    return pegwise.evaluate(rules, strategy, **plan, **limits).record()


def bound(request: OfPosition, *, depth: Depth = 0, time_limit: Seconds = 5) -> Json:
    """Lower bounds on the total of guesses over all secrets, each with its argument."""
    return pegwise.bound(position_of(request), depth=depth, **request.limits(time_limit)).record()


def value(request: OfBoard) -> Json:
    """The value of the game, and an empty `game` whose secrets have the codemaker's best odds."""
    asker = Request(request.settings, request.progress, request.deadline)
    rules = request.opened().rules
    return _valued(asker, unweighted(rules) if request.game else rules)  # It may have these odds.


@lru_cache(maxsize=16)
def _valued(request: Request, rules: pegwise.Rules) -> Json:
    if rules.size <= MAX_VALUED:
        memory = request.settings.memory or 100_000_000
        start = pegwise.possible(rules)
        found = pegwise.solve(start, goal="value", memory=memory, **request.limits())
        if found.proven:
            game = pegwise.Game(found.position.rules, codemaker="person")
            return found.record() | {"game": link_of(game)}
    raise pegwise.LimitError(
        f"The best odds on {rules.name} take too long to work out here. Choose a smaller board of "
        "pegs."
    )
