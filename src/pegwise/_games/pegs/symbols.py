"""The symbols that stand for a board's colours: how each is written, named and painted."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pegwise._games.pegs.paints import PAINTS, paint_of
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.text import characters, folded, typed
from pegwise._model.vocabulary import Peg

LETTERS = "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"
HOLE = Peg("-", "empty")
HOLE_WORDS = ("-", "_", "empty", "blank")
AND_WORDS = ("and", "&", "und", "et", "och")
LONGEST_NAME = 24

_RESERVED = "=,;:[]#|\"'`"
_BY_INITIAL = {name[0]: name for name in reversed(PAINTS)} | {"k": "black"}
_USUAL_LETTER = {"black": "k", "brown": "n"}
"""For the colours that leave their initial to blue."""


@dataclass(frozen=True)
class Symbols(Sequence[str]):
    """One symbol for each colour, in order."""

    each: tuple[str, ...]
    names: tuple[str, ...] = ()
    """The player's own names for the colours, if any, each as `NAME` or `NAME:PAINT`."""

    @classmethod
    def parse(cls, text: str, names: Iterable[str] = ()) -> Self:
        each = characters(re.sub(r"[\s,;|]", "", typed(text)))
        names = read_names(names)
        seen = set()
        for symbol in each:
            if not _can_be_symbol(symbol):
                raise InputError(f"{quote(symbol)} cannot be a symbol. Use letters or emoji.")
            if folded(symbol) in seen:
                raise InputError(f"{quote(symbol)} is in the symbols twice (case is ignored).")
            seen.add(folded(symbol))
        if characters("".join(reversed(each))) != each[::-1]:
            raise InputError("Some of these symbols merge when side by side. Choose others.")
        if names and len(names) != len(each):
            raise InputError(f"{len(names)} colours are named, but {len(each)} symbols are given.")
        for symbol, name in zip(each, map(_without_paint, names), strict=False):
            if folded(name) in seen - {folded(symbol)}:
                raise InputError(f"{quote(name)} names one colour and is the symbol of another.")
        return cls(tuple(each), names)

    @cached_property
    def with_hole(self) -> "Symbols":
        """These, and then an empty hole."""
        if self.hole is not None:
            raise InputError(
                "These colours have an empty hole already.", Remedy(LeaveOut("blanks"))
            )
        return Symbols((*self.each, HOLE.symbol), self.names and (*self.names, HOLE.name))

    def __str__(self) -> str:
        return "".join(self.each)

    def __getitem__(self, index: Any) -> Any:
        return self.each[index]

    def __len__(self) -> int:
        return len(self.each)

    @cached_property
    def hole(self) -> int | None:
        """The colour that is an empty hole."""
        return next((colour for colour, s in enumerate(self.each) if s in HOLE_WORDS), None)

    @property
    def span(self) -> str:
        """The colours in a few words: `a to f`."""
        if self.names:
            return ", ".join(peg.name for peg in self.pegs)
        run = str(self).removesuffix(HOLE.symbol)
        if len(run) > 2 and (run.lower() in LETTERS or run in DIGITS):
            hole = "" if run == str(self) else " and - (empty)"
            return f"{run[0]} to {run[-1]}{hole}"
        return " ".join(self.each)

    def say(self, colours: Iterable[int]) -> str:
        """By the player's names, or else by the symbols."""
        if not self.names:
            return "".join(self.each[colour] for colour in colours)
        return self.separator.join(self.pegs[colour].name for colour in colours)

    @cached_property
    def separator(self) -> str:
        names = [peg.name for peg in self.pegs] if self.names else []
        if all(name in DIGITS + HOLE.symbol and len(name) == 1 for name in names):
            return ""
        return ", " if any(" " in name for name in names) else " "

    @cached_property
    def pegs(self) -> tuple[Peg, ...]:
        if self.names:
            return self._named_pegs()
        names = self._paint_names()
        spare = (name for name in PAINTS if name not in names)

        def peg(symbol: str, name: str | None) -> Peg:
            if symbol in HOLE_WORDS:
                return Peg(symbol, HOLE.name if self.colour_of[symbol] == self.hole else symbol)
            if not symbol[0].isalnum() and not symbol.isascii():
                return Peg(symbol, unicodedata.name(symbol[0], symbol).lower())
            return Peg(symbol, name or symbol, (PAINTS[name or next(spare)],))

        return tuple(map(peg, self.each, names))

    @cached_property
    def meant(self) -> tuple[str | None, ...]:
        """The paint that each colour's name or circle means, if it means one."""
        names = self.names or (peg.name for peg in self.pegs)
        return tuple(paint_of(name.rpartition(":")[2]) for name in names)

    def _named_pegs(self) -> tuple[Peg, ...]:
        """A name that means no paint gets one of the rarest, unless it is a picture itself."""
        spare = (paint for paint in reversed(PAINTS.values()) if paint not in self.meant)
        return tuple(
            Peg(symbol, _without_paint(name), (paint or next(spare),) if painted else ())
            for symbol, name, paint in zip(self.each, self.names, self.meant, strict=True)
            for painted in [paint or (symbol[0].isalnum() and name != HOLE.name)]
        )

    def _paint_names(self) -> list[str | None]:
        """A run such as `abc` or `123` takes the paints in order, and letters such as `RGBY` take
        those that they begin. Any other symbol gets no name that a new letter could take away."""
        order = list(PAINTS)
        written = [folded(symbol) for symbol in self.each]
        names: dict[str, str] = {}
        for run in (LETTERS, DIGITS, DIGITS[1:]):
            length = next((n for n in range(len(run), 1, -1) if run[:n] in "".join(written)), 0)
            names = names or dict(zip(run[:length], order, strict=False))
        free = {letter: name for letter, name in _BY_INITIAL.items() if name not in names.values()}
        names = {symbol: free[symbol] for symbol in written if symbol in free} | names
        return list(map((names or dict(zip(written, order, strict=False))).get, written))

    @cached_property
    def colour_of(self) -> dict[str, int]:
        return {symbol: colour for colour, symbol in enumerate(self.each)}


