"""Which kernel to run on which guesses, and how the work is shared among threads."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pegwise._games.pegs.answers import PegArray, answer_meanings
from pegwise._games.pegs.rules import Pegs
from pegwise._games.pegs.symmetry import Symmetry
from pegwise._model.limits import Limits
from pegwise._native.arrays import Float32s, Int64s, Uint64s
from pegwise._native.pegs import weighed
from pegwise._native.pegs.classes import lowest_codes
from pegwise._native.pegs.counters import fill_columns, new_counters, sizes_over_guesses
from pegwise._native.pegs.planes import Blocks, blocks_of, new_layout, picks_of, sizes_over_codes
from pegwise._native.pegs.scan import Best, PartCosts, Sets, scan, scan_sets
from pegwise._native.vectors import LANES, WORDS, new_words
from pegwise._positions.measure import (
    TOLERANCE,
    Numbers,
    Sizes,
    Weighings,
    among,
    best_first,
    common,
)
from pegwise._positions.splitter import SCORING, Batch, Criteria, Level, Nodes, Ranked

Task = tuple[Symmetry | None, Nodes]
"""Some positions of a level, and their symmetry. With none, only their own codes are tried."""

LARGE_SET = 1024
"""Below this, finding the symmetries of a set's slots takes longer than it saves."""

WORK_IN_A_TASK = 1 << 33
"""In pairs of codes times answers, since each answer has a counter of its own."""

CACHED_BYTES = 1 << 26


