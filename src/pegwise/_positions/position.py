"""A position: the codes that are still possible after some turns."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from pegwise._model import html
from pegwise._model.errors import ContradictionError, InputError, LimitError, plural
from pegwise._model.limits import Limits
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._reading.history import TurnLike, read_turn

if TYPE_CHECKING:
    from pegwise._positions.measure import Measure

MAX_TALLIED = 20_000
CODES_DRAWN = 24


@dataclass(frozen=True)
class Count:
    """How many codes are possible."""

    value: int
    interval: tuple[int, int] | None = None
    """The 95% interval of an estimate. An exact count has none."""
    weight: int | None = field(default=None, kw_only=True, repr=False, compare=False)
    """The sum of the codes' weights, if the rules have weights."""
    entropy: float | None = field(default=None, kw_only=True, repr=False, compare=False)

    @property
    def exact(self) -> bool:
        return self.interval is None

    @property
    def unknown(self) -> bool:
        """Whether the search ran out of time with no code found, and no proof that none fits."""
        return self.interval is not None and self.interval[0] == 0

    @property
    def bits(self) -> float:
        """The information still missing: log2 of the count, or less if some codes are likelier."""
        if self.entropy is not None:
            return self.entropy
        return math.log2(self.value) if self.value else 0.0

    def bits_to(self, after: "Count") -> float:
        """What a response told that left so many: log2 of one over its chance. If it had no
        chance, the codes are only counted."""
        if self.weight and after.weight:
            return math.log2(self.weight / after.weight)
        first, then = (n if n.weight is None else Count(n.value) for n in (self, after))
        return max(0.0, first.bits - then.bits)

    def __int__(self) -> int:
        return self.value

    def __str__(self) -> str:
        if self.interval is None:
            return plural(self.value, "code")
        low, high = map(_roughly, self.interval)
        if self.unknown:
            return f"no code found in time (estimate: at most {high})"
        codes = "code" if self.value == 1 else "codes"
        return f"about {_roughly(self.value)} {codes} (estimate: {low} to {high})"

    def record(self) -> Record:
        record = {"count": self.value, "exact": self.exact, "bits": self.bits}
        if self.weight is not None:
            record["weight"] = self.weight
        if self.interval is None:
            return record
        return {**record, "interval": list(self.interval), "unknown": self.unknown}


def _roughly(number: int) -> str:
    """Three significant digits."""
    text = f"{number:.3g}"
    return f"{float(text):,.0f}" if number < 10**6 else text.replace("e+0", "e").replace("e+", "e")


@dataclass(frozen=True)
class Split:
    """How a guess would divide the possible codes."""

    guess: Code
    sizes: Mapping[Response, int]
    """How many codes would give each response. Responses that none would give are left out."""
    possible: bool
    """Whether the guess may be the secret."""
    exact: bool = True
    """False if the sizes are estimated from a sample."""
    weights: Mapping[Response, int] | None = field(default=None, kw_only=True, repr=False)
    """Of each part, where some codes are likelier than others."""
    weight: int = field(default=1, kw_only=True, repr=False)
    """Of the guess, if it may be the secret."""
    noise: float = field(default=0.0, kw_only=True, repr=False)
    """The bits of the response that tell only whether and how the codemaker lies."""
    position: "Position | None" = field(default=None, kw_only=True, repr=False, compare=False)
    """The position that is split."""

    @property
    def chances(self) -> dict[Response, float]:
        """How likely each response is."""
        total = sum(self.shares.values())
        return {response: share / total for response, share in self.shares.items()}

    @property
    def chance(self) -> float:
        """How likely the guess is to win."""
        return self.possible * self.weight / max(1, sum(self.shares.values()))

    @property
    def shares(self) -> Mapping[Response, int]:
        return self.weights or self.sizes

    @property
    def entropy(self) -> float:
        """The information that the response is expected to give, in bits."""
        total = sum(shares := self.shares.values())
        bits = math.fsum(share / total * math.log2(total / share) for share in shares if share)
        return max(0.0, bits - self.noise)

    @property
    def worst(self) -> int:
        """The most codes that can be left."""
        return max(self.sizes.values(), default=0)

    @property
    def expected(self) -> float:
        """The codes left on average."""
        shares = self.shares
        return sum(n * shares[part] for part, n in self.sizes.items()) / max(
            1, sum(shares.values())
        )

    @property
    def parts(self) -> int:
        """How many different responses can come."""
        return len(self.sizes)

    def record(self) -> Record:
        keys = ["guess", "entropy", "worst", "expected", "parts", "possible"]
        if self.weights:
            keys.append("chance")
        return {key: getattr(self, key) for key in keys}

    def bits(self, response: Response) -> float | None:
        """What a response would tell. None if it has no chance."""
        position = self.position
        if position is not None and position.rules.lies:  # Some surprise is only about the lie.
            return position.count.bits_to(position.after(Turn(self.guess, response)).count)
        share = self.shares[response]
        return math.log2(sum(self.shares.values()) / share) if share else None

    def records(self) -> list[Record]:
        """A plain record for each part, in the order of the responses."""
        return [
            {"response": part, "size": self.sizes[part], "chance": chance, "bits": self.bits(part)}
            for part, chance in sorted(self.chances.items())
        ]

    @property
    def summary(self) -> str:
        """The main figures, in a line."""
        lead = f"{plural(self.parts, 'part')}, {self.entropy:.3f} bits expected"
        if self.exact:
            return f"{lead}, {self.expected:,.1f} codes left on average and {self.worst:,} at worst"
        mean, worst = _roughly(round(self.expected)), _roughly(self.worst)
        return f"{lead}, {mean} codes left on average and {worst} at worst (estimates)"

    def _repr_html_(self) -> str | None:
        if self.position is None:
            return None
        rules, parts, note = self.position.rules, self.records(), self.summary
        if len(parts) > html.MAX_ROWS:
            parts = sorted(parts, key=lambda part: -part["chance"])[: html.MAX_ROWS]
            note += f"; the {len(parts)} likeliest"
        likeliest = max(self.chances.values(), default=1)
        rows = [
            [
                html.row(rules, Turn(self.guess, part["response"])),
                html.plain(part["response"]),
                f"{part['size']:,}",
                f"{part['chance']:.2%}",
                "" if part["bits"] is None else f"{part['bits']:.2f}",
                html.bar(part["chance"] / likeliest),
            ]
            for part in parts
        ]
        table = html.grid(["", "response", "codes", "chance", "bits", ""], rows, left={0, 5})
        return html.card(f"{rules.say(self.guess)} splits {self.position.count}", note, table)


