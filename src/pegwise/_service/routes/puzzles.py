"""Puzzles. One travels as the link of an assisted game, whose turns are its clues."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import SystemRandom
from typing import Annotated

import pegwise
from pegwise._coach.deduction.constraints import GRADES, grid_for
from pegwise._coach.phrases import symbols_of
from pegwise._games.pegs.rules import Pegs
from pegwise._model.rules import MAX_LISTED
from pegwise._service.links import link_of
from pegwise._service.positions import position_of
from pegwise._service.requests import OfBoard, OfPosition, Seed, Text
from pegwise._service.schemas import Json, Schema
from pegwise._service.settings import MAX_COLOURS, MAX_SLOTS
from pegwise._service.sharing import day_of
from pegwise._service.views import game_view
from pegwise._service.worksheet import usual_title, worksheet

PIECES_TRIED = 6
LOCK_LENGTHS = (3, 4, 5, 6)
MOST_IN_A_SET = 30
NO_CLUES = "A puzzle needs clues, and this has none."

Clues = Annotated[str, Schema(maxLength=5000, description="Clues, as people write them.")]
Told = Annotated[int, Schema(minimum=0, description="How many steps the player has been shown.")]
Count = Annotated[int, Schema(minimum=1, maximum=MOST_IN_A_SET)]
Title = Annotated[str, Schema(maxLength=100)]
Crossed = Annotated[
    Sequence[Text],
    Schema(maxItems=MAX_SLOTS * MAX_COLOURS, description="Pencil marks: `2a` is no a in slot 2."),
]


def new(request: OfBoard, *, grade: Text | None = None, seed: Seed | None = None) -> Json:
    """Set a puzzle. Of a `game`, only the rules are taken."""
    drawn = SystemRandom().getrandbits(48) if seed is None else seed
    puzzle = pegwise.puzzle(request.opened().rules, grade, seed=drawn)
    return {"link": _link(puzzle, seed)}


def sheet(
    request: OfBoard,
    *,
    seed: Seed,
    count: Count,
    grade: Text | None = None,
    title: Title = "",
    key: bool = False,
) -> Json:
    """A numbered set to print. Its seeds count on from `seed`."""
    rules = request.opened().rules
    puzzles: list[pegwise.Puzzle] = []
    for done in range(count):
        if not request.in_time("Setting puzzles", done, count):
            raise pegwise.LimitError(f"There was time for only {done} puzzles. Ask for fewer.")
        puzzles.append(pegwise.puzzle(rules, grade, seed=seed + done))
    return {
        "sheet": worksheet(puzzles, title.strip() or usual_title(rules), key),
        "links": [_link(puzzle) for puzzle in puzzles],
    }


def _link(puzzle: pegwise.Puzzle, seed: int | None = None) -> str:
    return link_of(pegwise.Game(puzzle.rules, puzzle.turns, codemaker="person", seed=seed))


def open_link(request: OfPosition) -> Json:
    """A puzzle's clues, and the steps that solve it."""
    game = request.played()
    reasoning = _reasoning(request)
    words = game.rules.wording
    seed = game.seed if day_of(game) else None
    clues = pegwise.Game(game.rules, game.turns, codemaker="person", seed=seed)
    return {
        "game": game_view(clues),
        "remark": _remark(position_of(request)),
        "grade": reasoning.grade,
        "steps": [_step_view(step) for step in reasoning.steps],
        "summary": reasoning.summary,
        "mark_names": {"fit": words.fit, "misplaced": words.misplaced},
        "grades": list(GRADES),
        "boards": {name: pegwise.BOARDS[name].summary for name in _named_boards()},
    }


def hint(request: OfPosition, *, told: Told = 0, crossed: Crossed = ()) -> Json:
    """How many steps to show for one that the pencil marks lack, and any slot marked wrongly."""
    reasoning = _reasoning(request)
    made = set(crossed)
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
    rules = game.rules
    code = game.rules.notation.read_secret(guess)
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
    """On the first board where most reads and some code fits. How many fit plays no part: to pick
    the board that leaves one code would add a rule that the puzzle never had."""
    games = list(filter(None, (_reading(clues, rules) for rules in boards)))
    if games:
        most = max(len(game.turns) for game in games)
        games = [game for game in games if len(game.turns) == most]
        fitting = (g for g in games if g.rules.size > MAX_LISTED or g.position.count.value)
        return next(fitting, games[0])
    pieces = re.split(r"\n|(?<==\d,\d) ", clues)[:PIECES_TRIED]
    nearest = max(boards, key=lambda rules: sum(bool(_reading(each, rules)) for each in pieces))
    return pegwise.Game.from_text(clues, nearest)  # It says what is wrong.


def _reading(clues: str, rules: pegwise.Rules) -> pegwise.Game | None:
    with suppress(pegwise.InputError):
        if (game := pegwise.Game.from_text(clues, rules)).turns:
            return game
    return None


@cache
def _named_boards(no_repeat: bool = False) -> dict[str, pegwise.Rules]:
    pegs = [name for name, offer in pegwise.BOARDS.items() if "symbols" in offer.options]
    return {name: pegwise.board(name, no_repeat=no_repeat) for name in pegs}


def boards_for(request: OfBoard, clues: str) -> list[pegwise.Rules]:
    """The board that is named, or else the usual ones. Digits come first, since a board of
    colours would take them for its colours' numbers."""
    if request.board or request.game:
        return [request.opened().rules]
    named = dict(_named_boards(request.no_repeat))
    bulls = named.pop("bulls")  # It forbids repeats, so only its own words ask for it.
    boards = [bulls] if re.search(r"(?i)\b(bull|cow)s?\b", clues) else []
    if re.search(r"\d\W?\d\W?\d", clues):
        lock = named["lock"]
        assert isinstance(lock, Pegs)
        boards += (replace(lock, length=length) for length in LOCK_LENGTHS)
    return [*boards, *named.values()]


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
    return "" if count.value == 1 else f"{count} fit these clues, and any of them will do."


def _reasoning(request: OfPosition) -> pegwise.Reasoning:
    _require_puzzle(request.played(), request)
    seconds = request.limits(time_limit=5)["time_limit"]
    return pegwise.deduce(position_of(request), time_limit=seconds, progress=request.progress)


def _step_view(step: pegwise.Deduction) -> Json:
    return {
        "text": step.text,
        "case": list(step.case),
        "basis": step.basis,
        "clues": list(step.clues),
        "marks": _marks(step),
    }


def _marks(step: pegwise.Deduction) -> list[str]:
    return [f"{slot + 1}{symbol}" for slot, symbol in step.ruled_out]
