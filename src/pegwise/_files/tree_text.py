"""The guesses of a tree that was written for people, to compare it with another."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pegwise._model.vocabulary import Code

_BOX = re.compile(r'  (\d+) \[label=(".*")(, style=bold)?\];')
_ARROW = re.compile(r"  (\d+) -> (\d+) ")


class Move(NamedTuple):
    """A guess of a tree. The first has depth 1."""

    depth: int
    guess: Code
    wins: bool


def moves_in(data: bytes, form: str) -> list[Move]:
    """What `Tree.save` wrote in this form, the root first. Nothing if it is something else."""
    try:
        return list(_READERS[form](data.decode("utf-8-sig").splitlines()))
    except (ValueError, LookupError, TypeError, AttributeError, csv.Error):
        return []


def _outline(lines: list[str]) -> Iterator[Move]:
    for line in lines[2:]:
        step = line.lstrip(" ")
        guess = step.removesuffix(" *").split()[-1]
        yield Move((len(line) - len(step)) // 2 + 1, guess, step.endswith(" *"))


def _games(lines: list[str]) -> Iterator[Move]:
    games = [
        tuple(line.split() if "=" in line else line.split(","))  # With lies, they hold responses.
        for line in lines
        if not line.startswith("# ")
    ]
    won = set(games)
    for game in games:
        for depth, step in enumerate(game, 1):
            guess = step.partition("=")[0]
            yield Move(depth, guess, (*game[: depth - 1], guess) in won)


def _table(lines: list[str]) -> Iterator[Move]:
    rows = list(csv.DictReader(lines))
    for row in rows:
        depth = int(row["turn"]) - int(rows[0]["turn"]) + 1
        yield Move(depth, row["guess"].removeprefix("'"), row["may_win"] == "1")


def _drawing(lines: list[str]) -> Iterator[Move]:
    depths = {"0": 1}
    for arrow in filter(None, map(_ARROW.match, lines)):
        depths[arrow[2]] = depths[arrow[1]] + 1
    for box in filter(None, map(_BOX.fullmatch, lines)):
        yield Move(depths[box[1]], json.loads(box[2]), bool(box[3]))


_READERS: dict[str, Callable[[list[str]], Iterator[Move]]] = {
    "txt": _outline,
    "lines": _games,
    "csv": _table,
    "dot": _drawing,
}
