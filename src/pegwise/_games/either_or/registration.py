"""Either-or pegs, and empty holes in guesses, are options of every peg board."""

from collections.abc import Mapping
from typing import Any

from pegwise._games.pegs.registration import PegRegistration
from pegwise._games.pegs.rules import BLANK_GUESSES
from pegwise._games.registration import Offer
from pegwise._model.records import Record, field
from pegwise._model.rules import Rules

_OPTIONS = ("either_or", "blank_guesses")


class EitherOrRegistration(PegRegistration):
    boards: Mapping[str, Offer] = {
        name: Offer(summary, (*options, *_OPTIONS))
        for name, (summary, options) in PegRegistration.boards.items()
    }
    rules = "pegwise._games.either_or.rules:EitherOr"
    splitter = "pegwise._games.either_or.splitter:EitherOrSplitter"

    def make_for(self, options: Mapping[str, Any], *fields: object) -> Rules:
        return self.make(*fields, *(options.get(option) is True for option in _OPTIONS))

    def options_of(self, rules: Rules, by_size: bool) -> dict[str, Any]:
        record = rules.record()
        return super().options_of(rules, by_size) | {each: record.get(each) for each in _OPTIONS}

    def owns(self, record: Record) -> bool:
        plain = _as_options(record)
        return super().owns(plain) and any(o in plain and field(plain, o, bool) for o in _OPTIONS)

    def from_record(self, record: Record) -> Rules:
        return super().from_record(_as_options(record))


def _as_options(record: Record) -> Record:
    game, blanks, rest = str(record.get("game")).partition(BLANK_GUESSES)
    return {**record, "game": game + rest, "blank_guesses": bool(blanks)}
