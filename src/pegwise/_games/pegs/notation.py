"""How people write, say and draw pegs and key pegs."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from pegwise._games.pegs.code_reader import CodeReader
from pegwise._games.pegs.responses import BULL_WORDS, read_counts, why_not
from pegwise._games.pegs.symbols import HOLE, Symbols
from pegwise._model.errors import InputError, plural
from pegwise._model.messages import Remedy, Use
from pegwise._model.notation import Notated, Notation
from pegwise._model.text import characters, folded, typed
from pegwise._model.vocabulary import Code, Mark, Marks, Peg, Response


class PegBoard(Notated, Protocol):
    """What the notation asks of `Pegs`."""

    @property
    def slots(self) -> int: ...
    @property
    def symbols(self) -> Symbols: ...
    @property
    def fit_only(self) -> bool: ...
    @property
    def reader(self) -> CodeReader: ...
    def spell(self, colours: Iterable[int]) -> Code: ...
    def colours_of(self, code: Code) -> list[int]: ...
    def check_shape(self, text: str, pegs: int, colours: list[int]) -> None: ...
    def response(self, fit: int, misplaced: int) -> Response: ...
    def counts_of(self, response: Response) -> tuple[int, int]: ...


class PegNotation(Notation):
    rules: PegBoard

    @property
    def has_names(self) -> bool:
        return bool(self.rules.symbols.names)

    def names_in(self, text: str, code: Code) -> tuple[str, ...]:
        """The names or numbers by which the text wrote a code. Empty if it used the symbols."""

        def written(spelling: Iterable[str]) -> bool:
            pegs = r"[\s,;|]*".join(re.escape(folded(peg)) for peg in spelling)
            return bool(re.search(rf"(?<![a-z]){pegs}(?![a-z])", folded(text).replace("_", "-")))

        palette = self.palette
        symbols = characters(code)
        if self.has_names or written(symbols):
            return ()
        numbers = {peg.symbol: str(n) for n, peg in enumerate(palette, 1) if peg.name != HOLE.name}
        by_name = written(peg.name for peg in self.pegs(code))
        if not by_name and written(numbers.get(symbol, symbol) for symbol in symbols):
            names = [":".join([numbers.get(p.symbol, p.symbol), *p.paints]) for p in palette]
        elif any(peg.symbol in numbers and not peg.paints for peg in palette):
            return ()  # A picture needs no name.
        else:  # `black` would be a code of five pegs from a to l.
            names = [
                name.capitalize()
                if len(name) == self.rules.slots and {*name} <= {*numbers}
                else name
                for _, name, _ in palette
            ]
        return tuple(names)

    def read_guess(self, text: str) -> Code:
        self._refuse_pairs(text)
        colours = self.rules.reader.read(text)
        self.rules.check_shape(text, len(colours), colours)
        return self.rules.spell(colours)

    def _refuse_pairs(self, text: str) -> None:
        if "[" in typed(text) and not re.fullmatch(r"\[[^\[\]]*\]", text.strip()):
            raise InputError(
                "A peg such as `[ab]` needs the either-or board.",
                Remedy(Use({"either_or": True}), verb="add"),
            )

    def read_response(self, text: str, guess: Code) -> Response:
        fit, misplaced = read_counts(text, self.wording, self.rules.slots, self.rules.fit_only)
        response = self.rules.response(fit, misplaced)
        if response not in self.rules.responses(guess):
            reason = self._why_not(fit, misplaced, guess)
            given = f"{self.describe(response)} for {self.say(guess)}"
            raise InputError(f"No secret gives {given}: {reason}.")
        return response

    def spell_marks(self, kinds: Sequence[Mark], guess: Code) -> str:
        if len(kinds) != self.rules.slots or not set(kinds) <= {"none", *self.legend}:
            return super().spell_marks(kinds, guess)
        return self.rules.response(kinds.count("fit"), kinds.count("misplaced"))

    def _why_not(self, fit: int, misplaced: int, guess: Code) -> str:
        colours = self.rules.colours_of(guess)
        return why_not(fit, misplaced, colours, len(self.rules.symbols), self.wording.colour)

    @property
    def response_help(self) -> str:
        words = self.wording
        if self.rules.fit_only:
            return f"Type the number of {words.fits}, such as `1`."
        example = "1A2B" if words == BULL_WORDS else "1,0" if self.rules.slots < 3 else "1,2"
        return f"Type {words.fits}, then {words.misplaceds}, such as `{example}`."

    def say(self, code: Code) -> str:
        return (
            self.rules.symbols.say(self.rules.reader.colours(code, False))
            if self.rules.symbols.names
            else code
        )

    def describe(self, response: Response) -> str:
        fit, misplaced = self.rules.counts_of(response)
        words = self.wording
        fits = plural(fit, words.fit, words.fits)
        if self.rules.fit_only:
            return fits
        return f"{fits}, {plural(misplaced, words.misplaced, words.misplaceds)}"

    @property
    def palette(self) -> tuple[Peg, ...]:
        return self.rules.symbols.pegs

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        return tuple(
            self.rules.symbols.pegs[colour] for colour in self.rules.reader.colours(code, False)
        )

    def marks(self, response: Response) -> Marks:
        fit, misplaced = self.rules.counts_of(response)
        kinds: list[Mark] = ["fit"] * fit
        kinds += ["misplaced"] * misplaced
        kinds += ["none"] * (self.rules.slots - len(kinds))
        return Marks(tuple(kinds))

    @property
    def legend(self) -> dict[Mark, str]:
        right = f"right {self.wording.colour}"
        legend: dict[Mark, str] = {"fit": f"{right}, right slot"}
        return legend if self.rules.fit_only else {**legend, "misplaced": f"{right}, wrong slot"}
