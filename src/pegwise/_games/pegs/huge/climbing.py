"""Good guesses, by hill climbing with restarts: change a peg or swap two, and keep what is better.

Each restart climbs from a few guesses on a small sample of the pool. The best goes on with more.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator, default_rng

from pegwise._games.pegs.answers import PegArray, sizes_against
from pegwise._games.pegs.huge.sets import CodeSet, fits_turns, in_order, overtime
from pegwise._games.pegs.rules import Pegs
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Turn
from pegwise._positions.measure import Costs, Measure, Sizes
from pegwise._positions.position import Split
from pegwise._positions.splitter import SCORING

STAGES = ((2048, 3, 12), (8192, 1, 5), (16384, 1, 1))
"""The codes split, the climbers, and their steps on ten slots or fewer."""
NEIGHBOURS = 64
"""Tried by each climber in each step."""
RESTARTS, MAX_RESTARTS = 2, 64
"""With no time limit, and however much time there is."""
POSSIBLE_TRIED = 1024
FINALISTS, MAX_FINALISTS = 8, 1000


class _Scorer:
    """Judges guesses by how they split some codes."""

    def __init__(self, rules: Pegs, codes: PegArray, measure: Measure, limits: Limits) -> None:
        self.sizes = sizes_against(rules, codes)
        self._largest_only = measure.largest_only
        self._count = codes.shape[1]
        self._limits = overtime(limits)
        self._costs = measure.table(self._count) / self._count

    def costs(self, sizes: Sizes) -> Costs:
        """For each code, and rounded so that ties are exact."""
        parts = self._costs.take(sizes)
        return np.asarray(parts.max(axis=1) if self._largest_only else parts.sum(axis=1)).round(9)

    def batches(self, guesses: PegArray) -> Iterator[PegArray]:
        """As many as time allows, and at least one."""
        step = min(256, (1 << 20) // self._count)
        return self._limits.in_time(np.hsplit(guesses, range(step, guesses.shape[1], step)))

    def best(self, guesses: PegArray, top: int) -> PegArray:
        costs = np.concatenate([self.costs(self.sizes(each)) for each in self.batches(guesses)])
        return guesses.take(costs.argsort(kind="stable")[:top], axis=1)


def best_splits(
    rules: Pegs,
    turns: Sequence[Turn],
    codes: CodeSet,
    measure: Measure,
    top: int,
    only_possible: bool,
    limits: Limits,
) -> list[Split]:
    """The least cost first, then codes that are still possible, then the lowest."""
    codes = codes.pooled(limits)
    found = codes.pool[:, :1]
    if not overtime(limits).expired:
        found = _finalists(rules, codes.pool, measure, top, not only_possible, limits)
    scorer = _Scorer(rules, codes.pool, measure, limits)
    ranked = {}
    played = [rules.colours_of(turn.guess) for turn in turns]
    for batch in scorer.batches(found):
        tidy = np.array([_tidy(rules, played, guess) for guess in batch.T.tolist()], np.uint8).T
        sizes = scorer.sizes(tidy)
        fitting = fits_turns(rules, turns, tidy).tolist()
        rows = zip(tidy.T.tolist(), scorer.costs(sizes).tolist(), fitting, sizes, strict=True)
        for guess, cost, possible, row in rows:
            # A guess played before can split near misses, but would tell nothing.
            ranked[guess in played and not possible, cost, not possible, tuple(guess)] = row
    best = sorted(ranked)[:top]
    return [codes.split(rules, rules.spell(key[3]), not key[2], ranked[key]) for key in best]


def _tidy(rules: Pegs, played: list[list[int]], guess: list[int]) -> list[int]:
    """One guess for all that differ only in unplayed colours, or in slots played alike."""
    columns = [tuple(each[slot] for each in played) for slot in range(rules.slots)]
    kinds = [[s for s, its in enumerate(columns) if its == each] for each in dict.fromkeys(columns)]
    unplayed = sorted(set(range(rules.colours)).difference(*played))
    held = [[guess[slot] for slot in slots] for slots in kinds]
    commonest = sorted(unplayed, key=lambda colour: [-pegs.count(colour) for pegs in held])
    names = dict(zip(commonest, unplayed, strict=True))
    tidy = guess.copy()
    for slots, pegs in zip(kinds, held, strict=True):
        for slot, colour in zip(slots, sorted(names.get(c, c) for c in pegs), strict=True):
            tidy[slot] = colour
    return tidy


def _finalists(
    rules: Pegs, pool: PegArray, measure: Measure, top: int, climb: bool, limits: Limits
) -> PegArray:
    """Guesses worth judging on the whole pool: those that climbers reach, and its own best."""
    order = default_rng(0).permutation(pool.shape[1])
    scorers = [_Scorer(rules, pool.take(order[:n], axis=1), measure, limits) for n, *_ in STAGES]
    wanted = min(top + FINALISTS, MAX_FINALISTS)
    own = in_order(pool.take(order[: POSSIBLE_TRIED * (1 if climb else 8)], axis=1))
    own = scorers[1].best(scorers[0].best(own, 4 * wanted), wanted)
    if not climb or (top == 1 and scorers[-1].sizes(own[:, :1]).max() == 1):  # None can be better.
        return own

    def restart(seed: int) -> PegArray:
        random = default_rng(seed)
        reached = []
        climbers = pool[:, random.integers(len(order), size=STAGES[0][1], dtype=np.int64)]
        climbers[:, 0] = own[:, seed % own.shape[1]]
        for (_, kept, steps), scorer in zip(STAGES, scorers, strict=True):
            climbers = _climb(rules, scorer, scorer.best(climbers, kept), steps, random, limits)
            reached.append(climbers)
        copies = 2 * (wanted - FINALISTS) if seed < RESTARTS else 0
        runners_up = climbers.repeat(copies, axis=1)
        return np.hstack([*reached, _neighbours(rules, runners_up, random)])

    seeds = range(MAX_RESTARTS if limits.timed else RESTARTS)
    reached = in_order(np.hstack(limits.until_expired(SCORING, restart, seeds)))
    return np.hstack([scorers[-1].best(reached, wanted), own])


def _climb(
    rules: Pegs, scorer: _Scorer, climbers: PegArray, steps: int, random: Generator, limits: Limits
) -> PegArray:
    """A climber takes a step that is no worse too, since small sets have wide plateaus."""
    costs = scorer.costs(scorer.sizes(climbers))
    each = np.arange(climbers.shape[1])
    for _ in range(steps * max(rules.slots, 10) // 10):
        if limits.expired:
            break
        here = climbers.repeat(NEIGHBOURS, axis=1)
        nearby = _neighbours(rules, here, random)
        there = np.where((nearby == here).all(axis=0), np.inf, scorer.costs(scorer.sizes(nearby)))
        best = each * NEIGHBOURS + there.reshape(-1, NEIGHBOURS).argmin(axis=1)
        climbers = np.where(there[best] <= costs, nearby[:, best], climbers)
        costs = np.minimum(costs, there[best])
    return climbers


def _neighbours(rules: Pegs, guesses: PegArray, random: Generator) -> PegArray:
    """Each guess with a random peg recoloured, or swapped with another."""
    each = np.arange(guesses.shape[1])
    nearby = guesses.copy()
    slot, other = random.integers(rules.slots, size=(2, len(each)), dtype=np.int64)
    colour = random.integers(rules.colours, size=len(each), dtype=np.uint8)
    if rules.repeats:
        swap = random.random(len(each)) < 0.4
        colour = np.where(swap, guesses[other, each], colour)
    else:
        holds = guesses == colour
        swap = holds.any(axis=0)
        other = holds.argmax(axis=0)
    nearby[np.where(swap, other, slot), each] = guesses[slot, each]
    nearby[slot, each] = colour
    return nearby
