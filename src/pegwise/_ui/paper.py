"""Evaluations as a table for a paper, in Markdown or LaTeX."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pegwise._files.endings import ending_of
from pegwise._files.files import FilePath, write_text
from pegwise._model.errors import InputError, printable, quote
from pegwise._ui.entrants import Results, evaluations_of, labels_of
from pegwise._ui.spreadsheet import save_csv

if TYPE_CHECKING:
    from pegwise import Evaluation

NAMES = ("board", "strategy", "opening")
"""The columns that hold text. The others hold figures."""

LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        **{sign: "{" + sign + "}" for sign in "[]*-"},  # Or a row's start, or `--`, is misread.
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


def save_table(
    evaluations: Results, path: FilePath, *, labels: Sequence[str] | None = None
) -> None:
    """Write a row for each evaluation: as CSV to `.csv`, Markdown to `.md` and LaTeX to `.tex`."""
    form = table_form(path)
    if form == "csv":
        save_csv(evaluations, path, labels=labels)
        return
    results = evaluations_of(evaluations)
    lengths = range(1, max(each.worst for each in results) + 1)
    rows = [[*NAMES, "games", "total", "mean", "sd", "worst", *(f"in {n}" for n in lengths)]]
    for result, label in zip(results, labels_of(results, labels), strict=True):
        wins = [str(result.histogram.get(length, 0)) for length in lengths]
        rows.append([result.rules.name, label, result.opening, *_figures(result), *wins])
    lines = _markdown(rows) if form == "md" else _latex(rows)
    write_text(path, "\n".join(lines) + "\n")


def table_form(path: FilePath) -> str:
    if (form := ending_of(path)) in ("csv", "md", "tex"):
        return form
    raise InputError(
        f"Cannot write a table to {quote(path, 200)}. End its name in .csv, .md or .tex."
    )


def _figures(result: "Evaluation") -> list[str]:
    games = str(result.games)
    if result.won < result.games:
        games = f"won {result.won} of {games}"
    if not result.won:
        return [games, "", "", "", ""]
    mean = f"{result.mean:.4f}" + (f" ± {result.margin:.3f}" if result.margin else "")
    return [games, str(result.total), mean, f"{result.sd:.3f}", str(result.worst)]


def _markdown(rows: list[list[str]]) -> Iterator[str]:
    def line(cells: list[str]) -> str:
        escaped = (re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(cell)) for cell in cells)
        return f"| {' | '.join(escaped)} |"

    yield line(rows[0])
    yield line(["---" if head in NAMES else "---:" for head in rows[0]])
    yield from map(line, rows[1:])


def _latex(rows: list[list[str]]) -> Iterator[str]:
    def line(cells: list[str]) -> str:
        return " & ".join(printable(cell).translate(LATEX) for cell in cells) + r" \\"

    columns = "".join("l" if head in NAMES else "r" for head in rows[0])
    yield from (rf"\begin{{tabular}}{{{columns}}}", r"\hline", line(rows[0]), r"\hline")
    yield from map(line, rows[1:])
    yield from (r"\hline", r"\end{tabular}")
