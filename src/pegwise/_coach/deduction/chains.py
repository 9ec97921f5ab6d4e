"""Finding a chain of findings to the secret, and then a shorter one."""

from collections.abc import Sequence

from pegwise._coach.deduction.constraints import Constraint, Rule
from pegwise._coach.deduction.findings import Finding, findings_for, split_finding
from pegwise._coach.deduction.inference import Inference, Trail, propagate
from pegwise._coach.deduction.literals import Grid, Literals, each
from pegwise._model.limits import Limits

SHORT_CASE, LONG_CASE = 4, 7
"""The most findings from a supposition to the clue that fails, that last one included."""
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
        trail = trail + further
        known = further[-1].after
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
        new = grid.opposite(supposed)
        constraint = Constraint(supposed, 0, Rule.SPLIT)
        split = Inference(constraint, known, new, known | grid.implies[new], case)
        finding = split_finding(grid, trail, split)
        if len(finding.case) <= longest:
            further, after = propagate(grid, rules, split.after)
            found.append(((after - known).bit_count() / finding.effort**2, [split, *further]))
    ranked = [further for _, further in sorted(found, key=lambda pair: -pair[0])]
    if ends := [further for further in ranked if grid.solved(further[-1].after)][:COMPARED_ENDS]:
        goal = ends[0][-1].after & grid.cells
        return min(ends, key=lambda further: _effort(findings_for(grid, trail + further, goal)))
    return ranked[0] if ranked else []


def shortened(
    grid: Grid,
    rules: Sequence[Constraint],
    findings: list[Finding],
    goal: Literals,
    limits: Limits,
) -> list[Finding]:
    """Do without each constraint in turn, hardest first, if that is no more effort."""
    # Whatever the length, a person starts with a clue in which nothing is right.
    tried = {constraint for constraint in rules if constraint.rule is Rule.NOTHING_RIGHT}
    while not limits.expired:
        used = [
            part.constraint for finding in reversed(findings) for part in (finding, *finding.case)
        ]
        if not (untried := [constraint for constraint in used if constraint not in tried]):
            break
        dropped = max(untried, key=lambda constraint: constraint.rule.rank)
        tried.add(dropped)
        fewer = [constraint for constraint in rules if constraint != dropped]
        doubted = sum(one.literals for one in used if one.rule is Rule.SPLIT and one != dropped)
        trail, known = solve(grid, fewer, doubted, limits)
        if goal & ~known:
            continue
        other = findings_for(grid, trail, goal)
        if _effort(other) <= _effort(findings):
            rules = fewer
            findings = other
    return findings


def _effort(findings: Sequence[Finding]) -> int:
    return sum(finding.effort for finding in findings)