class Ranker:
    FEW_GUESSES = 256
    """With fewer than this, too many lanes would be empty: the codes go in the lanes instead."""

    def __init__(self, rules: Pegs, pegs: PegArray, numbers: Numbers, masks: Numbers) -> None:
        """Takes every code of the board: its pegs, its number, and a mask of its colours."""
        self.rules = rules
        self.pegs = pegs
        self._masks = masks
        self.layout = new_layout(rules.slots, rules.colours, rules.fit_only, answer_meanings(rules))
        self.pairs_at_once = WORK_IN_A_TASK // max(32, len(self.layout.fits))
        self._all = blocks_of(self.layout, pegs, numbers)
        self._unlike_slots = tuple(zip(range(rules.slots)))
        entries = min(256, max(2, CACHED_BYTES // self._all.planes.nbytes))
        self._known = lru_cache(entries)(self._classes)
        self.forget()

    def forget(self) -> None:
        """Drop what was kept from earlier positions, as a benchmark must."""
        self._known.cache_clear()
        # The codes, finalists and sizes of the last ranking, which are asked for next.
        self._latest: tuple[Numbers, ...] = (np.empty(0, np.int32),) * 3

    def classes(self, symmetry: Symmetry) -> Blocks:
        """The lowest guess of each class. One colour by itself is interchangeable with none."""
        alone = len(symmetry.ruled_out) == 1
        return self._known(symmetry._replace(ruled_out=()) if alone else symmetry)

    def _classes(self, symmetry: Symmetry) -> Blocks:
        if symmetry == Symmetry((), (), self._unlike_slots):
            return self._all
        rules = self.rules
        sources = np.arange(rules.slots, dtype=np.uint8)[None]
        names = np.arange(rules.colours, dtype=np.uint8)[None]
        for alternatives in symmetry.relabellings:  # Multiply them out.
            slots, colours = (np.array(half, np.uint8) for half in zip(*alternatives, strict=True))
            sources = np.vstack([sources, *(each.take(sources) for each in slots)])
            names = np.vstack([names, *(names.take(each, axis=1) for each in colours)])
        endings = [rules.endings(slot + 1) for slot in range(rules.slots)]
        ruled_out = list(symmetry.ruled_out)
        unplayed = list(sum(symmetry.alike_colours, ()))
        alike = ruled_out, unplayed, symmetry.alike_slots
        return self._blocks(lowest_codes(self.pegs, endings, rules.repeats, *alike, sources, names))

    def _blocks(self, numbers: Numbers) -> Blocks:
        is_all = numbers is self._all.numbers
        return self._all if is_all else blocks_of(self.layout, self.pegs, numbers)

    def sizes(self, guesses: Numbers, codes: Numbers) -> Sizes:
        layout = self.layout
        pegs = self.pegs
        (ranked, finalists, sizes) = self._latest
        if ranked is codes and among(guesses, finalists).all():
            return sizes[finalists.searchsorted(guesses)]
        if len(guesses) < self.FEW_GUESSES:
            return sizes_over_codes(layout, self._blocks(codes), picks_of(layout, pegs, guesses))
        return sizes_over_guesses(layout, self._blocks(guesses), picks_of(layout, pegs, codes))

    def sizes_in_batches(self, symmetry: Symmetry, codes: Numbers, step: int) -> Iterator[Batch]:
        """Laid out as a user's function reads them: in 64 bits, and a column at a time."""
        layout, guesses = self.layout, self.classes(symmetry)
        picks, counters = picks_of(layout, self.pegs, codes), new_counters(layout)
        step = max(1, step // LANES) * LANES
        for start in range(0, len(guesses.numbers), step):
            numbers, planes = guesses.numbers[start : start + step], self._planes(guesses, start)
            columns = np.empty((len(layout.fits), -(-len(numbers) // LANES) * LANES), np.int64)
            fill_columns(layout, planes, picks, counters, columns)
            yield numbers, columns[:, : len(numbers)].T

    def _planes(self, guesses: Blocks, start: int) -> Uint64s:
        return guesses.planes[start // LANES * self.layout.block_size * WORDS :]

    def best(
        self, symmetry: Symmetry, codes: Numbers, criteria: Criteria, limits: Limits
    ) -> Ranked:
        """For a `top` below `FEW_GUESSES`."""
        guesses = self.classes(symmetry)
        possible = common(guesses.numbers, codes)
        finalists = possible if criteria.only_possible else guesses.numbers
        exhaustive = True
        if len(finalists) >= self.FEW_GUESSES:
            # The possible codes go first: they win ties, so the others have to beat them outright.
            rounds = [self._blocks(possible), *([] if criteria.only_possible else [guesses])]
            finalists, exhaustive = self._scan(rounds, codes, criteria, limits)
        sizes = self.sizes(finalists, codes)
        self._latest = codes, finalists, sizes
        return best_first(finalists, criteria.measure.costs(sizes), codes, criteria.top), exhaustive

    def promising(
        self, guesses: Numbers, codes: Numbers, weights: Weighings, top: int, limits: Limits
    ) -> Ranked:
        """Some guesses that include the `top` with the most entropy by weight, and whether there
        was time to try all. It is quick where the codes have few different weights."""
        layout, blocks = self.layout, self._blocks(guesses)
        order = weights.argsort(kind="stable")
        values, starts = np.unique(weights[order], return_index=True)
        kinds = weighed.Kinds(
            picks_of(layout, self.pegs, codes[order]),
            np.append(starts, len(codes)).astype(np.int32),
            np.rint(values * (weighed.TOTAL / weights.sum())).astype(np.int32),
        )
        step = max(1, self.pairs_at_once // (len(codes) + 32 * len(values)) // LANES) * LANES

        def run(start: int) -> Float32s:
            count = min(step, len(guesses) - start)
            costs = np.zeros(-(-count // LANES) * LANES, np.float32)
            room = new_counters(layout), weighed.new_parts(layout)
            weighed.rough_costs(layout, self._planes(blocks, start), kinds, *room, costs)
            return costs[:count]

        costs = np.concatenate(limits.until_expired(SCORING, run, range(0, len(guesses), step)))
        place = min(top, len(costs)) - 1
        error = weighed.most_error(len(layout.fits), len(codes))
        last = costs.min() if place == 0 else np.partition(costs, place)[place]
        return guesses[np.flatnonzero(costs <= float(last) + 2 * error)], len(costs) == len(guesses)

    def _scan(
        self, rounds: list[Blocks], codes: Numbers, criteria: Criteria, limits: Limits
    ) -> Ranked:
        """Some guesses that include the `top` best, and whether there was time to try all."""
        picks = picks_of(self.layout, self.pegs, codes)
        costs = PartCosts(
            criteria.measure.table(len(codes)), criteria.measure.largest_only, TOLERANCE
        )
        found: list[Best] = []
        cutoff = np.inf
        exhaustive = True
        step = max(1, self.pairs_at_once // len(codes) // LANES) * LANES

        def run(start: int) -> Best:
            piece = Blocks(self._planes(guesses, start), guesses.numbers[start : start + step])
            best = Best(np.full(criteria.top, -1, np.int32), np.full(criteria.top, cutoff))
            scan(self.layout, piece, picks, costs, new_counters(self.layout), best)
            return best

        for guesses in rounds:
            tasks = range(0, len(guesses.numbers), step)
            done = limits.until_expired(SCORING, run, tasks)
            exhaustive &= len(done) == len(tasks)
            found += done
            cutoff = min(best.costs[-1] for best in found)
        numbers, their_costs = map(np.concatenate, zip(*found, strict=True))
        near = their_costs <= cutoff + 2 * TOLERANCE * len(codes)
        return np.unique(numbers[near & (numbers >= 0)]), exhaustive

    def choose_small(
        self, level: Level, chosen: Numbers, criteria: Criteria, limits: Limits
    ) -> Nodes:
        """See `Splitter.choose_small`. The positions that are left come largest first."""
        counts = np.diff(level.starts).astype(np.int64)
        large = counts >= (LARGE_SET if level.guesses.shape[1] > 1 else 3)
        nodes = np.flatnonzero(~large & (counts > 2)).astype(np.int32)
        if len(nodes):
            best = Best(chosen, np.full(len(chosen), np.inf))
            sets = Sets(level.codes, level.starts, best, np.zeros(len(chosen), np.bool_))
            costs = PartCosts(
                criteria.measure.table(LARGE_SET), criteria.measure.largest_only, TOLERANCE
            )
            tasks = self._tasks(None, nodes, counts[nodes] * LANES * 64)
            self._scan_sets(tasks, sets, costs, limits)
            if not criteria.only_possible:
                nodes = nodes[~sets.unbeatable[nodes]]
                self._scan_sets(self._by_symmetry(level, nodes), sets, costs, limits)
        return np.flatnonzero(large).astype(np.int32)[np.argsort(-counts[large])]

    def quick_symmetry(self, level: Level, node: int) -> Symmetry | None:
        """That of the colours alone. None for a position that repays a search for more."""
        codes = level.codes_at(node)
        if len(codes) >= LARGE_SET or level.guesses.shape[1] < 2:
            return None
        present = int(np.bitwise_or.reduce(self._masks[codes]))
        played = int(np.bitwise_or.reduce(self._masks[level.guesses[node]]))
        return self._of_colours(~present, present & ~played)

    def _of_colours(self, *masks: int) -> Symmetry:
        """From a mask of the colours that are ruled out, and one of those not yet played."""
        colours = range(self.layout.colours)
        ruled_out, unplayed = (tuple(c for c in colours if mask >> c & 1) for mask in masks)
        return Symmetry(ruled_out, (unplayed,) if len(unplayed) > 1 else (), self._unlike_slots)

    def _by_symmetry(self, level: Level, nodes: Nodes) -> list[Task]:
        """Batches of nodes whose colours are interchangeable alike, so that they share guesses."""
        masks = self._masks
        colours = range(self.layout.colours)
        present = np.bitwise_or.reduceat(masks[level.codes], level.starts[:-1])[nodes]
        played = np.bitwise_or.reduce(masks[level.guesses[nodes]], axis=1)
        both = ((1 << len(colours)) - 1) & ~present, present & ~played
        keys = zip(*(np.where(mask & (mask - 1), mask, 0).tolist() for mask in both), strict=True)
        groups = defaultdict(list)
        for node, key in zip(nodes.tolist(), keys, strict=True):
            groups[key].append(node)
        pairs = np.diff(level.starts).astype(np.int64) * len(masks)
        tasks: list[Task] = []
        for key, members in groups.items():
            symmetry = self._of_colours(*key)
            tasks += self._tasks(symmetry, np.array(members, np.int32), pairs[members])
        return tasks

    def _scan_sets(self, tasks: list[Task], sets: Sets, costs: PartCosts, limits: Limits) -> None:
        layout = self.layout

        def run(task: Task) -> None:
            symmetry, nodes = task
            if symmetry is None:
                guesses = Blocks(new_words(LARGE_SET // LANES * layout.block_size), nodes[:0])
            else:
                guesses = self.classes(symmetry)
            picks = np.empty((LARGE_SET, 2 * layout.terms), np.uint16)
            buffers = new_counters(layout), picks, np.empty(LANES, np.uint8)
            scan_sets(layout, self.pegs, guesses, sets, nodes, costs, *buffers)

        limits.to_the_end(SCORING, run, tasks)

    def _tasks(self, symmetry: Symmetry | None, nodes: Nodes, pairs: Int64s) -> list[Task]:
        """Cut the nodes into runs that each take about as long as a task should."""
        task = (pairs.cumsum() - pairs) // self.pairs_at_once
        return [(symmetry, run) for run in np.split(nodes, np.flatnonzero(np.diff(task)) + 1)]
