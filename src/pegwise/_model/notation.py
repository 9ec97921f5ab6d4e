"""How people write, say and draw the codes and responses of a game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from heapq import nlargest
from itertools import islice
from operator import eq
from typing import Protocol

from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.text import folded, typed
from pegwise._model.vocabulary import Code, Key, Mark, Marks, Peg, Response, Turn, Wording

MAX_COMPARED = 20_000
"""Of a user's game, only so many guesses are compared with what is typed."""


class Notated(Protocol):
    """What a notation asks of its `Rules`, which hold it. A user's game may override any."""

    @property
    def size(self) -> int: ...
    @property
    def wording(self) -> Wording: ...
    def secret_at(self, index: int) -> Code: ...
    def guesses(self) -> Iterable[Code]: ...
    def is_guess(self, code: Code) -> bool: ...
    def is_secret(self, guess: Code) -> bool: ...
    def respond(self, secret: Code, guess: Code) -> Response: ...
    def responses(self, guess: Code) -> Sequence[Response]: ...
    def read_guess(self, text: str) -> Code: ...
    def pegs(self, code: Code) -> tuple[Peg, ...]: ...
    def marks(self, response: Response) -> Marks: ...


class Notation:
    """This one suits any game: codes and responses are typed and shown as the rules have them.
    Each built-in game has its own."""

    from_a_list = False
    """Whether the secrets are a choice from many codes, so that people may well write others."""

    def __init__(self, rules: Notated) -> None:
        self.rules = rules
        self.wording = rules.wording

    # Reading

    def read_guess(self, text: str) -> Code:
        """Case and spaces do not count, unless they tell two guesses apart."""
        if self.rules.is_guess(typed(text).strip()):
            return text.strip()
        alike = self._by_bare_form.get(_bare(text), [])
        if len(alike) == 1:
            return alike[0]
        raise InputError(f"{quote(text)} is not a legal guess. {self._suggestion(text)}")

    def _suggestion(self, text: str) -> str:
        if nearest := _nearest(_bare(text), self._by_bare_form):
            return f"Did you mean {quote(self._by_bare_form[nearest][0])}?"
        return f"One is {quote(self.rules.secret_at(0))}."

    @cached_property
    def _by_bare_form(self) -> dict[str, list[Code]]:
        guesses = defaultdict(list)
        for guess in self._some_guesses:
            guesses[_bare(guess)].append(guess)
        return guesses

    @cached_property
    def _some_guesses(self) -> list[Code]:
        return list(dict.fromkeys(islice(self.rules.guesses(), MAX_COMPARED)))

    def read_played(self, text: str) -> Code:
        """Like `read_guess`, for a guess played elsewhere: it may be a word that the lists lack."""
        return self.rules.read_guess(text)

    def read_secret(self, text: str) -> Code:
        """Like `read_guess`, for a code that must be able to be the secret."""
        code = self.rules.read_guess(text)
        if not self.rules.is_secret(code):
            raise InputError(f"{quote(code)} is a legal guess, but never the secret.")
        return code

    def read_response(self, text: str, guess: Code) -> Response:
        known = self.rules.responses(guess)
        if typed(text).strip() in known:
            return text.strip()
        alike = [response for response in known if _bare(response) == _bare(text)]
        if len(alike) != 1:
            choices = ", ".join(map(quote, known[:20]))
            raise InputError(f"No secret answers {quote(text)} to {quote(guess)}. Try {choices}.")
        return alike[0]

    def resembles_response(self, text: str) -> bool:
        """Whether text that is no guess has the signs of a response, and not those of a guess."""
        last = self.rules.size - 1
        guesses = [self.rules.secret_at(index) for index in (0, last // 2, last)]
        responses = [response for guess in guesses for response in self.rules.responses(guess)]
        signs = _signs([text])
        as_a_guess = any(_signs([guess]) == signs for guess in self._some_guesses)
        return signs <= _signs(responses) and not as_a_guess

    def spell_marks(self, kinds: Sequence[Mark], guess: Code) -> str:
        """A response that was entered as marks, in writing, for `read_response` to check."""
        for response in self.rules.responses(guess):
            drawn = self.rules.marks(response)
            order = list if drawn.in_slots else sorted
            if drawn.kinds and order(drawn.kinds) == order(kinds):
                return response
        raise InputError(f"No secret gives those marks for {quote(guess)}.")

    # Saying

    @property
    def has_names(self) -> bool:
        """Whether the colours have names of the player's own, which `say` then uses."""
        return False

    def say(self, code: Code) -> str:
        return code

    def describe(self, response: Response) -> str:
        return response

    @property
    def response_help(self) -> str:
        """How to type a response, in a sentence."""
        rules = self.rules
        example = rules.respond(rules.secret_at(rules.size - 1), rules.secret_at(0))
        return f"Type the response, such as {quote(example)}."

    def remark(self, turn: Turn) -> str:
        """A sentence on a turn whose response may puzzle a player. Mostly there is none."""
        return ""

    @property
    def familiar(self) -> Mapping[Code, int]:
        """How many people in 100 know each guess, where not all do.

        A guess that it leaves out is in no dictionary, and is advised only if it may win.
        """
        return {}

    # Drawing

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        return tuple(Peg(part, part) for part in self._parting(code))

    @cached_property
    def _parting(self) -> Callable[[Code], list[str]]:
        """Into words or characters, if that gives every code as many. Or else it is one peg."""
        codes = self._some_guesses
        parting: Callable[[Code], list[str]] = str.split if " " in "".join(codes) else list
        return parting if len({len(parting(code)) for code in codes}) == 1 else lambda code: [code]

    def marks(self, response: Response) -> Marks:
        return Marks()

    @property
    def legend(self) -> dict[Mark, str]:
        """What each mark of the game means."""
        return {}

    @property
    def palette(self) -> tuple[Peg, ...]:
        rules = self.rules
        codes = {*rules.guesses(), *map(rules.secret_at, range(rules.size))}
        pegs = {peg for code in codes for peg in rules.pegs(code)}
        return tuple(sorted(pegs, key=lambda peg: (len(peg.symbol), peg)))  # 9 comes before 10.

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        """The palette in rows, with what some true responses have shown of each peg."""
        return (tuple(map(Key, self.palette)),)

    def either(self, first: str, second: str) -> Peg | None:
        """The peg that stands for either of two symbols, if the game has one."""
        return None


def _bare(text: str) -> str:
    return "".join(folded(typed(text)).split())


def _signs(texts: Iterable[str]) -> set[str]:
    """Their characters, with every digit as 0."""
    return set(re.sub(r"\d", "0", "".join(map(_bare, texts))))


def _nearest(text: str, known: Iterable[str]) -> str | None:
    """Many texts that are no guess are tried in reading a turn, so most are ruled out cheaply."""
    alike = (each for each in known if abs(len(each) - len(text)) <= 2)
    in_place = nlargest(50, alike, key=lambda each: _in_place(each, text))
    return next(iter(get_close_matches(text, in_place, n=1, cutoff=0.5)), None)


def _in_place(first: str, second: str) -> int:
    """Counted from both ends, so that a character too many or too few spoils only one count."""
    return sum(map(eq, first, second)) + sum(map(eq, first[::-1], second[::-1]))
