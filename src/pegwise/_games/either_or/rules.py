"""Mastermind in which a guess may hold what no secret does: pegs such as `[ab]`, each standing
for either colour, or empty holes, which stand for none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, product
from math import comb, perm
from operator import eq

from pegwise._games.either_or.notation import Choice, EitherOrNotation
from pegwise._games.matching import pair_up
from pegwise._games.pegs.code_reader import CodeReader
from pegwise._games.pegs.rules import BLANK_GUESSES, Pegs
from pegwise._games.pegs.symbols import HOLE
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.records import Record
from pegwise._model.rules import require_listable
from pegwise._model.text import typed
from pegwise._model.vocabulary import Code, Response

MAX_TRIED = 20_000
"""On boards up to this size, a response is checked against every secret as it is read."""

_BRACKETS = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True, repr=False)
class EitherOr(Pegs):
    either_or: bool = True
    blank_guesses: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.blank_guesses and self.symbols.hole is not None:
            raise InputError(
                "With blanks a secret may have empty holes, and with blank guesses it has none.",
                Remedy(LeaveOut("blanks"), LeaveOut("blank_guesses")),
            )
        require_listable(self, "With either-or pegs or blank guesses")

    @property
    def name(self) -> str:
        name = super().name
        if self.either_or:
            name += ", either-or"
        if self.blank_guesses:
            name += ", blank guesses"
        return name

    @property
    def instructions(self) -> str:
        pairs = (
            f" A guess may hold a {self.wording.peg} such as [{self.symbols.say((0, 1))}], which "
            f"stands for either {self.wording.colour}. Only a plain guess wins."
        )
        holes = " A guess may leave holes empty, typed as -. The secret has none."
        return super().instructions + pairs * self.either_or + holes * self.blank_guesses

    @cached_property
    def _guess_reader(self) -> CodeReader:
        symbols = self.symbols.with_hole if self.blank_guesses else self.symbols
        return CodeReader(symbols, self.length)

    @cached_property
    def choices(self) -> list[Choice]:
        """Every kind of peg, in order: the plain ones, then the pairs, then the hole."""
        sizes = [1]
        if self.either_or:
            sizes.append(2)
        if self.blank_guesses:
            sizes.append(0)
        return [choice for size in sizes for choice in combinations(range(self.colours), size)]

    @property
    def guess_count(self) -> int:
        if self.repeats:
            return int(len(self.choices) ** self.slots)
        return sum(
            comb(self.slots, pegs)
            * comb(pegs, pairs)
            * perm(self.colours, pegs + pairs)
            // 2**pairs
            for pegs in range(0 if self.blank_guesses else self.slots, self.slots + 1)
            for pairs in range(pegs * self.either_or + 1)
        )

    def guesses(self) -> Iterator[Code]:
        """The plain guesses come first, so that they win ties."""
        others = (row for row in self._rows_from(()) if {*map(len, row)} != {1})
        return chain(self.secrets(), map(self.spell_choices, others))

    def _rows_from(self, start: tuple[Choice, ...]) -> Iterator[tuple[Choice, ...]]:
        if self.repeats:
            yield from product(self.choices, repeat=self.slots)
        elif len(start) == self.slots:
            yield start
        elif self.blank_guesses or self.colours - sum(map(len, start)) >= self.slots - len(start):
            for choice in filter({*chain(*start)}.isdisjoint, self.choices):
                yield from self._rows_from((*start, choice))

    def spell_choices(self, choices: Iterable[Choice]) -> Code:
        return "".join(
            f"[{self.spell(c)}]" if len(c) > 1 else self.spell(c) or HOLE.symbol for c in choices
        )

    def choices_of(self, guess: Code) -> list[Choice]:
        return self.checked(guess, self.choices_in(guess))

    def is_secret(self, guess: Code) -> bool:
        return "[" not in str(guess) and not (self.blank_guesses and () in self.choices_in(guess))

    def respond(self, secret: Code, guess: Code) -> Response:
        if self.is_secret(guess):
            return super().respond(secret, guess)
        return self.response_to(self.colours_of(secret), self.choices_of(guess))

    def response_to(self, secret: Sequence[int], guess: Sequence[Choice]) -> Response:
        pairs = pair_up(secret, guess)
        fit = sum(map(eq, pairs, pairs.values()))
        return self.response(fit, len(pairs) - fit)

    def responses(self, guess: Code) -> list[Response]:
        """Past `MAX_TRIED` secrets, this is every response that adds up: some may never occur."""
        return super().responses(guess) if self.is_secret(guess) else _responses(self, guess)

    @property
    def most_parts(self) -> int:
        return len(self.adding_up)  # With an either-or peg, even a full fit does not win.

    def choices_in(self, text: str, whole: bool = False) -> list[Choice]:
        choices: list[Choice] = []
        for index, piece in enumerate(_BRACKETS.split(typed(text))):
            if "[" in piece or "]" in piece:
                raise InputError("A bracket has no partner. Write an either-or peg as `[ab]`.")
            colours = self._guess_reader.colours(piece, whole)
            if index % 2 and not len(colours) == len({*colours} - {self.colours}) == 2:
                raise InputError(
                    f"{quote(f'[{piece}]')} must hold two different {self.wording.colour}s."
                )
            choices += [tuple(sorted(colours))] if index % 2 else zip(colours)
        return [() if choice == (self.colours,) else choice for choice in choices]

    def checked(self, text: str, choices: list[Choice]) -> list[Choice]:
        self.check_shape(text, len(choices), [] if self.repeats else list(chain(*choices)))
        return choices

    @cached_property
    def notation(self) -> EitherOrNotation:
        return EitherOrNotation(self)

    def record(self) -> Record:
        record = {**super().record(), "either_or": self.either_or}
        blanks = {"game": f"{record['game']}{BLANK_GUESSES}", "blank_guesses": True}
        return record | blanks if self.blank_guesses else record


@lru_cache(maxsize=256)
def _responses(rules: EitherOr, guess: Code) -> list[Response]:
    choices = rules.choices_of(guess)
    adding_up = list(rules.adding_up)
    if rules.size > MAX_TRIED:
        return [r for r in adding_up if sum(rules.counts_of(r)) <= sum(map(bool, choices))]
    given = {rules.response_to(rules.colours_of(secret), choices) for secret in rules.secrets()}
    return [response for response in adding_up if response in given]
