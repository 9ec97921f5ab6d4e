"""A history kept as a table, whose header says which column holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from pegwise._model.errors import InputError, quote
from pegwise._model.rules import Rules
from pegwise._reading import clues
from pegwise._reading.table import cells_of, delimiter_of, find_header, roles_of
from pegwise._reading.talk import codes
from pegwise._reading.turn_text import (
    is_clear_response,
    is_guess,
    is_of_words,
    read_joined,
    reads,
)

_HEADINGS = {
    "guess": "guess guesses code word attempt try versuch tipp essai proposition intento tentativo",
    "response": "response responses feedback result score answer clue hint pattern antwort "
    "ergebnis réponse respuesta",
}
_HASH_HEADING = re.compile(r"^\|? ?#\s*[\t,;|]|[\t,;|] ?#.*[\t,;|] ?#")
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_TITLE = re.compile(r"(?i)[^\w\s]|\d|\b(\w\w?|games?|mastermind|puzzle|the|with|and|for|our)\b")
_TWO_NUMBERS = re.compile(r"\b[0-9]{1,2}\W+[0-9]{1,2}\W*$")


@dataclass(frozen=True)
class Columns:
    delimiter: str | None
    headings: tuple[str, ...]
    roles: tuple[str, ...]
    """For each column: guess, response, count, or nothing if it is of no concern."""

    @classmethod
    def from_header(cls, rules: Rules, line: str, row: str) -> Self | None:
        """None unless the line says where the responses are. `row` is the line below it."""
        delimiter, headings = _headings(line)
        roles = roles_of(headings, _HEADINGS)
        counts = _count_columns(headings)
        one_will_do = "misplaced" not in rules.notation.legend and "response" not in roles
        if len(counts) > 1 or (counts and one_will_do):
            roles = [role if role == "guess" else "" for role in roles]
            for column in counts:
                roles[column] = "count"
        marked = "".join(role[:1] or " " for role in roles)
        others = [heading for heading, role in zip(headings, roles, strict=True) if not role]
        if not set(marked) & {"r", "c"} or (not delimiter and " " in marked.strip()):
            return None
        if "guess" in roles:
            # `Guess: red red green green` names no columns, though red is a key peg.
            has_code = not is_of_words(rules) and codes(rules, line)
            is_header = not has_code and not any(is_clear_response(rules, h) for h in others)
        else:
            cells = cells_of(row, delimiter)
            is_header = (
                len(counts) > 1
                and len(set(headings)) == len(headings) == len(cells)
                and all(cells[n].isdecimal() for n in counts)
                and not is_guess(rules, headings[0])
            )
        return cls(delimiter, tuple(headings), tuple(roles)) if is_header else None

    def pair(self, rules: Rules, line: str) -> tuple[str, str] | None:
        """A row's guess and response. None if it is to be read like any other line."""
        for role in ("guess", "response"):
            if self.roles.count(role) > 1:
                raise InputError(f"Two columns may hold the {role}. Rename or remove one.")
        cells = cells_of(line, self.delimiter)
        needed = max(column for column, role in enumerate(self.roles) if role) + 1
        enough = needed if self.delimiter else len(self.roles)
        if len(cells) >= enough and not any(cells[len(self.roles) :]):
            response = self._response(cells)
            # Where spaces part the columns, `1 0` may run on into the next.
            if self.delimiter or "count" in self.roles or not reads(read_joined, rules, line):
                return self._guess(rules, cells), response
        usual = self.roles.index("guess") < needed - 1 if "guess" in self.roles else True
        if usual and not misplaced_first(" ".join(self.headings), line):
            return None
        raise InputError(f"There are {len(cells)} columns where the header has {len(self.roles)}.")

    def _cells(self, role: str, cells: list[str]) -> list[str]:
        return [cell for cell, each in zip(cells, self.roles, strict=False) if each == role]

    def _guess(self, rules: Rules, cells: list[str]) -> str:
        """With no heading of its own, it is in the one cell that holds a guess, or a peg a cell."""
        others = self._cells("guess", cells) or self._cells("", cells[: self.roles.index("count")])
        codes = [cell for cell in others if is_guess(rules, cell)]
        if len(codes) == 1:
            return codes[0]
        return " ".join(others[-rules.slots :] if len(others) >= rules.slots else others[-1:])

    def _response(self, cells: list[str]) -> str:
        """Counts are read with their headings, as a clue in words is."""
        counts = [cell.removesuffix(".0").strip("'") for cell in self._cells("count", cells)]
        counts = ["0" if clues.plain(count) in ("-", "--") else count for count in counts]
        if len(counts) < 2:
            return (counts or self._cells("response", cells))[0]
        labelled = list(zip(counts, self._cells("count", list(self.headings)), strict=True))
        for count, heading in labelled:
            if not count.isdecimal():
                raise InputError(f"The column {quote(heading)} needs a number, not {quote(count)}.")
        return ", ".join(map(" ".join, labelled))


