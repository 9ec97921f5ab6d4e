"""What the pieces of a proof show together, and which are missing."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.text import Text

import pegwise
from pegwise._ui.terminal.board import code_text
from pegwise._ui.terminal.tables import table

MOST_SHOWN = 20


def combined_text(combined: pegwise.Combined) -> RenderableType:
    openings = table("opening", "at least", "best total")
    for each in combined.openings:
        guess = code_text(combined.position.rules, each.guess)
        openings.add_row(guess, _figure(each.lower), _figure(each.total))
    heading = Text(f"{combined.position.rules.name}, {combined.position.count}")
    return Group(heading, openings, *_missing(combined), Text(_verdict(combined)))


def _missing(combined: pegwise.Combined) -> list[RenderableType]:
    if not combined.missing:
        return []
    rows = table("missing", "codes", "at least", "best total", "to prove")
    for piece, at_least in combined.missing[:MOST_SHOWN]:
        known = map(_figure, (piece.size, piece.lower, piece.total))
        rows.add_row(Text(str(piece.turn)), *known, _figure(at_least) or "a tree first")
    more = len(combined.missing) - MOST_SHOWN
    others = f"And {more:,} more: --json lists them all. " if more > 0 else ""
    how = (
        "Add --solve to solve them here. Elsewhere, give `pegwise solve` the turn, --at-least "
        "with the bound to prove, --tree and --proof, and put both files in the folder."
    )
    return ["", rows, Text(others + how, "dim")]


def _verdict(combined: pegwise.Combined) -> str:
    if combined.tree and combined.proven:
        worst = max(combined.tree.root.histogram())
        return f"Proven optimal: the least total is {combined.lower:,}. Its worst case is {worst}."
    best = f", and the best tree has {combined.total:,}" if combined.total else ""
    return f"Not proven optimal. The best total is at least {combined.lower:,}{best}."


def _figure(number: int | None) -> str:
    return "" if number is None else f"{number:,}"
