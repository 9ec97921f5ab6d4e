"""A run's folder: its settings, a saved game for each game played, and at the end its report."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Self, TypeVar

from pegwise._bots.quiz_report import Attempt
from pegwise._bots.report import BotGame
from pegwise._coach.puzzles.setter import Puzzle
from pegwise._files.files import FilePath, read_text, write_text
from pegwise._model.errors import Error, InputError, quote
from pegwise._model.records import Record, field, optional_field, read_record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code
from pegwise._play import saves
from pegwise._play.game import Game
from pegwise._reading.history import MAX_TURNS

FORMAT = "pegwise-bot-run"
VERSION = 1
SETTINGS, REPORT = "run.json", "report.json"
GAME_NOTES = ("cause", "detail", "illegal", "contradictions", "lost", "lost_exact")

Saved = TypeVar("Saved")


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def resumed_or_new(cls, parent: FilePath, settings: Record) -> Self:
        """The unfinished run in `parent` that has these settings, or else a new one."""
        settings = {"format": FORMAT, "version": VERSION, **settings}
        try:
            runs = Path(parent).expanduser()
            runs.mkdir(parents=True, exist_ok=True)
            for folder in sorted(runs.glob("run-*")):
                if not (folder / REPORT).exists() and _settings_in(folder) == settings:
                    return cls(folder)
            folder = _new_folder(runs)
        except (OSError, ValueError, RuntimeError) as error:
            reason = str(getattr(error, "strerror", None) or error).lower()
            raise InputError(
                f"Cannot save games in {quote(parent, 200)}: {reason}. Name another folder."
            ) from None
        write_text(folder / SETTINGS, saves.to_text(settings))
        return cls(folder)

    def path(self, number: int) -> Path:
        return self.folder / f"game-{number}.json"

    def save(self, number: int, game: Game, notes: Record) -> None:
        """A saved game like any other, with one more key. One file, so it is whole or absent."""
        write_text(self.path(number), saves.to_text(game.record() | {"bot": notes}))

    def load(self, number: int, read: Callable[..., Saved], *expected: object) -> Saved | None:
        """What `read(record, number, *expected)` makes of a game, if it was saved."""
        path = self.path(number)
        if not path.exists():
            return None
        try:
            record = saves.from_text(read_text(path, saves.MAX_BYTES))
            return read(record, number, *expected)
        except Error as error:
            raise InputError(
                f"Cannot resume from {quote(path, 200)}: {error} Delete it to play that game again."
            ) from None

    def finish(self, format: str, report: Record) -> None:
        record = {"format": format, "version": VERSION, **report}
        write_text(self.folder / REPORT, json.dumps(record, indent=1) + "\n")


def read_game(record: Record, number: int, rules: Rules, secret: Code) -> BotGame:
    game, notes = Game.from_record(record, rules), field(record, "bot", dict)
    won = game.status == "won"
    lost = _each(notes, "lost", float)
    if game.rules is not rules or game.secret != secret or len(lost) != len(game.turns):
        raise InputError("It is not a game of this run.")
    if not all(0 <= loss <= MAX_TURNS for loss in lost):
        raise InputError("`lost` holds a number that no guess can lose.")
    return BotGame(
        number,
        secret,
        game.turns,
        None if won else field(notes, "cause", str),
        field(notes, "detail", str),
        _each(notes, "illegal", str),
        _each(notes, "contradictions", int),
        lost,
        field(notes, "lost_exact", bool),
    )


def read_attempt(record: Record, number: int, rules: Rules) -> Attempt:
    """The puzzle is read too, so a run resumes even if a later release would set another."""
    game, notes = Game.from_record(record, rules), field(record, "bot", dict)
    if game.rules is not rules:
        raise InputError("It is not a puzzle of this run.")
    grade, seed = field(notes, "grade", str), field(notes, "seed", int)
    return Attempt(
        number,
        Puzzle(rules, game.turns, game.reveal(), grade, seed),
        _each(notes, "choices", str),
        optional_field(notes, "answer", str),
        optional_field(notes, "cause", str),
        field(notes, "detail", str),
        _each(notes, "illegal", str),
    )


def _each(notes: Record, key: str, kind: type) -> tuple[Any, ...]:
    return tuple(field({key: value}, key, kind) for value in field(notes, key, list))


def _settings_in(folder: Path) -> Record | None:
    try:
        return read_record(read_text(folder / SETTINGS, saves.MAX_BYTES), FORMAT, VERSION)
    except Error:
        return None


def _new_folder(runs: Path) -> Path:
    for number in count(1):
        with suppress(FileExistsError):
            (folder := runs / f"run-{number}").mkdir()
            break
    return folder
