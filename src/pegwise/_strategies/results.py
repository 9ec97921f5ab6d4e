"""How a player fared: the histogram of guesses needed, and the figures that follow from it."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, stdev
from typing import NamedTuple

from pegwise._games.tree import Tree
from pegwise._model import html
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural, quote
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.tree import Built, Node
from pegwise._model.vocabulary import Code, Turn
from pegwise._search.solution import Solution


class Outcome(NamedTuple):
    """One game of an evaluation. Games are counted from 1."""

    game: int
    secret: Code
    guesses: int | None
    """None if a bot lost the game."""


@dataclass(frozen=True)
class Difference:
    """How many more guesses one player needs than another, on the same secrets."""

    mean: float
    margin: float | None
    """Half the width of the paired 95% interval: 0 if exact, and None after a single game."""
    games: int
    """The games that both won. No other counts."""

    def __str__(self) -> str:
        return f"{self.mean:+.4f}" + (f" ± {self.margin:.3f}" if self.margin else "")

    def record(self) -> Record:
        return {"mean": self.mean, "margin": self.margin, "games": self.games}


@dataclass(frozen=True)
class Evaluation:
    """The guesses that a strategy needed, the winning guess included."""

    rules: Rules = field(repr=False)
    strategy: str
    opening: Code
    histogram: Mapping[int, int]
    """How many games were won with each number of guesses."""
    _root: Callable[[], Node] | None = field(default=None, repr=False, compare=False)
    sample: Sequence[Outcome] = field(default=(), repr=False, compare=False, kw_only=True)
    """The seeded games, if not every secret was played."""
    forced_opening: bool = field(default=False, repr=False, kw_only=True)
    only_possible: bool = field(default=False, repr=False, kw_only=True)
    max_guesses: int | None = field(default=None, repr=False, kw_only=True)
    turns: tuple[Turn, ...] = field(default=(), repr=False, kw_only=True)
    """Those played before a solution starts. Guesses are counted from there."""

    @staticmethod
    def of(result: "Evaluation | Solution | Tree") -> "Evaluation":
        """The figures of a solution or a tree, as if it had played every secret."""
        if isinstance(result, Evaluation):
            return result
        if isinstance(result, Tree):
            histogram = dict(sorted(Counter(result.root.longest_games().values()).items()))
            root = result.root
            return Evaluation(
                result.rules, "tree", root.guess, histogram, Built(root), turns=result.turns
            )
        if not isinstance(result, Solution):
            raise InputError(f"{quote(repr(result))} is not an evaluation, a solution or a tree.")
        if result.tree is None:
            raise InputError("This solution has no strategy. Allow it more guesses, or more time.")
        names = {"average": "optimal", "worst": "optimal worst case", "value": "best reply"}
        return replace(
            Evaluation.of(result.tree),
            strategy=names[result.goal] if result.proven else "best found",
            forced_opening=result.forced_opening is not None,
            only_possible=result.only_possible,
            max_guesses=result.max_guesses,
        )

    @property
    def forced(self) -> list[str]:
        """Whatever the player was held to, as phrases. Its figures hold only under these."""
        forced = []
        if self.turns:
            forced.append(" ".join(["after", *map(str, self.turns)]))
        if self.forced_opening:
            forced.append(f"opening {self.opening}")
        if self.only_possible:
            forced.append("only possible codes")
        if self.max_guesses is not None:
            forced.append(f"won by guess {self.max_guesses}")
        return forced

    @property
    def label(self) -> str:
        """The strategy, with whatever was forced."""
        return ", ".join([self.strategy, *self.forced])

    @cached_property
    def each(self) -> Sequence[Outcome]:
        """Every game: the seeded ones as they were drawn, or all secrets in alphabetical order."""
        if not self.exact:
            return self.sample
        games = sorted(self.tree.root.longest_games().items())
        return tuple(Outcome(number, *game) for number, game in enumerate(games, 1))

    def minus(self, other: "Evaluation | Solution | Tree") -> Difference:
        """This player's guesses less the other's, secret by secret.

        Raises `InputError` unless both met the same secrets, and both won some game.
        """
        other = Evaluation.of(other)
        unpaired = InputError(
            "These two did not meet the same secrets. Give both the same board, the same number "
            "of games and the same seed."
        )
        boards = [(each.rules.record(), each.turns, each.exact) for each in (self, other)]
        if boards[0] != boards[1]:
            raise unpaired
        if self.exact:
            return Difference(self.mean - other.mean, 0.0, self.games)
        theirs = {outcome.game: outcome for outcome in other.each}
        pairs = [(mine, theirs[mine.game]) for mine in self.each if mine.game in theirs]
        if any(mine.secret != their.secret for mine, their in pairs):
            raise unpaired
        gaps = [a.guesses - b.guesses for a, b in pairs if a.guesses and b.guesses]
        if not gaps:
            raise InputError("There is no game that both won, so they cannot be compared.")
        games = len(gaps)
        margin = student_t(games - 1) * stdev(gaps) / math.sqrt(games) if games > 1 else None
        return Difference(fmean(gaps), margin, games)

    @property
    def exact(self) -> bool:
        """Whether every secret was played. If not, the mean is an estimate."""
        return self._root is not None

    @property
    def games(self) -> int:
        return self.won

    @property
    def won(self) -> int:
        """A strategy wins every game. A bot may not, and the figures below count only its wins."""
        return sum(self.histogram.values())

    @property
    def weighted(self) -> bool:
        """Whether each game counts by its secret's weight. Those of a sample, drawn so, do not."""
        return self.exact and self.rules.codemaker.weights is not None

    @cached_property
    def _weights(self) -> Mapping[int, int]:
        """The histogram by weight."""
        if not self.weighted:
            return self.histogram
        weights = dict.fromkeys(self.histogram, 0)
        for secret, guesses in self.tree.root.longest_games().items():
            weights[guesses] += self.rules.weight_of(secret)
        return weights if any(weights.values()) else self.histogram  # Then all count alike.

    @property
    def weight(self) -> int:
        """The games won, each as often as its secret's weight says."""
        return sum(self._weights.values())

    @property
    def chances(self) -> dict[int, float]:
        """How likely a game is to be won with each number of guesses."""
        everything = self.weight + self.games - self.won
        return {guesses: weight / everything for guesses, weight in self._weights.items()}

    @property
    def total(self) -> int:
        """The sum of the guesses, each times its secret's weight."""
        return sum(guesses * weight for guesses, weight in self._weights.items())

    @property
    def mean(self) -> float:
        return self.total / self.weight if self.won else math.nan

    @property
    def sd(self) -> float:
        """The standard deviation over the games."""
        squares = sum(n * (guesses - self.mean) ** 2 for guesses, n in self._weights.items())
        return math.sqrt(squares / self.weight) if self.won else math.nan

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% interval: 0 if exact, and None after a single game."""
        if self.exact:
            return 0.0
        freedom = self.won - 1
        return student_t(freedom) * self.sd / math.sqrt(freedom) if freedom > 0 else None

    @property
    def worst(self) -> int:
        return max(self.histogram, default=0)

    @cached_property
    def tree(self) -> Tree:
        """The whole strategy. Raises `InputError` if only a sample of the secrets was played."""
        if self._root is None:
            raise InputError(
                "A tree needs every secret to be played. Leave out the number of games."
            )
        return Tree(self.rules, self._root(), self.turns)

    def records(self) -> list[Record]:
        """A plain record for each bar of the histogram."""
        bars = self.histogram.items()
        return [{"strategy": self.strategy, "guesses": guesses, "games": n} for guesses, n in bars]

    def record(self) -> Record:
        keys = ("strategy", "opening", "games", "total", "mean", "sd", "worst", "exact", "margin")
        record = {"board": self.rules.name} | {key: getattr(self, key) for key in (*keys, "forced")}
        if not self.won:
            record |= dict.fromkeys(("mean", "sd", "worst"))
        if self.weighted:
            record |= {
                "weight": self.weight,
                "chances": {str(n): p for n, p in self.chances.items()},
            }
        return {**record, "histogram": {str(guesses): n for guesses, n in self.histogram.items()}}

    def __getstate__(self) -> Record:
        """What would build the tree holds the engine, which cannot be pickled."""
        return {**vars(self), "_root": Built(self.tree.root) if self.exact else None}

    def figures(self) -> list[str]:
        """The main figures as phrases, for a caption."""
        games = plural(self.games, "game")
        if self.won < self.games:
            games = f"won {self.won:,} of {games}"
        if not self.won:
            return [games]
        mean = f"mean {self.mean:.3f}" + (f" ± {self.margin:.3f}" if self.margin else "")
        return [mean if self.exact else f"{mean} (estimate)", f"worst {self.worst}", games]

    def _repr_html_(self) -> str:
        tallest, rows = max(self._weights.values(), default=1), []
        for guesses in range(min(self.histogram, default=1), self.worst + 1):
            games, weight = self.histogram.get(guesses, 0), self._weights.get(guesses, 0)
            rows.append([str(guesses), f"{games:,}", html.bar(weight / tallest)])
        table = html.grid(["guesses", "games", ""], rows, left={2})
        title = f"{self.label} on {self.rules.name}"
        return html.card(title, "; ".join(self.figures()), table)


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three digits: a table, then Fisher's expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.95996 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
