"""A word list with fit only, as in the password puzzles of video games."""

import re
from dataclasses import dataclass, field

from pegwise._games.words.base import WordGame
from pegwise._games.words.notation import WordNotation
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural, quote
from pegwise._model.text import typed
from pegwise._model.vocabulary import Code, Mark, Marks, Match, Response, Wording

_COUNT = re.compile(
    r"(?:entry denied\W*)?(?:likeness\W*)?"
    r"(\d{1,2})(?: *(?:/|of) *(\d{1,2}))? *(?:fits?|correct)?\.?"
)


@dataclass(frozen=True, repr=False)
class Passwords(WordGame):
    fit_only: bool = field(default=True, init=False)

    wording = Wording("passwords", "letter", "letter", "fit", "fit", "misplaced", "misplaced")

    @cached_property
    def notation(self) -> "PasswordNotation":
        return PasswordNotation(self)

    @property
    def name(self) -> str:
        return self._titled("Words, fit only")

    @property
    def instructions(self) -> str:
        return (
            f"The secret is a word of {self.slots} letters. The response is how many letters of "
            "the guess fit: right letter, right slot."
        )

    def respond(self, secret: Code, guess: Code) -> Response:
        return str(len(self.matches(secret, guess)))

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        pairs = enumerate(zip(self.letters_of(secret), self.letters_of(guess), strict=True))
        return tuple(Match(slot, slot, "fit") for slot, (held, played) in pairs if held == played)

    def responses(self, guess: Code) -> list[Response]:
        """Every count, since the secret may be a word we lack."""
        return [*map(str, range(self.slots + 1))]

    @property
    def most_parts(self) -> int:
        return self.slots


class PasswordNotation(WordNotation):
    def read_response(self, text: str, guess: Code) -> Response:
        said = typed(text).strip().lower()
        in_words = {"none": "0", "win": str(self.rules.slots), "exact match": str(self.rules.slots)}
        count = _COUNT.fullmatch(in_words.get(said.rstrip(".!"), said))
        if (
            not count
            or int(count[1]) > self.rules.slots
            or int(count[2] or self.rules.slots) != self.rules.slots
        ):
            raise InputError(f"{quote(text.strip())} is not a response. {self.response_help}")
        return str(int(count[1]))

    @property
    def response_help(self) -> str:
        return f"Type the number of letters that fit, from 0 to {self.rules.slots}."

    def describe(self, response: Response) -> str:
        return plural(int(self.read_response(response, "")), "fit", "fit")

    def marks(self, response: Response) -> Marks:
        fit = int(self.read_response(response, ""))
        return Marks(tuple("fit" if slot < fit else "none" for slot in range(self.rules.slots)))

    @property
    def legend(self) -> dict[Mark, str]:
        return {"fit": "right letter, right slot"}
