"""Puzzles. One travels as the link of an assisted game, whose turns are its clues."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from random import SystemRandom
from string import digits
from typing import Annotated

import pegwise
from pegwise._coach.deduction.constraints import GRADES, grid_for
from pegwise._coach.phrases import symbols_of
from pegwise._model.rules import MAX_LISTED
from pegwise._service.links import link_of
from pegwise._service.positions import position_of
from pegwise._service.requests import OfBoard, OfPosition, Seed, Text
from pegwise._service.schemas import Json, Schema
from pegwise._service.settings import MAX_COLOURS, MAX_SLOTS
from pegwise._service.sharing import day_of
from pegwise._service.views import game_view

PIECES_TRIED = 6
NO_CLUES = "A puzzle needs clues, and this has none."

Clues = Annotated[str, Schema(maxLength=5000, description="Clues, as people write them.")]
Told = Annotated[int, Schema(minimum=0, description="How many steps the player has been shown.")]
Crossed = Annotated[
    Sequence[Text],
    Schema(maxItems=MAX_SLOTS * MAX_COLOURS, description="Pencil marks: `2a` is no a in slot 2."),
]


def new(request: OfBoard, *, grade: Text | None = None, seed: Seed | None = None) -> Json:
    """Set a puzzle. Of a `game`, only the rules are taken."""
    drawn = SystemRandom().getrandbits(48) if seed is None else seed
    puzzle = pegwise.puzzle(request.opened().rules, grade, seed=drawn)
    game = pegwise.Game(puzzle.rules, puzzle.turns, codemaker="person", seed=seed)
    return {"link": link_of(game)}


def open_link(request: OfPosition) -> Json:
    """A puzzle's clues, and the steps that solve it."""
    game, reasoning = request.played(), _reasoning(request)
    seed = game.seed if day_of(game) else None
    clues = pegwise.Game(game.rules, game.turns, codemaker="person", seed=seed)
    steps = [
        {"text": step.text, "basis": step.basis, "clues": list(step.clues), "marks": _marks(step)}
        for step in reasoning.steps
    ]
    return {
        "game": game_view(clues),
        "remark": _remark(position_of(request)),
        "grade": reasoning.grade,
        "steps": steps,
        "summary": reasoning.summary,
        "grades": list(GRADES),
        "boards": {name: pegwise.BOARDS[name].summary for name in _named_boards()},
    }


def hint(request: OfPosition, *, told: Told = 0, crossed: Crossed = ()) -> Json:
    """How many steps to show for one that the pencil marks lack, and any slot marked wrongly."""
    reasoning, made = _reasoning(request), set(crossed)
    marks = [set(_marks(step)) for step in reasoning.steps]
    first = next((n for n in range(told, len(marks)) if marks[n] - made), len(marks))
    while first > told and not marks[first - 1]:  # A step with no mark prepares the next.
        first -= 1
    pegs = symbols_of(request.opened().rules, reasoning.secret) if reasoning.secret else []
    wrong = [slot for slot, symbol in enumerate(pegs, 1) if f"{slot}{symbol}" in made]
    return {"told": first + 1, "mistake": f"A mark in slot {wrong[0]} is wrong." if wrong else ""}


def check(request: OfPosition, *, guess: Text) -> Json:
    """Whether an answer fits every clue, or else the first that it fails."""
    game = request.played()
    rules, code = game.rules, game.rules.notation.read_secret(guess)
    for number, (clue, response) in enumerate(game.turns, 1):
        if (found := rules.respond(code, clue)) != response:
            text = f"With that answer, clue {number} would be: {rules.describe(found)}."
            return {"fails": number, "text": text}
    return {"fails": None, "text": "It fits every clue."}


def read(request: OfBoard, *, clues: Clues) -> Json:
    """A puzzle from elsewhere. With no board, it is the likeliest on which the clues read."""
    if not clues.strip():
        raise pegwise.InputError(NO_CLUES)
    game = _likeliest(clues, boards_for(request, clues))
    _require_puzzle(game, request)
    notes = [*game.notes, _remark(game.position)]
    return game_view(pegwise.Game(game.rules, game.turns, codemaker="person")) | {
        "notes": list(filter(None, notes))
    }


def _likeliest(clues: str, boards: Sequence[pegwise.Rules]) -> pegwise.Game:
    """On the first board where one code fits, or else where some do, or else where most reads."""
    games = []
    for game in filter(None, (_reading(clues, rules) for rules in boards)):
        if game.rules.size > MAX_LISTED or game.position.count.value == 1:
            return game
        games.append(game)
    if games:
        return max(games, key=lambda game: (len(game.turns), game.position.count.value > 0))
    pieces = re.split(r"\n|(?<==\d,\d) ", clues)[:PIECES_TRIED]
    nearest = max(boards, key=lambda rules: sum(bool(_reading(each, rules)) for each in pieces))
    return pegwise.Game.from_text(clues, nearest)  # It says what is wrong.


def _reading(clues: str, rules: pegwise.Rules) -> pegwise.Game | None:
    with suppress(pegwise.InputError):
        if (game := pegwise.Game.from_text(clues, rules)).turns:
            return game
    return None


@cache
def _named_boards() -> dict[str, pegwise.Rules]:
    pegs = [name for name, offer in pegwise.BOARDS.items() if "symbols" in offer.options]
    return {name: pegwise.board(name) for name in pegs}


def boards_for(request: OfBoard, clues: str) -> list[pegwise.Rules]:
    """The board that is named, or else the usual ones. Digits come first, since a board of
    colours would take them for its colours' numbers."""
    if request.board or request.game:
        return [request.opened().rules]
    named = _named_boards()
    if not re.search(r"\d\W?\d\W?\d", clues):
        return list(named.values())
    ways = product((3, 4, 5, 6), (digits, digits[1:7]), (False, True))
    locks = [pegwise.board(f"{n}x{len(of)}", symbols=of, no_repeat=once) for n, of, once in ways]
    return [named["lock"], named["bulls"], *locks, *named.values()]


def _require_puzzle(game: pegwise.Game, request: OfBoard) -> None:
    if not grid_for(game.rules) or game.rules.size > MAX_LISTED:
        raise pegwise.InputError(f"{game.rules.name} has no puzzles. Take pegs or digits, to 7x8.")
    if not game.turns:
        raise pegwise.InputError(NO_CLUES)
    found = pegwise.diagnose(game.rules, game.turns, **request.limits(time_limit=2))
    if found.status != "fits":
        raise pegwise.ContradictionError(found.summary)


def _remark(position: pegwise.Position) -> str:
    count = position.count
    return "" if count.value == 1 else f"These clues leave {count}, and any of them will do."


def _reasoning(request: OfPosition) -> pegwise.Reasoning:
    _require_puzzle(request.played(), request)
    seconds = request.limits(time_limit=5)["time_limit"]
    return pegwise.deduce(position_of(request), time_limit=seconds, progress=request.progress)


def _marks(step: pegwise.Deduction) -> list[str]:
    return [f"{slot + 1}{symbol}" for slot, symbol in step.ruled_out]
