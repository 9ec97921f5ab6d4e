"""A worksheet of puzzles with a worked key, as a tree of elements.

The page draws the tree, and `save_sheet` writes it as HTML. Both style it with `worksheet.css`.
Nothing rests on colour or on a background, which printers drop: a peg bears its symbol.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import pegwise
from pegwise._model.vocabulary import Mark
from pegwise._reading.turn_text import has_tiles

Element = dict[str, Any]
"""A `tag`, its `attributes`, and its `children`, which are elements or text."""
Child = Element | str

KEY_PAINTS: dict[Mark, str] = {"fit": "black", "misplaced": "white"}
NO_KEY_PEG = {"r": "1", "fill": "black"}
SYMBOLS_IN_A_LINE = 3


def worksheet(puzzles: "Sequence[pegwise.Puzzle]", title: str, key: bool) -> Element:
    """The puzzles are of one board."""
    rules = puzzles[0].rules
    numbered = list(enumerate(puzzles, 1))
    cards = _element("div.sheet-cards", *(_card(*each) for each in numbered))
    cards["attributes"]["--width"] = f"{38 + 12 * rules.slots}mm"
    heading = _element("header", _element("h1", title), _element("span", f"Name {'_' * 24}"))
    parts = [heading, *_instructions(rules), cards]
    if key:
        worked = (_worked(*each) for each in numbered)
        parts.append(_element("div.solutions", _element("h1", f"Key: {title}"), *worked))
    return _element("div.worksheet", *parts)


def usual_title(rules: "pegwise.Rules") -> str:
    return f"Find the secret: {rules.name}"


def _element(selector: str, *children: Child, **attributes: str) -> Element:
    tag, _, name = selector.partition(".")
    if name:
        attributes["class"] = name
    return {"tag": tag, "attributes": attributes, "children": list(children)}


def _instructions(rules: "pegwise.Rules") -> Iterator[Element]:
    peg = rules.wording.peg
    score = f"The score does not say which {peg} earned it, and each counts at most once."
    if has_tiles(rules):
        score = f"Each {peg} counts at most once."
    yield _element(
        "p",
        f"{rules.instructions} Each clue is a guess with its score. {score} Slots are numbered "
        "from the left. Just one secret fits all the clues. Cross out what a slot cannot be.",
    )
    legend = rules.notation.legend.items()
    yield _element("p.meanings", *(_element("span", _key_peg(k), f" {v}") for k, v in legend))
    if rules.notation.has_names:
        names = (_element("span", _element("b", p.symbol), f" {p.name}") for p in rules.palette)
        yield _element("p.meanings", *names)


def _key_peg(mark: Mark) -> Element:
    look = NO_KEY_PEG if mark == "none" else {"r": "5", "fill": KEY_PAINTS[mark]}
    circle = _element("circle", cx="6", cy="6", **look)
    return _element("svg", circle, viewBox="0 0 12 12")


def _card(number: int, puzzle: "pegwise.Puzzle") -> Element:
    rules = puzzle.rules
    rows = [_clue(rules, *each) for each in enumerate(puzzle.turns, 1)]
    boxes = [_element("td", _element("b.disc"))] * rules.slots
    rows.append(_element("tr.boxes", _element("th", "?"), *boxes))
    symbols = [peg.symbol for peg in rules.palette]
    starts = range(0, len(symbols), SYMBOLS_IN_A_LINE)
    lines = "\n".join("".join(symbols[start : start + SYMBOLS_IN_A_LINE]) for start in starts)
    rows.append(_element("tr.crossable", _element("td"), *[_element("td", lines)] * rules.slots))
    origin = _element("small", f"{puzzle.grade}, seed {puzzle.seed}")
    table = _element("table", _element("tbody", *rows))
    return _element("section", _element("h2", f"Puzzle {number} ", origin), table)


def _clue(rules: "pegwise.Rules", number: int, turn: "pegwise.Turn") -> Element:
    marks = rules.marks(turn.response)
    key_pegs = (_key_peg(mark) for mark in marks.kinds if marks.in_slots or mark != "none")
    score = () if marks.in_slots else _unbroken(rules.describe(turn.response))
    return _element(
        "tr",
        _element("th", str(number)),
        *(_element("td", _disc(rules, peg)) for peg in rules.pegs(turn.guess)),
        _element("td.scored", *key_pegs),
        _element("td.scored", *score),
    )


def _unbroken(score: str) -> Iterator[Child]:
    """A line may break only after the comma, so that a number stays with its word."""
    first, comma, second = score.partition(", ")
    yield from (_element("span", first), comma, _element("span", second))


def _disc(rules: "pegwise.Rules", peg: "pegwise.Peg") -> Element:
    disc = _element("b.disc", peg.symbol)
    if peg.paints and rules.wording.colour != "digit":
        disc["attributes"]["--paint"] = peg.paints[0]
    return disc


def _worked(number: int, puzzle: "pegwise.Puzzle") -> Element:
    rules = puzzle.rules
    reasoning = puzzle.reasoning()
    clues = "; ".join(
        f"{at}. `{rules.say(guess)}` {rules.describe(response)}"
        for at, (guess, response) in enumerate(puzzle.turns, 1)
    )
    return _element(
        "section",
        _element("h2", *_prose(f"Puzzle {number}. {reasoning.summary}")),
        _element("p", _element("small", *_prose(f"Clues: {clues}"))),
        _element("ol", *map(_step, reasoning.steps)),
    )


def _step(step: "pegwise.Deduction") -> Element:
    basis = _element("small", f" ({step.basis})")
    if not step.case:
        return _element("li", *_prose(step.text), basis)
    supposition, *following, conclusion = step.case
    case = _element("ol", *(_element("li", *_prose(text)) for text in following))
    return _element("li", *_prose(supposition), case, *_prose(conclusion), basis)


def _prose(text: str) -> Iterator[Child]:
    """What stands in backticks is bold."""
    for place, part in enumerate(text.split("`")):
        yield _element("b", part) if place % 2 else part
