"""How people write, say and draw the codes and responses of a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from pegwise._model.errors import InputError, quote
from pegwise._model.vocabulary import Code, Key, Mark, Marks, Peg, Response, Turn, Wording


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
    """This one suits any game: codes and responses are typed and shown just as the rules have them.
    Each built-in game has its own."""

    from_a_list = False
    """Whether the secrets are a choice from many codes, so that people may well write others."""

    def __init__(self, rules: Notated) -> None:
        self.rules = rules
        self.wording = rules.wording

    # Reading

    def read_guess(self, text: str) -> Code:
        if not self.rules.is_guess(text.strip()):
            example = self.rules.secret_at(0)
            raise InputError(f"{quote(text)} is not a legal guess. One is {quote(example)}.")
        return text.strip()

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
        if text.strip() not in known:
            choices = ", ".join(map(quote, known[:20]))
            raise InputError(f"No secret answers {quote(text)} to {quote(guess)}. Try {choices}.")
        return text.strip()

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
        return tuple(Peg(symbol, symbol) for symbol in code)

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
        return tuple(sorted({peg for code in codes for peg in rules.pegs(code)}))

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        """The palette in rows, with what some true responses have shown of each peg."""
        return (tuple(map(Key, self.palette)),)

    def either(self, first: str, second: str) -> Peg | None:
        """The peg that stands for either of two symbols, if the game has one."""
        return None
