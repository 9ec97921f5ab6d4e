"""A game in hindsight: what each guess lost against the best one, and what was luck."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate

from pegwise._coach.deductions import certain, clauses, news, sentences
from pegwise._coach.facts import Fact, Kind
from pegwise._coach.grading import Grade, Grader, counts_along
from pegwise._coach.phrases import listing
from pegwise._coach.reasoning import latest_steps
from pegwise._coach.reasons import why
from pegwise._games.boards import as_rules
from pegwise._games.positions import start, widened
from pegwise._model.errors import ContradictionError, InputError, plural
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.position import Count, Position, contradiction
from pegwise._reading.history import TurnLike, read_revealed, read_turns
from pegwise._strategies.losses import without_noise

STEPS_SHOWN = 3
REASONING_SECONDS = 2.0
"""To find reasons for what each turn showed. Without them, it states bare facts."""
GRADING = "Grading the guesses"
MOST_LOST = {"best": 0.0, "good": 0.1, "inaccuracy": 0.25, "mistake": 0.6, "blunder": float("inf")}
"""The most guesses that each grade may lose."""


@dataclass(frozen=True)
class ReviewedTurn:
    """A turn with its grade. `before` and `after` count the possible codes."""

    guess: Code
    response: Response
    before: int
    after: int
    information: float
    """The bits received."""
    entropy: float
    """The bits expected."""
    best: Code
    lost: float
    """The guesses that this choice cost on average, against the best one."""
    exact: bool
    """False if `lost` and `best` are estimated."""
    luck: float
    """The guesses that the response saved, against an average response to this guess."""
    grade: str
    why: str
    deductions: tuple[str, ...]
    """What became certain with this turn: the first steps that it allows, and then bare facts."""
    possible: bool
    bits: float
    """The bits still missing after the turn."""
    counts_exact: bool

    def record(self) -> Record:
        return asdict(self) | {"deductions": list(self.deductions)}


@dataclass(frozen=True)
class BestTurn:
    """A turn of the best play against the same secret."""

    guess: Code
    response: Response
    after: int
    bits: float


@dataclass(frozen=True)
class Review:
    """`len(turns) + remaining` equals `optimum + lost - luck`."""

    rules: Rules
    turns: tuple[ReviewedTurn, ...]
    bits: float
    """The bits missing at the start."""
    optimum: float
    """The guesses that the best play needs on average."""
    remaining: float
    """The guesses that the best play would still need on average. 0 once the game is won."""
    exact: bool
    """Whether every figure comes from the exact search."""
    secret: Code | None
    optimal_play: tuple[BestTurn, ...]
    """Empty if the secret is not known, or time ran out."""
    optimal_play_exact: bool
    """Whether that play, which is the adviser's, is proven."""
    adversary: bool = False
    """Whether an adversary chose the responses. Then `luck` is its doing, and no matter of luck."""
    _over: bool = False
    """Whether the secret was given, so that the game goes no further."""

    @property
    def won(self) -> bool:
        return not self.remaining

    @property
    def lost(self) -> float:
        return sum(turn.lost for turn in self.turns)

    @property
    def luck(self) -> float:
        return without_noise(sum(turn.luck for turn in self.turns))

    @property
    def _printed(self) -> dict[str, float]:
        """The terms of the sum, to two places. Luck takes up the rounding, so that they add up."""
        optimum, lost = round(self.optimum, 2), round(self.lost, 2)
        total = len(self.turns) + round(self.remaining, 2)
        luck = round(optimum + lost - total, 2) + 0.0
        return {"optimum": optimum, "lost": lost, "luck": luck, "total": total}

    @property
    def summary(self) -> str:
        played = plural(len(self.turns), "guess", "guesses")
        about = "" if self.exact else "about "
        lead = f"Solved in {played}."
        if not self.won:
            so_far = f"Not solved in {played}, with" if self._over else f"{played} so far, and"
            lead = f"{so_far} {about}{self.remaining:.2f} to go on average."
        saved, cause = self._printed["luck"], "the adversary" if self.adversary else "luck"
        luck = f"{cause} {'saved' if saved >= 0 else 'cost'} {about}{abs(saved):.2f}"
        par = f"{'Optimal' if self.exact else 'Good'} play averages {about}{self.optimum:.2f}"
        par += " against a fixed secret" * self.adversary
        label = "" if self.exact else " (estimates)"
        return f"{lead} {par}; the choices lost {about}{self.lost:.2f}, and {luck}{label}."

    def records(self) -> list[Record]:
        """A plain record for each turn."""
        return [turn.record() for turn in self.turns]

    def record(self) -> Record:
        keys = ("bits", "optimum", "lost", "luck", "remaining", "won", "exact", "summary", "secret")
        return {
            "turns": self.records(),
            **{key: getattr(self, key) for key in keys},
            "optimal_play": [asdict(turn) for turn in self.optimal_play],
            "optimal_play_exact": self.optimal_play_exact,
            "adversary": self.adversary,
            "printed": self._printed,
        }


