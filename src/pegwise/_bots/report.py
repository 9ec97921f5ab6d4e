"""What happened in a bot's games, one by one and in sum."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean

from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Turn
from pegwise._strategies.results import Evaluation, Outcome


@dataclass(frozen=True)
class BotGame:
    """One game. Games and turns are counted from 1."""

    number: int
    secret: Code
    turns: tuple[Turn, ...]
    cause: str | None
    """Why it was lost: crashed, hung, flooded, nonsense or out of guesses. None if it was won."""
    detail: str
    illegal: tuple[str, ...]
    """The answers that were not legal guesses."""
    contradictions: tuple[int, ...]
    """The turns whose guess an earlier response had ruled out."""
    lost: tuple[float, ...]
    """For each turn, the guesses that it is expected to cost against the best guess."""
    lost_exact: bool

    def record(self) -> Record:
        record = asdict(self) | {"turns": tuple(map(str, self.turns)), "won": self.cause is None}
        return {key: list(v) if isinstance(v, tuple) else v for key, v in record.items()}


@dataclass(frozen=True, kw_only=True)
class BotReport(Evaluation):
    """An evaluation of a bot. The histogram, and so the mean, covers only the games it won."""

    played: Sequence[BotGame] = field(repr=False)
    folder: Path | None = None
    """Where the games are saved."""
    unanswered: Mapping[int, str] = field(default_factory=dict, repr=False, hash=False)
    """By number, the bot's reason for each game that it could not finish. No figure counts them."""

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def causes(self) -> dict[str, int]:
        """How many games were lost to each cause."""
        return dict(Counter(game.cause for game in self.played if game.cause).most_common())

    @property
    def guesses(self) -> int:
        """The legal guesses, in games won and lost."""
        return sum(len(game.turns) for game in self.played)

    @property
    def illegal(self) -> int:
        return sum(len(game.illegal) for game in self.played)

    @property
    def contradictions(self) -> int:
        """The guesses that an earlier response had ruled out. Best play makes some too."""
        return sum(len(game.contradictions) for game in self.played)

    @property
    def first_contradiction(self) -> float | None:
        """The mean turn of the first contradiction, over the games that have one."""
        firsts = [game.contradictions[0] for game in self.played if game.contradictions]
        return fmean(firsts) if firsts else None

    @property
    def lost(self) -> float | None:
        """The guesses lost against optimal play in a turn, on average."""
        losses = [loss for game in self.played for loss in game.lost]
        return fmean(losses) if losses else None

    @property
    def lost_exact(self) -> bool:
        """False if some turns could not be solved in time, so that their losses are estimates."""
        return all(game.lost_exact for game in self.played)

    def by_turn(self) -> list[Record]:
        """For each turn: the games that had it, their contradictions, and their mean loss."""
        rows = []
        for turn in range(1, max(len(game.turns) for game in self.played) + 1):
            games = [game for game in self.played if len(game.turns) >= turn]
            rows.append(
                {
                    "turn": turn,
                    "games": len(games),
                    "contradictions": sum(turn in game.contradictions for game in games),
                    "first_contradictions": sum(g.contradictions[:1] == (turn,) for g in games),
                    "lost": fmean(game.lost[turn - 1] for game in games),
                }
            )
        return rows

    def records(self) -> list[Record]:
        """A plain record for each game."""
        return [game.record() for game in self.played]

    def record(self) -> Record:
        keys = ("won", "causes", "guesses", "illegal", "contradictions", "first_contradiction")
        return {
            **super().record(),
            **{key: getattr(self, key) for key in (*keys, "lost", "lost_exact")},
            "by_turn": self.by_turn(),
            "folder": self.folder and str(self.folder),
            "unanswered": unanswered_records(self.unanswered),
            "played": self.records(),
        }


def unanswered_records(reasons: Mapping[int, str]) -> list[Record]:
    return [{"number": number, "reason": reason} for number, reason in reasons.items()]


def report_of(rules: Rules, name: str, played: Sequence[BotGame], folder: Path | None) -> BotReport:
    wins = Counter(len(game.turns) for game in played if game.cause is None)
    openings = Counter(game.turns[0].guess for game in played if game.turns)
    opening = max(openings, key=openings.__getitem__, default="")
    sample = [
        Outcome(game.number, game.secret, None if game.cause else len(game.turns))
        for game in played
    ]
    histogram = dict(sorted(wins.items()))
    return BotReport(rules, name, opening, histogram, sample=sample, played=played, folder=folder)
