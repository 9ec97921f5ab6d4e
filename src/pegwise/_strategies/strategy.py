"""What a strategy is: a function from a position to its best guesses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol, Self

from pegwise._model import html
from pegwise._model.errors import InputError
from pegwise._model.limits import Limits
from pegwise._model.records import Record
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Count, Position, Split

if TYPE_CHECKING:
    from pegwise._model.tree import Performance
    from pegwise._positions.listed import Listed

SAMPLE_SIZE = 100
DEPTH = 2
MAX_TOP = 100_000
SEARCH_SHARE = 0.85
"""Of a time limit. The rest is for entropy, in case the exact search does not finish."""

Function = Callable[..., Any]
"""A user's own strategy, in either form."""


@dataclass(frozen=True)
class Options:
    """What a user can ask of a strategy. Each strategy reads the ones that concern it."""

    top: int = 1
    only_possible: bool = False
    rows: int | None = None
    """The game's limit of guesses, the turns so far included."""
    seed: int = 0
    sample_size: int = SAMPLE_SIZE
    depth: int = DEPTH
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if not 1 <= self.top <= MAX_TOP:
            raise InputError(f"The number of guesses to show must be from 1 to {MAX_TOP:,}.")
        if self.sample_size < 1 or self.depth < 1:
            raise InputError("The sample size and the depth must be 1 or more.")

    def seed_at(self, position: Position) -> int:
        """A seed for this position, so that a choice does not depend on the order of play."""
        return seeded_number(2**63, self.seed, *position.turns)


class Opinion(Protocol):
    """What the adviser makes of a ranking. See `SecondOpinion`."""

    @property
    def advice(self) -> "Advice": ...
    @property
    def lost(self) -> Sequence[float | None]: ...
    @property
    def better(self) -> "Advice | None": ...
    def within(self, time_limit: float | None) -> "Opinion": ...


@dataclass(frozen=True)
class Ranking:
    """A strategy's best guesses in a position, best first."""

    position: Position = field(compare=False)
    guesses: Sequence[Split]
    exhaustive: bool = True
    """False if only some guesses were tried, or only against a sample of the codes."""
    means: Sequence[float] = ()
    """From a strategy that looks ahead: for its first guesses, those expected until the win."""
    proven: bool = False
    """Whether the means are exact, and no other guess has a lower one."""
    cut_short: bool = False
    """Whether the time limit ended `optimal` or `auto` before its choice was made."""
    strategy: str = ""
    opinion: Opinion | None = field(default=None, repr=False, compare=False)

    @property
    def count(self) -> Count:
        return self.position.count

    @property
    def guess(self) -> Code:
        """The strategy's choice."""
        return self.guesses[0].guess

    @property
    def advice(self) -> "Advice | None":
        """The `Advice` of `auto` in the same position. It is worked out when first asked for."""
        return self.opinion.advice if self.opinion else None

    @property
    def lost(self) -> Sequence[float | None]:
        """What each guess loses against optimal play, in guesses. None where that is not known."""
        if self.opinion:
            return self.opinion.lost
        known = [mean - self.means[0] for mean in self.means if self.proven]
        return [*known, *[None] * (len(self.guesses) - len(known))]

    @property
    def better(self) -> "Advice | None":
        """The advice, if it looked ahead and found a better guess than the first here."""
        return self.opinion.better if self.opinion else None

    def judged_within(self, time_limit: float | None) -> Self:
        """A copy whose `advice` and `lost` have their own time limit, not what `best` left over."""
        return replace(self, opinion=self.opinion and self.opinion.within(time_limit))

    def records(self) -> list[Record]:
        """A plain record for each guess."""
        rows = zip(self.guesses, self.lost, strict=True)
        records = [split.record() | {"lost": lost} for split, lost in rows]
        for record, mean in zip(records, self.means, strict=False):
            record["mean"] = mean
        return records

    def record(self) -> Record:
        advice = self.advice
        return {
            **self.count.record(),
            "strategy": self.strategy,
            "exhaustive": self.exhaustive,
            "proven": self.proven,
            "cut_short": self.cut_short,
            "guesses": self.records(),
            "advice": advice and {"guess": advice.guess, "basis": advice.basis},
            "outdone": self.better is not None,
        }

    def _repr_html_(self) -> str:
        shown = self.guesses[: html.MAX_ROWS]
        heads = ["guess", "bits", "worst", "expected", "parts", "may win"]
        rows = [self._html_row(place, split) for place, split in enumerate(shown)]
        notes = {
            f"{self.count} possible": True,
            "proven": self.proven,
            "not every guess was tried": not self.exhaustive,
            "the figures are estimates": not all(split.exact for split in self.guesses),
            f"the first {len(shown)} of {len(self.guesses):,}": len(shown) < len(self.guesses),
        }
        table = html.grid([*heads, "mean"] if self.means else heads, rows, left={0})
        title = f"Best guesses by {self.strategy}"
        return html.card(title, "; ".join(filter(notes.get, notes)), table)

    def _html_row(self, place: int, split: Split) -> list[str]:
        means = [f"{mean:.3f}" for mean in self.means[place : place + 1]]
        return [
            html.pegs(self.position.rules, split.guess),
            f"{split.entropy:.3f}",
            f"{split.worst:,}",
            f"{split.expected:,.1f}",
            str(split.parts),
            "yes" if split.possible else "no",
            *(means or [""] if self.means else []),
        ]


@dataclass(frozen=True)
class Advice(Ranking):
    """The adviser's guess, and any runners-up. From `advise`, its `strategy` is the step that
    chose: `optimal`, `playout` or `entropy`."""

    basis: str = ""
    """What the guess rests on, in a sentence."""

    @property
    def advice(self) -> "Advice":
        return self

    def record(self) -> Record:
        return super().record() | {"basis": self.basis}


@dataclass(frozen=True)
class Strategy:
    name: str
    rank: Callable[[Position, Options], Ranking]
    """Never asked about a position with no possible code."""
    play_all: "Callable[[Listed, Code | None, Options], Performance | None] | None" = None
    """A way to play every secret, from an opening if one is forced, that beats asking `rank` in
    each position and comes to the same total. It gives None where it does not apply."""

    def ranking(self, position: Position, options: Options) -> Ranking:
        """Raises `ContradictionError` if no code is possible."""
        position.require_codes(options.limits)
        return replace(self.rank(position, options), strategy=self.name)
