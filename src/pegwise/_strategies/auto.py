"""The adviser: the one answer to "what should I play?".

It follows the book, else the exact search, else playouts if the secrets have weights, else entropy.
Where the rows may run out, playouts have the last word.

Each step is bounded by effort and not by the clock, so its advice repeats.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pegwise._games.pegs.likeness import are_alike
from pegwise._games.pegs.rules import Pegs
from pegwise._model.errors import LimitError
from pegwise._model.text import percent
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._positions.position import BestGuesses, Count, Position, Split
from pegwise._strategies.book import look_up
from pegwise._strategies.playouts import PLAYED_OUT, Planner, Playout, at_risk, rows_to_plan
from pegwise._strategies.reach import Reach, with_fixed_memory
from pegwise._strategies.strategy import Advice, Options

REACH = Reach(effort=1.2e8, pairs=25_000_000)
QUICKEST_SHARE = 0.7
"""Of a time limit, where playouts follow."""


def auto(position: Position, options: Options) -> Advice:
    advice = _choose(position, options)
    rules = position.rules
    if position.count == Count(1) and advice.guesses[0].possible:
        last = "word on the list" if rules.notation.from_a_list else "code"
        rarer = " A rarer word may fit too." if rules.wider() else ""
        return replace(advice, basis=f"It is the only {last} that fits.{rarer}")
    if options.limits.expired and not advice.proven:
        basis = f"{advice.basis} The time limit cut the work short."
        return replace(advice, basis=basis, cut_short=True)
    return advice


def is_advised(advice: Advice, guess: Code) -> bool:
    """Whether it is the adviser's guess, if only in other colours or slots."""
    position, rules = advice.position, advice.position.rules
    if isinstance(rules, Pegs) and are_alike(rules, position.turns, advice.guess, guess):
        return True
    return guess == advice.guess or all(look_up(position, each) for each in (advice.guess, guess))


def by_the_book(position: Position, options: Options) -> Advice | None:
    """None off the book, or if only possible codes may be played: the book plays others too."""
    if options.only_possible or not (entry := look_up(position)):
        return None
    others = _by_entropy(position, options).splits if options.top > 1 else []
    return _optimal(position, entry.guess, entry.total / position.weight, others, options)


def _choose(position: Position, options: Options) -> Advice:
    listed: Listed | None = position.listed()
    usual_rows = position.rules.usual_rows
    left = (options.rows or usual_rows or 0) - len(position.turns)
    if listed and usual_rows:
        planner = Planner(listed, left, options.limits, only_possible=options.only_possible)
        return _by_playouts(listed, planner, planner.playouts(), options)
    if not (listed and at_risk(listed, left)):
        return _quickest(position, options)

    quickest = _quickest(position, replace(options, limits=options.limits.share(QUICKEST_SHARE)))
    planner = Planner(listed, left, options.limits, only_possible=options.only_possible)
    playouts = planner.playouts(also=quickest.guess)
    risks = {playout.guess: playout.risk for playout in playouts}
    if playouts and risks.get(quickest.guess, 0) > playouts[0].risk + 1e-9:
        return _by_playouts(listed, planner, playouts, options)
    return quickest


def _quickest(position: Position, options: Options) -> Advice:
    """The fewest guesses on average, however many the longest game takes."""
    if advice := by_the_book(position, options):
        return advice

    splits, exhaustive = _by_entropy(position, options)
    first = splits[0]
    if _cannot_be_beaten(position, first):
        return _optimal(position, first.guess, 2 - first.chance, splits, options)
    if solver := REACH.solver(position, options.only_possible):
        with suppress(LimitError):
            [(guess, total)] = solver.best(position, 1, with_fixed_memory(options.limits))
            return _optimal(position, guess, total / position.weight, splits, options)
    listed: Listed | None = position.listed()
    if listed and rows_to_plan(listed, None) and len(listed.codes) <= PLAYED_OUT:
        planner = Planner(listed, -1, options.limits, only_possible=options.only_possible)
        if playouts := planner.playouts():
            return _by_playouts(listed, planner, playouts, options)

    bits = f"{first.entropy:.2f} bits" + ("" if first.exact else ", estimated")
    tried = "" if exhaustive else " among the guesses tried"
    basis = f"By entropy{tried} ({bits}), not proven optimal."
    return Advice(position, splits, exhaustive, strategy="entropy", basis=basis)


def _by_entropy(position: Position, options: Options) -> BestGuesses:
    return position.quick_guesses(options.top, options.only_possible, options.limits.untimed())


def _cannot_be_beaten(position: Position, split: Split) -> bool:
    """Whether it is the likeliest code, and any other is found with the next guess."""
    if not (split.possible and position.settles(split, 1)):
        return False
    return split.chance > max(position.chances(1).values(), default=0) - 1e-9


def _optimal(
    position: Position, guess: Code, mean: float, by_entropy: Sequence[Split], options: Options
) -> Advice:
    """Proving which guess is second takes far longer than which is first, so entropy names the
    runners-up."""
    splits = {split.guess: split for split in by_entropy}
    first = splits.pop(guess, None) or position.quick_split(guess)
    play = "Optimal play"
    if options.only_possible:
        play += " with possible codes"
    if position.rules.notation.from_a_list:
        play += " for this list"
    return Advice(
        position,
        [first, *_useful(splits.values(), options.top - 1)],
        exhaustive=True,
        means=[mean],
        proven=True,
        strategy="optimal",
        basis=f"{play}: {mean:.2f} guesses to go, on average.",
    )


def _useful(splits: Iterable[Split], top: int) -> list[Split]:
    return list(islice((split for split in splits if split.possible or split.parts > 1), top))


def _by_playouts(
    position: Listed, planner: Planner, playouts: Sequence[Playout], options: Options
) -> Advice:
    means = {playout.guess: playout.mean for playout in playouts}
    guesses = list(means) or planner.favourites(options.top)
    splits = _useful(map(position.split, guesses), options.top)
    if playouts:
        basis = _played_out(position, playouts[0], planner.left)
    else:
        basis = (
            f"It splits the likely codes well ({splits[0].entropy:.2f} bits), not proven optimal."
        )
    return Advice(
        position,
        splits,
        exhaustive=len(position.codes) == 1,
        means=[means[split.guess] for split in splits if means],
        strategy="playout",
        basis=basis,
    )


def _played_out(position: Position, playout: Playout, left: int) -> str:
    where = " on the list" if position.rules.notation.from_a_list else ""
    found = f"about {playout.mean:.2f} guesses to go"
    if left > 0:
        rows = "in this last row" if left == 1 else f"within {left} rows"
        found += f", and the chance to win {rows} is {percent(1 - playout.risk)}"
    return f"Played out{where}: {found} (estimates)."
