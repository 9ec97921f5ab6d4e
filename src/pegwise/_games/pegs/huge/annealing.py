"""Estimated counts and samples, by population annealing.

A code's energy is the sum of its squared errors against the clues, so a possible code has none.
Replicas start as random codes. Each round raises the inverse temperature, beta, resamples the
replicas by their new weights, and lets them walk. The mean weights multiply up to an estimate of
the sum of `exp(-beta * energy)` over all codes. That sum is never below the count, and falls to
it. The interval comes from how independent runs differ.
"""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng

from pegwise import _native
from pegwise._games.pegs.huge.clues import Clues
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._native.arrays import ByteGrid, Flags, Float64s, Int64s
from pegwise._native.huge.walk import ErrorTable, Replicas, draw, walk
from pegwise._native.vectors import BLOCK, new_words

ESTIMATING = "Estimating the possible codes"
FIT_WEIGHT, TOTAL_WEIGHT = 3, 2
"""With equal weights a replica's bag freezes long before its slots do, and estimates suffer."""
RUNS, STUDENT = 16, 2.131
"""The independent runs, and the 97.5th percentile of Student's t for that many."""
BETA_STEP, MAX_BETA_STEP, MAX_BETA = 0.5, 0.125, 1.5
"""A round adds the step, divided by the standard deviation of the energies."""
AGREEMENT = 0.25
"""Runs agree if the standard error of their mean is within this share of it."""
LEAST_CEILING = 100
"""A sum this small could be outweighed by a lone code that no replica has come near."""
LEAST_ACCEPTED = 0.04
"""Where fewer steps than this share lead anywhere, walks grow no longer."""
STEPS_AT_ONCE = 1 << 20


class Annealed(NamedTuple):
    mean: float
    error: float
    """The standard error, as a share of the mean."""
    ceiling: float
    """A figure that the count is very unlikely to pass, even if no code was found."""
    codes: ByteGrid
    """A row for each replica that ended on a possible code."""
    weights: Float64s
    """The chance with which to draw each of those."""
    near_misses: ByteGrid
    """The replicas, when last the runs agreed."""
    beta: float
    finished: bool
    """False if time ran out. Then only the ceiling and the near misses tell anything."""

    @property
    def interval(self) -> tuple[float, float]:
        factor = math.exp(STUDENT * self.error)
        high = self.mean * factor
        return self.mean / factor, high if self.error <= AGREEMENT else max(high, self.ceiling)


def anneal(clues: Clues, replicas: int, sweeps: float, seed: int, limits: Limits) -> Annealed:
    """Each run has so many replicas, and each moves every peg about `sweeps` times in a round."""
    table = error_table(clues)
    random = default_rng(seed)
    codes = random.integers(clues.colours, size=(RUNS * replicas, clues.slots), dtype=np.uint8)
    ceiling = float(clues.colours**clues.slots)
    sums = np.full(RUNS, ceiling)
    near_misses = codes
    beta = 0.0
    steps = 0
    while True:
        try:
            energies, accepted = metropolis(table, codes, beta, steps, random, limits)
        except LimitError:
            return Annealed(0, 1, ceiling, codes[:0], sums[:0], near_misses, beta, finished=False)
        energies = energies.reshape(RUNS, -1)
        if _error(sums) <= AGREEMENT and sums.mean() >= LEAST_CEILING:
            ceiling = min(ceiling, sums.mean() * math.exp(2 * STUDENT * _error(sums)))
            near_misses = codes
        found = sums[:, None] * (energies == 0) / replicas
        if beta >= MAX_BETA or found.sum() > 0.6 * sums.sum():
            break
        limits.report(ESTIMATING, beta, MAX_BETA)
        step = min(BETA_STEP / (energies.std(axis=1).mean() + 1e-9), MAX_BETA_STEP)
        least = energies.min(axis=1)  # Set apart, so that no run's weights all round to 0.
        weights = np.exp(-step * (energies - least[:, None]))
        sums = sums * np.exp(-step * least) * weights.mean(axis=1)
        beta = beta + step
        ends = weights.cumsum(axis=1)  # Systematic resampling, within each run.
        ends = np.floor(ends / ends[:, -1:] * replicas + random.random((RUNS, 1)) * 0.999999)
        codes = codes.repeat(np.diff(ends, prepend=0).astype(np.intp).ravel(), axis=0)
        steps = math.ceil(sweeps * clues.slots / max(accepted if steps else 1, LEAST_ACCEPTED))
    counts = found.sum(axis=1)
    fitting = np.flatnonzero(found)
    weights = found.take(fitting) / counts.sum()
    mean = counts.mean()
    error = _error(counts)
    return Annealed(mean, error, ceiling, codes[fitting], weights, near_misses, beta, finished=True)


def _error(sums: Float64s) -> float:
    mean = sums.mean()
    return float((sums / mean).std(ddof=1) / math.sqrt(RUNS)) if mean else 1.0


def simulated_annealing(clues: Clues, replicas: int, steps: int, limits: Limits) -> ByteGrid:
    """The possible codes that some replicas reach when cooled fast. They are not uniform."""
    table = error_table(clues)
    random = default_rng(steps)
    codes = random.integers(clues.colours, size=(replicas, clues.slots), dtype=np.uint8)
    for beta in (0.1, 0.2, 0.3, 0.45, 0.8):
        energies, _ = metropolis(table, codes, beta, steps, random, limits)
        if not energies.all():
            break
    return codes.compress(energies == 0, axis=0)


