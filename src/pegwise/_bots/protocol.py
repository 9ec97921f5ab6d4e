"""What a bot is sent, one JSON object a move with all that it needs, and how its answer is read."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pegwise._bots.process import Bot, Forfeit, Unanswered
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural, printable, quote
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code
from pegwise._play.game import Game

FORMAT = "pegwise-bot"
VERSION = 1

MOVE_TIME = 30.0
LONGEST_WAIT = 1e6
"""What a bot is told if its time has no limit, as JSON has no infinity."""
TRIES = 3
"""So many illegal answers in a row lose the game."""
KEPT_ANSWER = 200
KEPT_REASON = 400
LABELS = "ABCD"

_LIST = re.compile(r"[\[(]((?:[^\[\]]|\[[^\[\]]*\])*)[\])]")
_QUOTES = re.compile("['\"`\u2018\u2019\u201c\u201d]")
_LABELLED = re.compile(rf"\(?([{LABELS}])(?:[.):\s]+(.*))?", re.IGNORECASE)


class Rejection(NamedTuple):
    """An answer that was not a legal guess."""

    answer: str
    reason: str


@dataclass(frozen=True)
class Question:
    """The next guess of a game. A puzzle is a game with one guess left."""

    game: Game
    number: int
    guesses_left: int
    mode: str = "play"
    choices: Sequence[Code] = ()

    def put_to(self, bot: Bot, seconds: float, illegal: list[str]) -> Code:
        """The bot's legal answer. Its others are added to `illegal`.

        Raises `Forfeit`, or `Unanswered`.
        """
        rejected: list[Rejection] = []
        while len(rejected) < TRIES:
            answer = bot.ask(self.line(rejected, seconds), seconds)
            _raise_if_unanswered(answer)
            try:
                return self._chosen(answer) if self.choices else self._code(answer)
            except InputError as error:
                reason = error.message.cause  # A bot cannot choose the board.
                rejected.append(Rejection(answer[:KEPT_ANSWER], reason))
                illegal.append(answer[:KEPT_ANSWER])
        answer, reason = rejected[-1]
        raise Forfeit(
            "nonsense", f"{TRIES} illegal answers in a row, last {quote(answer)}: {reason}"
        )

    def line(self, rejected: Sequence[Rejection], seconds: float = MOVE_TIME) -> str:
        spoken = self.spoken
        return json.dumps(
            {
                "format": FORMAT,
                "version": VERSION,
                "mode": self.mode,
                "game": self.number,
                "rules": self.game.rules.record(),
                "colours": [peg.name for peg in spoken.palette if spoken.notation.has_names],
                "turns": [str(turn) for turn in self.game.turns],
                "choices": self.choices,
                "guesses_left": self.guesses_left,
                "seconds": min(seconds, LONGEST_WAIT),
                "rejected": [rejection._asdict() for rejection in rejected],
                "prompt": "\n".join(self._prompt(rejected)),
            }
        )

    @cached_property
    def spoken(self) -> Rules:
        """The rules with their colours by name. Digits stay digits."""
        rules = self.game.rules
        last = rules.secret_at(rules.size - 1)
        names = " ".join(peg.name for peg in rules.pegs(last))
        digits = any(peg.symbol.isdigit() for peg in rules.pegs(rules.secret_at(0)))
        return rules if digits else rules.as_written(names, last)

    def _prompt(self, rejected: Sequence[Rejection]) -> Iterator[str]:
        rules, turns, playing = self.spoken, self.game.turns, self.mode == "play"
        task = " in as few guesses as you can" if playing else ". Only one code fits all the clues"
        yield f"Find the secret{task}. {rules.instructions}"
        if not playing:
            yield "In a response, nothing in the guess or the secret is matched more than once."
        # No example is given: models copy it, and it would choose their opening for them.
        if rules.notation.has_names and not self.choices:
            symbols = [f"{p.symbol} for {p.name}" for p in rules.palette if p.symbol != p.name]
            also = f" Symbols will do too: {', '.join(symbols)}." * bool(symbols)
            yield f"Write a guess as {plural(rules.slots, 'colour')}, by name.{also}"
        elif not self.choices:
            yield f"Write a guess as {plural(rules.slots, 'character')}, with nothing between them."
        so_far = "Your guesses so far, each with" if playing else "The clues, each a guess with"
        yield f"{so_far} its response:" if turns else "This is the first turn."
        for number, turn in enumerate(turns, 1):
            yield f"{number}. {rules.say(turn.guess)}: {rules.describe(turn.response)}"
        for answer, reason in rejected:
            yield f"Your answer {quote(answer)} was not accepted: {reason}"
        if self.choices:
            yield "Which of these is the secret? Answer with its letter."
            yield from map("{}. {}".format, LABELS, map(rules.say, self.choices))
        else:
            left = plural(self.guesses_left, "guess", "guesses")
            yield f"You have {left} left. What is {'your next guess' if playing else 'the secret'}?"

    def _code(self, answer: str) -> Code:
        """As a player would type it, or as a list: `['red', 'red', 'blue', 'green']`."""
        try:
            return self.game.check(answer)
        except InputError:  # Only now, as brackets also make an either-or peg.
            if not (listed := _LIST.fullmatch(answer)):
                raise
        items = [item.strip() for item in _QUOTES.sub("", listed[1]).split(",")]
        return self.game.check(("" if max(map(len, items)) == 1 else ", ").join(items))

    def _chosen(self, answer: str) -> Code:
        """By its letter, its code, or both."""
        with suppress(InputError):
            if labelled := _LABELLED.fullmatch(answer):
                choice = self.choices[LABELS.index(labelled[1].upper())]
                if not labelled[2] or self._code(labelled[2].strip()) == choice:
                    return choice
        with suppress(InputError):
            if (code := self._code(answer)) in self.choices:
                return code
        raise InputError(f"It is not one of the choices, {LABELS[0]} to {LABELS[-1]}.")


def _raise_if_unanswered(answer: str) -> None:
    """In place of a guess, a bot may write `{"unanswered": "the reason"}`."""
    with suppress(ValueError, RecursionError):
        said = json.loads(answer)
        if isinstance(said, dict) and "unanswered" in said:
            raise Unanswered(printable(str(said["unanswered"])[:KEPT_REASON]))


def seconds_for_a_move(move_time: float | None) -> float:
    if move_time is not None and not move_time > 0:
        raise InputError("The time for a move must be above 0 seconds.")
    return move_time or MOVE_TIME
