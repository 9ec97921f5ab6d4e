"""A turn, and what it told."""

from dataclasses import dataclass

from pegwise._model.vocabulary import Turn
from pegwise._positions.position import Count, Position


@dataclass(frozen=True)
class Step:
    """A turn, and what it told. Each figure is worked out when it is first asked for."""

    _from: Position
    _to: Position

    @property
    def turn(self) -> Turn:
        return self._to.turns[-1]

    @property
    def before(self) -> Count:
        return self._from.count

    @property
    def after(self) -> Count:
        return self._to.count

    @property
    def information(self) -> float | None:
        """The bits received: log2 of one over the response's chance. None if no code is known
        to fit."""
        if not self.after.value or self.after.unknown:
            return None
        return self.before.bits_to(self.after)

    @property
    def entropy(self) -> float:
        """The bits that the guess was expected to give."""
        return self._from.split(self.turn.guess).entropy if self.before.value else 0.0

    def __repr__(self) -> str:
        return f"<Step {self.turn}: from {self.before} to {self.after}>"