def find_columns(rules: Rules, lines: Sequence[str]) -> tuple[int, Columns] | None:
    """The index of the header among these lines, and what it says."""
    found = [
        Columns.from_header(rules, without_comment(line) or line[1:], row)
        for line, row in pairwise([*lines, ""])
    ]
    roles = [list(columns.roles) if columns else [] for columns in found]

    def is_header(index: int) -> bool:
        """One that names both counts may be written as a comment."""
        return bool(without_comment(lines[index])) or roles[index].count("count") > 1

    header = find_header(roles, is_header, within=len(lines))
    if header.roles and (columns := found[header.start - 1]):
        return header.start - 1, columns
    return None


def without_comment(line: str) -> str:
    """In a header, `#` or `# white` may be a heading."""
    return line.replace("#", "") if _HASH_HEADING.search(line) else line.partition("#")[0]


def is_unclear_header(line: str, row: str) -> bool:
    """A line is no mere title if it may say which of two bare numbers below it is which."""
    delimiter, headings = _headings(line)
    cells = cells_of(row, delimiter)
    over_numbers = "".join(
        "N" if cell.isdecimal() and len(cell) < 3 and heading and not heading.isdecimal() else " "
        for heading, cell in zip(headings, cells, strict=False)
    )
    named = (
        delimiter or _GAP.search(line) or _count_columns(headings[1:]) or not _TITLE.search(line)
    )
    if named and len(headings) == len(cells) > 2 and "NN" in over_numbers[1:]:
        return True
    damaged = "guess" in roles_of(headings, _HEADINGS) and (delimiter or _count_columns(headings))
    return bool(damaged and "=" not in row and _TWO_NUMBERS.search(row)) or misplaced_first(
        line, row
    )


def _headings(line: str) -> tuple[str | None, list[str]]:
    delimiter = delimiter_of([line])
    wide = not delimiter and _GAP.search(line)
    return delimiter, _GAP.split(line.strip()) if wide else cells_of(line, delimiter)


def _count_columns(headings: list[str]) -> list[int]:
    """Beside `black` and `white`, a column called `correct` or `A` is of no concern."""
    said = [clues.meaning("".join(kind for _, kind in clues.kinds(each))) for each in headings]
    counts = [n for n, each in enumerate(said) if each not in ("", clues.ABSENT)]
    plain = [n for n in counts if said[n] != clues.PRESENT and len(headings[n]) > 1]
    return plain if len(plain) > 1 else counts


def misplaced_first(title: str, row: str) -> bool:
    """Whether a title says that of two bare numbers in a row, the misplaced come first."""
    letters = "".join(clues.kinds(word)[0][1] for word in re.findall(r"(?i)\b[bw]\b", title))
    kinds = clues.shape(title) + letters
    return bool(re.match(r"[^FP]*(M|WP).*(F|RP)", kinds) and _TWO_NUMBERS.search(row))
