"""Weights as users give them: in a mapping, or in a table with a code and a number on each line."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pegwise._files.decoding import decode
from pegwise._files.files import MEGABYTE, FilePath, read_bytes
from pegwise._model.errors import InputError, LimitError, plural, quote
from pegwise._model.rules import MAX_LISTED, Rules, require_listable
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights
from pegwise._reading.labels import is_caption, may_be_labels, names_a_label, numbers_the_rows
from pegwise._reading.numbers import (
    decimal_mark,
    is_number,
    is_twofold,
    read_number,
)
from pegwise._reading.table import (
    MAX_HEADER,
    Header,
    JsonObject,
    Line,
    cells_of,
    find_header,
    json_rows,
    parsed_json,
    roles_of,
)

Source = FilePath | Mapping[str, Any] | Iterable[str]
"""A file, a mapping from codes to numbers, or the lines of a file."""

MAX_BYTES = 64 * MEGABYTE
MAX_LINES = 2 * MAX_LISTED
MAX_CELLS = 30
SAMPLE = 30

_HEADINGS = {
    "code": "code codes secret secrets word words answer answers solution",
    "weight": "weight weights",
    "figure": "count counts freq frequency frequencies probability prob p chance share percent "
    "times occurrences prior",
    "number": "n",
}
_COMMENT = re.compile(r"(^|\s)(#|//)(?!\d|[,;\t]).*|^[\s|:;,=-]*$|^sep=.$|^```.*")
_TOTAL = re.compile(r"\W*(total|sum)\b", re.IGNORECASE)
_MARKS = "\t;|,"
_BETWEEN = re.compile(r"[,;]?[ \t](?!%)|(?:->|=>|[:=])(?= ?[-+.\d]\S*$)|[,;]$")
"""What parts the cells where there is no delimiter. A space that does not break parts thousands."""


class _Entry(NamedTuple):
    place: str
    code: str
    weight: str


class _Layout(NamedTuple):
    delimiter: str | None
    code: tuple[int, int]
    """Its first cell and the one after its last: each peg may have a cell."""
    weight: int


def read_weights(rules: Rules, source: Source, encoding: str | None = None) -> Weights:
    """Raises `InputError`, with the line, for a weight that is negative, missing or unreadable."""
    require_listable(rules, "With weights")
    name = "the weights"
    notes = list[str]()
    if isinstance(source, str | os.PathLike):
        name = quote(Path(source).name)
        text, read = decode(read_bytes(source, MAX_BYTES), source, encoding)
        source = text.splitlines()
        notes = [*read]
    if isinstance(source, Mapping):
        entries = [_Entry(f"In {name}", str(code), str(n)) for code, n in source.items()]
        return _weights(rules, entries, ".", name, notes)
    lines, is_json = _lines(source, name)
    layout, lines = _layout(rules, lines, name)
    width = min(len(_cells(line.text, layout.delimiter)) for line in lines[:SAMPLE])
    entries = [_entry(line, layout, width, name) for line in lines]
    mark = "." if is_json else _mark(entries, layout)
    if _ends_in_total(entries, mark):
        notes.append(f"{entries.pop().place} is the sum of the others, so it is left out.")
    return _weights(rules, entries, mark, name, notes)


def _lines(source: Iterable[str], name: str) -> tuple[list[Line], bool]:
    texts = list(islice(source, MAX_LINES + 1)) if isinstance(source, Iterable) else [source]
    if not all(isinstance(text, str) for text in texts):
        raise InputError("Give the weights as a path, a mapping from codes, or lines of text.")
    if len(texts) > MAX_LINES:
        raise LimitError(f"There are more lines in {name} than the limit of {MAX_LINES:,}.")
    if (parsed := parsed_json("\n".join(texts))) is not None:
        texts = json_rows([*map(list, parsed.pairs)] if isinstance(parsed, JsonObject) else parsed)
    lines = (
        Line(n, _COMMENT.sub("", text).strip(" \r\n\x1a\ufeff")) for n, text in enumerate(texts, 1)
    )
    return [line for line in lines if line.text], parsed is not None


def _cells(text: str, delimiter: str | None) -> list[str]:
    cells = cells_of(text, delimiter) if delimiter else _BETWEEN.split(text)
    return [cell.strip('"\u201c\u201d`') for cell in cells if delimiter or cell]


def _layout(rules: Rules, lines: list[Line], name: str) -> tuple[_Layout, list[Line]]:
    """Where most lines have a secret and a number, and the lines between any header and total."""
    if not lines:
        raise InputError(f"There is nothing in {name}. {_example(rules)}")
    votes = _votes(rules, lines)
    usual = _Layout(next((mark for mark in _MARKS if mark in lines[-1].text), None), (0, 1), 1)
    later_cells = _cells(lines[-1].text, usual.delimiter)[1:MAX_CELLS]
    if not votes and any(_secret(rules, [cell]) for cell in later_cells):
        raise InputError(
            f"In {name}, no secret has a number beside it. Dates and other labels are not "
            f"weights. {_example(rules)}"
        )
    best = max(votes, key=votes.__getitem__, default=usual)
    top = [_cells(line.text, best.delimiter) for line in lines[: MAX_HEADER + 1]]
    header = _header(rules, top, best)
    total = _TOTAL.match(lines[-1].text) and not any(_layouts(rules, lines[-1].text))
    lines = lines[header.start : max(header.start + 1, len(lines) - bool(total))]
    rivals = [each for each in votes if each[0] == best[0] and 2 * votes[each] > votes[best]]
    return _weight_column(rivals or [best], lines, dict(enumerate(header.roles)), name), lines


def _weight_column(
    rivals: list[_Layout], lines: list[Line], roles: dict[int, str], name: str
) -> _Layout:
    """The one column of numbers that may be the weights. Labels of the rows never are."""
    rows = [_cells(line.text, rivals[0].delimiter) for line in lines[:SAMPLE]]
    rivals = [each for each in rivals if roles.get(each.weight) != "label"] or rivals[:1]
    for role in ("weight", "figure"):
        rivals = [each for each in rivals if roles.get(each.weight) == role] or rivals
    rivals = [each for each in rivals if each.code == rivals[0].code]
    rivals = [each for each in rivals if not _numbers_the_rows(each, rows)] or rivals
    rivals = [each for each in rivals if roles.get(each.weight) == "number"] or rivals
    if len(rivals) > 1:
        raise InputError(
            f"Line {lines[0].line} of {name} has several numbers. Add a header that calls one "
            "of them `weight`, and write no comma or space inside a number."
        )
    [layout] = rivals
    headed = roles.get(layout.weight)
    if headed == "label" or (
        headed not in ("weight", "figure") and _looks_like_labels(layout, lines)
    ):
        first = "".join(rows[0][layout.weight : layout.weight + 1])
        raise InputError(
            f"In {name}, the numbers that start with {quote(first)} on line {lines[0].line} look "
            "like ranks, dates or other labels, which are not weights. Add a column that says how "
            "often each secret comes up. If these numbers say that, head their column `weight`."
        )
    return layout


def _column(rows: list[list[str]], index: int) -> list[str]:
    return ["".join(row[index : index + 1]) for row in rows]


def _numbers_the_rows(layout: _Layout, rows: list[list[str]]) -> bool:
    return numbers_the_rows(_column(rows, layout.weight), layout.weight < layout.code[0])


def _looks_like_labels(layout: _Layout, lines: list[Line]) -> bool:
    rows = [_cells(line.text, layout.delimiter) for line in lines]
    for beside in (layout.weight - 1, layout.weight + 1):
        is_other = beside >= 0 and beside not in range(*layout.code)
        if is_other and all(map(is_caption, _column(rows[:SAMPLE], beside))):
            return True
    column = [cell for cell in _column(rows, layout.weight) if cell]
    return may_be_labels(column, layout.weight < layout.code[0])


def _votes(rules: Rules, lines: list[Line]) -> Counter[_Layout]:
    sample = lines[:SAMPLE] + lines[SAMPLE :: 1 + len(lines) // SAMPLE]
    if rules.notation.from_a_list:  # A long list may hold few of the secrets.
        words = ((line, re.findall(r"\w+", line.text.lower())) for line in lines)
        sample += islice((line for line, each in words if any(map(rules.is_secret, each))), SAMPLE)
    return Counter(each for line in sample for each in _layouts(rules, line.text))


def _layouts(rules: Rules, text: str) -> Iterator[_Layout]:
    """Every way to find a secret and a number in a line."""
    for delimiter in (*(mark for mark in _MARKS if mark in text), None):
        cells = _cells(text, delimiter)[:MAX_CELLS]
        for start in range(len(cells)):
            for stop in dict.fromkeys((start + 1, start + rules.slots)):
                if all(cells[start:stop]) and _secret(rules, cells[start:stop]):
                    for column, cell in enumerate(cells):
                        if not start <= column < stop and is_number(cell):
                            yield _Layout(delimiter, (start, stop), column)


def _secret(rules: Rules, cells: Sequence[str]) -> Code | None:
    with suppress(InputError):
        return rules.notation.read_secret(" ".join(cells))
    return None


def _header(rules: Rules, rows: list[list[str]], layout: _Layout) -> Header:
    """The last row is neither a title nor a header."""
    roles = [_roles(cells) for cells in rows]
    numbered = [any(map(is_number, cells)) for cells in rows]
    coded = [
        bool(_secret(rules, cells[slice(*layout.code)])) and "code" not in named
        for cells, named in zip(rows, roles, strict=True)
    ]
    heading = [
        any(role not in ("", "code") for role in named) and not (has_number or has_code)
        for named, has_number, has_code in zip(roles[:-1], numbered, coded, strict=False)
    ]

    def is_header(index: int) -> bool:
        return heading[index : index + 2] in ([True], [True, False])

    def is_data(index: int) -> bool:
        """A title above a header may hold a number."""
        is_last = index == len(rows) - 1
        return is_last or coded[index] or (numbered[index] and not any(heading[index:]))

    return find_header(roles, is_header, is_data)


def _roles(cells: list[str]) -> list[str]:
    named = zip(roles_of(cells, _HEADINGS), cells, strict=True)
    return ["label" if len(cells) > 1 and names_a_label(cell) else role for role, cell in named]


def _entry(line: Line, layout: _Layout, width: int, name: str) -> _Entry:
    cells = _cells(line.text, layout.delimiter)
    last = layout.weight >= max(width - 1, layout.code[1])
    # Cells to spare after the last column are pieces of its number, as in `aabb,0,5`.
    weight = " | ".join(filter(None, cells[layout.weight : None if last else layout.weight + 1]))
    return _Entry(f"On line {line.line} of {name}", " ".join(cells[slice(*layout.code)]), weight)


def _mark(entries: Sequence[_Entry], layout: _Layout) -> str:
    """The decimal mark. Where all numbers are like `1,234`, either gives the same chances."""
    if mark := decimal_mark(entry.weight for entry in entries):
        return mark
    twofold = [entry for entry in entries if is_twofold(entry.weight)]
    if 0 < len(twofold) < len(entries):
        place, _, text = twofold[0]
        thousands = re.sub("[.,]", "", text)
        decimals = text.replace(",", ".") + "0"
        if "," in text or layout.delimiter != ",":  # Where commas part cells, a point is decimal.
            raise InputError(
                f"{place}, {quote(text)} may mean {thousands} or {decimals}. Write it in one of "
                "these ways."
            )
    return "."


def _ends_in_total(entries: Sequence[_Entry], mark: str) -> bool:
    """`total` may be a word of the list too. Only its number tells."""
    if len(entries) < 3 or not _TOTAL.match(entries[-1].code):
        return False
    *others, last = (Fraction(read_number(entry.weight, mark) or 0) for entry in entries)
    return 100 * abs(sum(others) - last) < last


def _weights(
    rules: Rules, entries: Sequence[_Entry], mark: str, name: str, notes: list[str]
) -> Weights:
    given: dict[Code, int | Fraction] = defaultdict(int)
    skipped: list[_Entry] = []
    repeated: list[_Entry] = []
    for entry in entries:
        try:
            code = rules.notation.read_secret(entry.code)
        except InputError as error:
            if not rules.notation.from_a_list:
                problem = f"{quote(entry.code)} is not a secret of this board"
                raise InputError(f"{entry.place}, {problem}:", error.message) from None
            skipped.append(entry)
            continue
        weight = read_number(entry.weight, mark)
        if weight is None or weight < 0:
            problem = "is not a number" if weight is None else "is negative"
            problem = f"{problem}: {quote(entry.weight)}" if entry.weight else "is missing"
            raise InputError(
                f"{entry.place}, the weight of {quote(code)} {problem}. {_example(rules)}"
            )
        if code in given:
            repeated.append(entry)
        given[code] += weight
    for some, what in (
        (skipped, "Skipped the weight of {} that cannot be the secret"),
        (repeated, "Added up the weights of {} given again"),
    ):
        if some:
            first = f"{quote(some[0].code)}, {some[0].place[0].lower()}{some[0].place[1:]}"
            notes.append(f"{what.format(plural(len(some), 'code'))}, first {first}.")
    if not any(given.values()):
        raise InputError(f"No secret has a weight above 0 in {name}. {_example(rules)}")
    return Weights.of(given, notes)


def _example(rules: Rules) -> str:
    return f"Give each code a number, 0 or more, as in {quote(f'{rules.secret_at(0)} 2.5')}."