def read_names(colours: str | Iterable[str]) -> tuple[str, ...]:
    """From `red, green, light blue`, from `red green blue`, or from a list."""
    if isinstance(colours, str) or not isinstance(colours, Iterable):
        colours = _listed(typed(colours))
    names: dict[str, str] = {}
    for given in colours:
        parts = unicodedata.normalize("NFC", typed(given)).partition(":")
        name, _, paint = (" ".join(part.split()) for part in parts)
        name = HOLE.name if folded(name) in HOLE_WORDS else name
        if not 0 < len(name) <= LONGEST_NAME or not all(map(_can_be_symbol, characters(name))):
            raise InputError(
                f"{quote(given)} cannot be a colour's name. Use up to {LONGEST_NAME} letters."
            )
        if paint and not paint_of(paint):
            raise InputError(f"{quote(paint)} is no paint. Write {name}:red or {name}:#d92d3a.")
        if folded(name) in names:
            raise InputError(f"{quote(name)} is in the colours twice.")
        names[folded(name)] = f"{name}:{paint}" if paint else name
    return tuple(names.values())


def _listed(text: str) -> list[str]:
    """The items of a list as a sentence has it: `Red, light blue, black and white.`"""
    text = text.strip().removesuffix(".")
    before_last = rf"(?i)(?:^|\s)(?:{'|'.join(AND_WORDS)}|or|y|e|en)\s+(?=\S)"
    for between in (r"[,;\n\u060c\u3001\uff0c]", r"[/|]"):
        if re.search(between, text):
            items = list(filter(str.strip, re.split(between, text))) or [""]
            return list(filter(str.strip, [*items[:-1], *re.split(before_last, items[-1])]))
    return [word for word in text.split() if folded(word) not in AND_WORDS]


def initials(names: Sequence[str]) -> str:
    """A capital for each name: its initial if that is free, and else another of its letters."""
    words = list(map(_without_paint, names))
    chosen = {word: HOLE.symbol for word in words if word == HOLE.name}
    in_turn = sorted(words, key=lambda w: (len(characters(w)) > 1, folded(w) in _USUAL_LETTER))
    for first_choice in (True, False):
        for word in in_turn:
            letters = [c for c in characters(word) if c not in " -_"]
            others = [*_USUAL_LETTER.get(folded(word), ""), *letters, *LETTERS]
            taken = set(map(folded, chosen.values()))
            free = [c for c in (letters[:1] if first_choice else others) if folded(c) not in taken]
            if free:  # Some capitals are longer, or fold to another letter: ß, and the dotless i.
                capital = free[0].upper()
                same = folded(capital) == folded(free[0]) and len(capital) == len(free[0])
                chosen.setdefault(word, capital if same else free[0])
    return "".join(chosen.get(word, "") for word in words)


def _without_paint(name: str) -> str:
    return name.partition(":")[0]


def _can_be_symbol(symbol: str) -> bool:
    stands_alone = len(characters(f"a{symbol}{symbol}")) == 3 and symbol[0].isprintable()
    return stands_alone and symbol not in _RESERVED
