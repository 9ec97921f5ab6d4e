"""Mastermind: coloured pegs in slots, answered with how many fit and how many are misplaced."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from operator import eq

from pegwise._games.matching import matches
from pegwise._games.pegs.code_reader import CodeReader
from pegwise._games.pegs.notation import PegNotation
from pegwise._games.pegs.responses import BULL_WORDS, PEG_WORDS, givable, read_counts
from pegwise._games.pegs.symbols import HOLE, Symbols
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, LimitError, plural, quote
from pegwise._model.messages import Remedy, Use, allowing
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Match, Response, Turn, Wording

MAX_SLOTS = 20
MAX_COLOURS = 26

BLANK_GUESSES = "-blank-guesses"
PER_SLOT = "-per-slot"
"""Each ends the game's name in a record, so that a release without the option refuses it."""

LOCK_WORDS = Wording("lock", "digit", "digit")
KEY_PEGS = {
    fit: Wording(fit=fit, fits=fit, misplaced="white", misplaceds="white")
    for fit in ("black", "red")
}


def check_board_size(slots: int, colours: int) -> None:
    if slots > MAX_SLOTS or colours > MAX_COLOURS:
        raise LimitError(
            f"A board of {slots}x{colours} is past the limit of {MAX_SLOTS} slots and "
            f"{MAX_COLOURS} colours."
        )
    if slots < 1 or colours < 2:
        raise InputError("A board needs at least 1 slot and 2 colours.")


def count_matches(secret: Sequence[int], guess: Sequence[int]) -> tuple[int, int]:
    """Fit and misplaced. Each peg of either code is matched at most once."""
    fit = sum(map(eq, secret, guess))
    shared = sum([min(secret.count(colour), guess.count(colour)) for colour in set(guess)])
    return fit, shared - fit


