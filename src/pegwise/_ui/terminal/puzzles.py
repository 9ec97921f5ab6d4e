"""Drawing a puzzle's clues, and the steps to its answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

import pegwise
from pegwise._ui.terminal.board import prose, row_text
from pegwise._ui.terminal.console import console


def puzzles_text(puzzles: Sequence[pegwise.Puzzle], answers: bool) -> RenderableType:
    rules = puzzles[0].rules
    lines: list[RenderableType] = [Text(rules.instructions)]
    for puzzle in puzzles:
        title = Text.assemble(
            (f"\nPuzzle {puzzle.seed}", "bold"), f": {rules.name}, {puzzle.grade}"
        )
        lines += title, *_clues(rules, puzzle.turns)
        if answers:
            lines += _steps(rules, puzzle.reasoning())
    if not answers:
        again = f"add --seed {puzzles[0].seed} --answers to the same command"
        lines.append(Text(f"\nJust one code fits the clues. To see why, {again}.", "dim"))
    return Group(*lines)


def reasoning_text(position: pegwise.Position, reasoning: pegwise.Reasoning) -> RenderableType:
    clues = [Text("Clues", "bold"), *_clues(position.rules, position.turns)]
    steps = _steps(position.rules, reasoning)
    return Group(*clues, *steps) if reasoning.steps else Group(*steps)


def _clues(rules: pegwise.Rules, turns: Sequence[pegwise.Turn]) -> list[Text]:
    return [row_text(rules, number, turn) for number, turn in enumerate(turns, 1)]


def _steps(rules: pegwise.Rules, reasoning: pegwise.Reasoning) -> Iterator[Text]:
    if reasoning.steps:
        yield Text.assemble(("Steps", "bold"), f" ({reasoning.grade})" if reasoning.grade else "")
    for number, step in enumerate(reasoning.steps, 1):
        label = f"{number:>2}  "
        last = step.text
        if step.case:
            supposition, *following, last = step.case
            yield from _hanging(label, prose(rules, supposition))
            for place, text in enumerate(following, 1):
                yield from _hanging(f"    {number}.{place}  ", prose(rules, text))
            label = " " * len(label)
        yield from _hanging(label, Text.assemble(prose(rules, last), (f" ({step.basis})", "dim")))
    yield prose(rules, reasoning.summary, "bold")


def _hanging(label: str, text: Text) -> Iterator[Text]:
    """The text, wrapped to the right of its label."""
    for line in text.wrap(console, min(console.width, 100) - len(label)):
        line.rstrip()
        yield Text.assemble((label, "dim"), line)
        label = " " * len(label)
