"""The class that each game fills in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from pegwise._model.cached import cached_property
from pegwise._model.codemaker import Codemaker
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.notation import Notation
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code, Key, Marks, Match, Peg, Response, Shown, Turn, Wording

MAX_LISTED = 2**21
"""The most codes that are ever held in a list."""


class Rules(ABC):
    """A game. A subclass needs only `secrets` and `respond`; all else has a default.

    The game is won by guessing the secret, so `respond(code, code)` must differ from the
    response that any other secret gives to that guess. Rules never change once made.
    """

    wording: Wording = Wording()
    """What the game calls its pegs and its marks."""

    usual_rows: int | None = None
    """The rows within which advice aims to win, where a game sets no limit of its own."""

    usual_strategy: str = "auto"
    """What `:best` ranks by, unless it is told another."""

    # Which codes there are

    @abstractmethod
    def secrets(self) -> Iterable[Code]:
        """Every code that may be the secret, lowest first."""

    def guesses(self) -> Iterable[Code]:
        """Every legal guess, the secrets among them, lowest first."""
        return self.secrets()

    @property
    def size(self) -> int:
        """How many secrets there are."""
        return len(self._secret_list)

    @property
    def slots(self) -> int:
        """How many pegs a code has."""
        return len(self.pegs(self.secret_at(0)))

    def secret_at(self, index: int) -> Code:
        """The secret at an index of `secrets`."""
        return self._secret_list[index]

    def is_secret(self, guess: Code) -> bool:
        """Whether a guess is one of the codes that may be drawn as the secret."""
        return guess in self._secret_set

    def is_guess(self, code: Code) -> bool:
        return code in self._guess_set

    def wider(self) -> "Rules | None":
        """The same game with more secrets, to try when none of these fits the turns."""
        return None

    def with_word(self, code: Code) -> "Rules":
        """The same game with one more word: a secret of its `wider` game, or else its own."""
        raise InputError("Only a list of words can be added to. This game has every code.")

    def renewed(self) -> "Rules":
        """The rules of the next game, which differ where a better list has been shipped since."""
        return self

    # How a guess is answered

    @abstractmethod
    def respond(self, secret: Code, guess: Code) -> Response:
        """The true answer. Both codes are as `read_guess` writes them."""

    def wins(self, turn: Turn) -> bool:
        """Whether the response says that the guess is the secret."""
        return self.is_secret(turn.guess) and turn.response == self.respond(turn.guess, turn.guess)

    def responses(self, guess: Code) -> Sequence[Response]:
        """Every response that some secret gives to the guess, in the order to show them."""
        return sorted({self.respond(secret, guess) for secret in self._secret_list})

    @property
    def most_parts(self) -> int:
        """No guess has more responses than this, the win aside. No guess is tried to find it."""
        return self.size

    def matches(self, secret: Code, guess: Code) -> tuple[Match, ...]:
        """Which peg matched which, in the order of the guess."""
        return ()

    def shown(self, turns: Sequence[Turn]) -> Shown | None:
        """What the responses prove by themselves, where the list of secrets would claim more."""
        return None

    # Which guesses are legal after some turns

    def check_guess(self, guess: Code, turns: Sequence[Turn]) -> None:  # noqa: B027
        """Raise `InputError` if the earlier turns forbid this guess, as in hard mode."""

    @property
    def forbids_guesses(self) -> bool:
        return type(self).check_guess is not Rules.check_guess

    # What the game is called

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

    def record(self) -> Record:
        """The rules as files hold them: whole, so that nothing else is needed to read one."""
        return {"game": "custom", "name": self.name}

    def link_record(self) -> Record:
        """The rules as links hold them: a long word list is named, not spelled out."""
        return self.record()

    # Its codemaker. `board` gives any game weights and lies, as a `Variant` of it.

    @cached_property
    def codemaker(self) -> Codemaker:
        return Codemaker(self)

    @property
    def plain(self) -> "Rules":
        """The game without any weights or lies that it was given."""
        return self

    @property
    def lies(self) -> int:
        """How many responses may be false."""
        return self.codemaker.lies

    def weight_of(self, secret: Code) -> int:
        """A secret's chance is its share of all the weights. Unless some were given, each is 1."""
        return self.codemaker.weight_of(secret)

    def draw(self, seed: int) -> Code:
        """The secret of a seed: by its chance, and the same on every machine and release."""
        return self.codemaker.draw(seed)

    # Its notation, and the parts of that which a user's game may override here.

    @cached_property
    def notation(self) -> Notation:
        return Notation(self)

    def as_written(self, text: str, code: Code) -> "Rules":
        """Rules whose `say` writes as the text wrote this code: by name, number or symbol."""
        return self

    def read_guess(self, text: str) -> Code:
        """The guess that a person means by the text. Raises `InputError` with the reason."""
        return self.notation.read_guess(text)

    def read_response(self, text: str, guess: Code) -> Response:
        """The response that a person means. Raises `InputError` if no secret would give it."""
        return self.notation.read_response(text, guess)

    def say(self, code: Code) -> str:
        """A code, or some pegs of one, for people to read. `read_guess` reads it back."""
        return self.notation.say(code)

    def describe(self, response: Response) -> str:
        """A response in words."""
        return self.notation.describe(response)

    def pegs(self, code: Code) -> tuple[Peg, ...]:
        """How to draw a code. The symbols of its pegs, joined, spell it but for spaces."""
        return self.notation.pegs(code)

    def marks(self, response: Response) -> Marks:
        """How to draw a response."""
        return self.notation.marks(response)

    @property
    def palette(self) -> tuple[Peg, ...]:
        """The pegs that a player can place."""
        return self.notation.palette

    @cached_property
    def symbols(self) -> Sequence[str]:
        """The symbol of each peg in the palette."""
        return tuple(peg.symbol for peg in self.palette)

    @property
    def has_pegs(self) -> bool:
        """Whether a code is a row of pegs that hints can speak of. A user's game says so by
        overriding `pegs`."""
        return type(self.notation) is not Notation or type(self.plain).pegs is not Rules.pegs

    def keyboard(self, turns: Sequence[Turn] = ()) -> tuple[tuple[Key, ...], ...]:
        """The palette in rows, with what the responses have proven of each peg."""
        return self.notation.keyboard(self.codemaker.trusted(turns))

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @cached_property
    def _secret_list(self) -> tuple[Code, ...]:
        return listing(self, self.secrets())

    @cached_property
    def _secret_set(self) -> frozenset[Code]:
        return frozenset(self._secret_list)

    @cached_property
    def _guess_set(self) -> frozenset[Code]:
        return self._secret_set.union(listing(self, self.guesses()))


