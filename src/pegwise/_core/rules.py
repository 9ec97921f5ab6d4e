"""The class that each game fills in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from pegwise._core.cached import cached_property
from pegwise._core.errors import InputError, LimitError, quote
from pegwise._core.records import Record
from pegwise._core.seeds import seeded_number
from pegwise._core.vocabulary import (
    Code,
    Key,
    Mark,
    Marks,
    Match,
    Peg,
    Response,
    Shown,
    Turn,
    Wording,
)
from pegwise._core.weights import Weights

MAX_LISTED = 2**21
"""The most codes that are ever held in a list."""


class Rules(ABC):
    """A game. A subclass needs only `secrets` and `respond`; all else has a default.

    The game is won by guessing the secret, so `respond(code, code)` must differ from the
    response that any other secret gives to that guess. Rules never change once made.
    """

    wording: Wording = Wording()
    """What the game calls its pegs and its marks."""

    lies: int = 0
    """How many responses may be false. `board` sets it."""

    usual_strategy: str = "auto"
    """What `:best` ranks by, unless it is told another."""

    _weights: Weights | None = None
    """None where every secret is as likely as any other."""

    _from_a_list = False
    """Whether the secrets are a choice from many codes, so that a file may well hold others."""

    _usual_guesses: int | None = None
    """The rows within which advice aims to win, where a game sets no limit of its own."""

    @abstractmethod
    def secrets(self) -> Iterable[Code]:
        """Every code that may be the secret, lowest first."""

    @abstractmethod
    def respond(self, secret: Code, guess: Code) -> Response:
        """The codemaker's answer. Both codes are as `read_secret` and `read_guess` write them."""

    def guesses(self) -> Iterable[Code]:
        """Every legal guess, the secrets among them, lowest first."""
        return self.secrets()

    @property
    def name(self) -> str:
        """A few words that tell these rules from others."""
        return type(self).__name__

    @property
    def instructions(self) -> str:
        """The rules in a few plain sentences, for a player who has not met them."""
        return " ".join((type(self).__doc__ or "Find the secret code.").split())

    @property
    def notes(self) -> tuple[str, ...]:
        """What a user should be told once, such as which lines of a word list were skipped."""
        return ()

    @property
    def size(self) -> int:
        """How many secrets there are."""
        return len(self._secret_list)

    def secret_at(self, index: int) -> Code:
        """The secret at an index of `secrets`."""
        return self._secret_list[index]

    def weight_of(self, secret: Code) -> int:
        """A secret's chance is its share of all the weights. Unless some were given, each is 1."""
        return self._weights[secret] if self._weights else 1

    def draw(self, seed: int) -> Code:
        """The secret of a seed: by its chance, and the same on every machine and release."""
        if self._weights:
            return self._weights.draw(seed)
        return self.secret_at(seeded_number(self.size, seed))

    def wins(self, turn: Turn) -> bool:
        """Whether the response says that the guess is the secret."""
        return self.is_secret(turn.guess) and turn.response == self.respond(turn.guess, turn.guess)

    def is_secret(self, guess: Code) -> bool:
        """Whether a guess is one of the codes that may be drawn as the secret."""
        return guess in self._secret_set

    def responses(self, guess: Code) -> Sequence[Response]:
        """Every response that some secret gives to the guess, in the order to show them."""
        return sorted({self.respond(secret, guess) for secret in self._secret_list})

    def check_guess(self, guess: Code, turns: Sequence[Turn]) -> None:  # noqa: B027
        """Raise `InputError` if the earlier turns forbid this guess, as in hard mode."""

    def _check_played(self, guess: Code, turns: Sequence[Turn]) -> None:
        """Like `check_guess`, for a guess played elsewhere, where it was presumably accepted."""
        try:
            self.check_guess(guess, turns)
        except InputError as error:
            doubt = "If the game accepted this guess, an earlier response may be wrong here."
            raise InputError(f"{error} {doubt}") from None

    def _remark(self, turn: Turn) -> str:
        """A sentence on a turn whose response may puzzle a player. Mostly there is none."""
        return ""

    def wider(self) -> "Rules | None":
        """The same game with more secrets, to try when none of these fits the turns."""
        return None

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        """Which peg matched which, in the order of the guess."""
        return ()

    def read_guess(self, text: str) -> Code:
        """The guess that a person means by the text. Raises `InputError` with the reason."""
        if text.strip() not in self._guess_set:
            example = self.secret_at(0)
            raise InputError(f"{quote(text)} is not a legal guess. One is {quote(example)}.")
        return text.strip()

    @property
    def _has_names(self) -> bool:
        """Whether the colours have names of the player's own, which `say` then uses."""
        return False

    def say(self, code: Code) -> str:
        """A code, or some pegs of one, for people to read. `read_guess` reads it back."""
        return code

    def _speaking(self, text: str, code: Code) -> "Rules":
        """Rules whose `say` writes as the text wrote this code: by name, number or symbol."""
        return self

    def read_played(self, text: str) -> Code:
        """Like `read_guess`, for a guess played elsewhere: it may be a word that the lists lack."""
        return self.read_guess(text)

    def read_secret(self, text: str) -> Code:
        """Like `read_guess`, for a code that must be able to be the secret."""
        code = self.read_guess(text)
        if not self.is_secret(code):
            raise InputError(f"{quote(code)} is a legal guess, but never the secret.")
        return code

    def read_response(self, text: str, guess: Code) -> Response:
        """The response that a person means. Raises `InputError` if no secret would give it."""
        known = self.responses(guess)
        if text.strip() not in known:
            choices = ", ".join(map(quote, known[:20]))
            raise InputError(f"No secret answers {quote(text)} to {quote(guess)}. Try {choices}.")
        return text.strip()

    def read_marks(self, kinds: Sequence[Mark], guess: Code) -> Response:
        """Like `read_response`, for a response entered as the marks that `marks` would draw."""
        for response in self.responses(guess):
            drawn = self.marks(response)
            order = list if drawn.in_slots else sorted
            if drawn.kinds and order(drawn.kinds) == order(kinds):
                return response
        raise InputError(f"No secret gives those marks for {quote(guess)}.")

    @property
    def response_help(self) -> str:
        """How to type a response, in a sentence."""
        example = self.respond(self.secret_at(self.size - 1), self.secret_at(0))
        return f"Type the response, such as {quote(example)}."

    def describe(self, response: Response) -> str:
        """A response in words."""
        return response

    @property
    def slots(self) -> int:
        """How many pegs a code has."""
        return len(self.pegs(self.secret_at(0)))

    @property
    def palette(self) -> tuple[Peg, ...]:
        """The pegs that a player can place."""
        return tuple(sorted({peg for code in self._guess_set for peg in self.pegs(code)}))

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        """The palette in rows, with what the responses have shown of each peg."""
        return (tuple(map(Key, self.palette)),)

    def either(self, first: str, second: str) -> Peg | None:
        """The peg that stands for either of two symbols, if the game has one."""
        return None

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        """How to draw a code. The symbols of its pegs, joined, spell it."""
        return tuple(Peg(symbol, symbol) for symbol in code)

    def marks(self, response: Response) -> Marks:
        """How to draw a response."""
        return Marks()

    @property
    def legend(self) -> dict[Mark, str]:
        """What each mark of the game means."""
        return {}

    def record(self) -> Record:
        """The rules as files hold them: whole, so that nothing else is needed to read one."""
        return {"game": "custom", "name": self.name}

    @property
    def _most_parts(self) -> int:
        """No guess has more responses than this, the win aside. No guess is tried to find it."""
        return self.size

    @property
    def _unweighted(self) -> "Rules":
        """The rules that weights were added to; or these, if none were."""
        return self

    @property
    def _truthful(self) -> "Rules":
        """The rules that lies were added to; or these, if none were."""
        return self

    def _require_truth(self, work: str) -> None:
        if self.lies:
            raise InputError(f"{work} needs a game without lies. Leave out --lies.")

    def _require_listable(self, need: str) -> None:
        if self.size > MAX_LISTED:
            raise LimitError(
                f"Board {self.name} has {self.size:,} codes. {need} the limit is {MAX_LISTED:,}: "
                "choose a smaller board."
            )

    def _respond_in_play(
        self, secret: Code, guess: Code, turns: Sequence[Turn], seed: int | None
    ) -> Response:
        """What the computer answers after these turns."""
        return self.respond(secret, guess)

    def _false_turns(self, secret: Code, turns: Sequence[Turn]) -> list[int]:
        """The turns, counted from 1, whose responses are not those of this secret."""
        return [n for n, t in enumerate(turns, 1) if self.respond(secret, t.guess) != t.response]

    def _ruling_out(self, secret: Code, turns: Sequence[Turn]) -> list[int]:
        """Those of the false turns that no lie explains."""
        return [
            n
            for lies, n in enumerate(self._false_turns(secret, turns))
            if lies >= self.lies or turns[n - 1].guess == secret or self.wins(turns[n - 1])
        ]

    def _lies_told(self, secret: Code, turns: Sequence[Turn]) -> str:
        """Where the codemaker lied, in a game that allows it."""
        return ""

    @property
    def _familiar(self) -> Mapping[Code, int]:
        """How many people in 100 know each guess, where not all do."""
        return {}

    def _with_word(self, code: Code) -> "Rules":
        """The same game with one more word: a secret of its `wider` game, or else its own."""
        raise InputError("Only a list of words can be added to. This game has every code.")

    def _shown(self, turns: Sequence[Turn]) -> Shown | None:
        """What the responses prove by themselves, where the list of secrets would claim more."""
        return None

    def _short_record(self) -> Record:
        """The rules as links hold them: a long word list is named, not spelled out."""
        return self.record()

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @cached_property
    def _secret_list(self) -> tuple[Code, ...]:
        return self._listed(self.secrets())

    @cached_property
    def _secret_set(self) -> frozenset[Code]:
        return frozenset(self._secret_list)

    @cached_property
    def _guess_list(self) -> tuple[Code, ...]:
        return self._listed(self.guesses())

    @cached_property
    def _guess_set(self) -> frozenset[Code]:
        return self._secret_set.union(self._guess_list)

    def _listed(self, codes: Iterable[Code]) -> tuple[Code, ...]:
        listed = tuple(islice(codes, MAX_LISTED + 1))
        if len(listed) > MAX_LISTED:
            raise LimitError(f"{self.name} has more codes than the limit of {MAX_LISTED:,}.")
        if not listed or not all(isinstance(code, str) for code in listed):
            raise InputError(f"{self.name} must list one or more codes, each a string.")
        return tuple(dict.fromkeys(listed))


@lru_cache(maxsize=16)
def shared(rules: Rules, notes: tuple[str, ...]) -> Rules:
    """Equal rules are shared, and so is all that they have worked out."""
    return rules
