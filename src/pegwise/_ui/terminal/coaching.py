"""Drawing what the coach says: advice, a diagnosis, a review, and which peg matched which."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

import pegwise
from pegwise._ui.terminal.board import code_text, figure, key_peg, prose, row_text, turn_text
from pegwise._ui.terminal.console import console

REPAIRS_SHOWN = 3
GRADE_STYLES = {"best": "green", "good": "green", "inaccuracy": "yellow"}


def _indented(*paragraphs: Text) -> RenderableType:
    """Wrapped by hand, since padding would leave spaces at the ends of lines."""
    lines = [line for text in paragraphs for line in text.wrap(console, console.width - 4)]
    for line in lines:
        line.rstrip()
    return Group(*(Text.assemble("    ", line) for line in lines))


def diagnosis_text(
    rules: pegwise.Rules, diagnosis: pegwise.Diagnosis, wider: Sequence[str] = ()
) -> RenderableType:
    """`wider` are codes that fit, though they are not among the secrets."""
    turns = diagnosis.position.turns
    lines: list[RenderableType] = [prose(rules, diagnosis.summary, "yellow")]
    if wider:
        more = " ..." if diagnosis.position.count.value > len(wider) else ""
        lines.append(Text(f"These fit: {' '.join(wider)}{more}"))
        if diagnosis.suspects:
            lines.append(Text("Or a response is wrong:"))
    for suspect in diagnosis.suspects:
        lines.append(row_text(rules, suspect.turn, turns[suspect.turn - 1]))
        repairs = []
        for repair in suspect.repairs[:REPAIRS_SHOWN]:
            left = f"{repair.count:,} left" if repair.count else ""
            remark = "; ".join(filter(None, (repair.cause, left)))
            said = f"{repair.response}  ({repair.described})"
            if rules.marks(repair.response).in_slots:
                said = repair.response
            repairs.append(Text.assemble(("-> ", "dim"), said, (f"  {remark}".rstrip(), "dim")))
        if others := suspect.responses[REPAIRS_SHOWN:]:
            more = f" and {len(others) - 8} more" if len(others) > 8 else ""
            repairs.append(Text(f"   or {'  '.join(others[:8])}{more}", "dim"))
        lines.append(_indented(*repairs))
    lines += [row_text(rules, number, turns[number - 1]) for number in diagnosis.clash]
    return Group(*lines)


def explanation_text(rules: pegwise.Rules, explanation: pegwise.Explanation) -> RenderableType:
    turn = pegwise.Turn(explanation.guess, explanation.response)
    lines = [
        Text.assemble(("secret  ", "dim"), code_text(rules, explanation.secret)),
        Text.assemble(("guess   ", "dim"), turn_text(rules, turn)),
    ]
    for match in explanation.matches:
        lines.append(Text.assemble("  ", key_peg(rules, match.mark), " ", prose(rules, match.text)))
    return Group(*lines)


def review_text(review: pegwise.Review) -> RenderableType:
    return Group(*_review_lines(review))


def _review_lines(review: pegwise.Review) -> Iterator[RenderableType]:
    rules = review.rules
    cause = "adversary" if review.adversary else "luck"
    for number, turn in enumerate(review.turns, 1):
        about = "" if turn.exact else "~"
        roughly = "" if turn.counts_exact else "~"
        grade = Text.assemble(
            (f"{about}{turn.grade}", f"bold {GRADE_STYLES.get(turn.grade, 'red')}"),
            f"  lost {about}{turn.lost:.{3 if 0 < turn.lost < 0.01 else 2}f}",
            f", {cause} {about}{round(turn.luck, 2) + 0.0:+.2f}",
        )
        if turn.lost:
            grade.append_text(Text.assemble(". Best: ", code_text(rules, turn.best)))
        before, after = (figure(n, exact=turn.counts_exact) for n in (turn.before, turn.after))
        counts = (
            f"{roughly}{before} -> {roughly}{after} left; "
            f"{roughly}{turn.information:.1f} bits, where {roughly}{turn.entropy:.1f} were expected"
        )
        details = [grade, prose(rules, turn.why), Text(counts, "dim")]
        if turn.deductions:
            details.append(prose(rules, " ".join(("Now known:", *turn.deductions))))
        yield row_text(rules, number, pegwise.Turn(turn.guess, turn.response))
        yield _indented(*details)
        yield Text()
    if review.optimal_play:
        name = "Optimal play" if review.optimal_play_exact else "Good play"
        codes = ", ".join(f"`{turn.guess}`" for turn in review.optimal_play)
        yield prose(rules, f"{name} against this secret: {codes}.")
    yield Text(review.summary, "bold")
    if not all(turn.exact and turn.counts_exact for turn in review.turns):
        yield Text("~ marks an estimate: the exact figure is out of reach.", "dim")
