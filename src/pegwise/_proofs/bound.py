"""Lower bounds that need no full search, each with its reason in a few lines."""

from dataclasses import asdict, dataclass, replace
from decimal import ROUND_CEILING, Context, Decimal, localcontext
from itertools import accumulate
from math import ceil, fsum, log, log2

from pegwise._model.errors import InputError, LimitError, plural
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.rules import require_truth
from pegwise._native.search.counting import UNLIMITED, counting_bound
from pegwise._positions.position import Position, require_position

MAX_DEPTH = 20


@dataclass(frozen=True)
class Argument:
    """One rigorous bound: no strategy totals less than `lower`."""

    name: str
    lower: int
    mean: float
    explanation: str


@dataclass(frozen=True)
class Estimate:
    """Bits missing, divided by bits a guess. It is no bound."""

    name: str
    mean: float
    bits: float
    bits_a_guess: float
    explanation: str


@dataclass(frozen=True)
class Bound:
    """What every strategy needs, summed over the possible secrets, from a position on."""

    games: int
    branches: int
    """No guess has more responses than this, the win aside."""
    found: tuple[int, ...]
    """The most secrets that can be found on guess 1, 2, 3..."""
    bounds: tuple[Argument, ...]
    """Weakest first."""
    depth: int = 0
    """The exact moves behind the last bound. If fewer than were asked for, `note` says why."""
    note: str = ""
    estimate: Estimate | None = None
    weight: int | None = None
    """That of all the secrets, if they have weights. Totals are then of weight times guesses."""

    @property
    def lower(self) -> int:
        return max(argument.lower for argument in self.bounds)

    @property
    def mean(self) -> float:
        return self.lower / (self.weight or self.games)

    @property
    def worst(self) -> int:
        """Some secret takes at least this many guesses."""
        return max(len(self.found), -(-self.lower // (self.weight or self.games)))

    def record(self) -> Record:
        lists = {"found": list(self.found), "bounds": [*map(asdict, self.bounds)]}
        return {"lower": self.lower, "mean": self.mean, "worst": self.worst} | asdict(self) | lists


def bound(
    position: Position,
    *,
    depth: int = 0,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Bound:
    """The information bound, the counting bound, and that bound after up to `depth` exact moves.

    At the time limit, the deepest bound that was finished stands.
    Raises `ContradictionError` if no code fits, and `LimitError` if the count is only an estimate.
    """
    require_position(position)
    require_truth(position.rules, "A bound on the average")
    if not 0 <= depth <= MAX_DEPTH:
        raise InputError(f"The depth must be from 0 to {MAX_DEPTH}.")
    limits = Limits.within(threads, time_limit, progress)
    count = position.settle(limits)
    position.require_codes()
    if not count.exact:
        raise LimitError(f"A bound needs an exact count, and this has {count}. Allow more time.")
    games = count.value

    from pegwise._positions.listed import Listed
    from pegwise._positions.measure import ENTROPY
    from pegwise._search.reference import Reference
    from pegwise._search.survey import Survey, heaviest_first
    from pegwise._search.tasks import SearchParams

    branches = position.rules.most_parts
    estimate = None
    deeper = []
    weights = None
    note = "Exact moves need a board small enough to list." if depth else ""
    listed: Listed | None = position.listed()
    if listed is not None:
        note, reached = "", 0
        weights = None if count.weight is None else heaviest_first(listed)[1].tolist()
        try:
            branches = Survey(listed, limits).branching
            if count.bits and (best := listed.best_guesses(ENTROPY, 1, False, limits)).exhaustive:
                estimate = _estimate(count.bits, best.splits[0].entropy)
            for reached in range(1, depth + 1):
                limits.report(f"Trying {plural(reached, 'move')}", 0, 0)
                search = Reference(limits=replace(limits, progress=None))
                lower, _ = search.best(listed, SearchParams(depth=reached))
                deeper.append(_after_moves(position.weight, reached, lower))
        except LimitError:
            if not limits.expired:
                raise
            note = f"The time limit ran out at depth {reached}."
    found, bounds = _by_counting(games, branches)
    if weights is not None:
        bounds = _by_weight(weights, branches, found)
    arguments = (*bounds, *deeper)
    return Bound(games, branches, found, arguments, len(deeper), note, estimate, count.weight)


def _by_counting(games: int, branches: int) -> tuple[tuple[int, ...], tuple[Argument, ...]]:
    found = tuple(_found_on_each_guess(games, branches))
    by_information = _information_bound(games, branches)
    by_counting = counting_bound(games, branches, branches + 2, UNLIMITED)
    secrets, responses = plural(games, "secret"), plural(branches + 1, "response")
    information = (
        f"Telling {secrets} apart takes {log2(games):.3f} bits. No guess has more than "
        f"{responses}, so none gives more than {log2(branches + 1):.3f} bits on average. "
        "The mean is at least the one divided by the other."
    )
    rooms = ", ".join(f"{branches**earlier:,}" for earlier in range(min(len(found), 4)))
    counting = (
        f"A guess finds at most one secret, and has at most {plural(branches, 'other response')}. "
        f"So guess after guess, at most {rooms}{'...' * (len(found) > 4)} of the secrets are "
        f"found. Even if each is found that early, {found[-1]:,} must wait for guess {len(found)}, "
        f"and the total is {by_counting:,}."
    )
    return found, (
        Argument("information", by_information, by_information / games, information),
        Argument("counting", by_counting, by_counting / games, counting),
    )


def _by_weight(weights: list[int], branches: int, found: tuple[int, ...]) -> tuple[Argument, ...]:
    """The same two arguments, for secrets that come heaviest first."""
    whole = max(sum(weights), 1)
    nats = fsum(weight * log(whole / weight) for weight in weights if weight)
    by_information = ceil((nats - whole * 1e-12) / log(max(branches, 1) + 1))  # Less the rounding.
    by_counting = sum(sum(weights[earlier:]) for earlier in accumulate(found, initial=0))
    information = (
        f"With their weights, the secrets hold {nats / whole / log(2):.3f} bits. No guess has more "
        f"than {plural(branches + 1, 'response')}, so none gives more than "
        f"{log2(branches + 1):.3f} bits on average. The mean is at least the one over the other."
    )
    counting = (
        f"A guess finds at most one secret, and has at most {plural(branches, 'other response')}. "
        f"So at best, guess after guess finds {', '.join(f'{n:,}' for n in found[:4])}"
        f"{'...' * (len(found) > 4)} of the secrets. Even if the likeliest are found first, the "
        f"sum of weight times guesses is {by_counting:,}, and some secret takes {len(found)}."
    )
    return (
        Argument("information", by_information, by_information / whole, information),
        Argument("counting", by_counting, by_counting / whole, counting),
    )


def _after_moves(games: int, depth: int, lower: int) -> Argument:
    first = (
        "Try every first guess. Its parts are uneven, which counting overlooks, so count each "
        "part by itself and add them up. No strategy does better than the least sum."
    )
    later = f"Try every way to play the first {depth} guesses, and count only what is left."
    name = f"counting after {plural(depth, 'exact move')}"
    return Argument(name, lower, lower / games, first if depth == 1 else later)


def _estimate(bits: float, bits_a_guess: float) -> Estimate:
    explanation = (
        f"{bits:.2f} bits at {bits_a_guess:.2f} a guess, the most that the first can give, "
        f"suggests {bits / bits_a_guess:.2f} guesses, and any other rate suggests another figure. "
        "That is no proof. What a guess gives depends on the guesses before it, so a rate seen "
        "in one position, or in one strategy's games, does not bind the others. And the secret "
        "must still be played when no bit is missing."
    )
    return Estimate("estimate from bits", bits / bits_a_guess, bits, bits_a_guess, explanation)


def _found_on_each_guess(count: int, branches: int) -> list[int]:
    """The most secrets that can be found on guess 1, 2, 3..., until all `count` are found."""
    found = []
    room = 1
    while count:
        found.append(min(room, count))
        count, room = count - found[-1], room * branches
    return found


def _information_bound(count: int, branches: int) -> int:
    """`count` times the logarithm of `count` to the base of the number of responses, rounded up."""
    if count == 1:
        return 1
    # Counts reach 10**28, past what a float holds. The margin covers what is lost in rounding.
    with localcontext(Context(prec=80)):
        total = count * Decimal(count).ln() / Decimal(branches + 1).ln() - Decimal("1e-30")
        return int(total.to_integral_value(ROUND_CEILING))
