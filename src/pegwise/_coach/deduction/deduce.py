"""Why the secret must be what it is: a short chain of steps that a person can follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pegwise._coach.deduction.chains import shortened, solve
from pegwise._coach.deduction.constraints import (
    GRADES,
    HARD,
    MEDIUM,
    Clue,
    constraints,
    grid_for,
    read_clue,
)
from pegwise._coach.deduction.facts import Fact
from pegwise._coach.deduction.findings import Finding, findings_for, told_together
from pegwise._coach.deduction.literals import Grid, Literals, each
from pegwise._coach.deduction.wording.steps import basis_of, case_of, text_of
from pegwise._coach.deduction.wording.terms import Terms
from pegwise._coach.phrases import symbols_of
from pegwise._model import html
from pegwise._model.errors import plural
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Count, Position, contradiction, require_position


@dataclass(frozen=True)
class Deduction:
    """One step. It follows from the `clues` and the earlier `steps`, both counted from 1."""

    text: str
    rule: str
    clues: tuple[int, ...]
    steps: tuple[int, ...]
    ruled_out: tuple[tuple[int, str], ...]
    """The pencil marks that it adds: a slot, counted from 0, and a symbol that cannot be there."""
    basis: str
    """The rule and what the step rests on, to show beside it: `counting fits: clue 1; step 2`."""
    facts: tuple[Fact, ...] = field(repr=False)
    case: tuple[str, ...] = ()
    """The text of a case split in parts: the supposition, its steps, and the conclusion."""

    def record(self) -> Record:
        rests_on = {"clues": list(self.clues), "steps": list(self.steps)}
        marks = [list(mark) for mark in self.ruled_out]
        return {
            "text": self.text,
            "rule": self.rule,
            **rests_on,
            "basis": self.basis,
            "ruled_out": marks,
            "case": list(self.case),
        }


@dataclass(frozen=True)
class Reasoning:
    """What the rules of deduction make of a position."""

    steps: tuple[Deduction, ...]
    summary: str
    """One line: the secret; or that the rules run out, or do not apply."""
    secret: Code | None = None
    """Only if the steps lead all the way to it."""
    grade: str | None = None
    """By the hardest rule that it takes to reach the secret."""

    def record(self) -> Record:
        steps = [step.record() for step in self.steps]
        return {"steps": steps, "summary": self.summary, "secret": self.secret, "grade": self.grade}

    def as_html(self) -> str:
        steps = "".join(
            f"<li>{html.prose(step.text)} {html.faint(f'({step.basis})')}</li>"
            for step in self.steps
        )
        return f"<ol>{steps}</ol><p>{html.prose(self.summary)}</p>"

    def _repr_html_(self) -> str:
        return html.card("Reasoning", plural(len(self.steps), "step"), self.as_html())


def deduce(
    position: Position, *, time_limit: float | None = 10.0, progress: Progress | None = None
) -> Reasoning:
    """Explain a position in steps. Raises `ContradictionError` if no code is possible."""
    require_position(position)
    limits = Limits.within(1, time_limit, progress)
    position.require_codes(limits.share(0.5).untimed())
    return reason_about(position, "clue", limits, only_code(position))


def only_code(position: Position) -> Code | None:
    return next(iter(position)) if position.count == Count(1) else None


def clues_of(position: Position, grid: Grid) -> list[Clue]:
    return [clue for turn in position.turns if (clue := read_clue(position.rules, grid, turn))]


def reason_about(
    position: Position, noun: str, limits: Limits, only: Code | None = None
) -> Reasoning:
    """By the easiest grade that finds the secret, or else as far as the rules go.

    Cases are split only on the way to the `only` code that fits. Elsewhere they run on and on.
    """
    rules = position.rules
    if not (grid := grid_for(rules)):
        return Reasoning((), f"The rules of deduction do not apply to this game: {rules.name}.")
    clues = clues_of(position, grid)
    if len(clues) < len(position.turns):
        return Reasoning((), "The rules of deduction do not apply to a guess with either-or pegs.")
    for grade in GRADES:
        usable = constraints(grid, clues, grade)
        doubted = grid.false_of(symbols_of(rules, only)) if only and grade == HARD else 0
        trail, known = solve(grid, usable, doubted, limits)
        if trail and not trail[-1].new:
            raise contradiction(rules)
        if grid.solved(known) or (grade == MEDIUM and not only):
            break
    stop = "Time ran out here" if limits.expired else "The rules run out here"
    goal = _goal(grid, known)
    steps = shortened(grid, usable, findings_for(grid, trail, goal), goal, limits)
    told = tuple(_deductions(Terms(rules, grid, clues, noun), steps))
    if grid.solved(known):
        cells = sorted((grid.facts[cell] for cell in each(goal)), key=lambda fact: fact.number)
        secret = "".join(cell.symbol for cell in cells)
        return Reasoning(told, f"The secret is `{rules.say(secret)}`.", secret, grade)
    if only:
        return Reasoning(told, f"{stop}. A search shows that only `{rules.say(only)}` fits.")
    stop = "That is all that the rules show" if told else "The rules show nothing yet"
    return Reasoning(told, f"{stop}, short of splitting cases.")


def _goal(grid: Grid, known: Literals) -> Literals:
    """The secret; or short of that, the pegs placed and the colours found or ruled out."""
    if grid.solved(known):
        return known & grid.cells
    unplaced = grid.counts - grid.counts_of(known & grid.cells)
    notable = grid.cells | unplaced | grid.opposite(grid.present)
    return grid.strongest(known & notable or known & grid.opposite(grid.cells))


def _deductions(terms: Terms, steps: Sequence[Finding]) -> Iterator[Deduction]:
    grid = terms.grid
    known = marked = 0
    gains: list[Literals] = []
    for told in told_together(grid, steps):
        parts = [part for step in told for part in (step, *step.case)]
        clues = {n + 1 for part in parts for n in (*part.constraint.clues, *part.no_fit.values())}
        shows = sum(step.shows for step in told)
        cited = told[0].cited | told[-1].cited
        gain = grid.closure(shows) & ~known
        said = sum({literal for step in told for literal in step.no_fit})  # In passing.
        crossed = grid.opposite(gain | said) & grid.cells & ~marked
        marks = [grid.facts[cell] for cell in each(crossed)]
        earlier = [number for number, gained in enumerate(gains, 1) if gained & cited]
        rule = told[-1].constraint.rule.label
        yield Deduction(
            text=text_of(terms, told),
            rule=rule,
            clues=tuple(sorted(clues)),
            steps=tuple(earlier),
            ruled_out=tuple(sorted((mark.number - 1, mark.symbol) for mark in marks)),
            basis=basis_of(terms, rule, clues, earlier),
            facts=tuple(grid.facts[literal] for literal in each(shows)),
            case=case_of(terms, told[0]),
        )
        known |= gain
        marked |= crossed
        gains.append(gain)
