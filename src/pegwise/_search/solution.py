"""What `solve` is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pegwise._games.tree import Tree
from pegwise._model.cached import cached_property
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position

if TYPE_CHECKING:
    from pegwise._search.claim_log import Certificate

Goal = Literal["average", "worst", "value"]


@dataclass(frozen=True)
class SolveQuestion:
    """What is to be solved. Guesses are counted from the position on."""

    position: Position
    goal: Goal
    max_guesses: int | None
    only_possible: bool
    forced_opening: Code | None
    width: int | None


@dataclass(frozen=True, repr=False)
class Solution(SolveQuestion):
    """The best strategy found, and what is proven about all others that keep to the constraints."""

    tree: Tree | None
    """None if no strategy within `max_guesses` exists, or none was found in time."""
    lower: int
    """No strategy has a smaller total, or for the worst goal, a smaller worst case."""
    feasible: bool
    """False only if it is proven that no strategy keeps within `max_guesses`."""
    interrupted: bool
    nodes: int
    """How many positions were searched. It varies with the threads and the clock."""
    certificate: "Certificate | None" = field(default=None, compare=False, kw_only=True)
    fewest_longest: bool = field(default=False, kw_only=True)
    """Whether it is shown that no strategy of this total has fewer longest games, or shorter."""

    @cached_property
    def histogram(self) -> dict[int, int]:
        """How many secrets take each number of guesses."""
        return self.tree.root.histogram() if self.tree else {}

    @property
    def opening(self) -> Code | None:
        return self.tree.root.guess if self.tree else None

    @cached_property
    def total(self) -> int | None:
        """The guesses of all the secrets, each times its weight."""
        if not self.tree:
            return None
        weight_of = self.position.rules.weight_of
        nodes = self.tree.root.walk()
        return sum(depth * weight_of(node.guess) for depth, _, node in nodes if node.wins)

    @property
    def mean(self) -> float | None:
        """None too if no possible secret has any weight."""
        return self.total / self.position.weight if self.total else None

    @property
    def worst(self) -> int | None:
        return max(self.histogram, default=None)

    @property
    def proven(self) -> bool:
        """Whether the strategy is optimal for its goal, or there is none."""
        reached = self.total if self.goal == "average" else self.worst
        return self.lower == reached or not self.feasible

    def __repr__(self) -> str:
        keys = ("opening", "total", "worst", "lower", "proven")
        facts = ", ".join(f"{key}={getattr(self, key)!r}" for key in keys)
        return f"<Solution {self.position.rules.name}: {facts}>"

    def record(self) -> Record:
        keys = ("goal", "total", "worst", "mean", "opening", "lower", "proven", "fewest_longest")
        histogram = {str(guesses): games for guesses, games in self.histogram.items()}
        feasible = None if self.feasible and not self.tree else self.feasible
        figures = {key: getattr(self, key) for key in keys}
        return {**figures, "feasible": feasible, "histogram": histogram}