class BestGuesses(NamedTuple):
    """The best guesses found, best first."""

    splits: Sequence[Split]
    exhaustive: bool
    """Whether every guess was tried against every possible code."""


class Outcomes(NamedTuple):
    """The responses that a guess can get."""

    witnesses: Mapping[Response, Code]
    """For each response, a possible code that gives it."""
    complete: bool = True
    """False if time ran out, so that there may be other responses."""
    parts: Mapping[Response, "Position"] = {}
    """The position after each response, where its codes are at hand."""


def contradiction(rules: Rules) -> ContradictionError:
    missing = "the word is missing from the list, or " * rules.notation.from_a_list
    return ContradictionError(f"No code fits all of these turns: {missing}a response is wrong.")


class Position(ABC):
    """The codes that fit some turns. It never changes: `after` makes a new one.

    Its methods read codes as `possible` does, and give them as the rules write them.
    """

    def __init__(self, rules: Rules, turns: tuple[Turn, ...]) -> None:
        self.rules = rules
        self.turns = turns

    @property
    @abstractmethod
    def count(self) -> Count:
        """How many codes are possible. An exact 0 means that the turns contradict each other."""

    @abstractmethod
    def __iter__(self) -> Iterator[Code]:
        """The possible codes, as they are found: lowest first wherever they can be listed."""

    @abstractmethod
    def after(self, turn: TurnLike) -> "Position":
        """The position once this turn is played too. It may be written as `"aabb=1,0"`.

        A `Turn` is taken as it is, so it must be spelled as the rules write it.
        """

    @abstractmethod
    def split(self, guess: Code) -> Split:
        """How a guess would divide the possible codes."""

    def quick_split(self, guess: Code) -> Split:
        """`split`, for a legal guess as the rules write it. It may have to load the kernels."""
        return self.split(guess)

    @abstractmethod
    def sample(self, size: int, seed: int = 0) -> list[Code]:
        """Possible codes, each drawn by its chance. The same seed draws the same ones."""

    def chances(self, top: int | None = None) -> dict[Code, float]:
        """The `top` likeliest codes with their chances, likeliest first. Empty without weights."""
        return {}

    @property
    def weight(self) -> int:
        """What a total of guesses is divided by. Where no code has a chance, each counts as 1."""
        return self.count.weight or self.count.value

    @abstractmethod
    def best_guesses(
        self, measure: "Measure", top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        """The `top` guesses that cost least, one for each class of symmetric guesses."""

    @abstractmethod
    def quick_guesses(self, top: int, only_possible: bool, limits: Limits) -> BestGuesses:
        """The most entropy that the effort of one move finds, the same on every machine."""

    @property
    def effort(self) -> float:
        """What it takes to try every guess here, as a share of what one move may take."""
        return math.inf

    def allows(self, code: Code) -> bool:
        """Whether a possible code may be played now."""
        return True

    def settles(self, split: Split, most: int) -> bool:
        """Whether the guess is known to leave at most so many codes, free to be tried in turn."""
        return split.exact and self.count.exact and split.worst <= most

    @abstractmethod
    def outcomes(self, guess: Code, limits: Limits) -> Outcomes:
        """The responses that a guess can get, as far as they can be found in the time."""

    def listed(self) -> Any:
        """This position as a `Listed`, or None if its board is too large to list.

        Callers state the type, `Listed | None`, since that class lies above this one.
        """
        return None

    def require_listed(self, work: str) -> Any:
        """Like `listed`, but it refuses the work, and says why."""
        raise LimitError(
            f"{work} of {self.rules.name} is out of reach here: the board is too large to list. "
            "`pegwise bound` gives a lower bound on any board, and `pegwise evaluate` measures a "
            "strategy."
        )

    def settle(self, limits: Limits) -> Count:
        """`count`, doing whatever work it still needs with these threads and this time."""
        return self.count

    def find(self, limits: Limits) -> Code | None:
        """Any possible code, or None if none fits. Raises `LimitError` if time runs out first."""
        return next(iter(self), None)

    def iterate(self, limits: Limits) -> Iterator[Code]:
        """`iter`, within limits. Raises `LimitError` if time runs out with no new code found."""
        return iter(self)

    def sample_within(self, size: int, seed: int, limits: Limits) -> list[Code]:
        """`sample`, within limits. Raises `LimitError` if time runs out with no code found."""
        return self.sample(size, seed)

    def sampled_splits(self, size: int, seed: int, limits: Limits) -> list[Split]:
        """How each of a sample of the possible codes splits them, lowest code first."""
        guesses = sorted(set(self.sample_within(size, seed, limits)))
        return limits.until_expired("Scoring guesses", self.split, guesses)

    def best_sampled(
        self, size: int, seed: int, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        """The most entropy among a sample of guesses. One of them is a possible code, so that
        every game is won."""
        splits = self.sampled_splits(size, seed, limits)
        return BestGuesses(sorted(splits, key=lambda split: -split.entropy)[:top], False)

    def __contains__(self, code: Code) -> bool:
        try:
            return not self.ruled_out_by(self.rules.notation.read_secret(code))
        except InputError:
            return False

    def ruled_out_by(self, code: Code) -> list[int]:
        """The turns, counted from 1, that would have gone otherwise if this were the secret."""
        return self.rules.codemaker.ruling_out(self.rules.notation.read_played(code), self.turns)

    @abstractmethod
    def odds(self) -> list[dict[str, float]]:
        """For each slot, the chance of each symbol that some possible code has there.

        It is estimated from a sample unless `odds_are_exact`.
        """

    @property
    @abstractmethod
    def odds_are_exact(self) -> bool: ...

    def tallies(self) -> dict[str, tuple[int, int]]:
        """For each symbol, proven bounds on how many of it the secret has: the least and the most.

        Where codes are many, the bounds may be loose or left out.
        """
        if not self.count.exact or not 0 < self.count.value <= MAX_TALLIED:
            return {}
        bags = [Counter(peg.symbol for peg in self.rules.pegs(code)) for code in self]
        held = {peg.symbol: {bag[peg.symbol] for bag in bags} for peg in self.rules.palette}
        return {symbol: (min(counts), max(counts)) for symbol, counts in held.items()}

    def require_codes(self, limits: Limits | None = None) -> None:
        if (self.count if limits is None else self.settle(limits)) == Count(0):
            raise contradiction(self.rules)

    def _read_turn(self, turn: TurnLike) -> Turn:
        return turn if isinstance(turn, Turn) else read_turn(self.rules, turn)

    def _repr_html_(self) -> str:
        count = self.count
        # An estimate has no codes at hand, and finding some may take long.
        codes = list(islice(self, CODES_DRAWN)) if count.exact else []
        drawn = [html.pegs(self.rules, code) for code in codes]
        if codes and count.value > len(codes):
            drawn.append(f"and {count.value - len(codes):,} more")
        body = html.turns(self.rules, self.turns) + html.flow(drawn)
        return html.card(self.rules.name, f"{count} possible, {count.bits:.2f} bits", body)

    def __repr__(self) -> str:
        return f"<Position {self.rules.name}: {self.count} after {plural(len(self.turns), 'turn')}>"


def require_position(position: object) -> None:
    if not isinstance(position, Position):
        raise InputError("This needs a position. Make one with `pegwise.possible(rules, turns)`.")
