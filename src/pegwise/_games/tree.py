"""A strategy for a game, and its files."""

import dataclasses
import json
import re
from collections.abc import Iterator
from typing import Any, Self

from pegwise._files.decoding import decode
from pegwise._files.endings import tree_form
from pegwise._files.files import MEGABYTE, FilePath, read_bytes, write_text
from pegwise._files.spreadsheet import write_csv
from pegwise._games.boards import stored_rules
from pegwise._games.positions import possible, splitter_for
from pegwise._model import html
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record, field, optional_field, read_record
from pegwise._model.rules import Rules
from pegwise._model.tree import Node
from pegwise._model.tree_picture import tree_svg
from pegwise._model.vocabulary import Turn
from pegwise._positions.position import Position
from pegwise._reading.history import MAX_TURNS

FORMAT = "pegwise-tree"
VERSION = 1
MAX_BYTES = 500 * MEGABYTE
AFTER = "# after "
"""In a tree as text, this starts the line that gives the turns already played."""


@dataclasses.dataclass(frozen=True)
class Tree:
    """A strategy for every secret that fits `turns`."""

    rules: Rules
    root: Node = dataclasses.field(repr=False)
    turns: tuple[Turn, ...] = ()

    def record(self) -> Record:
        start = {"turns": [str(turn) for turn in self.turns]} if self.turns else {}
        header = {"format": FORMAT, "version": VERSION, "rules": self.rules.record()}
        return {**header, **start, "root": self.root.record()}

    def save(self, path: FilePath) -> None:
        """Write an outline to `.txt`, one game a line to `.lines`, a table of the parts to `.csv`,
        a picture of the top to `.svg`, a Graphviz drawing to `.dot`, and JSON to any name that
        promises no other form.

        A name that ends in `.gz` is gzipped.
        """
        form = tree_form(path)
        if form == "csv":
            write_csv(path, self._table())
            return
        if form == "txt":
            lines = list(self._outline())
        elif form == "lines":
            lines = list(self._games())
        elif form == "svg":
            lines = [tree_svg(self.rules, self.root, self.turns, on_paper=True)]
        elif form == "dot":
            lines = list(self._drawing())
        else:
            lines = [json.dumps(self.record(), ensure_ascii=False, separators=(",", ":"))]
        write_text(path, "\n".join(lines) + "\n")

    @classmethod
    def load(
        cls, path: FilePath, rules: Rules | str | None = None, *, encoding: str = "utf-8"
    ) -> Self:
        """Open a tree that was saved as JSON. `rules` are for a game that is not registered.

        Raises `InputError` unless the tree finds every secret, and has no branch to spare.
        """
        record = read_record(
            decode(read_bytes(path, MAX_BYTES), path, encoding).text, FORMAT, VERSION
        )
        rules = stored_rules(record.get("rules"), rules)
        splitter_for(rules)  # Refuses a board too large to list, which has no tree.
        position = possible(rules, optional_field(record, "turns", list) or ())
        return cls(rules, _read_node(record.get("root"), position), position.turns)

    def _repr_html_(self) -> str:
        return html.block(tree_svg(self.rules, self.root, self.turns, on_paper=False))

    def _outline(self) -> Iterator[str]:
        yield " ".join([f"# {self.rules.name}", *map(str, self.turns)])
        yield "# Each line: a response, then the next guess. * marks a guess that may win."
        for depth, response, node in self.root.walk():
            step = f"{response} {node.guess}" if response else node.guess
            if node.wins:
                step += " *"
            yield "  " * (depth - 1) + step

    def _paths(self) -> Iterator[tuple[list[Turn], Node]]:
        """Each node, with the turns that lead to it from the root."""
        turns: list[Turn] = []
        guesses: list[str] = []
        for depth, response, node in self.root.walk():
            turns = [*turns[: depth - 2], Turn(guesses[depth - 2], response)] if depth > 1 else []
            guesses[depth - 1 :] = [node.guess]
            yield turns, node

    def _games(self) -> Iterator[str]:
        if self.turns:
            yield AFTER + " ".join(map(_turn_in_a_line, self.turns))
        for turns, node in self._paths():
            if node.wins and self.rules.lies:  # The secret does not tell what the responses were.
                yield " ".join([*map(_turn_in_a_line, turns), _in_a_line(node.guess)])
            elif node.wins:
                yield ",".join(map(_in_a_line, [*(turn.guess for turn in turns), node.guess]))

    def _table(self) -> Iterator[tuple[object, ...]]:
        yield "turn", "after", "size", "guess", "may_win", "worst"
        for turns, node in self._paths():
            wins = [(depth, below.guess) for depth, _, below in node.walk() if below.wins]
            after = [*map(str, (*self.turns, *turns))]
            size = len({guess for _, guess in wins})
            worst = max(wins)[0]
            yield len(after) + 1, " ".join(after), size, node.guess, int(node.wins), worst

    def _drawing(self) -> Iterator[str]:
        def quoted(text: str) -> str:
            return json.dumps(text, ensure_ascii=False)

        yield "digraph strategy {"
        yield '  rankdir=LR; node [shape=box, fontname="monospace"];'
        path: list[int] = []
        for number, (depth, response, node) in enumerate(self.root.walk()):
            path[depth - 1 :] = [number]
            yield f"  {number} [label={quoted(node.guess)}{', style=bold' if node.wins else ''}];"
            if depth > 1:
                yield f"  {path[-2]} -> {number} [label={quoted(response)}];"
        yield "}"


def _in_a_line(text: str, bare: str = r'[^\s,;"=#]+') -> str:
    """What holds a separator is written as a JSON string."""
    return text if re.fullmatch(bare, text) else json.dumps(text, ensure_ascii=False)


def _turn_in_a_line(turn: Turn) -> str:
    response = _in_a_line(turn.response, bare=r'[^\s"]+')
    return f"{_in_a_line(turn.guess)}={response}"


def _read_node(record: Any, position: Position) -> Node:
    rules = position.rules
    turns = position.turns
    try:
        if not isinstance(record, dict) or len(turns) >= MAX_TURNS or not position.count.value:
            raise InputError("There must be a guess, a code left to find, and a turn left to play.")
        guess = rules.read_guess(field(record, "guess", str))
        rules.check_guess(guess, turns)
        branches = optional_field(record, "next", dict) or {}
        if not branches and position.count.value == 1 and guess in position:
            return Node(guess, True)  # Most nodes are such, and need no split.
        split = position.split(guess)
        needed = {response for response in split.sizes if not rules.wins(Turn(guess, response))}
        for response in sorted(needed.symmetric_difference(branches)):
            fault = "has no branch" if response in needed else "has a branch, but cannot occur"
            raise InputError(f"{quote(Turn(guess, response))} {fault}.")
    except InputError as error:
        where = f"after {quote(' '.join(map(str, turns)), 200)}" if turns else "at its root"
        raise InputError(f"This tree is damaged {where}:", error.message) from None
    following = {
        r: _read_node(node, position.after(Turn(guess, r))) for r, node in branches.items()
    }
    return Node(guess, split.possible, following)
