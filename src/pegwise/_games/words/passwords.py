"""A word list with fit only, as in the password puzzles of video games."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pegwise._core.errors import InputError, plural, quote
from pegwise._core.text import typed
from pegwise._core.vocabulary import Code, Mark, Marks, Match, Response, Turn, Wording
from pegwise._games.words.base import WordGame

_COUNT = re.compile(
    r"(?:entry denied\W*)?(?:likeness\W*)?"
    r"(\d{1,2})(?: *(?:/|of) *(\d{1,2}))? *(?:fits?|correct)?\.?"
)


@dataclass(frozen=True, repr=False)
class Passwords(WordGame):
    fit_only: bool = field(default=True, init=False)

    wording = Wording("passwords", "letter", "letter", "fit", "fit", "misplaced", "misplaced")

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
        pairs = enumerate(zip(self._letters(secret), self._letters(guess), strict=True))
        return tuple(Match(slot, slot, "fit") for slot, (held, played) in pairs if held == played)

    def responses(self, guess: Code) -> list[Response]:
        """Every count, since the secret may be a word we lack."""
        return [*map(str, range(self.slots + 1))]

    @property
    def _most_parts(self) -> int:
        return self.slots

    def read_response(self, text: str, guess: Code) -> Response:
        said = typed(text).strip().lower()
        in_words = {"none": "0", "win": str(self.slots), "exact match": str(self.slots)}
        count = _COUNT.fullmatch(in_words.get(said.rstrip(".!"), said))
        if not count or int(count[1]) > self.slots or int(count[2] or self.slots) != self.slots:
            raise InputError(f"{quote(text.strip())} is not a response. {self.response_help}")
        return str(int(count[1]))

    @property
    def response_help(self) -> str:
        return f"Type the number of letters that fit, from 0 to {self.slots}."

    def describe(self, response: Response) -> str:
        return plural(int(self.read_response(response, "")), "fit", "fit")

    def marks(self, response: Response) -> Marks:
        fit = int(self.read_response(response, ""))
        return Marks(tuple("fit" if slot < fit else "none" for slot in range(self.slots)))

    @property
    def legend(self) -> dict[Mark, str]:
        return {"fit": "right letter, right slot"}

    def _known(self, turns: Sequence[Turn]) -> dict[str, Mark]:
        """A count rules no letter out of the word as a whole."""
        return {}
