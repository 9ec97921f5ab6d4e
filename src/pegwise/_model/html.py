"""What Jupyter shows. Styles are inline and take the text's colour, so any theme suits them."""

import re
from collections.abc import Iterable
from html import escape

from pegwise._model.errors import printable
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Mark, Peg, Turn

MAX_ROWS = 50
BLUE = "#3b82f6"
TILES: dict[Mark, str] = {"fit": "#15803d", "misplaced": "#facc15", "none": "#52525b"}
KEYS: dict[Mark, str] = {
    "fit": "background:#18181b",
    "misplaced": "background:#fff",
    "none": "background:#71717a;transform:scale(.4)",
}
PEG = (
    "display:inline-block;min-width:1.9em;line-height:1.9em;margin:0 .12em;text-align:center;"
    "font-weight:600;font-family:monospace;box-shadow:inset 0 0 0 1px #8886"
)
TRAY = "margin-left:.6em;padding:.2em .4em;border-radius:1em;background:#a1a1aa"
KEY = "display:inline-block;width:.75em;height:.75em;margin:0 .1em;border-radius:50%"


def plain(text: str) -> str:
    return escape(printable(text))


def card(title: str, note: str, table: str) -> str:
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'  # A `$` must not start a formula.
        f'<b>{plain(title)}</b> <span style="opacity:.75">{plain(note)}</span>{table}</div>'
    )


def grid(heads: list[str], rows: Iterable[list[str]], left: set[int]) -> str:
    """A table of cells that are HTML already. `left` has the columns that are not figures."""

    def line(tag: str, cells: list[str]) -> str:
        aligned = (
            f'<{tag} style="padding:.15em .6em;white-space:nowrap;'
            f'text-align:{"left" if column in left else "right"}">{cell}</{tag}>'
            for column, cell in enumerate(cells)
        )
        return f"<tr>{''.join(aligned)}</tr>"

    head = f"<thead>{line('th', heads)}</thead>" if heads else ""
    body = "".join(line("td", row) for row in rows)
    return f'<table style="margin:.4em 0">{head}<tbody>{body}</tbody></table>'


def bar(share: float) -> str:
    width = f"max(1px,{16 * share:.2f}em)" if share else "0"
    return f'<div style="width:{width};height:1em;border-radius:2px;background:{BLUE}"></div>'


def row(rules: Rules, turn: Turn) -> str:
    marks = rules.marks(turn.response)
    if marks.in_slots:
        tiles = zip(rules.pegs(turn.guess), marks.kinds, strict=False)
        return "".join(_peg(peg._replace(paints=(TILES[kind],)), "15%") for peg, kind in tiles)
    keys = "".join(f'<span style="{KEY};{KEYS[kind]}"></span>' for kind in marks.kinds)
    return pegs(rules, turn.guess) + (keys and f'<span style="{TRAY}">{keys}</span>')


def pegs(rules: Rules, code: Code) -> str:
    return "".join(_peg(peg, "1em" if peg.paints else "15%") for peg in rules.pegs(code))


def _peg(peg: Peg, rounding: str) -> str:
    style = f"{PEG};border-radius:{rounding}"
    if paints := [paint for paint in peg.paints if re.fullmatch("#[0-9a-fA-F]{6}", paint)]:
        style += f";background:linear-gradient(90deg,{paints[0]} 50%,{paints[-1]} 50%)"
        style += f";color:{_ink(paints)}"
    label = peg.symbol.strip("[]") if len(paints) > 1 else peg.symbol
    return f'<span style="{style}" title="{plain(peg.name)}">{plain(label)}</span>'


def _ink(paints: list[str]) -> str:
    colours = [bytes.fromhex(paint[1:]) for paint in paints]
    brightness = sum(0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in colours)
    return "#000" if brightness > 140 * len(colours) else "#fff"
