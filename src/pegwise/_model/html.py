"""What Jupyter shows. Styles are inline and take the text's colour, so any theme suits them."""

import re
from collections.abc import Iterable, Sequence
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
CODE = "padding:0 .25em;border-radius:3px;background:#8883;font-weight:600"
TRAY = "margin-left:.6em;padding:.2em .4em;border-radius:1em;background:#a1a1aa"
KEY = "display:inline-block;width:.75em;height:.75em;margin:0 .1em;border-radius:50%"


def plain(text: str) -> str:
    return escape(printable(text))


def block(body: str) -> str:
    """In which a `$` starts no formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def card(title: str, note: str, table: str) -> str:
    return block(f"<b>{plain(title)}</b> {faint(note)}{table}")


def faint(text: str) -> str:
    return f'<span style="opacity:.75">{plain(text)}</span>'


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


def flow(pieces: Iterable[str]) -> str:
    """Pieces of HTML side by side, on as many lines as they need."""
    style = "display:flex;flex-wrap:wrap;align-items:center;gap:.4em 1.4em;margin:.4em 0"
    return f'<div style="{style}">{"".join(f"<span>{piece}</span>" for piece in pieces)}</div>'


def prose(text: str) -> str:
    """A sentence of the library's, in which backticks enclose codes."""
    return re.sub("`([^`]*)`", rf'<code style="{CODE}">\1</code>', plain(text))


def bar(share: float) -> str:
    width = f"max(1px,{16 * share:.2f}em)" if share else "0"
    return f'<div style="width:{width};height:1em;border-radius:2px;background:{BLUE}"></div>'


def row(rules: Rules, turn: Turn) -> str:
    marks = rules.marks(turn.response)
    if marks.in_slots and not any(peg.paints for peg in rules.palette):
        tiles = zip(rules.pegs(turn.guess), marks.kinds, strict=False)
        return "".join(_peg(peg._replace(paints=(TILES[kind],)), "15%") for peg, kind in tiles)
    keys = "".join(f'<span style="{KEY};{KEYS[kind]}"></span>' for kind in marks.kinds)
    return pegs(rules, turn.guess) + (keys and f'<span style="{TRAY}">{keys}</span>')


def turns(rules: Rules, played: Sequence[Turn]) -> str:
    """Numbered rows, as on the board."""
    rows = [
        [str(number), row(rules, turn), plain(rules.describe(turn.response))]
        for number, turn in enumerate(played, 1)
    ]
    return grid([], rows, left={1, 2}) if rows else ""


def pegs(rules: Rules, code: Code) -> str:
    return "".join(_peg(peg, "1em" if peg.paints else "15%") for peg in rules.pegs(code))


def _peg(peg: Peg, rounding: str) -> str:
    style = f"{PEG};border-radius:{rounding}"
    label, paints, ink = face(peg)
    if paints:
        style += f";background:linear-gradient(90deg,{paints[0]} 50%,{paints[-1]} 50%)"
        style += f";color:{ink}"
    return f'<span style="{style}" title="{plain(peg.name)}">{plain(label)}</span>'


def face(peg: Peg) -> tuple[str, list[str], str]:
    """How any drawing shows a peg: its label, its paints, and the label's colour on those."""
    paints = [paint for paint in peg.paints if re.fullmatch("#[0-9a-fA-F]{6}", paint)]
    label = peg.symbol.strip("[]") if len(paints) > 1 else peg.symbol
    return label, paints, _ink(paints) if paints else "currentColor"


def _ink(paints: list[str]) -> str:
    colours = [bytes.fromhex(paint[1:]) for paint in paints]
    brightness = sum(0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in colours)
    return "#000" if brightness > 140 * len(colours) else "#fff"
