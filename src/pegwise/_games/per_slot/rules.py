"""Mastermind as children's sets have it: each mark says which slot it belongs to."""

from dataclasses import dataclass
from itertools import product

from pegwise._games.pegs.rules import PER_SLOT, Pegs
from pegwise._games.per_slot.notation import PerSlotNotation
from pegwise._games.per_slot.responses import read_marks, why_not_here
from pegwise._games.words.spelling import LONGEST
from pegwise._games.words.tile_responses import GREEN, GREY, YELLOW, most_rows, tiles_for
from pegwise._model.cached import cached_property
from pegwise._model.errors import LimitError
from pegwise._model.records import Record
from pegwise._model.rules import require_listable
from pegwise._model.vocabulary import Code, Response, Turn


@dataclass(frozen=True, repr=False)
class PerSlot(Pegs):
    def __post_init__(self) -> None:
        super().__post_init__()
        require_listable(self, "With a mark for each slot")
        if self.slots > LONGEST:
            raise LimitError(f"With a mark for each slot the limit is {LONGEST} slots.")

    @property
    def name(self) -> str:
        return f"{super().name}, per slot"

    @property
    def instructions(self) -> str:
        return f"{super().instructions} Each mark belongs to the {self.wording.peg} in its slot."

    def respond(self, secret: Code, guess: Code) -> Response:
        return tiles_for(self.colours_of(secret), self.colours_of(guess))

    def wins(self, turn: Turn) -> bool:
        return turn.response == GREEN * self.slots

    def counts_of(self, response: Response) -> tuple[int, int]:
        tiles = read_marks(response, self.slots)
        return tiles.count(GREEN), tiles.count(YELLOW)

    def why_not(self, response: Response, guess: Code) -> str:
        """The reason that no secret gives this response. Empty if one does."""
        return why_not_here(response, self._names(guess), self.colours, self.repeats)

    def responses(self, guess: Code) -> list[Response]:
        names = self._names(guess)
        rows = map("".join, product((GREY, YELLOW, GREEN), repeat=self.slots))
        return [row for row in rows if not why_not_here(row, names, self.colours, self.repeats)]

    def _names(self, guess: Code) -> list[str]:
        return [self.symbols.say([colour]) for colour in self.colours_of(guess)]

    @property
    def most_parts(self) -> int:
        return min(self.size, most_rows(self.slots))

    @cached_property
    def notation(self) -> PerSlotNotation:
        return PerSlotNotation(self)

    def record(self) -> Record:
        record = super().record()
        return record | {"game": f"{record['game']}{PER_SLOT}"}
