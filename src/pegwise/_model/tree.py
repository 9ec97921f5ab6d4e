"""A strategy written out in full: what to guess after every response."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pegwise._model.records import Record
from pegwise._model.vocabulary import Code, Response


@dataclass(slots=True)
class Node:
    """A guess in a strategy, and the node that follows each response to it."""

    guess: Code
    wins: bool
    """Whether some secret that leads here is this guess."""
    next: dict[Response, "Node"] = field(default_factory=dict)

    def walk(
        self, depth: int = 1, response: Response = ""
    ) -> Iterator[tuple[int, Response, "Node"]]:
        """This node and all below it, each with its depth and the response that leads to it."""
        yield depth, response, self
        for response in sorted(self.next):
            yield from self.next[response].walk(depth + 1, response)

    def histogram(self) -> dict[int, int]:
        """How many secrets take each number of guesses."""
        return dict(sorted(Counter(depth for depth, _, node in self.walk() if node.wins).items()))

    def longest_games(self) -> dict[Code, int]:
        """The guesses that each secret takes, with any lies that delay it most."""
        longest: dict[Code, int] = {}
        level = [self]
        depth = 1
        while level:  # With lies, branches share nodes, so a level is far smaller than its paths.
            longest |= {node.guess: depth for node in level if node.wins}
            level = list({id(n): n for node in level for n in node.next.values()}.values())
            depth += 1
        return longest

    def record(self) -> Record:
        following = {response: self.next[response].record() for response in sorted(self.next)}
        return {"guess": self.guess, "next": following} if following else {"guess": self.guess}


@dataclass(frozen=True)
class Built:
    """Stands in for the building of a tree that is there already. Unlike a lambda, it pickles."""

    root: Node

    def __call__(self) -> Node:
        return self.root


class Performance(NamedTuple):
    """How a strategy fared. The tree is built only for those who ask for it."""

    opening: Code
    histogram: dict[int, int]
    root: Callable[[], Node]

    @classmethod
    def of(cls, root: Node) -> "Performance":
        return cls(root.guess, root.histogram(), Built(root))
