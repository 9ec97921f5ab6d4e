"""Lists of numbers, equations and the like. In a list of words, a number is only a figure."""

import re
from collections.abc import Iterator, Sequence

from pegwise._games.words.layout import COMMENT, HEADER, SAMPLE, TOTAL, Entry
from pegwise._games.words.spelling import SHORTEST, is_code, is_word
from pegwise._model.errors import InputError
from pegwise._reading.numbers import counts_up

_CELL = re.compile(r"""[^\s,;|`"'\[\]{}\u200b\ufeff\x1a\u201c\u201d]+""")
_DIGIT = re.compile(r"\d")
_EQUATION = re.compile(r"\d\)?=-?\d")
_FLAGS = re.compile(r"(?<=[^\W\d]{2})/\S+")
"""A spelling dictionary writes `crane/SM`."""
_COMMENT = re.compile(r"(^|\s)(#|//).*")


def has_signs(lines: Sequence[str]) -> bool:
    """Whether most lines hold an equation, or the lines without words hold more than the words."""
    rows = [cells for line in lines[:SAMPLE] if (cells := _cells(_FLAGS.sub("", line)))]
    if 2 * sum(any(map(_EQUATION.search, row)) for row in rows) > len(rows):
        return True
    if len(rows) > 3:  # A word that every line has is a label.
        labels = set(rows[1]).intersection(*rows[2:])
        rows = [[cell for cell in row if cell not in labels] for row in rows]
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
    last = max(rows, default=0)
    if len(rows) > 1 and rows[last][0].lower() == "total":
        del rows[last]
        yield Entry(last, "", TOTAL)
    columns = _columns(rows)
    for number, cells in rows.items():
        yield from (Entry(number, cell) for cell in cells[columns])


def _cells(line: str) -> list[str]:
    return _CELL.findall(_COMMENT.sub("", line))


def _header(rows: dict[int, list[str]]) -> list[int]:
    """The first lines, as long as each has a letter that no code has, and nothing like a code."""
    codes = [cell for row in rows.values() for cell in row if _DIGIT.search(cell)]
    used = set("".join(codes).lower())
    longest = max(map(len, codes), default=0)
    header = []
    for number, cells in rows.items():
        foreign = any(x.isalpha() and x not in used for x in "".join(cells).lower())
        if not foreign or any(len(cell) == longest and _DIGIT.search(cell) for cell in cells):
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
