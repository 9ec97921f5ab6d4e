"""How people write, say and draw either-or pegs and empty holes."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from pegwise._games.pegs.notation import PegBoard, PegNotation
from pegwise._games.pegs.symbols import HOLE
from pegwise._model.text import typed
from pegwise._model.vocabulary import Code, Key, Peg, Turn

Choice = tuple[int, ...]
"""The one or two colours that a peg stands for, lowest first. An empty hole has none."""


class EitherOrBoard(PegBoard, Protocol):
    """What the notation asks of `EitherOr`."""

    @property
    def either_or(self) -> bool: ...
    @property
    def blank_guesses(self) -> bool: ...
    def spell_choices(self, choices: Iterable[Choice]) -> Code: ...
    def choices_of(self, guess: Code) -> list[Choice]: ...
    def choices_in(self, text: str, whole: bool = False) -> list[Choice]: ...
    def checked(self, text: str, choices: list[Choice]) -> list[Choice]: ...


class EitherOrNotation(PegNotation):
    rules: EitherOrBoard

    def read_guess(self, text: str) -> Code:
        if not self.rules.either_or:
            self._refuse_pairs(text)
        return self.rules.spell_choices(
            self.rules.checked(text, self.rules.choices_in(text, "[" not in typed(text)))
        )

    def _why_not(self, fit: int, misplaced: int, guess: Code) -> str:
        if self.rules.is_secret(guess):
            return super()._why_not(fit, misplaced, guess)
        if fit + misplaced > self.rules.slots:
            return f"that is more than the {self.rules.slots} slots"
        if fit + misplaced > sum(map(bool, self.rules.choices_of(guess))):
            return "an empty hole matches nothing"
        return "no code differs from it in that way"

    def say(self, code: Code) -> str:
        if not self.rules.symbols.names:
            return code
        say = self.rules.symbols.say
        hole = HOLE.name if self.rules.symbols.separator else HOLE.symbol
        pegs = (
            f"[{say(c)}]" if len(c) > 1 else say(c) or hole for c in self.rules.choices_in(code)
        )
        return self.rules.symbols.separator.join(pegs)

    def remark(self, turn: Turn) -> str:
        if self.rules.is_secret(turn.guess) or turn.response != self.rules.response(
            self.rules.slots, 0
        ):
            return ""
        peg = self.wording.peg
        colour = self.wording.colour
        return (
            f"That is no win yet: an either-or {peg} does not say which {colour} is right. "
            f"Play the code with plain {peg}s."
        )

    def either(self, first: str, second: str) -> Peg | None:
        colours = {self.rules.symbols.colour_of.get(symbol, -1) for symbol in (first, second)}
        paired = self.rules.either_or and len(colours - {-1}) == 2
        return self._peg(tuple(sorted(colours))) if paired else None

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        holes = [HOLE] if self.rules.blank_guesses else []
        return (tuple(map(Key, (*self.palette, *holes))),)

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        return tuple(map(self._peg, self.rules.choices_in(code)))

    def _peg(self, choice: Choice) -> Peg:
        halves = [self.rules.symbols.pegs[colour] for colour in choice]
        name = " or ".join(half.name for half in halves) or HOLE.name
        paints = tuple(paint for half in halves for paint in half.paints)
        return Peg(
            self.rules.spell_choices([choice]), name, paints if len(paints) == len(halves) else ()
        )
