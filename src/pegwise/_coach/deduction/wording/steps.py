"""A whole step in sentences, and what it rests on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pegwise._coach.deduction.constraints import Rule
from pegwise._coach.deduction.findings import Finding
from pegwise._coach.deduction.wording import comparing, counting, places
from pegwise._coach.deduction.wording.terms import Terms
from pegwise._coach.phrases import numbered, sentence


def text_of(terms: Terms, findings: Sequence[Finding]) -> str:
    """Of one finding; or of two, where the second places the colour that the first finds."""
    first, *rest = findings
    if first.case:
        return " ".join(case_of(terms, first))
    clauses = list(_clauses(terms, first))
    for placing in rest:
        clauses += places.slots_for_a_colour(terms, placing, just_said=first.shows)
    return " ".join(map(sentence, clauses))


def case_of(terms: Terms, split: Finding) -> tuple[str, ...]:
    """The supposition, each step that follows from it, and the conclusion. Of a split alone."""
    if not split.case:
        return ()
    supposing = replace(terms, supposing=True)
    return (
        sentence(f"suppose {terms.say(split.constraint.literals)}"),
        *(text_of(supposing, [finding]) for finding in split.case),
        sentence(f"that cannot be, so {terms.say(split.shows)}"),
    )


def basis_of(terms: Terms, rule: str, clues: Collection[int], steps: Collection[int]) -> str:
    cited = {terms.noun: clues, "step": steps}
    rule = rule.replace("colour", terms.words.colour)
    return f"{rule}: " + "; ".join(numbered(noun, n) for noun, n in cited.items() if n)


def _clauses(terms: Terms, finding: Finding) -> Iterable[str]:
    match finding.constraint.rule:
        case Rule.MARKS:
            clue = terms.named(*finding.constraint.clues)
            shown = finding.shows or terms.grid.opposite(finding.premises)
            return [f"the marks of {clue} show that {terms.say(shown)}"]
        case Rule.NOTHING_RIGHT if finding.shows:
            clue = terms.named(*finding.constraint.clues)
            return [f"nothing is right in {clue}, so {terms.say(finding.shows)}"]
        case Rule.NO_FIT if finding.shows:
            clue = terms.named(*finding.constraint.clues)
            return [f"{clue} has no {terms.words.fits}, so {terms.say(finding.shows)}"]
        case Rule.PLACES:
            return places.slots_for_a_colour(terms, finding)
        case Rule.SLOT:
            return places.colours_for_a_slot(terms, finding)
        case Rule.PLACED:
            return places.placed_too_often(terms, finding)
        case Rule.NONE_MISPLACED:
            return places.nothing_misplaced(terms, finding)
        case Rule.SAME_SLOT:
            return places.same_slot(terms, finding)
        case Rule.ALL_MATCHES if not finding.constraint.upper:
            return comparing.Shortfall(terms, finding).clauses()
        case rule:
            return _COUNTING[rule](terms, finding).clauses()


_COUNTING: dict[Rule, type[counting.Counting]] = {
    Rule.NOTHING_RIGHT: counting.Matches,
    Rule.MATCHES: counting.Matches,
    Rule.NO_FIT: counting.Fits,
    Rule.FITS: counting.Fits,
    Rule.LENGTH: counting.Length,
    Rule.UNMATCHED: counting.Unmatched,
    Rule.MORE_MATCHES: comparing.Difference,
    Rule.MORE_FITS: comparing.Difference,
    Rule.ALL_MATCHES: comparing.Overlap,
    Rule.ALL_FITS: comparing.Overlap,
}
