"""Lines of text as a table: what parts its cells, and what its header calls them."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

MAX_LINES_IN_A_ROW = 50
MAX_HEADER = 10
"""A table begins within this many rows."""


class Line(NamedTuple):
    line: int
    """Its number, from 1."""
    text: str


class Header(NamedTuple):
    start: int
    """How many rows are a title or a header."""
    roles: list[str]
    """What the header says that each column holds. Empty if there is none."""


class JsonObject(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs
        """With every value of a key that is given again."""


def delimiter_of(lines: Sequence[str]) -> str | None:
    """The mark that parts the cells of most lines, if any does."""
    return next((m for m in "\t;|," if 2 * sum(m in line for line in lines) > len(lines)), None)


def cells_of(line: str, delimiter: str | None) -> list[str]:
    """With no delimiter, spaces part the cells."""
    if delimiter is None:
        return line.split()
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
    except csv.Error:
        return line.split(delimiter)


def whole_rows(lines: Sequence[Line], delimiter: str | None) -> Iterator[Line]:
    """A row that has a line break in a quoted cell becomes one line."""
    start = 0
    while start < len(lines):
        number, text = lines[start]
        taken = 1
        if delimiter and text.count('"') % 2:
            ahead = [line.text for line in lines[start : start + MAX_LINES_IN_A_ROW]]
            reader = csv.reader(ahead, delimiter=delimiter, strict=True)
            with suppress(csv.Error):  # A stray quotation mark must not swallow the rows below.
                next(reader)
                text = " ".join(ahead[: reader.line_num])
                taken = reader.line_num
        yield Line(number, text)
        start += taken


def roles_of(cells: Sequence[str], headings: dict[str, str]) -> list[str]:
    """What each cell says that its column holds, or nothing. `headings` has each role's names."""
    roles = {name: role for role, names in headings.items() for name in names.split()}
    words = (re.findall(r"[^\W_]+", cell.lower()) for cell in cells)
    return [roles.get(" ".join(word for word in each if word != "pegs"), "") for each in words]


def find_header(
    roles: Sequence[list[str]],
    is_header: Callable[[int], bool],
    is_data: Callable[[int], bool] | None = None,
    within: int = MAX_HEADER,
) -> Header:
    """The header, if one comes before any data. Other rows above the data are titles.

    `roles` has each row's `roles_of`, and the two tests take the index of a row. Without
    `is_data`, data may stand above the header too.
    """
    for index, named in enumerate(roles[:within]):
        if any(named) and is_header(index):
            return Header(index + 1, named)
        if is_data and is_data(index):
            return Header(index, [])
    return Header(0, [])


def parsed_json(text: str) -> Any:
    """A JSON array or object, or one on each line. None for any other text."""
    if text.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(text, object_pairs_hook=JsonObject)
        with suppress(ValueError, RecursionError):
            return [json.loads(line) for line in text.splitlines() if line.strip()]
    return None


def json_rows(items: list[Any]) -> list[str]:
    """A JSON array as the lines of a table, parted by tabs. The keys of objects are its header."""

    def row(cells: Iterable[Any]) -> str:
        texts = (" ".join(map(str, c)) if isinstance(c, list) else str(c) for c in cells)
        return "\t".join(" ".join(text.replace('"', "").split()) for text in texts)

    if items and all(isinstance(item, dict) for item in items):
        keys = list(items[0])
        return [row(keys), *(row(item.get(key, "") for key in keys) for item in items)]
    return [row(item if isinstance(item, list) else [item]) for item in items]
