"""The top of a strategy's tree as SVG, for a file and for Jupyter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from pegwise._model.errors import plural, printable
from pegwise._model.html import MAX_ROWS, face, plain
from pegwise._model.rules import Rules
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Code, Peg, Response, Turn

ROW, PEG, LETTER, GAP, MARGIN = 26, 20, 8, 32, 12
"""In pixels. `LETTER` is the width of a character."""


class Box(NamedTuple):
    """A guess in the picture. One with no guess stands for the branches that are left out."""

    response: Response
    guess: Code
    note: str
    depth: int
    row: int
    parent_row: int


def tree_svg(rules: Rules, root: Node, turns: Sequence[Turn], on_paper: bool) -> str:
    """On paper it is black on white. Elsewhere it takes the colour of the text around it."""
    boxes = _boxes(root, _levels(root))
    title = rules.name
    if turns:
        title += f", after {' '.join(map(str, turns))}"
    key = "Each response leads to the next guess, and the codes that are left for it to find."
    shapes = [
        _text(MARGIN, ROW - 8, title, 'font-weight="bold"'),
        _text(MARGIN, 2 * ROW - 14, key, 'opacity=".75" font-size="11"'),
    ]
    left = stem = MARGIN
    for depth in range(1, max(box.depth for box in boxes) + 1):
        column = [box for box in boxes if box.depth == depth]
        pegs_at = left + max(_width(box.response + " ") for box in column if box.guess)
        notes_at = pegs_at + max(
            sum(map(_peg_width, rules.pegs(b.guess))) for b in column if b.guess
        )
        for box in column:
            y = _middle(box.row)
            if depth > 1:
                path = f"M{stem} {_middle(box.parent_row)}H{left - GAP // 2}V{y}H{left - 4}"
                shapes.append(f'<path d="{path}" fill="none" stroke="#a1a1aa"/>')
            if box.guess:
                shapes += [_text(left, y, box.response), *_pegs(rules, box.guess, pegs_at, y)]
            shapes.append(
                _text(notes_at + LETTER if box.guess else left, y, box.note, 'opacity=".75"')
            )
        stem = notes_at + max(_width(f" {box.note} ") for box in column)
        left = stem + GAP
    width = max(stem, MARGIN + _width(title), _width(key) * 7 // 8) + MARGIN
    height = _middle(max(box.row for box in boxes)) + ROW
    paper = '<rect width="100%" height="100%" fill="#fff"/>' if on_paper else ""
    style = "color:#18181b" if on_paper else "display:block;max-width:100%;height:auto"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="{style}" font-family="monospace" font-size="13" '
        f'fill="currentColor" role="img">'
        f"<title>{plain(title)}</title>{paper}{''.join(shapes)}</svg>"
    )


def _levels(root: Node) -> int:
    """As many as fit in `MAX_ROWS`, and two at least."""
    levels, ended = 1, 0
    level = [root]
    while True:
        ended += sum(not node.next for node in level)
        level = [below for node in level for below in node.next.values()]
        if not level or ended + len(level) > MAX_ROWS:
            return max(2, levels)
        levels += 1


def _boxes(root: Node, levels: int) -> list[Box]:
    """A guess shares its row with its first branch."""
    boxes: list[Box] = []

    def place(node: Node, response: Response, depth: int, row: int, parent_row: int) -> int:
        """Returns the next free row."""
        games = node.longest_games()
        note = plural(len(games), "code")
        if depth in (1, levels) and node.next:
            note += f", won by guess {depth - 1 + max(games.values())}"
        boxes.append(Box(response, node.guess, note, depth, row, parent_row))
        if depth == levels or not node.next:
            return row + 1
        by_size = sorted(node.next, key=lambda each: (-len(node.next[each].longest_games()), each))
        free = row
        for shown in sorted(by_size[:MAX_ROWS]):
            free = place(node.next[shown], shown, depth + 1, free, row)
        if others := len(by_size[MAX_ROWS:]):
            boxes.append(Box("", "", f"and {others:,} more, no larger", depth + 1, free, row))
            free += 1
        return free

    place(root, "", 1, 0, 0)
    return boxes


def _pegs(rules: Rules, code: Code, left: int, y: int) -> Iterator[str]:
    for peg in rules.pegs(code):
        label, paints, ink = face(peg)
        width = _peg_width(peg) - 2
        fill, rounding = (paints[0], PEG // 2) if paints else ("none", 3)
        rim = paints[-1] if len(paints) > 1 else "#a1a1aa"
        yield (
            f'<rect x="{left}" y="{y - PEG // 2}" width="{width}" height="{PEG}" rx="{rounding}" '
            f'fill="{fill}" stroke="{rim}"/>'
        )
        style = f'fill="{ink}" text-anchor="middle" font-weight="bold"'
        yield _text(left + width // 2, y, label, style)
        left += _peg_width(peg)


def _peg_width(peg: Peg) -> int:
    return max(PEG, _width(face(peg)[0]) + 6) + 2


def _width(text: str) -> int:
    return LETTER * sum(2 if east_asian_width(each) in "WF" else 1 for each in printable(text))


def _middle(row: int) -> int:
    return (row + 3) * ROW - 8


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y + 4}" {style}>{plain(text)}</text>'
