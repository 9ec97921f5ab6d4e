"""The one entry point: which function answers a route, in which lane, and how it is refused."""

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Literal

import pegwise
from pegwise._service.positions import position_of
from pegwise._service.routes import about, coach, codes, drafts, friends, game, puzzles, strategies
from pegwise._service.schemas import Json, check, keys_of
from pegwise._service.settings import QUICK_BOARD, BusyError, Lane, Settings
from pegwise._service.wording import for_page
from pegwise._strategies.names import Pace, pace_of

DEFAULTS = Settings()
REFUSALS: dict[type[pegwise.Error], tuple[int, str]] = {
    BusyError: (429, "busy"),
    pegwise.ContradictionError: (409, "contradiction"),
    pegwise.LimitError: (422, "limit"),
    pegwise.Error: (422, "input"),
}


class Route:
    """A function whose keyword-only parameters, with the fields of its first, are a body's keys.

    A `move` is quick, and loads no NumPy. `figures` need the possible codes, and are quick on a
    small board. A `question` is long. `_lane` has the requests that are longer than their route.
    """

    def __init__(self, function: Callable[..., Any], pace: Literal["move", "figures", "question"]):
        self.function = function
        self.pace = pace
        self.record = inspect.signature(function).parameters["request"].annotation
        self.shared = keys_of(self.record)
        keys = self.shared | keys_of(function)
        self.schema: Json = {
            "type": "object",
            "properties": keys,
            "required": [key for key in keys if "default" not in keys[key]],
            "additionalProperties": False,
        }


ROUTES = {
    "ping": Route(about.ping, "move"),
    "about": Route(about.about, "move"),
    "rules": Route(about.rules, "move"),
    "game/new": Route(game.new, "move"),
    "game/open": Route(game.open_link, "move"),
    "game/play": Route(game.play, "move"),
    "game/rewind": Route(game.rewind, "move"),
    "game/reveal": Route(game.reveal, "move"),
    "game/edit": Route(game.edit, "move"),
    "game/delete": Route(game.delete, "move"),
    "game/add": Route(game.add_word, "move"),
    "game/history": Route(game.history, "move"),
    "game/draft": Route(drafts.of_history, "move"),
    "game/challenge": Route(friends.challenge, "move"),
    "game/sign": Route(friends.sign, "move"),
    "puzzle/new": Route(puzzles.new, "figures"),
    "puzzle/sheet": Route(puzzles.sheet, "question"),
    "puzzle/open": Route(puzzles.open_link, "figures"),
    "puzzle/hint": Route(puzzles.hint, "figures"),
    "puzzle/check": Route(puzzles.check, "move"),
    "puzzle/read": Route(puzzles.read, "question"),
    "puzzle/draft": Route(drafts.of_puzzle, "question"),
    "score": Route(codes.score, "move"),
    "turn": Route(codes.turn, "move"),
    "possible": Route(codes.possible, "figures"),
    "outlook": Route(codes.outlook, "figures"),
    "split": Route(codes.split, "figures"),
    "best": Route(strategies.best, "figures"),
    "evaluate": Route(strategies.evaluate, "question"),
    "bound": Route(strategies.bound, "question"),
    "value": Route(strategies.value, "question"),
    "advise": Route(coach.advise, "question"),
    "hints": Route(coach.hints, "question"),
    "diagnose": Route(coach.diagnose, "question"),
    "review": Route(coach.review, "question"),
}


def handle(
    route: str, body: Any, settings: Settings = DEFAULTS, progress: pegwise.Progress | None = None
) -> tuple[int, Any]:
    """The HTTP status and the answer, in plain JSON values that the caller must not change.

    `progress` is the library's callback. To drop the work, raise from it: that passes through.
    """
    if route not in ROUTES:
        return 404, {"detail": "Not Found.", "kind": "input"}
    found = ROUTES[route]
    try:
        check(body, found.schema)
        own = dict(body)
        shared = {key: own.pop(key) for key in found.shared if key in own}
        request = found.record(settings, progress, **shared)
        lane = _lane(route, request, own.get("strategy"), settings)
        with lane or nullcontext():
            return 200, found.function(request, **own)
    except pegwise.Error as error:
        status, kind = next(entry for cause, entry in REFUSALS.items() if isinstance(error, cause))
        refusal = {"detail": for_page(error.message), "kind": kind}
        if isinstance(error, pegwise.MissingFileError):
            refusal["needs"] = error.needs
        return status, refusal


def _lane(route: str, request: Any, strategy: str | None, settings: Settings) -> Lane | None:
    """Where a long request must find room. A quick one needs none."""
    pace = ROUTES[route].pace
    if route == "value" or (strategy is not None and pace_of(strategy) is Pace.SEARCH):
        return settings.searches
    long = (
        pace == "question"
        or (pace == "figures" and request.opened().rules.size > QUICK_BOARD)
        or (route == "possible" and not position_of(request).count.value)  # It will diagnose.
        or (route == "game/play" and request.opened().codemaker == "adversary")
    )
    return settings.slow if long else None
