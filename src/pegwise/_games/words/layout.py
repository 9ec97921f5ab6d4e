"""Where the words stand in a file: one on each line, many on each line, or in a table's column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pegwise._games.words.spelling import is_word, letters
from pegwise._model.errors import InputError, quote
from pegwise._reading.numbers import counts_up, decimal_mark, is_number, read_number
from pegwise._reading.table import (
    MAX_HEADER,
    Header,
    JsonObject,
    Line,
    cells_of,
    delimiter_of,
    find_header,
    json_rows,
    parsed_json,
    roles_of,
    whole_rows,
)

SAMPLE = 200
"""The layout is told from this many lines."""

HEADER, COMMENT, TOTAL = "in the header", "commented out", "holding a total"

_TOKEN = re.compile(r"""[^\s,;:|"\[\]{}()\u200b\ufeff\x1a\u201c\u201d]+""")
_NUMBER = re.compile(r"[-+*\u2022]|[-+$]?[.'\uff0e]?\d[\d.'\uff0e]*([eE][-+]?\d+)?%?")
_COMMENT = re.compile(r"(^|\s)(#|//)(?!\d|[,;\t]|N/A\b|[A-Z/0]+[!?]).*")
"""`#N/A` and `#DIV/0!` are a spreadsheet's errors."""
_HEADINGS = {
    "word": "word words answer answers secret secrets solution solutions guesses wordlist allowed "
    "lemma headword term token wort mot palabra palavra parola woord słowo слово",
    "figure": "count freq frequency rank",
}
_PARTS_OF_SPEECH = {
    *("noun", "verb", "adjective", "adverb", "pronoun", "preposition", "conjunction"),
    *("n", "v", "adj", "adv", "nn", "vb", "jj", "rb"),
}
_AFFIX_FLAGS = re.compile(r"^([^\s/,;|]+)/(?:[^\s/,;|]+|\d+(?:,\d+)+)(\s+\w\w:\S+)*\s*$")
"""A spelling dictionary writes `crane/SM`."""


class Entry(NamedTuple):
    line: int
    text: str
    skipped: str = ""
    """Why the line is no part of the list."""


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """Without their numbers and quotation marks."""
    numbered: bool
    text: str


def lines_of(text: str) -> list[str]:
    """A file's lines. In JSON they are the items of its array, or the keys of its object."""
    found = parsed_json(text)
    if isinstance(found, JsonObject):
        held: dict[str, list[object]] = {}
        for key, each in found.pairs:
            if isinstance(each, list) and each:
                held.setdefault(key, []).extend(each)
        named = [key for key in held if roles_of([key], _HEADINGS) == ["word"]] or [*held]
        if len(held) == len(found) > MAX_HEADER or not held:  # Each word, with facts about it.
            found = [
                [key, each] if isinstance(each, int | float) else key for key, each in found.items()
            ]
        elif len(named) == 1:
            found = held[named[0]]
        else:
            keys = ", ".join(map(quote, named[:5]))
            raise InputError(f"This JSON has several lists: {keys}. Give each a file of its own.")
    return json_rows(found) if isinstance(found, list) else text.splitlines()


def entries(lines: Sequence[str], headed: bool) -> Iterator[Entry]:
    """Each would-be word. Unless `headed`, a lone word is never taken for a header."""
    kept = []
    for number, line in enumerate(lines, 1):
        text = line if line.isalpha() else _AFFIX_FLAGS.sub(r"\1", _COMMENT.sub("", line))
        if _TOKEN.search(text):
            kept.append(Line(number, text))
        elif text != line:
            yield Entry(number, "", COMMENT)
    sample = [text for _, text in kept[:SAMPLE]]
    delimiter = delimiter_of(sample)
    spaced = 2 * sum(" " in _bare(text) for text in sample) > len(sample)
    rows = [_row(number, text, delimiter, spaced) for number, text in whole_rows(kept, delimiter)]
    header = _header(rows[:SAMPLE], headed)
    column = _named_column(header, rows[:SAMPLE])
    yield from (Entry(row.line, "", HEADER) for row in rows[: header.start])
    rows = rows[header.start :]
    if _ends_in_total(rows, delimiter):
        yield Entry(rows.pop().line, "", TOTAL)
    if column is None and _is_loose(rows[:SAMPLE]):
        yield from (Entry(row.line, word) for row in rows for word in " ".join(row.cells).split())
        return
    column = _word_column(rows[:SAMPLE], header.start > 0) if column is None else column
    texts = _column(rows, column)
    lengths = _lengths(filter(is_word, texts))
    for row, text in zip(rows, texts, strict=True):
        several = " " in text and len(lengths) == 1 and _lengths(text.split()) == lengths
        yield from (Entry(row.line, word) for word in (text.split() if several else [text]))


