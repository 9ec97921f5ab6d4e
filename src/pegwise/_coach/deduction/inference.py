"""Applying the constraints to what is known."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise._coach.deduction.constraints import Constraint
from pegwise._coach.deduction.literals import Grid, Literals


class Inference(NamedTuple):
    """A constraint, applied. One with nothing `new` found the constraint broken."""

    constraint: Constraint
    before: Literals
    new: Literals
    after: Literals
    case: "Sequence[Inference]" = ()
    """Of a split: what follows from the opposite of `new`, up to a broken constraint."""


Trail = list[Inference]


def propagate(
    grid: Grid, rules: Sequence[Constraint], known: Literals, rounds: int = 0
) -> tuple[Trail, Literals]:
    """Always the easiest inference, until there is none, or a constraint breaks.

    With `rounds`, go so often through all the rules instead, which finds a near break sooner.
    """
    trail: Trail = []
    above, below, copies = grid.above, grid.below, grid.copies
    unknown = grid.all - known - grid.opposite(known)
    for _ in range(rounds or grid.all.bit_length()):
        start = known
        for constraint in rules:
            literals = constraint[0]
            slack = constraint[1] - (literals & known).bit_count()
            if slack < 0:
                return [*trail, Inference(constraint, known, 0, known)], known
            if slack >= copies:
                continue
            # A count uses up the slack of the lower counts too: three `a` are also two, and one.
            excess = literals & unknown
            while slack and excess:
                excess &= excess << 1 & above | excess >> 1 & below
                slack -= 1
            if excess:
                new = grid.opposite(excess)
                after = known | grid.closure(new)
                if after & grid.opposite(after):  # Only in a false case: let a constraint show it.
                    new &= -new
                    after = known | grid.implies[new]
                trail.append(Inference(constraint, known, new, after))
                known = after
                unknown = grid.all - known - grid.opposite(known)
                if not rounds:
                    break
        if known == start:
            break
    return trail, known
