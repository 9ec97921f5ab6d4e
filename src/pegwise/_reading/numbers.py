"""Numbers as people and spreadsheets write them: `1,234.5`, `1 234,5`, `12%`, `3e-4`, `1/3`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from pegwise._model.text import typed

_GROUP = r"[\s'\u2019_]"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<digits>[.,]?\d(?:[\d.,]|{_GROUP}(?=\d{{3}}(?!\d))){{0,99}})"
    r"(?:[eE](?P<power>[-+]?0*[0-3]?\d{1,2})|/(?P<divisor>[1-9]\d{0,30}))?\s?(?P<percent>%?)"
)
_SIGNS = str.maketrans("\u2212\uff0e\uff0c\uff05", "-.,%")
_WHOLE = re.compile(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}")
_TWOFOLD = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _parts(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(typed(text).translate(_SIGNS).lstrip("'"))


def is_number(text: str) -> bool:
    return bool(_parts(text))


def is_twofold(text: str) -> bool:
    """Whether it is like `1,234`, whose mark may part thousands or decimals."""
    return bool(_TWOFOLD.fullmatch(text))


def decimal_mark(texts: Iterable[str]) -> str | None:
    """As shown by the first number that leaves no doubt."""
    for text in texts:
        if not (text.isdigit() or is_twofold(text)) and (parts := _parts(text)):
            marks = re.findall("[.,]", parts["digits"])
            if marks:
                return marks[-1] if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], "")
    return None


def read_number(text: str, mark: str = ".") -> int | Fraction | None:
    """None if it is no number with this decimal mark."""
    if text.isdecimal() and len(text) < 100:
        return int(text)
    if not (parts := _parts(text)):
        return None
    digits = re.sub(_GROUP, "", parts["digits"])
    if decimal_mark([digits]) not in (None, mark):  # It can be read in only one way: the other.
        mark = ".,".replace(mark, "")
    whole, _, decimals = digits.partition(mark)
    if not _WHOLE.fullmatch(whole) or re.search("[.,]", decimals):
        return None
    power = int(parts["power"] or 0) - len(decimals) - 2 * len(parts["percent"])
    number = Fraction(int(parts["sign"] + re.sub("[.,]", "", digits)), int(parts["divisor"] or 1))
    return number * Fraction(10) ** power


def has_figures(lines: Sequence[str]) -> bool:
    """Whether most lines hold a number, other than one that only counts the lines."""
    rows = [re.findall(r"\d+", line) for line in lines[:200] if line.strip()]
    counting = {len(row) for row in rows if row} == {1} and counts_up([r[0] for r in rows if r])
    return 2 * sum(map(bool, rows)) >= len(rows) > 0 and not counting


def counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for text in cells if (cell := text.strip("#.)")[:18]).isdecimal()]
    return len(numbers) == len(cells) and all(b == a + 1 for a, b in pairwise(numbers))
