"""Puzzles: a few clues that leave one code, none of them needless."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import count
from operator import and_

from pegwise._coach.deduction.chains import SHORT_CASE, solve
from pegwise._coach.deduction.constraints import (
    EASY,
    GRADES,
    HARD,
    MEDIUM,
    Clue,
    constraints,
    grid_for,
    read_clue,
)
from pegwise._coach.deduction.deduce import Reasoning, deduce
from pegwise._coach.deduction.inference import propagate
from pegwise._coach.deduction.literals import Grid
from pegwise._coach.phrases import symbols_of
from pegwise._coach.puzzles.code_sets import Codes, every_code, fitting
from pegwise._games.boards import as_rules
from pegwise._games.positions import replay
from pegwise._model import html
from pegwise._model.errors import InputError, LimitError, unknown
from pegwise._model.limits import NO_LIMITS
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.records import Record
from pegwise._model.rules import MAX_LISTED, Rules, require_truth
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Turn

MAX_ATTEMPTS = 2000
MAX_SPLITS = 2
"""With more, a puzzle is tedious rather than hard."""


@dataclass(frozen=True)
class Puzzle:
    """Clues that only `secret` fits. Without any one of them, another code would fit too."""

    rules: Rules
    turns: tuple[Turn, ...]
    secret: Code
    grade: str
    seed: int

    def reasoning(self) -> Reasoning:
        """The steps to the secret."""
        return deduce(replay(self.rules, self.turns), time_limit=None)

    def record(self) -> Record:
        turns = [str(turn) for turn in self.turns]
        return {"turns": turns, "secret": self.secret, "grade": self.grade, "seed": self.seed}

    def _repr_html_(self) -> str:
        """The steps are folded away, so that they spoil nothing."""
        answer = self.reasoning().as_html() + html.pegs(self.rules, self.secret)
        steps = f"<details><summary>Show the steps and the answer</summary>{answer}</details>"
        clues = html.turns(self.rules, self.turns)
        return html.card(f"A puzzle on {self.rules.name}", self.grade, clues + steps)


def puzzle(rules: Rules | str = "classic", grade: str | None = None, *, seed: int = 0) -> Puzzle:
    """The puzzle of a seed, the same on every machine: `easy`, `medium`, `hard`, or any of them.

    Raises `LimitError` if the board is too large, or no puzzle of that grade is found on it.
    """
    rules = as_rules(rules)
    if grade not in (None, *GRADES):
        raise unknown("grade", str(grade), GRADES)
    require_truth(rules, "A puzzle")
    if not (grid := grid_for(rules)):
        raise InputError(
            f"The rules of deduction do not apply to {rules.name}, so it has no puzzles. "
            "Choose a board of pegs or digits, such as classic or lock."
        )
    if rules.codemaker.weights:
        raise InputError(
            "A puzzle has one answer, so weights play no part.", Remedy(LeaveOut("weights"))
        )
    if len(grid.colours) ** grid.slots > MAX_LISTED:
        raise LimitError(f"{rules.name} is too large for puzzles. The limit is the size of 7x8.")
    codes = (rules.secret_at(seeded_number(rules.size, "puzzle", seed, n)) for n in count())
    for _ in range(MAX_ATTEMPTS):
        secret = next(codes)
        clues = draw_clues(rules, grid, secret, codes)
        if found := _grade(grid, list(clues.values()), symbols_of(rules, secret), grade):
            return Puzzle(rules, tuple(clues), secret, found, seed)
    raise LimitError(
        f"No {grade or 'fair'} puzzle was found on {rules.name}. Try another grade or board."
    )


def draw_clues(rules: Rules, grid: Grid, secret: Code, guesses: Iterator[Code]) -> dict[Turn, Clue]:
    """Take guesses until only the secret fits, and then drop those that are not needed."""
    clues: dict[Turn, Clue] = {}
    fit: dict[Turn, Codes] = {}
    left = every_code(grid)
    while left & (left - 1):  # More than one is left.
        guess = next(guess for guess in guesses if guess != secret)
        turn = Turn(guess, rules.respond(secret, guess))
        clue = read_clue(rules, grid, turn)
        if clue and left & ~(codes := fitting(grid, clue)):
            clues[turn] = clue
            fit[turn] = codes
            left &= codes
    for turn in fit:
        if reduce(and_, (fit[other] for other in clues if other != turn), -1) == left:
            del clues[turn]
    return clues


def _grade(grid: Grid, clues: list[Clue], secret: list[str], wanted: str | None) -> str | None:
    """The easiest grade whose rules find the secret, if that is the one wanted."""
    for grade in EASY, MEDIUM:
        usable = constraints(grid, clues, grade)
        if grid.solved(propagate(grid, usable, 0)[1]):
            return grade if wanted in (grade, None) else None
        if grade == wanted:
            return None
    _, known = solve(grid, usable, grid.false_of(secret), NO_LIMITS, MAX_SPLITS, SHORT_CASE)
    return HARD if grid.solved(known) else None
