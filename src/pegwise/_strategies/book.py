"""Optimal play on the boards of records/, for as long as a game keeps to it.

Each line of a board's file in `books/` is a position: the responses that lead to it, its guess, and
its total. The smallest positions are left to the search. `tools/books.py` writes the files.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pegwise._games.boards import board
from pegwise._games.pegs.rules import Pegs
from pegwise._games.per_slot.rules import PerSlot
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response
from pegwise._positions.position import Position

FOLDER = Path(__file__).with_name("books")

Choices = Sequence[tuple[int, ...]]
"""A guess, as the colours that each of its pegs stands for."""


class BookMove(NamedTuple):
    guess: Code
    total: int


class Book(NamedTuple):
    rules: Pegs
    """In whose letters the guesses are written."""
    entries: dict[tuple[Response, ...], BookMove]


def look_up(position: Position, guess: Code | None = None) -> BookMove | None:
    """What the book plays here, in the player's own colours and order of slots.

    If a `guess` is given, there is an entry only if that is the book's, but for symmetry.
    """
    rules = position.rules
    book = _book_of(rules)
    # A symmetry keeps every response, so they alone show which line the game could be on.
    responses = tuple(turn.response for turn in position.turns)
    if book is None or responses not in book.entries:
        return None
    assert isinstance(rules, Pegs)
    entry = book.entries[responses]
    line = [book.entries[responses[:turns]].guess for turns in range(len(responses) + 1)]
    played = [turn.guess for turn in position.turns]
    if guess:
        line.append(entry.guess)
        played.append(guess)
    found = _relabelled(rules, book.rules, tuple(line), tuple(played))
    return entry._replace(guess=found) if found else None


def book_options(rules: Rules) -> tuple[str, ...] | None:
    """What tells a peg game from others, whatever its symbols: its size, and its board options."""
    if not isinstance(rules, Pegs):
        return None
    record = rules.record()
    if "slots" not in record or record.get("blank_guesses"):
        return None
    options = {
        "no_repeat": not rules.repeats,
        "fit_only": rules.fit_only,
        "either_or": record.get("either_or"),
        "per_slot": isinstance(rules, PerSlot),
    }
    return (f"{rules.slots}x{rules.colours}", *(name for name in options if options[name]))


def file_name(options: Sequence[str]) -> str:
    return "-".join(options).replace("_", "-") + ".txt"


@lru_cache(maxsize=16)
def _book_of(rules: Rules) -> Book | None:
    options = book_options(rules)
    return _read(options) if options else None


@cache
def _read(options: tuple[str, ...]) -> Book | None:
    path = FOLDER / file_name(options)
    if not path.exists():
        return None
    size, *flags = options
    rules = board(size, **dict.fromkeys(flags, True))  # type: ignore[arg-type]
    assert isinstance(rules, Pegs)
    lines = path.read_text("ascii").splitlines()
    entries = {
        tuple(responses): BookMove(guess, int(total))
        for *responses, guess, total in map(str.split, lines)
    }
    return Book(rules, entries)


@lru_cache(maxsize=1024)
def _relabelled(
    rules: Pegs, lettered: Pegs, line: tuple[Code, ...], played: tuple[Code, ...]
) -> Code | None:
    """The last guess of a line, once slots are reordered and colours renamed so that the line
    starts with the guesses played. None if that cannot be done."""
    *ours, last = map(lettered.choices_of, line)
    theirs = [rules.choices_of(guess) for guess in played]
    if ours == theirs:
        return rules.spell_choices(last)
    for order in _orders(ours, theirs, rules):
        our_colours = _by_places(ours, order, rules.colours)
        their_colours = _by_places(theirs, range(rules.slots), rules.colours)
        names = {old: new for (_, old), (_, new) in zip(our_colours, their_colours, strict=True)}
        return rules.spell_choices(tuple(sorted(map(names.__getitem__, last[at]))) for at in order)
    return None


def _orders(
    ours: Sequence[Choices], theirs: Sequence[Choices], rules: Pegs, order: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    """The orders of our slots in which our guesses are theirs, but for the names of colours."""
    our_places = [places for places, _ in _by_places(ours, order, rules.colours)]
    their_places = [places for places, _ in _by_places(theirs, range(len(order)), rules.colours)]
    if our_places != their_places:
        return
    if len(order) == rules.slots:
        yield order
    # Of slots that held the same pegs in every guess, the first can stand for them all.
    unused = [slot for slot in reversed(range(rules.slots)) if slot not in order]
    unlike = {tuple(row[slot] for row in ours): slot for slot in unused}
    for slot in sorted(unlike.values()):
        yield from _orders(ours, theirs, rules, (*order, slot))


def _by_places(
    rows: Sequence[Choices], slots: Sequence[int], colours: int
) -> list[tuple[int, int]]:
    """Each colour after a mask of where it was played in these slots, in order."""
    places = [0] * colours
    for place, peg in enumerate(row[slot] for slot in slots for row in rows):
        for colour in peg:
            places[colour] |= 1 << place
    return sorted(zip(places, range(colours), strict=True))