def review(
    rules: Rules | str,
    turns: Iterable[TurnLike],
    *,
    secret: str | None = None,
    adversary: bool = False,
    guesses: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Review:
    """Grade each turn: against the adviser's guess: exactly where that is proven, else by estimate.

    Give the `secret` of a game that was not won to see the best play against it. An `adversary`
    had none to play against. `guesses` is the game's limit, as for `advise`. Raises
    `ContradictionError` if no code fits the turns.
    """
    limits = Limits.within(threads, time_limit, progress)
    rules = as_rules(rules)
    played = read_turns(rules, turns)
    won = bool(played) and rules.wins(played[-1])
    known = played[-1].guess if won else secret and read_revealed(rules, secret)
    if known and rules.notation.from_a_list and not rules.is_guess(known):
        rules = rules.with_word(known)
    positions = _positions(rules, played, limits.share(0.4))
    over = won or secret is not None
    secret = _secret(positions[-1], secret)
    limits.report(GRADING, 0, len(played))
    counts = counts_along(positions)
    if won and not positions[-1].ruled_out_by(played[-1].guess):  # Known, even if not counted.
        counts[-1], secret = Count(1, weight=counts[-1].weight), played[-1].guess
    facts = [certain(position) for position in positions]
    reasoning = limits.share(0.2).at_most(REASONING_SECONDS)
    learnt = [
        _learnt(positions[n + 1], counts[n : n + 2], facts[n : n + 2], reasoning)
        for n in range(len(played))
    ]

    grader = Grader(guesses, replace(limits, progress=None))
    last = [] if won else [grader.best(positions[-1], counts[-1], 0.5 / len(positions))]
    grades: list[Grade] = []
    for at in reversed(range(len(played))):
        limits.report(GRADING, len(grades), len(played))
        # Some is kept for the best play: as much again where each of its moves fills its time.
        share = 1 / (at + 1 + (0.3 if positions[0].listed() else len(played)))
        grades.insert(0, grader.grade(positions[at], counts[at], played[at].guess, share))
    bests = [grade.best for grade in grades] + last
    means = [best.mean for best in bests] + [0.0]
    line: list[Position] = []
    line_is_proven = False
    if secret and not adversary:
        line, line_is_proven = grader.best_play(positions[0], secret)
    counted = zip(line, counts_along([positions[0], *line])[1:], strict=True)

    return Review(
        positions[-1].rules,
        tuple(
            _reviewed(
                positions[n : n + 2],
                counts[n : n + 2],
                facts[: n + 2],
                grade,
                means[n + 1],
                learnt[n],
            )
            for n, grade in enumerate(grades)
        ),
        positions[0].count.bits,
        means[0],
        means[len(played)],
        all(grade.exact for grade in grades) and bests[-1].advice.proven,
        secret,
        tuple(BestTurn(*each.turns[-1], count.value, count.bits) for each, count in counted),
        line_is_proven,
        adversary,
        over,
    )


def _positions(rules: Rules, turns: Sequence[Turn], limits: Limits) -> list[Position]:
    """The position before each turn and after the last, each counted."""
    for number, turn in enumerate(turns[:-1], 1):
        if rules.wins(turn):
            raise InputError(f"Turn {number} wins the game, but more turns follow it.")
    first = start(rules)
    positions = list(accumulate(turns, type(first).after, initial=first))
    if (last := widened(positions[-1])) is not positions[-1]:
        # A turn is judged by the list that the assistant had then. But with hardly a word left on
        # that, a rarer one that fits was a fair try.
        wide = _positions(last.rules, turns, limits)
        for at, (position, turn) in enumerate(zip(positions, turns, strict=False)):
            rare = turn.guess in wide[at] and turn.guess not in position
            if not position.count.value or (rare and position.count.value <= 2):
                return positions[:at] + wide[at:]
        return [*positions[:-1], last]
    for number, position in enumerate(positions):
        limits.report("Counting", number, len(positions))
        if position.settle(limits.share(1 / (len(positions) - number))) == Count(0):
            raise contradiction(rules)
    return positions


def _secret(final: Position, given: str | None) -> Code | None:
    if given is None:
        return next(iter(final)) if final.count == Count(1) else None
    secret = read_revealed(final.rules, given)
    if wrong := final.ruled_out_by(secret):
        said = final.rules.say(secret)
        raise ContradictionError(f"The secret `{said}` does not fit turn {wrong[0]}.")
    return secret if final.rules.is_secret(secret) else None


def _reviewed(
    positions: Sequence[Position],
    counts: Sequence[Count],
    facts: Sequence[Sequence[Fact]],
    grade: Grade,
    remaining: float,
    learnt: Sequence[str],
) -> ReviewedTurn:
    """Takes the positions and counts on either side of the turn, and the facts from the start."""
    before, after = counts
    return ReviewedTurn(
        *positions[1].turns[-1],
        before=before.value,
        after=after.value,
        information=max(0.0, before.bits_to(after)),
        entropy=grade.played.entropy,
        best=grade.best.split.guess,
        lost=grade.lost,
        exact=grade.exact,
        luck=without_noise(round(grade.best.mean + grade.lost - 1 - remaining, 12)),
        grade=next(name for name in MOST_LOST if grade.lost <= MOST_LOST[name]),
        why=why(positions[0], grade, facts[1:-1]),
        deductions=tuple(learnt),
        possible=grade.played.possible,
        bits=after.bits,
        counts_exact=before.exact and after.exact,
    )


def _learnt(
    position: Position, counts: Sequence[Count], facts: Sequence[Sequence[Fact]], limits: Limits
) -> list[str]:
    rules, (before, after) = position.rules, counts
    if rules.wins(position.turns[-1]) or before == Count(1):
        return []
    steps = [] if limits.expired else latest_steps(position, limits)[:STEPS_SHOWN]
    texts = [step.text for step in steps]
    if after == Count(1):
        last = rules.say(next(iter(position)))
        return [*texts, f"Only `{last}`{' on the list' * rules.notation.from_a_list} fits."]
    rest = news(facts[-1], [*facts[-2], *(fact for step in steps for fact in step.facts)])
    if not steps:
        return sentences(rules, rest)
    more = clauses(rules, [fact for fact in rest if fact.kind < Kind.NOT_IN_SLOT])
    return texts + ([f"A search also shows that {listing(more)}."] if more else [])
