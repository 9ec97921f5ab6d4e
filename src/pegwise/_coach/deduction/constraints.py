"""The rules of deduction. Each says that two sets of statements differ by so many true ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pegwise._coach.deduction.literals import Grid, Literals, grid_of
from pegwise._games.pegs.rules import Pegs
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Mark, Turn

GRADES = EASY, MEDIUM, HARD = "easy", "medium", "hard"
MAX_COMPARED = 40
"""Of more clues than this, only the latest are taken in pairs."""


class Rule(Enum):
    """Easiest first, each with the name that users see and the grade that it calls for."""

    MARKS = -1, "reading the marks", EASY
    NOTHING_RIGHT = 0, "nothing right", EASY
    NO_FIT = 1, "nothing right", EASY
    PLACED = 2, "counting colours", EASY
    PLACES = 3, "the only place left", EASY
    MATCHES = 4, "counting colours", EASY
    FITS = 5, "counting fits", EASY
    SLOT = 6, "the only place left", EASY
    LENGTH = 7, "counting colours", EASY
    SAME_SLOT = 8, "comparing two clues", MEDIUM
    NONE_MISPLACED = 9, "nothing misplaced", MEDIUM
    MORE_MATCHES = 10, "comparing two clues", MEDIUM
    MORE_FITS = 11, "comparing two clues", MEDIUM
    UNMATCHED = 12, "what a clue leaves", MEDIUM
    ALL_MATCHES = 13, "comparing two clues", MEDIUM
    ALL_FITS = 14, "comparing two clues", MEDIUM
    SPLIT = 15, "case split", HARD

    def __init__(self, rank: int, label: str, grade: str) -> None:
        self.rank, self.label, self.grade = rank, label, grade


class Clue(NamedTuple):
    """A turn: `fit` of its `cells` hold, and `matches` of its `counts`, unless that is not told."""

    cells: Literals
    counts: Literals
    fit: int
    matches: int | None
    marked: Literals = 0
    """All that it shows, where each slot has its own mark."""


class Constraint(NamedTuple):
    """At most `most` of the literals hold."""

    literals: Literals
    most: int
    rule: Rule
    clues: tuple[int, ...] = ()
    """Counted from 0."""
    upper: bool = True
    """Whether it keeps what its rule counts from being too high, or from being too low."""


def grid_for(rules: Rules) -> Grid | None:
    """None where the rules of deduction do not apply: they are for pegs, truly answered."""
    game = rules.plain
    if not isinstance(game, Pegs) or rules.lies:
        return None
    return grid_of(game.slots, game.symbols.each, game.repeats)


def read_clue(rules: Rules, grid: Grid, turn: Turn) -> Clue | None:
    """None if a peg of the guess stands for two colours."""
    game = rules.plain
    assert isinstance(game, Pegs)
    choices = game.choices_of(turn.guess)
    if any(len(choice) > 1 for choice in choices):
        return None
    cells = sum(grid.cell(slot, colour) for slot, choice in enumerate(choices) for colour in choice)
    fit, misplaced = game.counts_of(turn.response)
    clue = Clue(cells, grid.counts_of(cells), fit, None if game.fit_only else fit + misplaced)
    marks = game.marks(turn.response)
    if marks.in_slots:
        return clue._replace(marked=_marked(grid, game.colours_of(turn.guess), marks.kinds))
    return clue


def _marked(grid: Grid, guess: Sequence[int], marks: Sequence[Mark]) -> Literals:
    """Each peg is in its slot or is not, and a colour's marks tell how often the secret has it."""
    shown = 0
    found = Counter(colour for colour, mark in zip(guess, marks, strict=True) if mark != "none")
    for slot, (colour, mark) in enumerate(zip(guess, marks, strict=True)):
        cell = grid.cell(slot, colour)
        shown |= cell if mark == "fit" else grid.opposite(cell)
        shown |= grid.up_to(colour, found[colour])
        if mark == "none":
            shown |= grid.opposite(grid.at_least(colour, found[colour] + 1))
    return shown


