"""Codes are written as on any peg board. A response has a mark for each slot."""

from collections.abc import Sequence
from typing import Protocol

from pegwise._games.pegs.notation import PegBoard, PegNotation
from pegwise._games.per_slot.responses import NO_MARK, how_to_write, read_marks
from pegwise._games.words.tile_responses import GREEN, GREY, YELLOW, marks_of, tiles_of_marks
from pegwise._model.errors import InputError
from pegwise._model.vocabulary import Code, Mark, Marks, Response


class PerSlotBoard(PegBoard, Protocol):
    def why_not(self, response: Response, guess: Code) -> str: ...


class PerSlotNotation(PegNotation):
    rules: PerSlotBoard

    def read_response(self, text: str, guess: Code) -> Response:
        response = read_marks(text, self.rules.slots)
        if reason := self.rules.why_not(response, guess):
            raise InputError(f"No secret gives {response} for {self.say(guess)}: {reason}.")
        return response

    def spell_marks(self, kinds: Sequence[Mark], guess: Code) -> str:
        return tiles_of_marks(kinds)

    @property
    def response_help(self) -> str:
        return f"Type {how_to_write(self.rules.slots)}."

    def describe(self, response: Response) -> str:
        names = {GREEN: self.wording.fit, YELLOW: self.wording.misplaced, GREY: NO_MARK}
        return ", ".join(names[tile] for tile in read_marks(response, self.rules.slots))

    def marks(self, response: Response) -> Marks:
        return marks_of(read_marks(response, self.rules.slots))

    @property
    def legend(self) -> dict[Mark, str]:
        return {**super().legend, "none": f"no more of that {self.wording.colour}"}
