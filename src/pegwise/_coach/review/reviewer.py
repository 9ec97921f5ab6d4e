"""A game in hindsight: what each guess lost against the best one, and what was luck."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from pegwise._coach.deduction.facts import Fact
from pegwise._coach.deduction.in_play import learnt
from pegwise._coach.deduction.survey import certain
from pegwise._coach.review.comments import why
from pegwise._coach.review.grading import Grade, Grader, counts_along
from pegwise._coach.review.report import BestTurn, Review, ReviewedTurn
from pegwise._games.boards import as_rules
from pegwise._games.positions import start, widened
from pegwise._model.errors import ContradictionError, InputError
from pegwise._model.limits import Limits, Progress
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.position import Count, Position, contradiction
from pegwise._reading.history import TurnLike, read_revealed, read_turns
from pegwise._strategies.losses import without_noise

GRADING = "Grading the guesses"
MOST_LOST = {"best": 0.0, "good": 0.1, "inaccuracy": 0.25, "mistake": 0.6, "blunder": float("inf")}
"""The most guesses that each grade may lose."""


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
    """Grade each turn against the adviser's guess: exactly where that is proven, else by estimate.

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
        counts[-1] = Count(1, weight=counts[-1].weight)
        secret = played[-1].guess
    facts = [certain(position) for position in positions]
    reasoning = limits.share(0.2)
    lessons = [
        []
        if rules.wins(turn) or counts[n] == Count(1)
        else learnt(positions[n + 1], facts[n], facts[n + 1], reasoning)
        for n, turn in enumerate(played)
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

    reviewed = (
        _reviewed(
            positions[n : n + 2], counts[n : n + 2], facts[: n + 2], grade, means[n + 1], lessons[n]
        )
        for n, grade in enumerate(grades)
    )
    return Review(
        rules=positions[-1].rules,
        turns=tuple(reviewed),
        bits=positions[0].count.bits,
        optimum=means[0],
        remaining=means[len(played)],
        exact=all(grade.exact for grade in grades) and bests[-1].advice.proven,
        secret=secret,
        optimal_play=tuple(
            BestTurn(*each.turns[-1], count.value, count.bits) for each, count in counted
        ),
        optimal_play_exact=line_is_proven,
        adversary=adversary,
        over=over,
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
    deductions: Sequence[str],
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
        deductions=tuple(deductions),
        possible=grade.played.possible,
        bits=after.bits,
        counts_exact=before.exact and after.exact,
    )