def draw_replicas(
    clues: Clues, estimate: Annealed, size: int, random: Generator, limits: Limits
) -> ByteGrid:
    """Possible codes, drawn from the replicas and then, if there is time, walked apart.

    A walk is as likely as its reverse, so keeping those that end on a possible code, and taking
    back the others, leaves the draw uniform.
    """
    table = error_table(clues)
    codes = estimate.codes[random.choice(len(estimate.codes), size, p=estimate.weights)]
    with suppress(LimitError):
        for _ in range(2):
            moved = codes.copy()
            energies, _ = metropolis(table, moved, estimate.beta, 4 * clues.slots, random, limits)
            codes[energies == 0] = moved[energies == 0]
    return codes


def error_table(clues: Clues) -> ErrorTable:
    slots = clues.slots
    colours = clues.colours
    fits = len(clues.fits)
    columns = fits + len(clues.totals)
    rows = max(1, -(-columns // BLOCK))
    cells = slots * colours
    changes = new_words((2 * cells + 1) * rows)
    table = changes.view(np.uint8).reshape(-1, rows * BLOCK)
    table[:cells, :fits] = clues.cells.reshape(-1, cells).T
    table[cells:-1, fits:columns] = clues.bag_cells.reshape(-1, cells).T
    table[-1, :columns] = -np.append(clues.fits, clues.totals)
    table[:, :fits] *= FIT_WEIGHT
    table[:, fits:] *= TOTAL_WEIGHT
    return ErrorTable(changes, rows, slots, colours)


def metropolis(
    table: ErrorTable, codes: ByteGrid, beta: float, steps: int, random: Generator, limits: Limits
) -> tuple[Int64s, float]:
    """Let the codes walk, in place. Returns their energies, and the moves made in a mean step.

    Raises `LimitError` if time runs out.
    """
    limits.check_time()
    rises = np.arange(23 / beta if beta else 0)  # exp(-23) is below 2**-32.
    chances = np.append(np.exp(-beta * rises) * 2**32, 0).astype(np.int64)
    count = len(codes)
    work = len(codes) * steps
    energies = np.empty(count, np.int64)
    seeds = random.integers(2**64, size=count, dtype=np.uint64)
    tasks = max(min(limits.threads, 1 + work // 100_000), work // STEPS_AT_ONCE)
    size = max(1, -(-count // tasks))

    def task(first: int) -> int:
        rows = slice(first, first + size)
        some = Replicas(codes[rows], energies[rows], seeds[rows])
        if not _native.available():
            return _plain_walk(table, some, chances, steps, limits)
        bag = np.empty(table.colours, np.uint8)
        return walk(table, some, chances, steps, new_words(table.rows), bag)

    moved = replace(limits, progress=None).to_the_end(ESTIMATING, task, range(0, count, size))
    return energies, sum(moved) / max(1, work)


def _plain_walk(
    table: ErrorTable, replicas: Replicas, chances: Int64s, steps: int, limits: Limits
) -> int:
    """The kernel `walk` in NumPy, with all the replicas in step. It makes the same moves."""
    codes, energies, seeds = replicas
    slots = table.slots
    colours = table.colours
    each = np.arange(len(codes))
    changes = table.changes.view(np.int8).reshape(-1, table.rows * BLOCK)
    changes = changes.compress(changes.any(axis=0), axis=1)
    in_slot, in_bag = changes[:-1].reshape(2, slots, colours, changes.shape[1])
    errors = np.tile(changes[-1], (len(codes), 1))
    bags = np.zeros((len(codes), colours), np.uint8)
    for in_this_slot, colour in zip(in_slot, codes.T, strict=True):
        errors += in_this_slot[colour] + in_bag[bags[each, colour], colour]
        bags[each, colour] += 1
    energies[:] = np.einsum("ij,ij->i", errors, errors, dtype=np.int32)
    moved = 0

    def accept(changed: ByteGrid, luck: Int64s) -> Flags:
        after = np.einsum("ij,ij->i", changed, changed, dtype=np.int32)
        taken: Flags = luck < chances[(after - energies).clip(0, len(chances) - 1)]
        errors[taken] = changed[taken]
        energies[taken] = after[taken]
        return taken

    for _ in limits.checking(range(steps)):
        seeds, slot, new, luck = draw(seeds, slots, colours - 1)
        old = codes[each, slot]
        new += new >= old
        change = in_bag[bags[each, new], new] - in_bag[bags[each, old] - 1, old]
        taken = accept(errors + in_slot[slot, new] - in_slot[slot, old] + change, luck)
        codes[each, slot] = np.where(taken, new, old)
        bags[each, old] -= taken
        bags[each, new] += taken

        seeds, slot, other, luck = draw(seeds, slots, slots)
        first = codes[each, slot]
        second = codes[each, other]
        change = in_slot[other, first] - in_slot[other, second]
        swapped = accept(errors + in_slot[slot, second] - in_slot[slot, first] + change, luck)
        codes[each, slot], codes[each, other] = np.where(swapped, (second, first), (first, second))
        moved += int(taken.sum() + (swapped & (first != second)).sum())
    return moved
