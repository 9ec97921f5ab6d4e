"""Advice, hints, the search for a wrong response, and the review."""

import pegwise
from pegwise._service.positions import position_of
from pegwise._service.requests import OfPosition, Seconds, Text, Top
from pegwise._service.schemas import Json
from pegwise._service.settings import QUICK_BOARD
from pegwise._service.views import ranking_view, response_view

SURELY_QUICK_TURNS = 20
"""A review of so many turns on a quick board needs no deadline, and so repeats exactly."""


def advise(request: OfPosition, *, top: Top = 10, time_limit: Seconds | None = None) -> Json:
    """The guess of the strategy `auto`, with what it rests on, and some runners-up."""
    rows = request.opened().guesses
    limits = request.unhurried(time_limit)
    return ranking_view(pegwise.advise(position_of(request), top=top, guesses=rows, **limits))


def hints(request: OfPosition) -> Json:
    """A deduction, then the kind of guess to try, then the guess."""
    rows = request.opened().guesses
    return pegwise.hints(position_of(request), guesses=rows, **request.unhurried()).record()


def diagnose(request: OfPosition, *, secret: Text | None = None, time_limit: Seconds = 5) -> Json:
    """Whether the turns agree with each other, or with the secret, and how to repair them."""
    game = request.played()
    found = pegwise.diagnose(game.rules, game.turns, secret=secret, **request.limits(time_limit))
    record = found.record()
    for suspect in record["suspects"]:
        for repair in suspect["repairs"]:
            repair |= response_view(game.rules, repair["response"])
    return record


def review(
    request: OfPosition, *, secret: Text | None = None, time_limit: Seconds | None = None
) -> Json:
    """Each turn's skill and luck, and the best play against the same secret."""
    opened = request.opened()
    game = request.played()
    quick = game.rules.size <= QUICK_BOARD and len(game.turns) <= SURELY_QUICK_TURNS
    if time_limit is None:
        limits = request.unhurried() if quick else request.limits()
    else:
        limits = request.limits(time_limit)
    adversary = opened.codemaker == "adversary"
    return pegwise.review(
        game.rules, game.turns, secret=secret, adversary=adversary, guesses=opened.guesses, **limits
    ).record()
