"""Numbers that only label a table's rows: ranks, dates and the numbers of games."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pegwise._reading.numbers import counts_up, read_number

FEW = 4
"""So many weights may well be in order, or be 1 to 4, by chance."""

_LABEL = re.compile(
    r"\b(rank(s|ed|ing)?|position|pos|place|order|index|idx|id|no|nr|row|line|game|round|puzzle|"
    r"match|date|day|week|month|year|timestamp|guesses|tries|attempts|turns|moves|length|letters|"
    r"rang|platz|spiel|runde|datum|tag|jahr|partie|jour|année|partida|puesto|posición|fecha|día|"
    r"año|ранг|место|дата)\b(?!.*\b(count|weight)$)"
)
_MONTH = re.compile(
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
    r"oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DAY = r"(0?[1-9]|[12]\d|3[01])"
_WITH_SLASH = re.compile(rf"{_DAY}/{_DAY}|(0?[1-9]|1[0-2])/\d{{4}}|\d{{4}}/(0?[1-9]|1[0-2])")
_WITH_DOT = re.compile(rf"{_DAY}\.(0[1-9]|1[0-2])")
_FULL_DATE = re.compile(r"\d\d?\.\d\d?\.(\d{4}|\d\d)?")


def names_a_label(heading: str) -> bool:
    """As `Rank` and `game_no` do, and `times per game` does not."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", heading).strip().lower()
    return bool(_LABEL.search(spaced.partition(" per ")[0]))


def is_caption(cell: str) -> bool:
    """Whether a number beside this word is a label, as in `Game 7` or `5 May`."""
    return names_a_label(cell) or bool(_MONTH.fullmatch(cell.lower()))


def numbers_the_rows(column: Sequence[str], leading: bool) -> bool:
    """Beyond doubt. `leading` says that the column stands before the codes."""
    return (leading or len(column) > FEW) and counts_up(column)


def may_be_labels(column: Sequence[str], leading: bool) -> bool:
    """Whether a column with no telling header looks as much like labels as like weights."""
    if len(set(column)) < 2:
        return False
    if _are_dates(column):
        return True
    whole = [cell.strip("#.)").removesuffix(".0") for cell in column]
    if not all(cell.isdecimal() and len(cell) < 20 for cell in whole):
        return False
    return _are_serial(list(map(int, whole)), leading)


def _are_dates(column: Sequence[str]) -> bool:
    if all(map(_WITH_SLASH.fullmatch, column)):  # Chances would add up to 1.
        return sum(read_number(cell) or 0 for cell in column) != 1
    if all(map(_WITH_DOT.fullmatch, column)):
        return len(column) > 2 or any(cell.startswith("0") for cell in column)
    return all(map(_FULL_DATE.fullmatch, column))


def _are_serial(numbers: list[int], leading: bool) -> bool:
    count = len(numbers)
    least = min(numbers)
    most = max(numbers)
    if least >= 1000 and 10 * (most - least) < least:  # Years, 20270131, a spreadsheet's days.
        return True
    if all(b == a + 1 for a, b in pairwise(numbers)):
        return leading or count > 2
    if count <= (2 if leading else FEW):
        return False
    rising = all(a < b for a, b in pairwise(numbers))
    ordered = sorted(numbers)
    places = all(b in (a, least + n) for n, (a, b) in enumerate(pairwise(ordered), 1))
    mostly_untied = 4 * len(set(numbers)) >= 3 * count
    return rising or (places and mostly_untied)
