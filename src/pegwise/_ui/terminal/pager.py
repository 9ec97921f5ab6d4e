"""A long list of codes, a screen at a time."""

from collections.abc import Iterable
from itertools import count, islice

from rich.text import Text

import pegwise
from pegwise._ui.as_asked import as_asked
from pegwise._ui.terminal.board import code_text
from pegwise._ui.terminal.console import console, progress_bar
from pegwise._ui.terminal.prompt import is_interactive, line_reader


def page(rules: pegwise.Rules, codes: Iterable[str]) -> None:
    """Takes no more codes than it shows: on a huge board each must be searched for."""
    drawn = (code_text(rules, code) for code in codes)
    columns = max(1, min(console.width, 100) // (code_text(rules, rules.draw(0)).cell_len + 2))
    columns = (
        1 if as_asked(rules).notation.has_names else columns
    )  # Names side by side would run together.
    screenful = columns * max(1, console.height - 6)
    for shown in count(0, screenful):
        with progress_bar("Listing"):
            batch = list(islice(drawn, screenful))
        if not batch or (shown and is_interactive() and not _wants_more(shown)):
            return
        lines = (batch[start : start + columns] for start in range(0, len(batch), columns))
        console.print(Text("\n").join(map(Text("  ").join, lines)), soft_wrap=True)


def _wants_more(shown: int) -> bool:
    try:
        return not line_reader({})(f"{shown:,} shown. Enter for more, q to stop: ").strip()
    except EOFError:
        return False
