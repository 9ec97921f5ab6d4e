"""What each line of a history is: a turn, half of one, a header, or something to skip.

No line that may be a turn is skipped, and no line is skipped without a report.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from pegwise._files.files import MEGABYTE
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.rules import Rules
from pegwise._reading import chat
from pegwise._reading.columns import (
    Columns,
    find_columns,
    is_unclear_header,
    misplaced_first,
    without_comment,
)
from pegwise._reading.table import Line, cells_of, json_rows, parsed_json, whole_rows
from pegwise._reading.talk import codes
from pegwise._reading.turn_text import (
    LONGEST,
    Cut,
    begins_with_guess,
    is_clear_response,
    is_guess,
    is_of_words,
    is_response,
    is_turn,
    read_joined,
    read_pair,
    reads,
    turn_cuts,
    varied_code,
)

MAX_LINES = 2000
MAX_TALK = 200
MAX_TITLE_LINES = 20

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]|\x1b\\[[0-9;]{0,60}m")
_BLANK = re.compile(r"[-=+*_\s,;:|>\u2500-\u257f]*|sep=.?|```\w*")
_SIGNS = re.compile(r"\s*(?:(?:[-_]+[ :=]+)?\++-*|[-_]+[ :=]+-)\s*")
"""A response such as `+-`, or a guess of empty holes with its response, is no ruled line."""
_BEFORE_COMMENT = re.compile(r'(?:(?<![^,;\t])"[^"]*"|[^#])*')


class Written(NamedTuple):
    """What is meant as a turn: the ways to cut it in two, or else why there are none."""

    line: Line
    cuts: list[Cut]
    problem: str = ""


def written(line: Line, cut: Callable[[], list[Cut]]) -> Written:
    try:
        return Written(line, cut())
    except InputError as error:
        return Written(line, [], error.message)


class _Said(NamedTuple):
    kind: str
    """turn, guess, response or talk. A turn may prove to be mistyped."""
    line: Line
    text: str
    """The part of the line that is of that kind."""


def check_size(size: int) -> None:
    if size > MEGABYTE:
        raise LimitError("This history is over the limit of 1 MB. Keep only one game's turns.")


def readings(rules: Rules, text: str, skipped: list[Line]) -> Iterator[Written]:
    """The turns of a history. The lines that hold none are added to `skipped`."""
    lines = _lines(text)
    start, columns = _find_header(rules, lines)
    above = _uncommented(rules, lines[:start], skipped)
    yield from _from_list(rules, above, skipped, may_be_empty=bool(columns))
    if columns:
        if "guess" not in columns.roles:
            skipped.append(lines[start])
        rows = [
            row
            for row in whole_rows(lines[start + 1 :], columns.delimiter)
            if row.text != lines[start].text
        ]
        yield from _from_table(rules, columns, _uncommented(rules, rows, skipped), skipped)


def _lines(text: str) -> list[Line]:
    check_size(len(text))
    text = _INVISIBLE.sub("", text)
    items = parsed_json(text)
    if isinstance(items, dict):
        items = next(iter(items.values())) if len(items) == 1 else [items]
    every = json_rows(items) if isinstance(items, list) else text.splitlines()
    lines = [Line(*line) for line in enumerate(every, 1) if not _is_blank(line[1])]
    if len(lines) > MAX_LINES:
        raise LimitError(f"This history has more lines than the limit of {MAX_LINES:,}.")
    return lines


def _is_blank(text: str) -> bool:
    if _SIGNS.fullmatch(text):
        return False
    return bool(_BLANK.fullmatch(text) or _BLANK.fullmatch(text.translate(chat.QUOTES)))


def _find_header(rules: Rules, lines: list[Line]) -> tuple[int, Columns | None]:
    """Refuses a line above it that may be a header too, but is not understood."""
    texts = [text[:LONGEST] for _, text in lines[: MAX_TITLE_LINES + 2]]
    start, columns = find_columns(rules, texts) or (len(lines), None)
    for line, (whole, row) in zip(lines[:start], pairwise([*texts, ""]), strict=False):
        text = without_comment(whole)
        unclear = not re.search(r"\b[0-9]\b", text) and is_unclear_header(text, row)
        if not text and misplaced_first(whole, row):
            text = whole
            unclear = True
        if (
            unclear
            and _said(rules, Line(0, text), False).kind != "guess"
            and not chat.reads_as_turn(rules, text)
        ):
            raise InputError(
                f"Line {line.line}: The columns of {quote(text.strip())} are not "
                "understood. Head them `guess`, `fit` and `misplaced`, or remove the line if the "
                "fit come first."
            )
    return start, columns


def _uncommented(rules: Rules, lines: list[Line], skipped: list[Line]) -> list[Line]:
    kept = []
    for number, whole in lines:
        text = _BEFORE_COMMENT.findall(whole)[0]
        if text != whole and len(whole) <= LONGEST and _has_no_comment(rules, whole, text):
            text = whole
        if len(text.strip()) > LONGEST:
            raise InputError(f"Line {number}: It is longer than {LONGEST} characters.")
        if text != whole:
            skipped.append(Line(number, whole[len(text) :].strip()))
        if not _is_blank(text):
            kept.append(Line(number, text[: 2 * LONGEST]))
    return kept


def _has_no_comment(rules: Rules, whole: str, before: str) -> bool:
    """A `#` may number a turn or a puzzle, or be part of a name or of a response."""
    after = whole[len(before) + 1 :]
    if _is_blank(before):
        rest = re.match(r" ?[0-9]{1,3}[-.):,;|\s]+(.*)", after)
        commented_out = reads(read_joined, rules, after)
        return bool(rest and not commented_out and not chat.is_talk(rules, rest[1]))
    if not after[:1].isdecimal():
        return reads(read_joined, rules, whole.strip())
    return _said(rules, Line(0, before), False).kind != "turn"


def _are_numbered(rules: Rules, lines: list[Line]) -> bool:
    """Whether a leading digit is a line's number even where it could be the first peg."""
    texts = [chat.bare(text) for _, text in lines]
    found = [(int(n[1]), text) for text in texts if (n := chat.NUMBER.match(text)) and n[1]]
    in_order = len(found) > 1 and [n for n, _ in found] == [*range(1, len(found) + 1)]
    return in_order and not all(reads(read_joined, rules, text) for _, text in found)


