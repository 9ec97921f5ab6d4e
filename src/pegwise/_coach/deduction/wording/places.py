"""Why a colour cannot be in a slot, and the rules that turn on that alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pegwise._coach.deduction.findings import Finding
from pegwise._coach.deduction.literals import Grid, Literals, each
from pegwise._coach.deduction.wording.terms import Terms
from pegwise._coach.phrases import spelt


def crossed_out(grid: Grid, finding: Finding) -> Literals:
    """The cells that a finding knows not to hold."""
    return grid.opposite(finding.premises) & grid.cells


def _why_not(
    terms: Terms, finding: Finding, cells: Literals, denial: Callable[[Literals], str]
) -> Iterator[str]:
    """A clause for each cause that rules out some of the cells. `denial` words those cells."""
    grid = terms.grid
    causes: dict[str, Literals] = defaultdict(int)
    for cell in sorted(each(cells), key=lambda cell: grid.facts[cell].number):
        causes[_cause(terms, finding, cell)] |= cell
    if shown := causes.pop("", 0):
        yield terms.recall(grid.opposite(shown))
    for cause, alike in causes.items():
        yield f"{denial(alike)}, because {cause}"


def cannot_fit(terms: Terms, finding: Finding, cells: Literals, whose: str) -> Iterator[str]:
    return _why_not(terms, finding, cells, lambda some: f"{whose} {terms.pegs(some)} cannot fit")


def cannot_be(terms: Terms, finding: Finding, cells: Literals) -> Iterator[str]:
    def denial(some: Literals) -> str:
        return f"{terms.slots(some)} cannot be {terms.colours(some, 'or')}"

    return _why_not(terms, finding, cells, denial)


def _cause(terms: Terms, finding: Finding, cell: Literals) -> str:
    """Empty if an earlier step has said just that."""
    grid = terms.grid
    denied = grid.opposite(cell)
    colour = terms.colours(cell)
    if denied in finding.no_fit:
        clue = terms.named(finding.no_fit[denied])
        return f"{clue} has {colour} there and no {terms.words.fits}"
    for known in each(finding.known & ~denied):
        if grid.implies[known] & denied:
            return terms.say(known)
    if finding.known & denied:
        return ""
    placed = finding.cited & _row_of(grid, cell)
    if placed.bit_count() == 1:
        return f"the only {colour} is in {terms.slots(placed)}"
    return f"the only {spelt(placed.bit_count())} {colour} are in {terms.slots(placed)}"


def _row_of(grid: Grid, literals: Literals) -> Literals:
    """All the cells of the one colour that the literals are about."""
    symbol = grid.facts[next(each(literals))].symbol
    return grid.rows[grid.symbols.index(symbol)]


def slots_for_a_colour(terms: Terms, finding: Finding, just_said: Literals = 0) -> Iterator[str]:
    grid = terms.grid
    row = _row_of(grid, finding.constraint.literals)
    colour = terms.colours(row)
    crossed = crossed_out(grid, finding)
    if present := finding.premises & grid.counts & ~just_said:
        yield terms.recall(present)
    taken = crossed & grid.opposite(grid.closure(finding.known & grid.cells))
    taken &= ~grid.opposite(sum(finding.no_fit))
    if taken:
        yield f"{terms.slots(taken)} {'is' if taken.bit_count() == 1 else 'are'} taken"
    yield from cannot_be(terms, finding, crossed - taken)
    left = f"only {terms.slots(row - crossed)}" if row - crossed else "no slot"
    if not finding.shows:
        yield f"that leaves {left} for {colour}"
    elif finding.shows == row - crossed:
        yield f"so {terms.say(finding.shows)}"
    else:
        yield f"that leaves {left} for {colour}, so {terms.say(finding.shows)}"


def colours_for_a_slot(terms: Terms, finding: Finding) -> Iterator[str]:
    grid = terms.grid
    crossed = crossed_out(grid, finding)
    if absent := finding.known & grid.opposite(grid.present):
        yield terms.recall(absent)
        crossed &= ~grid.opposite(grid.closure(absent) & ~sum(finding.no_fit))
    yield from cannot_be(terms, finding, crossed)
    if finding.shows:
        yield f"so only {terms.colours(finding.shows)} is left for {terms.slots(finding.shows)}"
    else:
        yield f"so nothing is left for {terms.slots(finding.constraint.literals)}"


def placed_too_often(terms: Terms, finding: Finding) -> Iterator[str]:
    """Only as the end of a case. Elsewhere this rule is too plain to be a step."""
    yield terms.recall(finding.known)
    yield f"so {terms.colours(finding.constraint.literals)} is there too often"


def nothing_misplaced(terms: Terms, finding: Finding) -> Iterator[str]:
    grid = terms.grid
    [clue] = finding.constraint.clues
    cells = terms.clues[clue].cells & _row_of(grid, finding.constraint.literals)
    its = "its" if cells.bit_count() == 1 else "each"
    yield (
        f"{terms.named(clue)} has {terms.misplaced_count(0)}, so {its} {terms.colours(cells)} "
        "either fits or is not in the secret"
    )
    if present := finding.premises & grid.counts:
        yield terms.recall(present)
    yield from cannot_fit(terms, finding, crossed_out(grid, finding), "the")
    if finding.shows:
        yield f"so {terms.say(finding.shows)}"
    else:
        yield f"so one {terms.colours(cells)} would be in the secret and not fit"


def same_slot(terms: Terms, finding: Finding) -> Iterator[str]:
    none_misplaced, no_fit = finding.constraint.clues
    cells = terms.clues[none_misplaced].cells & _row_of(terms.grid, finding.constraint.literals)
    colour = terms.colours(cells)
    yield f"{terms.named(none_misplaced, no_fit)} both have {terms.pegs(cells)}"
    yield f"{terms.named(no_fit)} has no {terms.words.fits}, so {colour} is not there"
    yield (
        f"{terms.named(none_misplaced)} has {terms.misplaced_count(0)}, "
        f"so {colour} is not anywhere else"
    )
    yield f"so {terms.say(finding.shows)}" if finding.shows else f"yet {terms.say(finding.known)}"