@dataclass(frozen=True, repr=False)
class Pegs(Rules):
    length: int
    symbols: Symbols = field()
    repeats: bool = True
    fit_only: bool = False
    wording: Wording = PEG_WORDS
    usual_strategy: str = field(default="auto", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        check_board_size(self.length, self.colours)
        if not self.repeats and self.colours < self.length:
            raise InputError(
                f"{self.length} slots cannot be filled from {self.colours} colours without "
                "repeats. Add colours, or allow repeats."
            )

    @property
    def slots(self) -> int:
        return self.length

    @property
    def colours(self) -> int:
        return len(self.symbols)

    @property
    def name(self) -> str:
        if self.wording == BULL_WORDS:
            return "Bulls and Cows, bulls only" if self.fit_only else "Bulls and Cows"
        blanks = self.symbols.each[-1] == HOLE.symbol
        size = f"{self.slots}x{self.colours - blanks}"
        if self.wording == LOCK_WORDS:
            size = "Lock" if self.slots == 3 else f"Lock of {plural(self.slots, 'digit')}"
        variants = {"blanks": blanks, "no repeats": not self.repeats, "fit only": self.fit_only}
        return ", ".join([size, *filter(variants.get, variants)])

    @property
    def notes(self) -> tuple[str, ...]:
        looks = zip(self.palette, self.symbols.meant, strict=True)
        strange = [
            peg.name for peg, meant in looks if self.symbols.names and peg.paints and not meant
        ]
        if not strange:
            return ()
        listed = ", ".join(map(quote, strange))
        return (f"A spare paint is used for {listed}. To choose one, write {strange[0]}:red.",)

    @cached_property
    def reader(self) -> CodeReader:
        return CodeReader(self.symbols, self.length)

    @property
    def instructions(self) -> str:
        words = self.wording
        code = f"The secret is {plural(self.slots, words.peg)} from {self.symbols.span}"
        repeats = ", repeats allowed." if self.repeats else ", none twice."
        fit = f" {words.fits.capitalize()}: right {words.colour}, right slot."
        misplaced = f" {words.misplaceds.capitalize()}: right {words.colour}, wrong slot."
        return code + repeats + fit + ("" if self.fit_only else misplaced)

    @property
    def size(self) -> int:
        return self.endings(0)

    def endings(self, filled: int) -> int:
        """In how many ways a code can go on from its first `filled` slots."""
        empty = self.slots - filled
        endings: int = self.colours**empty
        return endings if self.repeats else math.perm(self.colours - filled, empty)

    def secrets(self) -> Iterator[Code]:
        each = self.symbols.each
        rows = product(each, repeat=self.slots) if self.repeats else permutations(each, self.slots)
        return map("".join, rows)

    def secret_at(self, index: int) -> Code:
        choices = list(range(self.colours))
        colours = []
        for slot in range(self.slots):
            choice, index = divmod(index, self.endings(slot + 1))
            colours.append(choices[choice] if self.repeats else choices.pop(choice))
        return self.spell(colours)

    def index(self, code: Code) -> int:
        """The inverse of `secret_at`."""
        colours = self.colours_of(code)
        index = 0
        for slot, colour in enumerate(colours):
            used = [] if self.repeats else colours[:slot]
            index = index * (self.colours - len(used)) + colour - sum(c < colour for c in used)
        return index

    def spell(self, colours: Iterable[int]) -> Code:
        return "".join([self.symbols.each[colour] for colour in colours])

    def colours_of(self, code: Code) -> list[int]:
        """The inverse of `spell`. Any other spelling is read as a person's would be."""
        colours = self.reader.colours(code)
        if (
            len(colours if self.repeats else set(colours)) != self.length
            or len(colours) > self.length
        ):
            self.check_shape(code, len(colours), colours)
        return colours

    def respond(self, secret: Code, guess: Code) -> Response:
        return self.response(*count_matches(self.colours_of(secret), self.colours_of(guess)))

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        found = matches(self.colours_of(secret), self.choices_of(guess))
        return tuple(match for match in found if match.mark == "fit" or not self.fit_only)

    def choices_of(self, guess: Code) -> list[tuple[int, ...]]:
        """For each peg of a guess, the colours that it stands for."""
        return [(colour,) for colour in self.colours_of(guess)]

    def spell_choices(self, choices: Iterable[tuple[int, ...]]) -> Code:
        """The inverse of `choices_of`."""
        return self.spell(colour for (colour,) in choices)

    def response(self, fit: int, misplaced: int) -> Response:
        return str(fit) if self.fit_only else f"{fit},{misplaced}"

    def counts_of(self, response: Response) -> tuple[int, int]:
        """The inverse of `response`. With fit only, none are misplaced."""
        known = self.adding_up.get(response)
        return known or read_counts(response, self.wording, self.slots, self.fit_only)

    def is_secret(self, guess: Code) -> bool:
        return True

    def wins(self, turn: Turn) -> bool:
        return self.is_secret(turn.guess) and turn.response == self.response(self.slots, 0)

    def responses(self, guess: Code) -> list[Response]:
        counts = givable(self.colours_of(guess), self.colours, self.repeats)
        return list(dict.fromkeys(self.response(*pair) for pair in counts))

    @property
    def most_parts(self) -> int:
        if self.fit_only or not self.repeats:  # Every guess can get the same responses.
            return len(self.responses(self.secret_at(0))) - 1
        return len(self.adding_up) - 1

    @cached_property
    def adding_up(self) -> dict[Response, tuple[int, int]]:
        """Every fit and misplaced, but for one peg misplaced while all the others fit."""
        counts = [(fit, n) for fit in range(self.slots + 1) for n in range(self.slots + 1 - fit)]
        counts.remove((self.slots - 1, 1))
        return {self.response(fit, n): (fit, 0 if self.fit_only else n) for fit, n in counts}

    def check_shape(self, text: str, pegs: int, colours: list[int]) -> None:
        def other_board(slots: int, repeats: bool) -> list[Remedy]:
            """A board of digits has a name, which does not tell how to vary it."""
            if self.wording.peg != "digit" or not 0 < slots <= self.colours:
                return []
            size = f"{slots}x{self.colours}"
            return [
                allowing(
                    Use({"board": size, "symbols": str(self.symbols), "no_repeat": not repeats})
                )
            ]

        if pegs != self.slots:
            needed = f"{self.slots} {'is' if self.slots == 1 else 'are'} needed"
            cause = f"{plural(pegs, self.wording.peg)} where {needed}"
            if pegs:
                cause += f", in {quote(text.strip())}"
            raise InputError(f"{cause}.", *other_board(pegs, self.repeats))
        twice = [colour for colour in colours if colours.count(colour) > 1]
        if twice and not self.repeats:
            raise InputError(
                f"{quote(self.symbols.say(twice[:1]))} is there more than once, and this board "
                f"allows no {self.wording.colour} twice.",
                *other_board(pegs, True),
            )

    @cached_property
    def notation(self) -> PegNotation:
        return PegNotation(self)

    def as_written(self, text: str, code: Code) -> Rules:
        names = self.notation.names_in(text, code)
        return replace(self, symbols=Symbols(self.symbols.each, names)) if names else self

    def record(self) -> Record:
        return {
            "game": self.wording.game,
            "slots": self.slots,
            "symbols": str(self.symbols),
            "repeats": self.repeats,
            "fit_only": self.fit_only,
            **({"colours": ",".join(self.symbols.names)} if self.symbols.names else {}),
            **({"key_pegs": self.wording.fit} if self.wording in KEY_PEGS.values() else {}),
        }
