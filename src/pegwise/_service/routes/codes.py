"""The possible codes, and what a guess would do to them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated

import pegwise
from pegwise._positions.position import contradiction
from pegwise._service.positions import position_of, steps_to
from pegwise._service.requests import Marks, OfBoard, OfPosition, Text, response_to
from pegwise._service.routes.coach import diagnose
from pegwise._service.schemas import Json, Schema
from pegwise._service.settings import MAX_CODES
from pegwise._service.views import response_view

PEGS_IN_A_SAMPLE = 4000
LIKELIEST = 6

Most = Annotated[int, Schema(minimum=0, maximum=MAX_CODES, description="The most codes to list.")]
Sample = Annotated[
    Sequence[Text],
    Schema(maxItems=MAX_CODES, description="An earlier sample. What survives of it is kept."),
]


def score(request: OfBoard, *, secret: Text, guess: Text) -> Json:
    """The response to a guess, and which peg matched which."""
    return pegwise.explain(request.opened().rules, secret, guess).record()


def turn(
    request: OfPosition, *, guess: Text, response: Text | None = None, marks: Marks | None = None
) -> Json:
    """Read a turn without playing it. One that may not be played is refused with the reason."""
    game = request.played()
    rules = game.rules
    code = game.check(guess)
    if request.opened().codemaker != "person":
        rules.read_guess(code)  # Only a game played elsewhere may have a word that is not listed.
    response = response_to(guess, rules, response, marks)
    choices = () if rules.notation.legend else rules.responses(code)
    return {
        "guess": code,
        "response": None if response is None else response_view(rules, response),
        "choices": [response_view(rules, choice) for choice in choices],
    }


def possible(request: OfPosition, *, limit: Most = 100) -> Json:
    """The codes that fit the turns. When none does, the turns that may be wrong."""
    position = position_of(request)
    count = position.count
    codes = list[str]()
    chances = position.chances(limit)
    for code in islice(chances or position, 0 if count.unknown else limit):
        codes.append(code)
        if not request.in_time("Listing the codes", len(codes), limit):
            break
    suspects = [] if count.value else diagnose(request)["suspects"]
    likely = {"chances": [chances[code] for code in codes]} if chances else {}
    return count.record() | {"codes": codes, "suspects": suspects} | likely


def outlook(request: OfPosition, *, keep: Sample = ()) -> Json:
    """The possible codes as the page shows them, and the bits that each turn gave."""
    position = position_of(request)
    shown: Json = {"steps": steps_to(position, request), "codes": [], "odds": []}
    if position.count.value and not position.count.unknown:
        with suppress(pegwise.LimitError):  # The count is worth showing without them.
            shown |= {"codes": _on_view(position, keep), "odds": position.odds()}
    total = pegwise.Count(position.rules.size).bits
    chances = position.chances(LIKELIEST)
    if chances or position.rules.lies:  # An unlikely secret takes more bits than a likely one.
        total = position.count.bits + sum(step["information"] for step in shown["steps"])
    if chances and position.count.weight != 0:
        shown["likeliest"] = [{"code": code, "chance": p} for code, p in chances.items() if p]
    return position.count.record() | shown | {"total": total, "odds_exact": position.odds_are_exact}


def _on_view(position: pegwise.Position, earlier: Sequence[str]) -> list[str]:
    if position.count.exact and position.count.value <= MAX_CODES:
        return list(position)
    size = PEGS_IN_A_SAMPLE // position.rules.slots
    kept = [
        code
        for code in map(position.rules.notation.read_played, earlier[:size])
        if code in position
    ]
    return sorted({*kept, *position.sample(size - len(kept), len(position.turns))})


def split(request: OfPosition, *, guess: Text) -> Json:
    """How a guess would divide the possible codes."""
    position = position_of(request)
    parts = position.split(position.rules.notation.read_played(guess))
    if not parts.sizes:
        raise contradiction(position.rules)
    sizes = [
        response_view(position.rules, response, size=parts.sizes[response], chance=chance)
        | {"bits": parts.bits(response)}
        for response, chance in parts.chances.items()
    ]
    return parts.record() | {"exact": parts.exact, "sizes": sizes}
