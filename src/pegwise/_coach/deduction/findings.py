"""From inferences to findings: which facts each must state, and what it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pegwise._coach.deduction.constraints import EASY, Constraint, Rule
from pegwise._coach.deduction.inference import Inference
from pegwise._coach.deduction.literals import Grid, Literals, each


@dataclass
class Finding:
    """An inference as it is told. One or two of them make a step."""

    constraint: Constraint
    shows: Literals
    """Nothing, if it finds that a case fails."""
    premises: Literals = 0
    """Those of the constraint's literals that it knows to hold."""
    cited: Literals = 0
    """What it takes from earlier findings, as they show it."""
    known: Literals = 0
    """The same, as this finding needs to say it."""
    no_fit: dict[Literals, int] = field(default_factory=dict)
    """What it reads straight off a clue in which nothing fits, and that clue."""
    used_up: set[str] = field(default_factory=set)
    """The colours that it rules out of a slot because all their pegs are placed."""
    case: "Sequence[Finding]" = ()

    @property
    def effort(self) -> int:
        """Roughly, how much there is to read and to check."""
        rule = self.constraint.rule
        facts = (self.shows | self.known).bit_count() + len(self.no_fit) + len(self.used_up)
        difficulty = 0 if rule.grade == EASY else rule.rank - Rule.LENGTH.rank
        return 4 + difficulty + facts + sum(finding.effort for finding in self.case)


def findings_for(grid: Grid, trail: Sequence[Inference], goal: Literals) -> list[Finding]:
    """The findings that show the goal, each cut down to what is used of it."""
    return _traced(grid, trail, 0, goal, grid.cells)[0]


def told_together(grid: Grid, findings: Sequence[Finding]) -> list[list[Finding]]:
    """Two things make one step: finding a colour and at once its only place, and finding that
    one colour is all that is left for several slots."""
    groups = [[finding] for finding in findings[:1]]
    for finding in findings[1:]:
        last = groups[-1][-1]
        rules = (last.constraint.rule, finding.constraint.rule)
        shows = last.shows | finding.shows
        one_colour = len({grid.facts[literal].symbol for literal in each(shows)}) == 1
        if (
            one_colour
            and rules == (Rule.MATCHES, Rule.PLACES)
            and last.shows & finding.known
            and finding.shows & grid.cells
        ):
            groups[-1].append(finding)
        elif one_colour and rules == (Rule.SLOT, Rule.SLOT) and not last.shows & finding.cited:
            both = Finding(
                last.constraint,
                shows,
                premises=last.premises | finding.premises,
                cited=last.cited | finding.cited,
                known=last.known | finding.known,
                no_fit=last.no_fit | finding.no_fit,
                used_up=last.used_up | finding.used_up,
            )
            groups[-1] = [both]
        else:
            groups.append([finding])
    return groups


def split_finding(grid: Grid, trail: Sequence[Inference], split: Inference) -> Finding:
    supposed = split.constraint.literals
    opening = split._replace(new=supposed, after=split.before | grid.implies[supposed])
    whole = [*trail, opening, *split.case]
    case, cited = _traced(grid, whole, len(trail) + 1, 0, split.before & grid.cells)
    return Finding(split.constraint, split.new, cited=cited & split.before, case=case)


def _traced(
    grid: Grid, trail: Sequence[Inference], start: int, wanted: Literals, free: Literals
) -> tuple[list[Finding], Literals]:
    """The findings from `start` on, and all that they cite. `free` cells are shown in any case."""
    findings = []
    for at in reversed(range(start, len(trail))):
        inference = trail[at]
        if inference.new and not wanted & inference.new:
            continue
        if inference.case:
            finding = split_finding(grid, trail[:at], inference)
        else:
            whole = inference.constraint.rule is Rule.NOTHING_RIGHT  # It would look odd in part.
            shows = grid.strongest(inference.new & (grid.all if whole else wanted))
            finding = Finding(inference.constraint, shows, _premises(grid, inference, shows))
            _rest_on(grid, trail[:at], finding, inference.before & free)
        findings.append(finding)
        wanted |= finding.cited
    return findings[::-1], wanted


def _premises(grid: Grid, inference: Inference, shows: Literals) -> Literals:
    """Without those that would follow anyway if what is shown were false."""
    premises = inference.constraint.literals & inference.before
    needless = premises if shows else 0
    for literal in each(shows):
        needless &= grid.implies[grid.opposite(literal)]
    return grid.strongest(premises - needless)


def _rest_on(grid: Grid, trail: Sequence[Inference], finding: Finding, placed: Literals) -> None:
    """Find where each premise was shown. Two kinds of inference are too plain to be steps."""
    premises = finding.premises
    empty = grid.opposite(grid.cells)
    for cell in each(placed):
        if ruled_out := premises & grid.implies[cell] & empty:
            finding.cited |= cell
            finding.known |= cell
            premises -= ruled_out
    # "There is no `a`" is said as it was shown; "the secret has `a`", as it is used.
    positive = grid.cells | grid.counts
    finding.known |= premises & positive
    unsaid = premises & ~positive
    for inference in reversed(trail):
        for premise in each(premises & inference.after & ~inference.before):
            rule = inference.constraint.rule
            if source := _implying(grid, finding.cited, premise):
                if premise & unsaid:
                    finding.known |= source
                continue
            source = premise & inference.new & positive or _implying(grid, inference.new, premise)
            if rule is Rule.NO_FIT:
                finding.no_fit[source] = inference.constraint.clues[0]
            elif rule is Rule.PLACED:
                premises |= _premises(grid, inference, source)
                if source & empty:
                    finding.used_up.add(grid.facts[source].symbol)
            else:
                finding.cited |= source
                if premise & unsaid:
                    finding.known |= source


def _implying(grid: Grid, literals: Literals, premise: Literals) -> Literals:
    """The strongest of the literals that implies the premise, if any does."""
    found = grid.strongest(sum(one for one in each(literals) if grid.implies[one] & premise))
    return found & -found
