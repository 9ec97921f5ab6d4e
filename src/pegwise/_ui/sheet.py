"""A worksheet of puzzles as a page to print, with a worked key after it.

Nothing rests on colour or on a background, which printers drop: a peg bears its symbol.
"""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pegwise
from pegwise._files.files import FilePath, write_text
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.html import plain

MAX_PUZZLES = 200
KEY = '<svg viewBox="0 0 12 12"><circle cx=6 cy=6 r=5 fill="{}"></circle></svg>'
KEYS = {"fit": KEY.format("black"), "misplaced": KEY.format("white"), "none": ""}
STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 system-ui, sans-serif; max-width: 182mm; margin: 0 auto; color: #000 }
@media screen { body { padding: 1em; background: #fff } .key { margin-top: 4em } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 2em }
h1 { font-size: 17pt; margin: 0 } h2 { font-size: 11.5pt; margin: 0 0 .3em } p { margin: .4em 0 }
small { font-size: 8.5pt; font-weight: 400; color: #444 }
section { break-inside: avoid }
main { display: grid; gap: 4mm; margin-top: 4mm;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--width)), 1fr)) }
main section { border: 1px solid #777; border-radius: 2mm; padding: 3mm }
table { border-collapse: collapse } td, th { padding: .6mm .7mm; font-weight: 400 }
th { text-align: right; font-size: 9pt }
b.peg { display: block; box-sizing: border-box; width: 7.5mm; height: 7.5mm; margin: auto;
  border: .8mm solid var(--paint, #fff); outline: 1px solid #000; border-radius: 50%;
  text-align: center; font: 700 11pt/5.9mm system-ui, sans-serif }
.answer td { padding-top: 2mm } .answer b.peg { border-radius: 1mm }
td.score { padding-left: 1.5mm; white-space: nowrap; font-size: 8.5pt }
svg { width: 3.4mm; height: 3.4mm; vertical-align: -.6mm; stroke: #000 }
.marks td { font: 8.5pt/1.2 monospace; letter-spacing: .5mm; color: #444; text-align: center;
  white-space: pre; vertical-align: top } .marks td + td { border-left: 1px solid #aaa }
.key { break-before: page } .key section { margin-top: 4mm; font-size: 9.5pt }
.key ol { margin: 0; padding-left: 1.8em } .key li { margin: .15em 0 }
"""


def check_sheet(path: FilePath, count: int) -> None:
    if Path(path).suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            f"Cannot write {quote(path, 200)}: a sheet is a web page, so end its name in .html. "
            "A browser prints it, also to PDF."
        )
    if count > MAX_PUZZLES:
        raise LimitError(f"A sheet takes at most {MAX_PUZZLES} puzzles. Make several sheets.")


def save_sheet(puzzles: "Iterable[pegwise.Puzzle]", path: FilePath) -> None:
    """Write puzzles of one board as an HTML worksheet. The worked key starts on a new page."""
    puzzles = list(islice(puzzles, MAX_PUZZLES + 1))
    check_sheet(path, len(puzzles))
    if not puzzles or any(each.rules != puzzles[0].rules for each in puzzles):
        raise InputError("A sheet needs one or more puzzles, all of one board.")
    rules, numbered = puzzles[0].rules, list(enumerate(puzzles, 1))
    cards = "".join(_puzzle(*each) for each in numbered)
    title = f"Find the secret: {plain(rules.name)}"
    write_text(
        path,
        f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>"
        f'<meta name=viewport content="width=device-width"><style>{STYLE}</style>\n'
        f"<header><h1>{title}</h1><span>Name {'_' * 24}</span></header>{_instructions(rules)}\n"
        f"<main style=--width:{38 + 12 * rules.slots}mm>{cards}</main>\n"
        f"<div class=key><h1>Key</h1>{''.join(_worked(*each) for each in numbered)}</div></html>\n",
    )


def _instructions(rules: "pegwise.Rules") -> str:
    legend = " &emsp; ".join(
        f"{KEYS[mark]} {plain(means)}" for mark, means in rules.notation.legend.items()
    )
    names = " &emsp; ".join(
        f"<b>{plain(peg.symbol)}</b> {plain(peg.name)}" for peg in rules.palette
    )
    return (
        f"<p>{plain(rules.instructions)} Each clue is a guess with its score. The score does not "
        f"say which {rules.wording.peg} earned it, and each counts at most once. "
        f"Slots are numbered from the left. Just one secret fits all the clues.</p>"
        f"<p>{legend}</p>{f'<p>{names}</p>' * rules.notation.has_names}"
    )


def _puzzle(number: int, puzzle: "pegwise.Puzzle") -> str:
    rules, rows = puzzle.rules, []
    for at, (guess, response) in enumerate(puzzle.turns, 1):
        keys = "".join(KEYS[mark] for mark in rules.marks(response).kinds)
        rows.append(
            f"<tr><th>{at}{''.join(_peg(rules, peg) for peg in rules.pegs(guess))}"
            f"<td class=score>{keys}<td class=score>{plain(rules.describe(response))}"
        )
    marks = (plain(peg.symbol) + "\n" * (n % 3 == 0) for n, peg in enumerate(rules.palette, 1))
    symbols = "".join(marks).rstrip()
    return (
        f"<section><h2>Puzzle {number} <small>{puzzle.grade}, seed {puzzle.seed}</small></h2>"
        f"<table>{''.join(rows)}<tr class=answer><th>?{'<td><b class=peg></b>' * rules.slots}"
        f"<tr class=marks><th>{f'<td>{symbols}' * rules.slots}</table></section>\n"
    )


def _peg(rules: "pegwise.Rules", peg: "pegwise.Peg") -> str:
    painted = peg.paints and rules.wording.colour != "digit"
    paint = f' style="--paint:{plain(peg.paints[0])}"' if painted else ""
    return f"<td><b class=peg{paint}>{plain(peg.symbol)}</b>"


def _worked(number: int, puzzle: "pegwise.Puzzle") -> str:
    rules, reasoning = puzzle.rules, puzzle.reasoning()

    def prose(text: str) -> str:
        return re.sub("`([^`]*)`", r"<b>\1</b>", plain(text))

    steps = (f"<li>{prose(step.text)} <small>({step.basis})</small>" for step in reasoning.steps)
    clues = "; ".join(
        f"{at}. `{rules.say(guess)}` {rules.describe(response)}"
        for at, (guess, response) in enumerate(puzzle.turns, 1)
    )
    return (
        f"<section><h2>Puzzle {number}. {prose(reasoning.summary)}</h2>"
        f"<p><small>Clues: {prose(clues)}</small><ol>{''.join(steps)}</ol></section>\n"
    )
