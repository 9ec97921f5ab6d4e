"""The best known play on the boards of docs/records.md, for as long as a game keeps to it.

A board's file in `books/` starts with a line that says whether its tree is proven. Each other line
is a position: the responses that lead to it, its guess and its total. The smallest positions are
left to the search. `tools/books.py` writes the files.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from pegwise._core.position import Position
from pegwise._core.vocabulary import Code, Response
from pegwise._games.pegs.rules import Pegs

FOLDER = Path(__file__).with_name("books")
PROVEN, UNPROVEN = "proven", "best known"

Colours = Sequence[int]


class Entry(NamedTuple):
    guess: Code
    total: int
    proven: bool
    """Whether the whole tree is optimal, and so this part of it."""


def look_up(position: Position, guess: Code | None = None) -> Entry | None:
    """What the book plays here, in the player's own colours and order of slots.

    If a `guess` is given, there is an entry only if that is the book's, but for symmetry.
    """
    rules, responses = position.rules, tuple(turn.response for turn in position.turns)
    # Weights, lies, either-or pegs and blank guesses each make a subclass.
    if type(rules) is not Pegs or not rules.repeats or rules.fit_only:
        return None
    # A symmetry keeps every response, so they alone show which line the game could be on.
    book = _read(f"{rules.slots}x{rules.colours}")
    if responses not in book:
        return None
    line = [book[responses[:turns]].guess for turns in range(len(responses) + 1)]
    played = [turn.guess for turn in position.turns] + ([guess] if guess else [])
    found = _relabelled(
        [[ascii_lowercase.index(letter) for letter in code] for code in line],
        [rules.colours_of(code) for code in played],
        range(rules.colours),
    )
    return book[responses]._replace(guess=rules.spell(found)) if found else None


@cache
def _read(board: str) -> dict[tuple[Response, ...], Entry]:
    if not (path := FOLDER / f"{board}.txt").exists():
        return {}
    status, *lines = path.read_text("ascii").splitlines()
    return {
        tuple(responses): Entry(guess, int(total), status == PROVEN)
        for *responses, guess, total in map(str.split, lines)
    }


def _relabelled(line: list[Colours], played: list[Colours], colours: Colours) -> Colours | None:
    """The last guess of a line, once slots are reordered and colours renamed so that the line
    starts with the guesses played. None if that cannot be done."""
    for order in permutations(range(len(line[0]))):
        pairs = {
            (ours[slot], colour)
            for ours, theirs in zip(line, played, strict=False)
            for slot, colour in zip(order, theirs, strict=True)
        }
        names = dict(pairs)
        if len(pairs) == len(names) == len({*names.values()}):
            unnamed, spare = sorted({*colours} - {*names}), sorted({*colours} - {*names.values()})
            names.update(zip(unnamed, spare, strict=True))
            return [names[line[-1][slot]] for slot in order]
    return None
