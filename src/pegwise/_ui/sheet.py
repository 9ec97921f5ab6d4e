"""A worksheet of puzzles, saved as a web page to print."""

from collections.abc import Iterable
from importlib.resources import files
from itertools import islice
from pathlib import Path

import pegwise
from pegwise._files.files import FilePath, write_text
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.html import plain
from pegwise._service.worksheet import Child, usual_title, worksheet

MAX_PUZZLES = 200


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
    title = usual_title(puzzles[0].rules)
    style = (files("pegwise._ui") / "page/css/worksheet.css").read_text("utf-8")
    write_text(
        path,
        f"<!doctype html><html lang=en><meta charset=utf-8><title>{plain(title)}</title>"
        f'<meta name=viewport content="width=device-width"><style>{style}</style>\n'
        f"{_html(worksheet(puzzles, title, key=True))}</html>\n",
    )


def _html(part: Child) -> str:
    if isinstance(part, str):
        return "\n".join(map(plain, part.split("\n")))
    attributes = "".join(
        f' style="{name}:{plain(value)}"' if name.startswith("--") else f' {name}="{plain(value)}"'
        for name, value in part["attributes"].items()
    )
    return f"<{part['tag']}{attributes}>{''.join(map(_html, part['children']))}</{part['tag']}>"
