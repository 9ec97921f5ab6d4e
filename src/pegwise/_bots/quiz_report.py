"""How a bot answered its puzzles, one by one and by grade."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pegwise._bots.report import unanswered_records
from pegwise._coach.puzzles.setter import Puzzle
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code

Z = 1.95996
"""The standard deviations on each side of a 95% interval."""


@dataclass(frozen=True)
class Attempt:
    """One puzzle, counted from 1, and what the bot made of it."""

    number: int
    puzzle: Puzzle
    choices: tuple[Code, ...]
    answer: Code | None = None
    cause: str | None = None
    """Why it was missed: wrong, crashed, hung, flooded or nonsense. None if it was solved."""
    detail: str = ""
    illegal: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return self.answer == self.puzzle.secret

    def record(self) -> Record:
        return {
            "number": self.number,
            **self.puzzle.record(),
            "choices": list(self.choices),
            **{key: getattr(self, key) for key in ("answer", "won", "cause", "detail")},
            "illegal": list(self.illegal),
        }


@dataclass(frozen=True)
class QuizReport:
    """A bot's score on puzzles."""

    rules: Rules = field(repr=False)
    strategy: str
    """The bot's command."""
    mode: str
    played: Sequence[Attempt] = field(repr=False)
    folder: Path | None = None
    """Where the puzzles are saved."""
    unanswered: Mapping[int, str] = field(default_factory=dict, repr=False, hash=False)
    """By number, the bot's reason for each puzzle that it could not answer. None is counted."""

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def won(self) -> int:
        return sum(each.won for each in self.played)

    @property
    def causes(self) -> dict[str, int]:
        """How many puzzles were missed for each cause."""
        return dict(Counter(each.cause for each in self.played if each.cause).most_common())

    def by_grade(self) -> list[Record]:
        """For each grade: its puzzles, those won, their share, and its 95% interval."""
        grades: dict[str, list[Attempt]] = {}
        for each in self.played:
            grades.setdefault(each.puzzle.grade, []).append(each)
        return [{"grade": grade, **_score(played)} for grade, played in grades.items()]

    def records(self) -> list[Record]:
        """A plain record for each puzzle."""
        return [each.record() for each in self.played]

    def record(self) -> Record:
        choices = len(self.played[0].choices)
        return {
            "strategy": self.strategy,
            "mode": self.mode,
            **_score(self.played),
            "chance": 1 / (choices or self.rules.size),
            "causes": self.causes,
            "illegal": sum(len(each.illegal) for each in self.played),
            "by_grade": self.by_grade(),
            "folder": self.folder and str(self.folder),
            "unanswered": unanswered_records(self.unanswered),
            "played": self.records(),
        }


def _score(played: Sequence[Attempt]) -> Record:
    """The interval is Wilson's, which is also of use when all are won, or none."""
    games, won = len(played), sum(each.won for each in played)
    spread = Z * math.sqrt(won * (games - won) / games + Z**2 / 4)
    low, high = (round((won + Z**2 / 2 + s) / (games + Z**2), 9) for s in (-spread, spread))
    return {"games": games, "won": won, "score": won / games, "low": abs(low), "high": high}
