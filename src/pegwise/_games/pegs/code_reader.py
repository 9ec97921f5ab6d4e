"""A code as people write it: `aafb`, `A A F B`, `1162`, `red, red`, `gr bl`, or in circles."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from pegwise._games.pegs.paints import PAINTS, paint_of
from pegwise._games.pegs.symbols import AND_WORDS, DIGITS, HOLE, HOLE_WORDS, LETTERS, Symbols
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.messages import Own, Use, allowing
from pegwise._model.text import characters, folded, typed


class CodeReader:
    def __init__(self, symbols: Symbols, slots: int) -> None:
        self._symbols = symbols
        self._slots = slots
        self._numbered = not any(symbol[0].isdigit() for symbol in symbols.each)
        self._one_code_point_each = len(str(symbols)) == len(symbols)

    def colours(self, code: str, whole: bool = True) -> list[int]:
        """Like `read`, but quick for a code that is spelled as the rules write it."""
        try:
            if not whole and self._symbols.names and len(code) != self._slots and self._named(code):
                return self._named(code)
            symbols = code if self._one_code_point_each else characters(code)
            return [self._symbols.colour_of[symbol] for symbol in symbols]
        except (KeyError, TypeError, AttributeError):
            return self.read(code, whole)

    def read(self, text: str, whole: bool = True) -> list[int]:
        """A word is a name or a run of symbols; or else every word is the beginning of a name.
        The number of slots helps to tell which, if the text is to be a `whole` code."""
        exact = [self._symbols.colour_of.get(c, -1) for c in characters(typed(text).strip())]
        if whole and len(exact) == self._slots and -1 not in exact:
            return exact
        words = list(self._words(self._with_commas(typed(text))))
        if len(words) == self._slots + 1 and self._is_and(words[-2]):
            del words[-2]
        slots = self._slots if whole else len(words) if len(words) > 1 else -1
        runs = list(map(self._run, words))
        begun = list(map(self._begun, words))
        spelt = [
            self._named(word) or ([] if folded(word) in PAINTS and len(words) > 1 else run)
            for word, run in zip(words, runs, strict=True)
        ]
        self._refuse_stray_digits(words, spelt)
        colours = list(chain(*spelt))
        all_begun = all(len(each) == 1 for each in begun)
        if all_begun and not (all(spelt) and len(words) != slots):
            colours = colours if all(spelt) and len(colours) == len(words) else [*chain(*begun)]
        elif not all(spelt):
            raise self._unread(words, spelt, begun)
        for word, run, named in zip(words, runs, spelt, strict=True):
            # `brown` is a colour, and on some boards it is five pegs too.
            a_name = folded(word) in PAINTS or named != run or (all_begun and len(words) > 1)
            rest = len(colours) - len(named)
            if len(run) > 1 and a_name and rest + len(run) == slots != len(words):
                pegs = " ".join(self._symbols.each[colour] for colour in run)
                raise InputError(
                    f"{quote(word)} can be read as one colour, or as the {len(run)} pegs {pegs}. "
                    "Write each peg as a word of its own."
                )
        return colours

    @cached_property
    def _names(self) -> dict[str, int]:
        names = {folded(peg.name): colour for colour, peg in enumerate(self._symbols.pegs)}
        hole = self._symbols.hole
        holes = {} if hole is None else dict.fromkeys(HOLE_WORDS[2:], hole)
        joined = {name.replace(" ", gap): names[name] for name in names for gap in ("", "-")}
        return holes | joined | names

    @cached_property
    def _characters(self) -> dict[str, int]:
        each = self._symbols.each
        hole = self._symbols.hole
        spellings = {} if hole is None else dict.fromkeys(HOLE_WORDS[:2], hole)
        if self._numbered:
            spellings |= dict(zip(DIGITS[1:], range(len(each)), strict=False))
        spellings |= {name: c for name, c in self._names.items() if name.isdecimal()}
        return spellings | {folded(symbol): colour for colour, symbol in enumerate(each)}

    def _with_commas(self, text: str) -> str:
        """Another mark may stand between all the pegs: `red/red/green/green`."""
        for mark in "/-\N{EN DASH}+":
            pegs = [peg.strip() for peg in text.split(mark)]
            may_be_peg = mark in self._characters and min(map(len, pegs)) < 2  # As in `a-b-c`.
            if len(pegs) != self._slots or may_be_peg:
                continue
            if all(peg and (self._begun(peg) or self._character(peg)) for peg in pegs):
                return ",".join(pegs)
        return text

    def _words(self, text: str) -> Iterator[str]:
        """A name may be several words long, but it never spans a comma."""
        longest = 1 + max(name.count(" ") for name in self._names)
        for piece in re.split(r"[,;|\u060c\u3001\uff0c]", typed(text)):
            words = piece.split()
            while words:
                phrases = (" ".join(words[:length]) for length in range(longest, 1, -1))
                phrase = next((each for each in phrases if folded(each) in self._names), words[0])
                yield phrase
                del words[: len(phrase.split())]

    def _is_and(self, word: str) -> bool:
        return folded(word) in AND_WORDS and not self._named(word) and not self._character(word)

    def _named(self, word: str) -> list[int]:
        name = folded(word)
        return [self._names[name]] if name in self._names else []

    def _painted(self, word: str) -> list[int]:
        """The colours that look like a circle, or like a colour of another language."""
        paint = paint_of(word)
        looks = zip(self._symbols.each, self._symbols.meant, strict=True)
        return [c for c, (s, meant) in enumerate(looks) if paint and paint in (meant, paint_of(s))]

    def _character(self, character: str) -> list[int]:
        for spelling in (character, unicodedata.normalize("NFKC", character)):
            if folded(spelling) in self._characters:
                return [self._characters[folded(spelling)]]
        return [] if character.isascii() else self._painted(character)

    def _run(self, word: str) -> list[int]:
        """Empty unless each character is a symbol, a colour's number or its circle."""
        found = list(map(self._character, characters(word)))
        return list(chain(*found)) if all(len(each) == 1 for each in found) else []

    def _begun(self, word: str) -> list[int]:
        """The colours that a word may mean, as one peg."""
        start = folded(word)
        found = {colour for name, colour in self._names.items() if name.startswith(start)}
        symbol = self._character(word)
        # Of a to h, `g` begins green but is the symbol of cyan.
        if symbol and (symbol[0] in found or LETTERS.find(start) != symbol[0]):
            return symbol
        numbered = [
            c for c in range(9, len(self._symbols)) if self._numbered and word == str(c + 1)
        ]
        return self._named(word) or sorted(found) or numbered or self._painted(word)

    def _refuse_stray_digits(self, words: list[str], spelt: list[list[int]]) -> None:
        """In `aab 1 0` a peg is missing: the 1 is no `a`. Nor is `12 black` three digits."""
        symbols = self._symbols
        stray = {w for w in words if w.isdecimal() and w[0] not in symbols.colour_of}
        stray -= self._names.keys()
        others = (
            word not in stray and (self._named(word) or min(colours, default=0) < 9)
            for word, colours in zip(words, spelt, strict=True)
            if {*colours} != {symbols.hole}
        )
        if (stray and any(others)) or self._digits_beside_letters(words):
            raise InputError(f"{quote(' '.join(words))} mixes digits and symbols. Use one kind.")

    def _digits_beside_letters(self, words: list[str]) -> bool:
        if self._numbered:
            runs = (word for word in words if self._run(word) and not self._named(word))
            return any(any(map(str.isdecimal, run)) and any(map(str.isalpha, run)) for run in runs)
        names = (w for w in words if not self._run(w) and {*self._begun(w)} - {self._symbols.hole})
        return not self._symbols.names and any(map(str.isdecimal, words)) and any(names)

    def _unread(
        self, words: list[str], spelt: list[list[int]], begun: list[list[int]]
    ) -> InputError:
        unspelt = [(w, b) for w, s, b in zip(words, spelt, begun, strict=True) if not s]
        word, meant = min(unspelt, key=lambda pair: len(pair[1]) == 1)
        names = [self._symbols.pegs[colour].name for colour in meant]
        if len(names) > 1:
            return InputError(f"{quote(word)} could be {' or '.join(names)}. Type more of it.")
        if names:
            return InputError(
                f"{quote(word)} is short for {names[0]}, but other pegs are given as symbols. "
                "Use names for all, or symbols for all."
            )
        return self._unknown(word, len(words))

    def _unknown(self, word: str, words: int) -> InputError:
        """Name the word; and in a run of symbols, the one that is wrong."""
        symbols = self._symbols
        letters = characters(word)
        wrong = [letter for letter in letters if len(self._character(letter)) != 1]
        near = get_close_matches(folded(word), self._names, 1, 0.7)
        a_run = words < self._slots and len(letters) <= self._slots and not near
        if not word.isalpha() or (a_run and not paint_of(word) and 2 * len(wrong) <= len(letters)):
            cause = f"{quote(wrong[0])} is not one of {symbols.span}."
            word = wrong[0]
        elif len(letters) == 1 or symbols.names or not self._numbered:
            cause = f"{quote(word)} is not one of {symbols.span}."
        else:
            names = ", ".join(peg.name for peg in symbols.pegs)
            cause = f"{quote(word)} is not one of {symbols.span}, nor of {names}."
        if near and not paint_of(word):
            return InputError(
                cause, f"Did you mean {near[0]}?", allowing(Use({"colours": Own.VALUE}))
            )
        return InputError(cause, allowing(*self._ways_to_allow(folded(word))))

    def _ways_to_allow(self, word: str) -> list[Use]:
        slots = self._slots
        symbols = self._symbols
        own_colours = Use({"colours": Own.VALUE}, "with the names of your set")
        if word in HOLE_WORDS:
            return [
                Use({"blanks": True}),
                Use({"blank_guesses": True}, "if the secret has no empty hole"),
            ]
        if word == "0" or (word.isdecimal() and not self._numbered):
            digits = Use({"board": f"{slots}x10", "symbols": DIGITS})
            named = {3: [Use({"board": "lock"})], 4: [Use({"board": "bulls"}), digits]}
            return named.get(slots, [digits])
        if len(word) == 1 and not symbols.names:
            if word in DIGITS:
                return [Use({"board": f"{slots}x{word}"})]
            if word in LETTERS and LETTERS.startswith(str(symbols).removesuffix(HOLE.symbol)):
                return [Use({"board": f"{slots}x{LETTERS.index(word) + 1}"}), own_colours]
        if not self._numbered:
            return [
                Use({"symbols": Own.VALUE}, "of your own"),
                Use({"board": "classic"}, "for colours"),
            ]
        return [own_colours, Use({"board": "original"}, "or another boxed set")]
