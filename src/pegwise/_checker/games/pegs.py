"""The peg games: which codes there are, and how a guess is answered."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np

from ..lanes import Array
from ..reading import Record, UnreadableError, field, only, require
from ..wording import plainly
from .marks import count, say_tiles, tiles

MAX_CODES = 2**21


class PegCodes:
    """Colour c is the bit 2**c, an either-or peg has two bits, and a hole has none."""

    hard = False

    def __init__(self, rules: Record) -> None:
        labels = "colours key_pegs"  # They make no difference to play.
        only(rules, f"game slots symbols repeats fit_only either_or blank_guesses {labels}")
        self.slots = field(rules, "slots", int)
        self.repeats = field(rules, "repeats", bool)
        self.fit_only = field(rules, "fit_only", bool)
        self.either_or = field(rules, "either_or", bool, False)
        written = field(rules, "symbols", str)
        require(len(written) <= 1000 and not re.search(r"[\s=[]", written), "Bad symbols.")
        symbols = self.split(written)
        self.colours, self.responses = len(symbols), 32 * self.slots + 1
        require(1 <= self.slots <= 20 and 2 <= self.colours <= 26, "There is no such board.")
        require(self.slots <= 13 or not self.either_or, "Either-or has at most 13 slots.")
        self.pegs = {symbol: 1 << colour for colour, symbol in enumerate(symbols)}
        require(len(self.pegs) == self.colours, "Bad symbols.")
        for a, b in combinations(symbols, 2) if self.either_or else ():
            self.pegs[f"[{a}{b}]"] = self.pegs[a] | self.pegs[b]
        blank_guesses = rules["game"].endswith("-blank-guesses")
        require(field(rules, "blank_guesses", bool, blank_guesses) == blank_guesses, "Bad blanks.")
        if blank_guesses:
            require(self.pegs.setdefault("-", 0) == 0, "Bad symbols.")
        self.symbols = {peg: symbol for symbol, peg in self.pegs.items()}
        variants = {
            "no repeats": not self.repeats,
            "fit only": self.fit_only,
            "either-or": self.either_or,
            "blank guesses": blank_guesses,
        }
        self.name = f"{self.slots}x{self.colours}"
        self.name += "".join(f", {variant}" for variant, holds in variants.items() if holds)
        if not "abcdefghijklmnopqrstuvwxyz".startswith(written):
            self.name += f", with the symbols {plainly(written)}"
        self.lists: Record = {}

    @staticmethod
    def split(text: str) -> list[str]:
        if text.isascii():
            return re.findall(r"\[..\]|.", text, re.DOTALL)
        import regex

        return regex.findall(r"\[\X\X\]|\X", text)

    def secrets(self) -> Array:
        return self.codes(list(self.symbols)[: self.colours])

    def guesses(self) -> Array:
        return self.codes(list(self.symbols))

    def codes(self, pegs: list[int]) -> Array:
        codes = np.zeros((0, 1), np.int32)
        for _ in range(self.slots):
            used = np.bitwise_or.reduce(codes, axis=0)
            fits = np.array([used & peg == 0 for peg in pegs]).T | self.repeats
            if fits.sum() > MAX_CODES:
                raise UnreadableError(f"{self.name} has more than {MAX_CODES:,} codes.")
            start, peg = np.nonzero(fits)
            codes = np.vstack([codes[:, start], np.array(pegs, np.int32)[peg]])
        return codes

    def read(self, text: str) -> list[int]:
        code = [self.pegs.get(symbol, -1) for symbol in self.split(text[:1000])]
        whole = len(code) == self.slots and -1 not in code and len(text) <= 1000
        require(whole, f"{text[:60]!r} is no code of {self.name}.")
        return code

    def is_code(self, text: str) -> bool:
        return self.repeats or not any(a & b for a, b in combinations(self.read(text), 2))

    is_legal = is_code

    def write(self, code: Iterable[int]) -> str:
        return "".join([self.symbols[peg] for peg in code])


class Pegs(PegCodes):
    """Mastermind, answered with how many pegs fit and how many are misplaced."""

    def respond(self, secret: Array, guess: Array) -> Any:
        fit = secret & guess != 0
        if self.fit_only:
            return count(fit)
        if not self.either_or:
            shared = (np.minimum(count(secret == c), count(guess == c)) for c in self.symbols)
            return 31 * count(fit).astype(np.int32) + sum(shared)  # What fits is shared too.
        # The largest matching is as large as the smallest cover (Konig's theorem). A cover has
        # some of the guess's pegs, and every peg of the secret that the others could match.
        matching = count(~fit)
        for size in range(1, self.slots + 1):
            for others in map(list, combinations(range(self.slots), size)):
                colours = np.bitwise_or.reduce(guess[others] * ~fit[others], axis=0)
                cover = count(np.delete(~fit, others, 0)) + count((secret & colours != 0) & ~fit)
                matching = np.minimum(matching, cover)
        return 32 * count(fit).astype(np.int32) + matching

    def say(self, response: int) -> str:
        return str(response) if self.fit_only else f"{response // 32},{response % 32}"


class PerSlot(PegCodes):
    """Pegs with a mark for each slot. To reorder slots changes those, so no symmetry is used."""

    def __init__(self, rules: Record) -> None:
        super().__init__(rules)
        require(self.slots <= 12 and not (self.fit_only or self.either_or), "No such board.")
        self.responses = 3**self.slots
        self.name += ", with a mark for each slot"

    def respond(self, secret: Array, guess: Array) -> Any:
        return tiles(secret, guess)

    def say(self, response: int) -> str:
        return say_tiles(response, self.slots)
