"""A game is its rules, its codemaker and its turns. All else is derived."""

import os
import random
from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

from pegwise._files.files import FilePath, write_text
from pegwise._games.boards import as_rules
from pegwise._games.linked import Files, WeightSource, WordSource, link_note
from pegwise._games.positions import start, widened
from pegwise._model.errors import InputError, LimitError, plural, quote, unknown
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record, optional_field
from pegwise._model.rules import Rules, check_played
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._play import saves
from pegwise._play.players import Players
from pegwise._play.step import Step
from pegwise._positions.position import Count, Position
from pegwise._reading.history import MAX_TURNS, TurnLike, history_of, read_revealed, read_turns
from pegwise._reading.table import Line

if TYPE_CHECKING:
    from pegwise._coach.review.report import Review

Opponent = Literal["computer", "adversary", "person"]
Status = Literal["playing", "won", "lost", "revealed"]

_dice = random.SystemRandom()


class Game:
    """One game in play. Every method either does all its work or changes nothing.

    The codemaker is the `computer`, which holds a secret (given, drawn with the seed, or drawn
    at random); an `adversary`, which holds none and makes the game long; or a `person`, whose
    responses are entered. `guesses` limits the rows. `time_limit` is how long counting may take
    on a board too large to list, and `threads` is how many counting and the adversary may use.
    """

    notes: tuple[str, ...] = ()
    """What a user should be told of the file that the game was loaded from."""
    history = ""
    """The history as it was written, if the turns were read from one."""
    skipped: tuple[Line, ...] = ()
    """Each `(line, text)` of its history that held no turn."""
    players: Players | None = None
    """Who plays, if one person has set the secret for another: see `challenge`."""

    def __init__(
        self,
        rules: Rules | str | None = None,
        turns: Iterable[TurnLike] = (),
        *,
        codemaker: Opponent = "computer",
        secret: str | None = None,
        seed: int | None = None,
        guesses: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        if codemaker not in get_args(Opponent):
            raise unknown("codemaker", str(codemaker), get_args(Opponent))
        if guesses is not None and not 1 <= guesses <= MAX_TURNS:
            raise InputError(f"The number of guesses must be from 1 to {MAX_TURNS}.")
        if codemaker == "adversary" and secret is not None:
            raise InputError("An adversary keeps no secret. Leave out one or the other.")
        Limits.within(threads)  # Refuses a bad number now, and not at some later turn.
        self.rules = as_rules(rules or "classic")
        self.codemaker = codemaker
        self.seed = _dice.getrandbits(48) if seed is None and codemaker == "adversary" else seed
        self.guesses = guesses
        self.time_limit = time_limit
        self.threads = threads
        self._secret = self._draw() if secret is None else self._read_secret(secret)
        self._revealed = False
        self._ties = "most codes" if codemaker == "adversary" else None
        self._positions: list[Position] = []
        self._turns: tuple[Turn, ...] = ()
        if isinstance(turns, str):
            history = history_of(self.rules, turns)
            self.history = turns
            self.skipped = history.skipped
            self.notes = history.notes
            self._set_turns(history.turns)
        else:
            self._set_turns(read_turns(self.rules, turns))

    def _read_secret(self, text: str) -> Code:
        if self.codemaker == "person":
            return read_revealed(self.rules, text)
        return self.rules.notation.read_secret(text)

    def _draw(self) -> Code | None:
        if self.codemaker != "computer":
            return None
        return self.rules.draw(_dice.getrandbits(256) if self.seed is None else self.seed)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self._turns

    @property
    def status(self) -> Status:
        if self._turns and self.rules.wins(self._turns[-1]):
            return "won"
        if len(self._turns) == (self.guesses or MAX_TURNS):
            return "lost"
        return "revealed" if self._revealed else "playing"

    @property
    def secret(self) -> Code | None:
        """The secret once the game is over, if it is known. None while it is in play."""
        if self.status == "playing":
            return None
        if self.status == "won":
            return self._secret or self._turns[-1].guess
        if self.codemaker == "adversary":
            return self.position.sample(1, self.seed or 0)[0]
        return self._secret

    @property
    def false_turns(self) -> tuple[int, ...]:
        """The turns, counted from 1, that were lies or mistakes. Empty until `secret` is known."""
        return (
            tuple(self.rules.codemaker.false_turns(self.secret, self._turns)) if self.secret else ()
        )

    @property
    def remark(self) -> str:
        """Where the codemaker lied, at the end; or a word on a last response that may puzzle."""
        if not self._turns:
            return ""
        told = self.secret and self.rules.codemaker.lies_told(self.secret, self._turns)
        return told or self.rules.notation.remark(self._turns[-1])

    @property
    def position(self) -> Position:
        """The codes that are still possible."""
        return self._position_after(len(self._turns))

    @property
    def count(self) -> Count:
        """How many codes are still possible."""
        return (
            self.position.count
            if self._turns or self.rules.codemaker.weights
            else Count(self.rules.size)
        )

    @property
    def steps(self) -> list[Step]:
        """Each turn, with the counts before and after it."""
        return [
            Step(self._position_after(index), self._position_after(index + 1))
            for index in range(len(self._turns))
        ]

    def _position_after(self, turns: int) -> Position:
        positions = self._positions or [start(self.rules, self.time_limit, self.threads)]
        for turn in self._turns[len(positions) - 1 : turns]:
            positions = [*positions, positions[-1].after(turn)]
        self._positions = positions
        return positions[turns]

    def play(self, guess: str, response: str | None = None) -> Turn:
        """Play a guess. Only a person's game takes a response.

        Raises `InputError`, and costs no turn, if the guess or the response cannot be played.
        """
        if self.status != "playing":
            raise InputError("This game is over. Undo a turn, or start a new game.")
        if response is not None:
            self.extend([(guess, response)])
        elif self.codemaker == "person":
            raise InputError(f"Give the response to {quote(guess)} too.")
        else:
            code = self.check(guess)
            self._set_turns((*self._turns, Turn(code, self._respond(code))))
        return self._turns[-1]

    def extend(self, turns: Iterable[TurnLike]) -> None:
        """Add turns that were played elsewhere to a person's game: all of them, or none."""
        if self.codemaker != "person":
            raise InputError(f"The {self.codemaker} gives the responses. Give only a guess.")
        self._set_turns(read_turns(self.rules, [*self._turns, *turns]))

    def check(self, guess: str) -> Code:
        """The guess as the rules write it. Raises `InputError` if it may not be played now."""
        read = (
            self.rules.notation.read_played if self.codemaker == "person" else self.rules.read_guess
        )
        code = read(guess)
        if self.codemaker == "person":
            check_played(self.rules, code, self._turns)
        else:
            self.rules.check_guess(code, self._turns)
        return code

    def warning(self, guess: str) -> str | None:
        """Why a guess cannot be the secret, if an earlier response rules it out."""
        code = self.check(guess)
        plain = (self.rules.wider() or self.rules).is_secret(code)
        for number in self.rules.codemaker.ruling_out(code, self._turns if plain else ()):
            turn = self._turns[number - 1]
            describe = self.rules.describe
            even = ", even with lies" if self.rules.lies else ""
            say = self.rules.as_written(guess, code).say
            return (
                f"{say(code)} contradicts turn {number}{even}: as the secret, it would have given "
                f"{say(turn.guess)} "
                f"{describe(self.rules.respond(code, turn.guess))}, and the response was "
                f"{describe(turn.response)}."
            )
        return None

    def _respond(self, guess: Code) -> Response:
        if self._secret is not None:
            return self.rules.codemaker.respond(self._secret, guess, self._turns, self.seed)
        from pegwise._coach.adversary import adversary_response

        return adversary_response(
            self.position, guess, self.seed or 0, self.threads, bool(self._ties)
        )

    def undo(self) -> Turn:
        """Take back the last turn, also after the game has ended."""
        if not self._turns:
            raise InputError("There is no turn to undo.")
        turn = self._turns[-1]
        self._rewind(len(self._turns) - 1)
        return turn

    def rewound(self, turns: int) -> Self:
        """A copy with only the first `turns` turns, in play again against the same codemaker."""
        if not 0 <= turns <= len(self._turns):
            raise InputError(f"The turns to keep must be from 0 to {len(self._turns)}.")
        game = copy(self)
        game._rewind(turns)
        return game

    def _rewind(self, turns: int) -> None:
        if self.players:
            seen = [] if self.status == "playing" else ["replay"]
            self.players = self.players.aided("undo", *seen)
        self._set_turns(self._turns[:turns])
        self._revealed = False
        if self.codemaker == "person":
            self._secret = None

    def widened(self) -> Self:
        """This game; or, if a person's secret is not among its secrets, one with more of them."""
        if self.codemaker != "person" or not self._turns or self.rules.wider() is None:
            return self
        rules = widened(self.position).rules
        if rules == self.rules:
            return self
        game = copy(self)
        game.rules = rules
        game._positions = []
        return game

    def with_word(self, word: str) -> Self:
        """A copy of a person's game whose list has one more word, which may be the secret."""
        if self.codemaker != "person":
            raise InputError(f"The {self.codemaker} keeps to the list. Add words in the assistant.")
        game = copy(self)
        code = self.rules.notation.read_played(word)
        game.rules = self.rules.with_word(code)
        game._positions = []
        if clash := game.warning(code):
            raise InputError(f"{clash} Check the word and that turn.")
        if self.rules.is_guess(code):
            raise InputError(f"{quote(code)} is on the list already.")
        return game

    def review(
        self,
        *,
        threads: int | None = None,
        time_limit: float | None = None,
        progress: Progress | None = None,
    ) -> "Review":
        """Grade the turns so far, as `pegwise.review` does. It gives away no secret in play."""
        from pegwise._coach.review.reviewer import review

        return review(
            self.rules,
            self._turns,
            secret=self.secret,
            adversary=self.codemaker == "adversary",
            guesses=self.guesses,
            threads=self.threads if threads is None else threads,
            time_limit=time_limit,
            progress=progress,
        )

    def edit(self, number: int, turn: TurnLike) -> Turn:
        """Replace a turn, counted from 1, of a person's game. The later turns stay."""
        self._replace(number, [turn])
        return self._turns[number - 1]

    def delete(self, number: int) -> Turn:
        """Remove a turn, counted from 1, from a person's game. The later turns stay."""
        turns = self._turns
        self._replace(number, [])
        return turns[number - 1]

    def _replace(self, number: int, turns: list[TurnLike]) -> None:
        if self.codemaker != "person":
            raise InputError(f"The {self.codemaker} gave these responses. Undo turns instead.")
        if not 1 <= number <= len(self._turns):
            played = plural(len(self._turns), "turn")
            raise InputError(f"There is no turn {number}: the game has {played}.")
        edited = [*self._turns[: number - 1], *turns, *self._turns[number:]]
        self._set_turns(read_turns(self.rules, edited))

    def reveal(self, secret: str | None = None) -> Code:
        """End the game and give its secret. In a person's game, the secret is told to it."""
        if secret is not None and self.codemaker != "person":
            raise InputError(f"The {self.codemaker} knows the secret. Leave it out.")
        if secret is not None:
            self._secret = self._read_secret(secret)
        elif self.codemaker == "person" and self._secret is None and self.status != "won":
            raise InputError("Only the codemaker knows the secret. Say what it was.")
        self._revealed = True
        return self.secret or ""

    def again(self) -> Self:
        """A new game of the same kind. After a seeded game comes that of the next seed."""
        return type(self)(
            self.rules,
            codemaker=self.codemaker,
            seed=None if self.seed is None else self.seed + 1,
            guesses=self.guesses,
            time_limit=self.time_limit,
            threads=self.threads,
        )

    def _set_turns(self, turns: tuple[Turn, ...]) -> None:
        if len(turns) > (self.guesses or MAX_TURNS):
            raise LimitError(f"This game has at most {plural(self.guesses or MAX_TURNS, 'turn')}.")
        for number, turn in enumerate(turns, 1):
            if number < len(turns) and self.rules.wins(turn):
                raise InputError(f"Turn {number} wins the game, but more turns follow it.")
        if self.codemaker == "computer":
            for number in self.rules.codemaker.ruling_out(self._secret or "", turns):
                raise InputError(f"Turn {number} has a response that the secret does not give.")
        alike = [old == new for old, new in zip(self._turns, turns, strict=False)]
        self._positions = self._positions[: [*alike, False].index(False) + 1]
        self._turns = turns

    def record(self) -> Record:
        """The saved game, as a JSON object. It holds the secret."""
        return self._record(self.rules.record())

    def _record(self, rules: Record) -> Record:
        rare = {"ties": self._ties, "players": self.players and self.players.record()}
        return saves.HEADER | {
            "rules": rules,
            "codemaker": self.codemaker,
            "secret": self._secret,
            "seed": self.seed,
            "guesses": self.guesses,
            "revealed": self._revealed,
            "turns": [str(turn) for turn in self._turns],
            **{key: value for key, value in rare.items() if value},
        }

    @classmethod
    def from_record(
        cls, record: Any, rules: Rules | str | None = None, *, threads: int | None = None
    ) -> Self:
        """The inverse of `record`. `rules` are needed only for a game that is not registered."""
        arguments, revealed = saves.read(record, rules)
        game = cls(**arguments, threads=threads)
        if game.codemaker == "adversary" and game.count == Count(0):
            raise InputError("No code fits these turns, so no adversary gave their responses.")
        game._revealed = revealed
        game._ties = optional_field(record, "ties", str)
        if game.codemaker == "computer" and (players := optional_field(record, "players", dict)):
            game.players = Players.read(players, game.rules, game.guesses)
        return game

    def save(self, path: FilePath) -> None:
        """Write the game, secret and all, to a file that `load` opens."""
        write_text(path, saves.to_text(self.record()))

    @classmethod
    def load(
        cls,
        path: FilePath,
        rules: Rules | str | None = None,
        *,
        encoding: str | None = None,
        threads: int | None = None,
    ) -> Self:
        """Open a saved game, a link, or a history of turns played by `rules`.

        `-` is standard input, and a link may stand in the file or in the place of its path.
        The game's `notes` tell which lines were skipped, and the encoding if it was not UTF-8.
        """
        if isinstance(path, str) and saves.is_link(path) and not os.path.exists(path):  # noqa: PTH110
            return cls.from_link(path, threads=threads)
        text, notes = saves.read_file(path, encoding)
        try:
            game = cls.from_text(text, rules, threads=threads)
        except InputError as error:  # The encoding may be the cause.
            raise InputError(error.message, *notes) from None
        game.notes = (*notes, *game.notes)
        return game

    @classmethod
    def from_text(
        cls, text: str, rules: Rules | str | None = None, *, threads: int | None = None
    ) -> Self:
        """Like `load`, for the text itself."""
        if saves.is_link(text):
            return cls.from_link(text, threads=threads)
        if saves.is_saved_game(text):
            return cls.from_record(saves.from_text(text), rules, threads=threads)
        return cls(rules, text, codemaker="person", threads=threads)

    def link(self) -> str:
        """The game as one word for a URL. The secret is not in plain text, but is not encrypted.

        Of a long word list or of many weights it holds only a digest, and `link_note` says so.
        """
        return saves.to_link(self._record(self.rules.link_record()))

    @property
    def link_note(self) -> str:
        """Which files must be sent with `link`, in words. Empty if it needs none."""
        return link_note(self.rules)

    @classmethod
    def from_link(
        cls,
        link: str,
        *,
        words: WordSource | None = None,
        allowed: WordSource | None = None,
        weights: WeightSource | None = None,
        encoding: str | None = None,
        threads: int | None = None,
    ) -> Self:
        """The inverse of `link`. The whole address of a game on the page will do.

        Where the link holds only a digest, give the files as to `board`. Raises `MissingFileError`
        if one is not the game's own, or is neither given nor in use in this process.
        """
        record = saves.from_link(link)
        if (words, allowed, weights) != (None, None, None):
            record = saves.with_files(record, Files(words, allowed, weights, encoding))
        return cls.from_record(record, threads=threads)

    link_and_needs = staticmethod(saves.link_and_needs)
    is_link = staticmethod(saves.is_link)

    def _repr_html_(self) -> str:
        from pegwise._model import html

        rules = self.rules
        rows = [
            [
                str(number),
                html.row(rules, step.turn),
                html.plain(rules.describe(step.turn.response)),
                html.plain(f"{step.after} left"),
            ]
            for number, step in enumerate(self.steps, 1)
        ]
        if self.secret is not None and self.status != "won":
            rows.append(["", html.pegs(rules, self.secret), "the secret", ""])
        status = self.status if self.turns else f"{self.status}. {rules.instructions}"
        return html.card(rules.name, status, html.grid([], rows, left={1, 2}))

    def __repr__(self) -> str:
        return f"<Game {self.rules.name}: {self.status}, {plural(len(self._turns), 'turn')}>"
