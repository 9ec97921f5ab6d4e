"""How a player fared: the histogram of guesses needed, and the figures that follow from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pegwise._games.tree import Tree
from pegwise._model import html
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, plural
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.tree import Built, Node
from pegwise._model.vocabulary import Code


@dataclass(frozen=True)
class Evaluation:
    """The guesses that a strategy needed, the winning guess included."""

    rules: Rules = field(repr=False)
    strategy: str
    opening: Code
    histogram: Mapping[int, int]
    """How many games were won with each number of guesses."""
    _root: Callable[[], Node] | None = field(default=None, repr=False, compare=False)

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
        for depth, _, node in self.tree.root.walk():
            if node.wins:
                weights[depth] += self.rules.weight_of(node.guess)
        return weights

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
        return Tree(self.rules, self._root())

    def records(self) -> list[Record]:
        """A plain record for each bar of the histogram."""
        bars = self.histogram.items()
        return [{"strategy": self.strategy, "guesses": guesses, "games": n} for guesses, n in bars]

    def record(self) -> Record:
        keys = ("strategy", "opening", "games", "total", "mean", "sd", "worst", "exact", "margin")
        record = {key: getattr(self, key) for key in keys}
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
        title = f"{self.strategy} on {self.rules.name}"
        return html.card(title, "; ".join(self.figures()), table)


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three digits: a table, then Fisher's expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.95996 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
