"""Finding a chain of steps to the secret, and then a shorter one."""

from collections.abc import Sequence

from pegwise._coach.logic.constraints import Constraint, Rule
from pegwise._coach.logic.inference import Inference, Trail, propagate
from pegwise._coach.logic.literals import Grid, Literals, each
from pegwise._coach.logic.steps import Step, split_step, steps_to
from pegwise._model.limits import Limits

SHORT_CASE, LONG_CASE = 4, 7
"""The most steps from a supposition to the clue that fails, that last one included."""
MAX_SPLITS = 30
COMPARED_ENDS = 8


def solve(
    grid: Grid,
    rules: Sequence[Constraint],
    doubted: Literals,
    limits: Limits,
    splits: int = MAX_SPLITS,
    longest: int = LONG_CASE,
) -> tuple[Trail, Literals]:
    """All that the rules show. Where they stop, take a split: a long one only if none is short.

    Only `doubted` literals are supposed: one that holds for a code that fits cannot fail.
    """
    trail, known = propagate(grid, rules, 0)
    for _ in range(splits):
        lengths = sorted({SHORT_CASE, longest})
        found = (_best_split(grid, rules, trail, doubted, length, limits) for length in lengths)
        if not (further := next(filter(None, found), None)):
            break
        trail, known = trail + further, further[-1].after
    return trail, known


def _best_split(
    grid: Grid,
    rules: Sequence[Constraint],
    trail: Trail,
    doubted: Literals,
    longest: int,
    limits: Limits,
) -> Trail:
    """A split and all that follows from it: the easiest way to the secret, if one gets there, and
    else the one that gains most for its effort."""
    known = trail[-1].after if trail else 0
    found: list[tuple[float, Trail]] = []
    for supposed in each(doubted & ~known & ~grid.opposite(known)):
        if limits.expired:
            break
        case, _ = propagate(grid, rules, known | grid.implies[supposed], rounds=longest - 1)
        if not case or case[-1].new:
            continue
        new, constraint = grid.opposite(supposed), Constraint(supposed, 0, Rule.SPLIT)
        split = Inference(constraint, known, new, known | grid.implies[new], case)
        if len((step := split_step(grid, trail, split)).case) <= longest:
            further, after = propagate(grid, rules, split.after)
            found.append(((after - known).bit_count() / step.effort**2, [split, *further]))
    ranked = [further for _, further in sorted(found, key=lambda pair: -pair[0])]
    if ends := [further for further in ranked if grid.solved(further[-1].after)][:COMPARED_ENDS]:
        goal = ends[0][-1].after & grid.cells
        return min(ends, key=lambda further: _effort(steps_to(grid, trail + further, goal)))
    return ranked[0] if ranked else []


def shortened(
    grid: Grid, rules: Sequence[Constraint], steps: list[Step], goal: Literals, limits: Limits
) -> list[Step]:
    """Do without each constraint of the steps in turn, hardest first, if that is no more effort."""
    # Whatever the length, a person starts with a clue in which nothing is right.
    tried = {constraint for constraint in rules if constraint.rule is Rule.NOTHING_RIGHT}
    while not limits.expired:
        used = [part.constraint for step in reversed(steps) for part in (step, *step.case)]
        if not (untried := [constraint for constraint in used if constraint not in tried]):
            break
        tried.add(dropped := max(untried, key=lambda constraint: constraint.rule.rank))
        fewer = [constraint for constraint in rules if constraint != dropped]
        doubted = sum(one.literals for one in used if one.rule is Rule.SPLIT and one != dropped)
        trail, known = solve(grid, fewer, doubted, limits)
        if not goal & ~known and _effort(other := steps_to(grid, trail, goal)) <= _effort(steps):
            rules, steps = fewer, other
    return steps


def _effort(steps: Sequence[Step]) -> int:
    return sum(step.effort for step in steps)
