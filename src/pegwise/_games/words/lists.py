"""A word list, and how files and links name it."""

import dataclasses
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

from pegwise._games.words.spelling import LONGEST, SHORTEST, is_code, is_word, letters, lower_case
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, LimitError, MissingFileError, printable, quote
from pegwise._model.messages import Message, Own, Remedy, Use
from pegwise._model.records import Record, field, optional_field
from pegwise._model.vocabulary import Code

SHIPPED = ("english-1",)
"""Oldest first. Links name these, so none ever changes: a better list gets a new name."""

DAILY = ("daily-1", "daily-2")
"""Likewise. Each one's file holds only the words that the earlier lists lack."""

MANY_ADDED = "a list with added words"
"""The name of a list whose added words would make its own too long."""

MAX_NAME = 60
MAX_WORDS = 500_000
MAX_LINKED = 6000
"""A list of up to this many characters goes into a link whole."""

_loaded: WeakValueDictionary[int, "WordList"] = WeakValueDictionary()
"""The lists in use in this process, among which a link may find the one that it names."""


@dataclasses.dataclass(frozen=True)
class WordList:
    """Sorted words of one length."""

    name: str
    secrets: tuple[Code, ...] = dataclasses.field(repr=False)
    allowed: tuple[Code, ...] = dataclasses.field(repr=False)
    """The legal guesses that are never the secret."""
    notes: tuple[str, ...] = dataclasses.field(default=(), compare=False)
    added: tuple[Code, ...] = dataclasses.field(default=(), compare=False)
    """The words that players have added. No file holds them, so links do."""
    origin: "WordList | None" = dataclasses.field(default=None, compare=False, repr=False)
    """The list as it was shipped or read, if this one was made from it."""

    @classmethod
    def of(
        cls,
        name: str,
        secrets: Iterable[Code],
        allowed: Iterable[Code],
        notes: Iterable[str] = (),
        *,
        added: Iterable[Code] = (),
        origin: "WordList | None" = None,
    ) -> Self:
        drawn = set(secrets)
        others = set(allowed) - drawn
        if len(drawn) + len(others) > MAX_WORDS:
            raise LimitError(f"{quote(name)} has more words than the limit of {MAX_WORDS:,}.")
        title = printable(name)[:MAX_NAME]
        words = tuple(sorted(drawn)), tuple(sorted(others))
        made = cls(title, *words, notes=tuple(notes), added=tuple(added), origin=origin)
        _loaded[id(made)] = made
        return made

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self._spelled.values()).encode()).hexdigest()[:16]

    @property
    def _spelled(self) -> dict[str, str]:
        return {"secrets": " ".join(self.secrets), "allowed": " ".join(self.allowed)}

    @cached_property
    def length(self) -> int:
        return len(letters(self.secrets[0]))

    @cached_property
    def guesses(self) -> tuple[Code, ...]:
        return tuple(sorted(self.secrets + self.allowed))

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(sorted(set(letters("".join(self.guesses)))))

    @cached_property
    def has_signs(self) -> bool:
        """Whether it holds more than letters, as a list of numbers or of equations does."""
        return not is_word("".join(self.alphabet))

    @cached_property
    def widened(self) -> "WordList":
        """The list in which every legal guess may be the secret."""
        return self._changed(f"{self.name} with rare words", self.guesses, ())

    def adding(self, *words: Code) -> "WordList":
        """The list with more words, which are secrets only if every other word is one."""
        _check_words([self.secrets[0], *words], [])
        name = "+".join([self.name, *words])
        if len(name) > MAX_NAME or self.name == MANY_ADDED:
            name = MANY_ADDED
        if self.allowed:
            return self._changed(name, self.secrets, (*self.allowed, *words), words)
        return self._changed(name, (*self.secrets, *words), (), words)

    def _changed(
        self, name: str, secrets: Sequence[Code], allowed: Sequence[Code], new: Sequence[Code] = ()
    ) -> "WordList":
        origin = self.origin or self
        return WordList.of(name, secrets, allowed, added=(*self.added, *new), origin=origin)

    def record(self) -> Record:
        return {"list": self.name, **self._spelled, **self._additions}

    @property
    def _additions(self) -> Record:
        return {"added": " ".join(self.added)} if self.added else {}

    def link_record(self) -> Record:
        if _is_shipped(self.name) and self == shipped(self.name):
            return {"list": self.name}
        if len(self.guesses) * (self.length + 1) <= MAX_LINKED:
            return self.record()
        return {"list": self.name, "digest": self.digest, "length": self.length, **self._additions}