def _from_table(
    rules: Rules, columns: Columns, rows: list[Line], skipped: list[Line]
) -> Iterator[Written]:
    def cut(row: Line) -> list[Cut]:
        if pair := columns.pair(rules, row.text):
            return [(pair[0].translate(chat.QUOTES), pair[1].translate(chat.QUOTES))]
        return turn_cuts(rules, _said(rules, row, numbered, whole=True).text)

    numbered = _are_numbered(rules, rows)
    for row in rows:
        found = written(row, partial(cut, row))
        filled = sum(map(bool, cells_of(row.text, columns.delimiter)))
        loose = filled == 1 or filled > len(columns.roles) or not columns.delimiter
        readable = any(reads(read_pair, rules, *each) for each in found.cuts)
        if not readable and (chat.is_talk if loose else chat.is_aside)(rules, row.text):
            skipped.append(row)
        else:
            yield found


def _from_list(
    rules: Rules, lines: list[Line], skipped: list[Line], may_be_empty: bool = False
) -> Iterator[Written]:
    numbered = _are_numbered(rules, lines)
    halves: list[_Said] = []
    talk: list[Line] = []
    for said in (_said(rules, piece, numbered) for line in lines for piece in _pieces(rules, line)):
        if said.kind == "talk":
            talk.append(said.line)
            if len(talk) > MAX_TALK:
                raise LimitError(f"Line {said.line.line}: Over {MAX_TALK} lines hold no turn.")
            continue
        may_be_empty = True
        awaited = halves and halves[-1].kind == "guess"
        if said.kind == "turn" and awaited and not _has_guess(rules, said.text):
            halves.append(said._replace(kind="response"))  # It is mistyped, and will say so.
        elif said.kind == "turn":
            yield from _paired(rules, halves, skipped)
            halves = []
            line = Line(said.line.line, said.text)
            yield written(line, partial(turn_cuts, rules, said.text))
        else:
            halves.append(said)
    yield from _paired(rules, halves, skipped)
    if talk and not may_be_empty:
        raise InputError(
            f"Line {talk[0].line}: {quote(talk[0].text.strip())} is not a turn, and the history "
            f"has none. Write GUESS=RESPONSE. The board is {rules.name}."
        )
    skipped += talk


