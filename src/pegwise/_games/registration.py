"""What a built-in game tells the library of itself, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pegwise._model.records import Record
from pegwise._model.rules import Rules


class Offer(NamedTuple):
    """A board that has a name."""

    summary: str
    options: tuple[str, ...]
    """The keywords of `board` that it takes."""


class Registration(ABC):
    """A game's boards and its record. Its classes are named as `module:Class`, to load late."""

    boards: Mapping[str, Offer]
    rules: str
    splitter: str
    unlisted: str | None = None
    """Its `Position` for a board too large to list, if it has one."""

    def make(self, *fields: object) -> Rules:
        made: Rules = resolve_name(self.rules)(*fields)
        return made

    def options(self, name: str) -> tuple[str, ...] | None:
        """The keywords of `board` that go with a name. None if it is no board of this game."""
        return self.boards[name].options if name in self.boards else None

    def implied(self, options: Mapping[str, Any]) -> str | None:
        """The board that these options mean when none is named."""
        return None

    @abstractmethod
    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        """The rules for one of its names, with those of its options that were given."""

    @abstractmethod
    def options_of(self, rules: Rules, by_size: bool) -> dict[str, Any]:
        """The inverse of `board`: the name, as `board`, and the options. One that is not needed
        is false, and a file is `Own.FILE`. With `by_size`, `4x6` is preferred to `classic`."""

    def owns(self, record: Record) -> bool:
        return record.get("game") in list(self.boards)

    @abstractmethod
    def from_record(self, record: Record) -> Rules:
        """The inverse of `Rules.record`, for a record that it `owns`."""
