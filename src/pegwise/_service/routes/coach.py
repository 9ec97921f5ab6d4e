"""Advice, hints, the search for a wrong response, and the review."""

import pegwise
from pegwise._service.positions import position_of
from pegwise._service.requests import OfPosition, Seconds, Text, Top
from pegwise._service.schemas import Json
from pegwise._service.views import ranking_view, response_view


def _terms(request: OfPosition, time_limit: float) -> Json:
    return request.limits(time_limit) | {"guesses": request.opened().guesses}


def advise(request: OfPosition, *, top: Top = 10, time_limit: Seconds = 1) -> Json:
    """Optimal guesses if they are found in time, else the best known, else by entropy."""
    return ranking_view(
        pegwise.advise(position_of(request), top=top, **_terms(request, time_limit))
    )


def hints(request: OfPosition) -> Json:
    """A deduction, then the kind of guess to try, then the guess."""
    return pegwise.hints(position_of(request), **_terms(request, time_limit=1)).record()


def diagnose(request: OfPosition, *, secret: Text | None = None, time_limit: Seconds = 5) -> Json:
    """Whether the turns agree with each other, or with the secret, and how to repair them."""
    game = request.played()
    found = pegwise.diagnose(game.rules, game.turns, secret=secret, **request.limits(time_limit))
    record = found.record()
    for suspect in record["suspects"]:
        for repair in suspect["repairs"]:
            repair |= response_view(game.rules, repair["response"])
    return record


def review(request: OfPosition, *, secret: Text | None = None, time_limit: Seconds = 5) -> Json:
    """Each turn's skill and luck, and the best play against the same secret."""
    game = request.played()
    adversary, limits = request.opened().codemaker == "adversary", _terms(request, time_limit)
    reviewed = pegwise.review(game.rules, game.turns, secret=secret, adversary=adversary, **limits)
    return reviewed.record()
