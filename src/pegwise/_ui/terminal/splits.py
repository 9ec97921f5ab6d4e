"""The parts of a guess, with a bar for each."""

import math

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.text import Text

import pegwise
from pegwise._model.codemaker import ASSUMED
from pegwise._ui.terminal.board import code_text, figure
from pegwise._ui.terminal.console import console
from pegwise._ui.terminal.tables import percent, table

LONGEST_BAR = 36
FIGURES = 42
"""The columns that are kept for all but the bar."""


def split_table(position: pegwise.Position, split: pegwise.Split) -> RenderableType:
    rules = position.rules
    rows = table("response", "codes", "chance", "bits")
    rows.add_column()
    likeliest = max(split.chances.values())
    about = "" if split.exact else "~"
    for part in split.records():
        rows.add_row(
            Text(part["response"]),
            about + figure(part["size"], exact=split.exact),
            percent(part["chance"]),
            "" if part["bits"] is None else f"{part['bits']:.2f}",
            _bar(part["chance"] / likeliest),
        )
    title = Text.assemble(code_text(rules, split.guess), f" splits {position.count}:")
    notes = [f"{split.summary}."]
    if rules.lies:
        notes.append(f"A lie can keep a code in several parts. {ASSUMED}")
    return Group(title, rows, *map(Text, notes))


def _bar(share: float) -> RenderableType:
    """Any chance at all shows."""
    width = max(4, min(LONGEST_BAR, console.width - FIGURES))
    if console.options.ascii_only:
        return Text("#" * math.ceil(share * width))
    return Bar(8 * width, 0, math.ceil(share * 8 * width), width=width, color="blue")
