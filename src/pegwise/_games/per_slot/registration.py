"""A mark for each slot is an option of every peg board."""

from collections.abc import Mapping
from typing import Any

from pegwise._games.either_or.registration import EitherOrRegistration
from pegwise._games.pegs.registration import PegRegistration
from pegwise._games.pegs.rules import PER_SLOT
from pegwise._games.registration import Offer
from pegwise._model.errors import InputError
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.records import Record
from pegwise._model.rules import Rules

_COUNTED = ("fit_only", "either_or", "blank_guesses")
"""The options that need a response to be counts."""


class PerSlotRegistration(PegRegistration):
    boards: Mapping[str, Offer] = {
        name: Offer(summary, (*options, "per_slot"))
        for name, (summary, options) in EitherOrRegistration.boards.items()
    }
    rules = "pegwise._games.per_slot.rules:PerSlot"
    splitter = "pegwise._games.per_slot.splitter:PerSlotSplitter"
    unlisted = None

    def make_for(self, options: Mapping[str, Any], *fields: object) -> Rules:
        for option in filter(options.get, _COUNTED):
            raise InputError(
                "A mark for each slot goes only with plain guesses and all three marks.",
                Remedy(LeaveOut(option), LeaveOut("per_slot")),
            )
        return self.make(*fields)

    def options_of(self, rules: Rules, by_size: bool) -> dict[str, Any]:
        return super().options_of(rules, by_size) | {"per_slot": True}

    def owns(self, record: Record) -> bool:
        return str(record.get("game")).endswith(PER_SLOT) and super().owns(_counted(record))

    def from_record(self, record: Record) -> Rules:
        return super().from_record(_counted(record))


def _counted(record: Record) -> Record:
    return record | {"game": str(record["game"]).removesuffix(PER_SLOT)}