def _column(rows: list[_Row], index: int) -> list[str]:
    return ["".join(row.cells[index : index + 1]) for row in rows]


def _lengths(words: Iterable[str]) -> set[int]:
    return {len(letters(word)) for word in words}


def _ends_in_total(rows: list[_Row], delimiter: str | None) -> bool:
    """`total` may be a word of the list too. Only its number tells."""
    if len(rows) < 2 or not rows[-1].numbered or "total" not in map(str.lower, rows[-1].cells):
        return False
    numbers = ([*filter(is_number, cells_of(row.text, delimiter))] for row in rows)
    figures = [each[-1] if each else "0" for each in numbers]
    mark = decimal_mark(figures) or "."
    *others, last = (read_number(figure, mark) or 0 for figure in figures)
    return 100 * last >= 99 * sum(others) and not counts_up(figures)


def _row(number: int, line: str, delimiter: str | None, spaced: bool) -> _Row:
    if line.isalpha():
        return _Row(number, [line], False, line)
    if delimiter:
        cells = cells_of(line, delimiter)
    else:
        cells = (_bare(line).split() or [""]) if spaced else [line]
    numbered = any(map(_NUMBER.fullmatch, _TOKEN.findall(line)))
    return _Row(number, list(map(_bare, cells)), numbered, line)


def _bare(cell: str) -> str:
    tokens = (token for token in _TOKEN.findall(cell) if not _NUMBER.fullmatch(token))
    return " ".join(t[1:-1] if len(t) > 2 and t[0] == t[-1] == "'" else t for t in tokens)


def _header(rows: list[_Row], headed: bool) -> Header:
    numbered = 2 * sum(row.numbered for row in rows) > len(rows)
    roles = [roles_of(row.cells, _HEADINGS) for row in rows[:MAX_HEADER]]

    def is_header(index: int) -> bool:
        named = roles[index]
        likely = "figure" in named or ((numbered or headed) and not _is_loose(rows[index:]))
        return "word" in named and likely and not rows[index].numbered

    def is_data(index: int) -> bool:
        return any(map(is_word, rows[index].cells)) and (rows[index].numbered or not numbered)

    return find_header(roles, is_header, is_data)


def _named_column(header: Header, rows: list[_Row]) -> int | None:
    """The column that the header gives to the words, if it has a cell for each column."""
    below = rows[header.start :]
    if not header.roles or any(len(row.cells) < len(header.roles) for row in below[:1]):
        return None
    named = [n for n, role in enumerate(header.roles) if role == "word"]
    filled = [n for n in named if any(map(is_word, _column(below, n)))] or named[:1]
    plain = [n for n in filled if rows[header.start - 1].cells[n].lower() == "word"]
    if len(plain) != 1 and len(filled) > 1:
        raise _unclear(below[0], filled)
    return (plain or filled)[0]


def _is_loose(rows: list[_Row]) -> bool:
    """Whether lines hold several of the words each, rather than a word and facts about it."""
    words = [" ".join(row.cells).split() for row in rows]
    if 2 * sum(len(row) > 1 for row in words) <= len(rows):
        return False
    lengths = _lengths(word for row in words for word in row)
    ragged = len({len(row.cells) for row in rows}) > 1
    return len(rows) == 1 or (
        not any(row.numbered for row in rows) and (ragged or len(lengths) == 1)
    )


def _word_column(rows: list[_Row], headed: bool) -> int:
    """The column with about as many different words as any.

    Of several with no header it is the first, if only the others look like notes.
    """
    columns: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for n, cell in enumerate(map(str.lower, row.cells)):
            if is_word(cell) and cell not in _PARTS_OF_SPEECH:
                columns[n].append(cell)
    counts = {n: len(set(words)) for n, words in sorted(columns.items())}
    first, *others = [n for n in counts if 2 * counts[n] > max(counts.values())] or [0]
    lengths = _lengths(columns[first])

    def is_rival(n: int) -> bool:
        words = columns[n]
        if n not in others:  # A few more of the list's words, and no category that repeats.
            return len(lengths) == 1 and _lengths(words) == lengths and counts[n] == len(words)
        alike = sum(len(letters(word)) in lengths for word in words)
        return headed or len(lengths) > 1 or len(_lengths(words)) == 1 or 2 * alike > len(words)

    if rivals := [n for n in counts if n != first and is_rival(n)]:
        raise _unclear(rows[0], sorted([first, rivals[0]]))
    return first


def _unclear(row: _Row, columns: list[int]) -> InputError:
    return InputError(
        f"Line {row.line}: The words may be in column {columns[0] + 1} or in column "
        f"{columns[1] + 1}. Head only the right one `word`, or write one word on each line."
    )
