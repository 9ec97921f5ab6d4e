"""Lists of numbers, equations and the like. In a list of words, a number is only a figure."""

import re
from collections.abc import Iterator, Sequence

from pegwise._games.words.layout import COMMENT, HEADER, SAMPLE, Entry
from pegwise._games.words.spelling import SHORTEST, is_code, is_word
from pegwise._model.errors import InputError
from pegwise._reading.numbers import counts_up

_CELL = re.compile(r"""[^\s,;|"'\[\]{}\u200b\ufeff\x1a\u201c\u201d]+""")
_FLAGS = re.compile(r"(?<=[^\W\d]{2})/\S+")
"""A spelling dictionary writes `crane/SM`."""
_COMMENT = re.compile(r"(^|\s)(#|//).*")


def has_signs(lines: Sequence[str]) -> bool:
    """Whether the lines without any word hold more than all the words together."""
    rows = [_cells(_FLAGS.sub("", line)) for line in lines[:SAMPLE]]
    words = sum(is_word(cell) for row in rows for cell in row)
    wordless = (row for row in rows if not any(map(is_word, row)))
    return sum(is_code(cell) for row in wordless for cell in row) > words


def signed_entries(lines: Sequence[str]) -> Iterator[Entry]:
    """Each would-be code: all the cells, or else those of one column."""
    rows = {}
    for number, line in enumerate(lines, 1):
        if cells := _cells(line):
            rows[number] = cells
        elif _CELL.search(line):
            yield Entry(number, "", COMMENT)
    for number in _header(rows):
        del rows[number]
        yield Entry(number, "", HEADER)
    columns = _columns(rows)
    for number, cells in rows.items():
        yield from (Entry(number, cell) for cell in cells[columns])


def _cells(line: str) -> list[str]:
    return _CELL.findall(_COMMENT.sub("", line))


def _header(rows: dict[int, list[str]]) -> list[int]:
    """The first lines, as long as they have a word with a letter that no code below has."""
    codes = [cell for row in rows.values() if not any(map(is_word, row)) for cell in row]
    used = set("".join(codes).lower())
    header = []
    for number, cells in rows.items():
        if not any(is_word(cell) and not used.issuperset(cell.lower()) for cell in cells):
            break
        header.append(number)
    return header


def _columns(rows: dict[int, list[str]]) -> slice:
    """In a table, the codes are in the column whose cells differ, and are equally long."""
    if len(rows) < 2 or len({len(cells) for cells in rows.values()}) > 1:
        return slice(None)
    columns = list(zip(*rows.values(), strict=True))
    numbered = counts_up(columns[0])
    if len(columns) == 1 or (not numbered and len({len(x) for each in columns for x in each}) == 1):
        return slice(None)
    likely = [
        index
        for index, cells in enumerate(columns)
        if len(set(map(len, cells))) == 1
        and len(cells[0]) >= SHORTEST
        and len(set(cells)) == len(cells)
        and not (index == 0 and numbered)
    ]
    if len(likely) != 1:
        raise InputError(
            f"Line {min(rows)}: It is not clear which column holds the codes. Write one code on "
            "each line, and nothing else."
        )
    return slice(likely[0], likely[0] + 1)
