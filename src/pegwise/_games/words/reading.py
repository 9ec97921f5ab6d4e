"""Users' word lists, as editors, spreadsheets and frequency counters write them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pegwise._files.decoding import FileText, decode
from pegwise._files.files import MEGABYTE, FilePath, read_bytes
from pegwise._games.words.layout import HEADER, Entry, entries, lines_of
from pegwise._games.words.lists import WordList, shipped
from pegwise._games.words.signs import has_signs, signed_entries
from pegwise._games.words.spelling import (
    ACCENTS,
    FINAL_FORMS,
    FINALS,
    LONGEST,
    SHORTEST,
    has_dotless_i,
    is_code,
    is_word,
    letters,
    lower_case,
    plain_word,
)
from pegwise._model.errors import InputError, LimitError, plural, quote
from pegwise._model.messages import Message, Own, Remedy, Use
from pegwise._model.weights import IGNORED
from pegwise._reading.numbers import has_figures

Source = FilePath | FileText | Iterable[str]
"""A file, or its lines."""

MAX_BYTES = 32 * MEGABYTE
MAX_LINES = 2_000_000

LONG_LIST = 20
"""In a list this long, a first word whose length is like no other's is a header."""


@dataclass
class _Sheet:
    """The words of one source, and the lines that gave none."""

    name: str
    entries: list[Entry]
    skipped: dict[str, list[int]]
    encoding_notes: tuple[str, ...]
    has_figures: bool

    def words_of(self, length: int, fold: str, known: Iterable[str] = ()) -> set[str]:
        """Of several spellings of a word, the one that is `known` stays, or else the first."""
        spellings = {plain_word(word, fold): word for word in known}
        words: set[str] = set()
        for line, word, _ in self.entries:
            word = spellings.setdefault(plain_word(word, fold), word) if fold else word
            if len(letters(word)) != length:
                self.skipped[f"not {length} letters long"].append(line)
            elif word in words:
                self.skipped["repeated"].append(line)
            else:
                words.add(word)
        if not words:
            raise InputError(f"{quote(self.name)} has no words of {length} letters.")
        return words

    def has_finals(self) -> bool:
        """Whether its alphabet has letters that take another form at the end of a word."""
        held = set("".join(entry.text for entry in self.entries))
        return not held.isdisjoint([*FINAL_FORMS, *FINAL_FORMS.values()])

    def only_length(self) -> int:
        lengths = [len(letters(entry.text)) for entry in self.entries]
        if len(lengths) >= LONG_LIST and len(set(lengths[1:])) == 1 < len(set(lengths)):
            self.skipped[HEADER].append(self.entries.pop(0).line)
            del lengths[0]
        usual = Counter(lengths).most_common(1)[0][0]
        for entry, length in zip(self.entries, lengths, strict=True):
            if length != usual:
                raise InputError(
                    f"{quote(self.name)} has words of mixed lengths: most have "
                    f"{plural(usual, 'letter')}, but {quote(entry.text)} on line {entry.line} has "
                    f"{length}.",
                    Remedy(Use({"length": Own.VALUE}), verb="choose a length with"),
                )
        return usual

    def notes(self) -> list[str]:
        if not self.skipped:
            return [*self.encoding_notes]
        reasons = [
            f"{len(lines):,} {reason} ({'first on ' if len(lines) > 1 else ''}line {min(lines)})"
            for reason, lines in self.skipped.items()
        ]
        total = sum(map(len, self.skipped.values()))
        one_a_line = len({entry.line for entry in self.entries}) == len(self.entries)
        what = plural(total, "line") if one_a_line else plural(total, "entry", "entries")
        return [
            *self.encoding_notes,
            f"Skipped {what} of {quote(self.name)}: {'; '.join(reasons)}.",
        ]


def read_lists(
    words: Source | None,
    allowed: Source | None,
    length: int | None,
    encoding: str | None,
    accents: bool | None,
) -> tuple[WordList, str]:
    """The shipped list, or a user's secrets, with any further legal guesses; and its `fold`."""
    fold = ACCENTS if accents else ""
    if length is not None and not SHORTEST <= length <= LONGEST:
        raise InputError(f"The length of the words must be from {SHORTEST} to {LONGEST}.")
    if words is None:
        base = shipped()
        if length not in (None, base.length):
            raise InputError(
                f"The English list has words of {base.length} letters.",
                Remedy(
                    Use({"words": Own.FILE}), purpose="for another length", verb="give a list with"
                ),
            )
    else:
        sheet = _read(words, "your words", encoding)
        length = length or sheet.only_length()
        if not SHORTEST <= length <= LONGEST:
            raise InputError(
                f"The words of {quote(sheet.name)} have {plural(length, 'letter')}. A list needs "
                f"from {SHORTEST} to {LONGEST}."
            )
        if not fold and sheet.has_finals():
            fold = FINALS
        secrets = sheet.words_of(length, fold)
        notes = sheet.notes()
        if sheet.has_figures:
            notes.append(Message(f"{quote(sheet.name)} seems to hold frequencies.", IGNORED))
        base = WordList.of(sheet.name, secrets, (), notes)
    if allowed is None:
        return base, fold
    sheet = _read(allowed, "your guesses", encoding)
    guesses = sheet.words_of(base.length, fold, base.guesses).union(base.allowed)
    name = f"{base.name} + {sheet.name}"
    return WordList.of(name, base.secrets, guesses, (*base.notes, *sheet.notes())), fold


def _read(source: Source, name: str, encoding: str | None) -> _Sheet:
    headed = False
    notes: tuple[str, ...] = ()
    if isinstance(source, str | os.PathLike):
        name = Path(source).name
        text, notes = decode(read_bytes(source, MAX_BYTES), name, encoding)
        source = FileText(name, text)
    if isinstance(source, FileText):
        name = source.name
        headed = True
        source = lines_of(source.text)
    lines = list(islice(source, MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise LimitError(f"{quote(name)} has more lines than the limit of {MAX_LINES:,}.")
    if not all(isinstance(line, str) for line in lines):
        raise InputError(f"Each of {name} must be a string.")
    signs = has_signs(lines)
    is_entry = is_code if signs else is_word
    unfit = "not letters, digits and signs" if signs else "not a single word of letters"
    sheet = _Sheet(name, [], defaultdict(list), notes, not signs and has_figures(lines))
    dotless_i = has_dotless_i("\n".join(lines))
    for entry in signed_entries(lines) if signs else entries(lines, headed):
        word = lower_case(entry.text, dotless_i)
        if is_entry(word):
            sheet.entries.append(Entry(entry.line, word))
        else:
            sheet.skipped[entry.skipped or unfit].append(entry.line)
    if not sheet.entries:
        raise InputError(f"{quote(name)} has no words. Write one word on each line.")
    return sheet
