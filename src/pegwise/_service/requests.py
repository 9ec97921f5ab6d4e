"""What many requests have in common. A keyword-only field is a key of the body."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import pegwise
from pegwise._files.decoding import FileText
from pegwise._model.codemaker import MAX_LIES
from pegwise._service.links import game_of
from pegwise._service.schemas import Schema, keys_of, offered
from pegwise._service.settings import MAX_SECONDS, MAX_SLOTS, MAX_TURNS, Settings

Text = Annotated[str, Schema(maxLength=1000)]
Link = Annotated[str, Schema(maxLength=20_000, description="A game, as its link.")]
File = Annotated[
    str | None, Schema(description="The text of a file of which `game` holds only the digest.")
]
Seconds = Annotated[float, Schema(minimum=0, maximum=MAX_SECONDS)]
Seed = Annotated[int, Schema(minimum=0, exclusiveMaximum=2**63)]
Top = Annotated[int, Schema(minimum=1, maximum=100)]
TurnNumber = Annotated[int, Schema(minimum=1, maximum=MAX_TURNS)]
Mark = Literal["fit", "misplaced", "none"]
Marks = Annotated[Sequence[Mark], Schema(maxItems=MAX_SLOTS)]


@dataclass(frozen=True)
class Request:
    """Who asks, and until when. This changes no finished answer, so it is no part of a hash."""

    settings: Settings = field(compare=False)
    progress: pegwise.Progress | None = field(compare=False)
    deadline: float = field(compare=False, default_factory=lambda: time.monotonic() + MAX_SECONDS)

    def limits(self, time_limit: float = MAX_SECONDS) -> dict[str, Any]:
        """The options for a call of the library, which end it by the request's deadline."""
        seconds = max(0.0, min(time_limit, self.deadline - time.monotonic()))
        return {"threads": self.settings.threads, "time_limit": seconds, "progress": self.progress}

    def unhurried(self, time_limit: float | None = None) -> dict[str, Any]:
        """Like `limits`, for the adviser. Its effort is bounded, so that its answer repeats: only
        the asker's own limit may cut it short."""
        return self.limits() | {"time_limit": time_limit}

    def in_time(self, task: str, done: int, total: int) -> bool:
        """Report a step of a loop, and say whether there is time for another."""
        if self.progress:
            self.progress(task, done, total)
        return time.monotonic() < self.deadline


@dataclass(frozen=True, kw_only=True)
class WithFiles(Request):
    """A request whose link may need files. They are sent again whenever they are asked for."""

    words_file: File = field(compare=False, default=None)
    allowed_file: File = field(compare=False, default=None)
    weights_file: File = field(compare=False, default=None)

    def game_at(self, link: str) -> pegwise.Game:
        lists = {"words": self.words_file, "allowed": self.allowed_file}
        files = {key: FileText("your file", text) for key, text in lists.items() if text}
        weights = self.weights_file.splitlines() if self.weights_file else None
        return game_of(link, self.settings.threads, **files, weights=weights)


@dataclass(frozen=True, kw_only=True)
class OfGame(WithFiles):
    game: Link

    def opened(self) -> pegwise.Game:
        return self.game_at(self.game)


@dataclass(frozen=True, kw_only=True)
class OfBoard(WithFiles):
    """The rules: from the options of the command line, or else from a game's link."""

    board: Annotated[Text | None, Schema(examples=["4x6", "words"])] = None
    symbols: Text | None = None
    colours: Annotated[Text | None, offered("Your colours", "red, green, blue, black")] = None
    key_pegs: Annotated[
        Literal["black", "red"] | None, offered("Key pegs", "The colour of the one for a fit.")
    ] = None
    blanks: Annotated[bool, offered("Blanks", "An empty hole is one more colour.")] = False
    blank_guesses: Annotated[bool, offered("Blank guesses", "Empty holes in guesses only.")] = False
    no_repeat: Annotated[bool, offered("No repeats", "Nothing twice in a code.")] = False
    fit_only: Annotated[bool, offered("Fit only", "Only the pegs that fit are counted.")] = False
    either_or: Annotated[bool, offered("Either-or pegs", "A peg may be two colours.")] = False
    per_slot: Annotated[bool, offered("A mark for each slot", "Marks say which peg.")] = False
    hard: Annotated[bool, offered("Hard", "A guess must use what has been shown.")] = False
    weights: Annotated[
        Sequence[Text] | None,  # Lines, since the library would take one text for a file's name.
        offered("Weights", "How likely each secret is: on each line, a code and a number."),
    ] = None
    lies: Annotated[
        int, offered("Lies", "How many responses may be false.", minimum=0, maximum=MAX_LIES)
    ] = 0
    game: Link | None = None

    def opened(self) -> pegwise.Game:
        """The game of the link, or else an empty one."""
        options = {name: getattr(self, name) for name in BOARD_OPTIONS}
        if self.game is None:
            return pegwise.Game(pegwise.board(self.board, **options), codemaker="person")
        if self.board or any(options.values()):
            raise pegwise.InputError("A game brings its own rules. Leave out the board's options.")
        return self.game_at(self.game)


BOARD_OPTIONS = [name for name in keys_of(OfBoard) if name not in ("board", *keys_of(OfGame))]


@dataclass(frozen=True, kw_only=True)
class OfPosition(OfBoard):
    turns: Annotated[
        Sequence[Text],
        Schema(maxItems=MAX_TURNS, examples=[["aabb=1,0"]], description="They follow the game's."),
    ] = ()

    def played(self) -> pegwise.Game:
        """A game with the rules and all the turns."""
        game = self.opened()
        if not self.turns:
            return game
        return pegwise.Game(game.rules, [*game.turns, *self.turns], codemaker="person")


def response_to(
    guess: str, rules: pegwise.Rules, response: str | None, marks: Marks | None
) -> str | None:
    """A person's response, given as its marks or as text."""
    code = rules.notation.read_played(guess)
    if marks is not None:
        response = rules.notation.spell_marks(marks, code)
    return None if response is None else rules.read_response(response, code)