def constraints(grid: Grid, clues: Sequence[Clue], grade: str) -> list[Constraint]:
    """All that a grade may use, easiest first."""
    found = [*_of_board(grid), *_of_each(grid, clues)]
    if grade == EASY:
        found = [constraint for constraint in found if constraint.rule.grade == EASY]
    else:
        found += *_none_misplaced(grid, clues), *_of_pairs(grid, clues)
    return sorted(found, key=lambda constraint: constraint.rule.rank)


def _equation(
    grid: Grid, plus: Literals, minus: Literals, difference: int, rule: Rule, *clues: int
) -> tuple[Constraint, Constraint]:
    """So many more of `plus` hold than of `minus`: no more than that, and no fewer."""
    literals = plus | grid.opposite(minus)
    return (
        Constraint(literals, difference + minus.bit_count(), rule, clues, True),
        Constraint(grid.opposite(literals), plus.bit_count() - difference, rule, clues, False),
    )


@lru_cache(maxsize=8)
def _of_board(grid: Grid) -> list[Constraint]:
    found = [*_equation(grid, grid.counts, 0, grid.slots, Rule.LENGTH)]
    found += (_equation(grid, column, 0, 1, Rule.SLOT)[1] for column in grid.columns)
    for colour, row in enumerate(grid.rows):
        placed, places = _equation(grid, row, grid.up_to(colour, grid.copies), 0, Rule.PLACES)
        found += placed._replace(rule=Rule.PLACED), places
    return found


def _of_each(grid: Grid, clues: Sequence[Clue]) -> Iterator[Constraint]:
    for at, (cells, counts, fit, matches, marked) in enumerate(clues):
        if marked:
            yield Constraint(grid.opposite(marked), 0, Rule.MARKS, (at,))
            continue
        if matches == 0:
            yield Constraint(counts, 0, Rule.NOTHING_RIGHT, (at,))
            continue
        yield from _equation(grid, cells, 0, fit, Rule.FITS if fit else Rule.NO_FIT, at)
        if matches:
            yield from _equation(grid, counts, 0, matches, Rule.MATCHES, at)
            others = grid.counts - counts
            yield from _equation(grid, others, 0, grid.slots - matches, Rule.UNMATCHED, at)


def _none_misplaced(grid: Grid, clues: Sequence[Clue]) -> Iterator[Constraint]:
    for at, clue in enumerate(clues):
        if not clue.fit or clue.fit != clue.matches:
            continue
        for colour in grid.colours:
            if cells := clue.cells & grid.rows[colour]:
                counts = grid.up_to(colour, cells.bit_count())
                yield _equation(grid, counts, cells, 0, Rule.NONE_MISPLACED, at)[0]
                for other, its in enumerate(clues):
                    if not its.fit and not cells & ~its.cells:
                        yield Constraint(grid.at_least(colour, 1), 0, Rule.SAME_SLOT, (at, other))


def _of_pairs(grid: Grid, clues: Sequence[Clue]) -> Iterator[Constraint]:
    """What both clues count cancels in their difference, and is counted twice in their sum."""
    fits = [(at, clue.cells, clue.fit) for at, clue in enumerate(clues) if clue.fit]
    matches = [(at, clue.counts, clue.matches) for at, clue in enumerate(clues) if clue.matches]
    for scores, whole, more, together in (
        (matches, grid.counts, Rule.MORE_MATCHES, Rule.ALL_MATCHES),
        (fits, grid.cells, Rule.MORE_FITS, Rule.ALL_FITS),
    ):
        for (i, a, first), (j, b, second) in combinations(scores[-MAX_COMPARED:], 2):
            if a & b:
                yield from _equation(grid, b & ~a, a & ~b, second - first, more, i, j)
            rest = grid.slots - first - second
            upper, lower = _equation(grid, whole & ~(a | b), a & b, rest, together, i, j)
            yield upper
            # That two clues leave some slot to another colour is no help to a person.
            if together is Rule.ALL_MATCHES:
                yield lower