def _is_shipped(name: str) -> bool:
    return re.fullmatch(rf"({'|'.join([*SHIPPED, *DAILY])})(\+[a-z]{{5}}){{0,8}}", name) is not None


@lru_cache(maxsize=16)
def shipped(name: str = SHIPPED[-1]) -> WordList:
    if "+" in name:
        earlier, *words = name.split("+")
        return shipped(earlier).adding(*words)
    if name in DAILY:
        files = DAILY[: DAILY.index(name) + 1]
        return WordList.of(name, (row[0] for file in files for row in shipped_rows(file)), ())
    secrets, allowed = (shipped_rows(f"{name}-{part}") for part in ("secrets", "allowed"))
    return WordList.of(name, chain(*secrets), chain(*allowed))


def shipped_rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).with_name("english") / f"{name}.txt").read_text().splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def list_from_record(record: Record) -> WordList:
    """The inverse of `record` and `link_record`. Trusts nothing, and opens no user's file."""
    name = field(record, "list", str)
    if "secrets" in record:
        secrets, allowed = (field(record, key, str).split() for key in ("secrets", "allowed"))
        _check_words(secrets, allowed)
        return WordList.of(name, secrets, allowed, added=_added_words(record))
    if "digest" not in record:
        if _is_shipped(name):
            return shipped(name)
        raise InputError(f"This release has no word list {quote(name)}. Upgrade pegwise.")
    held = [each for reference in _loaded.valuerefs() if (each := reference())]
    if found := named_list(record, chain(held, shipped_lists())):
        return found
    raise MissingFileError(
        Message(
            f"This game's word list, {quote(name)}, is too long for its link, so it needs the "
            "file.",
            Remedy(Use({"words": Own.FILE}), verb="give that with"),
            Remedy(Use({"allowed": Own.FILE}), verb="give any file of further guesses with"),
        )
    )


def shipped_lists() -> Iterator[WordList]:
    return map(shipped, (*SHIPPED, *DAILY))


def named_list(record: Record, lists: Iterable[WordList]) -> WordList | None:
    """The list that has the record's digest: one of these, or one that a game has made of it."""
    name, digest = field(record, "list", str), field(record, "digest", str)
    added = _added_words(record)
    for each in lists:
        for form in _forms(each, added):
            if form.digest != digest:
                continue
            if form.name == name:
                return form
            return WordList.of(name, form.secrets, form.allowed, added=added, origin=form.origin)
    return None


def _forms(words: WordList, added: Sequence[Code]) -> Iterator[WordList]:
    yield words
    if words.origin:
        return
    if added and all(len(letters(word)) == words.length for word in added):
        words = words.adding(*added)
        yield words
    if words.allowed:
        yield words.widened


def _added_words(record: Record) -> list[Code]:
    """A record without `added` tells them in its name, as `mine.txt+zower`."""
    if (added := optional_field(record, "added", str)) is not None:
        return added.split()
    _, *ends = field(record, "list", str).replace(" with rare words", "").split("+")
    return [end for end in ends if is_word(end) and end == lower_case(end)]


def _check_words(secrets: list[str], allowed: list[str]) -> None:
    length = len(letters(secrets[0])) if secrets else 0
    if not SHORTEST <= length <= LONGEST:
        raise InputError(f"A word list needs secrets, of {SHORTEST} to {LONGEST} letters.")
    for word in (*secrets, *allowed):
        if not is_code(word) or lower_case(word) != word or len(letters(word)) != length:
            raise InputError(f"{quote(word)} is not a lower-case word of {length} letters.")