def _has_guess(rules: Rules, text: str) -> bool:
    return begins_with_guess(rules, text) or (not is_of_words(rules) and bool(codes(rules, text)))


def _pieces(rules: Rules, line: Line) -> list[Line]:
    """Turns may share a line, as they do on the command line, or in a paragraph."""
    text = chat.bare(line.text)
    pieces = re.split(r"[,;]?\s+|;", text)
    if not all("=" in piece for piece in pieces):
        pieces = chat.clauses(rules, text)
    if len(pieces) < 2 or chat.reads_as_turn(rules, line.text):
        return [line]
    return [Line(line.line, piece) for piece in pieces]


def _said(rules: Rules, line: Line, numbered: bool, whole: bool = False) -> _Said:
    if not whole and chat.is_fact(rules, line.text):
        return _Said("talk", line, "")
    forms = chat.forms(rules, line.text, numbered)
    for form in forms:
        # Among words of eight letters, `Likeness=3` could be a turn.
        if is_turn(rules, form) and not (is_of_words(rules) and is_response(rules, form)):
            return _Said("turn", line, form)
    if not whole and not chat.is_aside(rules, line.text):
        for form in forms:
            guess = form if is_of_words(rules) else form.removesuffix("?")
            if is_guess(rules, guess):
                return _Said("guess", line, guess)
        for form in forms:
            if is_response(rules, form):
                return _Said("response", line, form)
    if not whole and chat.is_talk(rules, line.text):
        return _Said("talk", line, "")
    begun = [form for form in forms if begins_with_guess(rules, form)]
    return _Said("turn", line, (begun or forms)[-1])


def _wins(rules: Rules, response: str) -> bool:
    """A shared grid may keep back its last word."""
    cut = varied_code(rules), response
    return reads(read_pair, rules, *cut) and rules.wins(read_pair(rules, *cut))


def _paired(rules: Rules, halves: list[_Said], skipped: list[Line]) -> Iterator[Written]:
    """Guesses and responses on lines of their own: by turns, or all of one and then the other."""
    runs = [list(run) for _, run in groupby(halves, lambda half: half.kind)]
    guess_first = bool(halves) and halves[0].kind == "guess"
    while runs:
        run = runs.pop(0)
        if runs and len(runs[0]) == len(run):
            for pair in zip(run, runs.pop(0), strict=True):
                guess, response = sorted(pair)
                yield Written(
                    Line(response.line.line, response.text), [(guess.text, response.text)]
                )
            continue
        if guess_first and run[0].kind == "guess" and runs and len(runs[0]) == 1:
            runs.insert(0, [run.pop()])  # The one response is that of the last of these guesses.
        for half in run:
            kind, line, text = half
            by_chance = not is_clear_response(rules, text) and chat.is_talk(rules, text)
            if kind == "response" and (by_chance or (half is halves[-1] and _wins(rules, text))):
                skipped.append(line)
                continue
            lacks = "response." if kind == "guess" else "guess. Write GUESS=RESPONSE."
            yield Written(Line(line.line, text), [], f"{quote(text)} has no {lacks}")
