"""The guess to play: optimal where that is found in a moment, else from the book, else by entropy;
or, where the rows may run out, the one that does best when it is played out."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from pegwise._coach.book import look_up
from pegwise._coach.phrases import only_one, percent
from pegwise._coach.planning import Plan, Planner, at_risk
from pegwise._core.errors import LimitError
from pegwise._core.limits import Limits, Progress
from pegwise._core.position import Count, Position, require_position
from pegwise._core.records import Record
from pegwise._core.splitting.listed import Listed
from pegwise._search.solver import solver_for
from pegwise._strategies.catalogue import find_strategy
from pegwise._strategies.strategy import SEARCH_SHARE, Options, Ranking, by_totals

PLAYOUT = "playout"
BOOK = "book"


@dataclass(frozen=True)
class Advice(Ranking):
    """A ranking that says what it rests on."""

    _left: int = field(default=0, kw_only=True)
    """The rows to win within."""
    _risk: float = field(default=0.0, kw_only=True)
    """The chance that the first guess does not."""

    @property
    def basis(self) -> str:
        first, listed = self.guesses[0], self.rules is not None and self.rules._from_a_list
        if self.rules and self.count == Count(1):
            rarer = " A rarer word may fit too." * bool(self.rules.wider())
            return f"It is the only {only_one(self.rules)} that fits.{rarer}"
        if self.proven:
            play = "Optimal play for this list" if listed else "Optimal play"
            return f"{play}: {self.means[0]:.2f} guesses to go, on average."
        if self.strategy == BOOK:
            return f"Best known play: {self.means[0]:.2f} guesses to go, on average."
        if self.strategy == PLAYOUT and self.means:
            rows = "in this last row" if self._left == 1 else f"within {self._left} rows"
            chance = f", and the chance to win {rows} is {percent(1 - self._risk)}"
            to_go = f"about {self.means[0]:.2f} guesses to go{chance * (self._left > 0)}"
            return f"Played out{' on the list' * listed}: {to_go} (estimates)."
        if self.strategy == PLAYOUT:
            return (
                f"It splits the likely codes well ({first.entropy:.2f} bits), not proven optimal."
            )
        bits = f"{first.entropy:.2f} bits" + ", estimated" * (not first.exact)
        tried = "" if self.exhaustive else " among the guesses tried"
        return f"By entropy{tried} ({bits}), not proven optimal."

    def record(self) -> Record:
        return super().record() | {"basis": self.basis}


def advise(
    position: Position,
    *,
    top: int = 5,
    guesses: int | None = None,
    threads: int | None = None,
    time_limit: float | None = 1.0,
    progress: Progress | None = None,
) -> Advice:
    """Up to `top` guesses, best first. Raises `ContradictionError` if no code is possible.

    `guesses` is the game's limit, the turns so far included. The advice aims to win within it.
    """
    require_position(position)
    options = Options(top, limits=Limits.within(threads, time_limit, progress))
    return advice_within(position, options, time_limit, guesses)


def advice_within(
    position: Position, options: Options, time_limit: float | None, guesses: int | None
) -> Advice:
    position._require_codes(options.limits)
    listed: Listed | None = position._listed()
    usual = position.rules._usual_guesses
    left = (guesses or usual or 0) - len(position.turns)
    if listed and usual:
        planner = Planner(listed, left, options.limits)
        return _planned(listed, planner, planner.plans(), options.top)
    if not (listed and at_risk(listed, left)):
        return _quickest(position, options, time_limit)
    quickest = _quickest(position, replace(options, limits=options.limits.share(0.7)), time_limit)
    planner = Planner(listed, left, options.limits)
    plans = planner.plans(also=quickest.guess)
    if any(plan.guess == quickest.guess and plan.risk > plans[0].risk + 1e-9 for plan in plans):
        return _planned(listed, planner, plans, options.top)
    return quickest


def _planned(position: Listed, planner: Planner, plans: Sequence[Plan], top: int) -> Advice:
    means = {plan.guess: plan.mean for plan in plans}
    splits = map(position.split, means or position.splitter.spelled(planner.ranked[:top]))
    useful = list(islice((split for split in splits if split.possible or split.parts > 1), top))
    return Advice(
        position.count,
        useful,
        exhaustive=len(position.codes) == 1,
        means=[means[split.guess] for split in useful if means],
        strategy=PLAYOUT,
        rules=position.rules,
        _left=planner.left,
        _risk=plans[0].risk if plans else 0.0,
    )


def _quickest(position: Position, options: Options, time_limit: float | None) -> Advice:
    """Whether to search depends on the whole `time_limit`, not on what is left of it, so that
    a slow start does not change the advice."""
    totals = []
    seconds = math.inf if time_limit is None else time_limit
    limits = options.limits.share(SEARCH_SHARE)
    if solver := solver_for(position, seconds, limits=limits):
        with suppress(LimitError):
            for top in sorted({1, options.top}):  # The best alone is proven much sooner.
                totals = solver.best(position, top, limits)
    if totals:
        ranking = by_totals(position, totals, proven=True)
    elif entry := look_up(position):
        ranking = by_totals(position, [(entry.guess, entry.total)], entry.proven)
    else:
        return Advice(**vars(find_strategy("entropy").ranking(position, options)))
    strategy = "optimal" if ranking.proven else BOOK
    return Advice(**vars(replace(ranking, strategy=strategy, rules=position.rules)))
