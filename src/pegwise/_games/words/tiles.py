"""The words game: each letter of a guess is answered with green, yellow or grey."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegwise._games.matching import matches, pair_up
from pegwise._games.words.base import WordGame
from pegwise._games.words.notation import WordNotation
from pegwise._games.words.tile_responses import (
    GREEN,
    GREY,
    MARKS,
    NAMES,
    YELLOW,
    marks_of,
    most_rows,
    read_tiles,
    shown,
    tiles_for,
    tiles_of_marks,
    why_not,
)
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.vocabulary import Code, Mark, Marks, Match, Response, Shown, Turn, Wording

TILE_WORDS = Wording("words", "letter", "letter", "green", "greens", "yellow", "yellows")

_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
)  # fmt: skip


def _fit(needed: list[str], slots: list[set[str]]) -> bool:
    """Whether each of the letters can have a slot of its own."""
    # Set apart from the slots, so that no letter is paired with one by its place alone.
    paired = pair_up([*[""] * len(slots), *needed], [*slots, *[()] * len(needed)])
    return all(slots) and len(paired) == len(needed)


@dataclass(frozen=True, repr=False)
class Words(WordGame):
    hard: bool = False

    @cached_property
    def wording(self) -> Wording:  # type: ignore[override]
        if self.words.has_signs:
            return TILE_WORDS._replace(peg="symbol", colour="symbol")
        return TILE_WORDS

    @cached_property
    def notation(self) -> "TileNotation":
        return TileNotation(self)

    @property
    def name(self) -> str:
        return self._titled("Words, hard" if self.hard else "Words")

    @property
    def instructions(self) -> str:
        hard = " Hard mode: keep each green in place, and reuse each yellow."
        noun = self.wording.peg
        code = "a code from the list," if self.words.has_signs else "a word"
        return (
            f"The secret is {code} of {self.slots} {noun}s. Green: right {noun}, right slot. "
            f"Yellow: right {noun}, wrong slot. Grey: no more of that {noun}.{hard * self.hard}"
        )

    def respond(self, secret: Code, guess: Code) -> Response:
        return tiles_for(self.letters_of(secret), self.letters_of(guess))

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        return matches(self.letters_of(secret), [(letter,) for letter in self.letters_of(guess)])

    @property
    def most_parts(self) -> int:
        return min(self.size, most_rows(self.slots))

    @property
    def forbids_guesses(self) -> bool:
        return self.hard

    def check_guess(self, guess: Code, turns: Sequence[Turn]) -> None:
        word = self.letters_of(guess)
        for number, turn in enumerate(turns if self.hard else (), 1):
            earlier = self.letters_of(turn.guess)
            after = f"after {quote(turn.guess)} in turn {number}"
            for slot, tile in enumerate(turn.response):
                if tile == GREEN and word[slot] != earlier[slot]:
                    need = f"{quote(earlier[slot])} as its {_ORDINALS[slot]} letter"
                    raise InputError(f"In hard mode, {quote(guess)} needs {need}, {after}.")
            for letter, count in shown(earlier, turn.response).items():
                if (held := word.count(letter)) < count:
                    need = f"{f'a {_ORDINALS[held]}' if held else 'the letter'} {quote(letter)}"
                    raise InputError(f"In hard mode, {quote(guess)} needs {need}, {after}.")

    def shown(self, turns: Sequence[Turn]) -> Shown:
        alphabet = {
            *(peg.symbol for peg in self.palette),
            *(x for turn in turns for x in self.letters_of(turn.guess)),
        }
        slots = [set(alphabet) for _ in range(self.slots)]
        tallies: dict[str, tuple[int, int]] = {}
        for guess, response in turns:
            word = self.letters_of(guess)
            seen = shown(word, response)
            for held, letter, tile in zip(slots, word, response, strict=True):
                held &= {letter} if tile == GREEN else alphabet - {letter}
                least, most = tallies.get(letter, (0, self.slots))
                most = min(most, seen[letter]) if tile == GREY else most
                tallies[letter] = max(least, seen[letter]), most
        greens = [min(held) if len(held) == 1 else "" for held in slots]
        tallies = {x: (max(least, greens.count(x)), most) for x, (least, most) in tallies.items()}
        spent = {x for x, (_, most) in tallies.items() if greens.count(x) == most}
        slots = [held if len(held) == 1 else held - spent for held in slots]
        needed = [x for x, (least, _) in tallies.items() for _ in range(least)]
        if any(least > most for least, most in tallies.values()) or not _fit(needed, slots):
            slots = [set() for _ in slots]
        return Shown(tallies, slots)


class TileNotation(WordNotation):
    def read_response(self, text: str, guess: Code) -> Response:
        """Refuses only what no letters could give, since the secret may be a word we lack."""
        response = read_tiles(text, self.rules.slots)
        if reason := why_not(response, self.rules.letters_of(guess)):
            raise InputError(f"No secret gives {self.describe(response)} for {guess}: {reason}.")
        return response

    def spell_marks(self, kinds: Sequence[Mark], guess: Code) -> str:
        return tiles_of_marks(kinds)

    @property
    def response_help(self) -> str:
        example = (GREEN + YELLOW).ljust(self.rules.slots, GREY)
        return f"Type G for green, Y for yellow and . for grey, such as `{example}`."

    def describe(self, response: Response) -> str:
        return ", ".join(NAMES[tile] for tile in read_tiles(response, self.rules.slots))

    def marks(self, response: Response) -> Marks:
        return marks_of(read_tiles(response, self.rules.slots))

    @property
    def legend(self) -> dict[Mark, str]:
        noun = self.wording.peg
        return {
            "fit": f"right {noun}, right slot",
            "misplaced": f"right {noun}, wrong slot",
            "none": f"no more of that {noun}",
        }

    def _known(self, turns: Sequence[Turn]) -> dict[str, Mark]:
        seen = [
            pair
            for t in turns
            for pair in zip(self.rules.letters_of(t.guess), t.response, strict=True)
        ]
        best_last = sorted(seen, key=lambda pair: (GREY, YELLOW, GREEN).index(pair[1]))
        return {letter: MARKS[tile] for letter, tile in best_last}