def listing(rules: Rules, codes: Iterable[Code]) -> tuple[Code, ...]:
    """The secrets or the guesses of some rules, checked, and each once."""
    listed = tuple(islice(codes, MAX_LISTED + 1))
    if len(listed) > MAX_LISTED:
        raise LimitError(f"{rules.name} has more codes than the limit of {MAX_LISTED:,}.")
    if not listed or not all(isinstance(code, str) for code in listed):
        raise InputError(f"{rules.name} must list one or more codes, each a string.")
    return tuple(dict.fromkeys(listed))


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"{quote(repr(rules))} is not a set of rules. Make one with `board`.")
    return rules


def require_listable(rules: Rules, need: str) -> None:
    if rules.size > MAX_LISTED:
        raise LimitError(
            f"Board {rules.name} has {rules.size:,} codes. {need} the limit is {MAX_LISTED:,}: "
            "choose a smaller board."
        )


def require_truth(rules: Rules, work: str) -> None:
    if rules.lies:
        raise InputError(f"{work} needs a game without lies.", Remedy(LeaveOut("lies")))


def is_legal(rules: Rules, guess: Code, turns: Sequence[Turn]) -> bool:
    try:
        rules.check_guess(guess, turns)
    except InputError:
        return False
    return True


def check_played(rules: Rules, guess: Code, turns: Sequence[Turn]) -> None:
    """Like `check_guess`, for a guess played elsewhere, where it was presumably accepted."""
    try:
        rules.check_guess(guess, turns)
    except InputError as error:
        doubt = "If the game accepted this guess, an earlier response may be wrong here."
        raise InputError(error.message, doubt) from None


@lru_cache(maxsize=16)
def shared(rules: Rules, notes: tuple[str, ...]) -> Rules:
    """Equal rules are shared, and so is all that they have worked out."""
    return rules
