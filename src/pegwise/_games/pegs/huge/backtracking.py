"""A complete search: it finds every possible code, and so can prove that there is none.

There is a variable for "this slot has this colour", and one for "there are more than k pegs of
this colour". An equation is two constraints: one on its literals, and one on their opposites.
"""

import numpy as np

from pegwise import _native
from pegwise._games.pegs.answers import PegArray
from pegwise._games.pegs.huge.clues import Clues
from pegwise._model.limits import Limits
from pegwise._native.arrays import ByteGrid, Bytes, Int16s, Int64s
from pegwise._native.huge.backtrack import BAG_FIRST, OPEN, Lists, Model, Stack, backtrack

NODES_AT_ONCE, PLAIN_NODES_AT_ONCE = 1000, 50
"""Between looks at the clock."""


class Backtracker:
    """It can be paused, and goes on from where it stood."""

    def __init__(self, clues: Clues) -> None:
        self._shape = clues.slots, clues.colours
        self._model, bounds = _model(clues)
        variables = len(self._model.constraints.starts) // 2
        self._stack = Stack(
            values=np.empty((variables + 1, variables), np.uint8),
            slack=np.empty((variables + 1, len(bounds)), np.int16),
            pending=np.full(variables + 1, -1, np.int64),
            tally=np.array([-1 if clues.conflict_in_pairs() else 0, 0], np.int64),
        )
        self._stack.values[0] = OPEN
        self._stack.slack[0] = bounds
        self._scratch = np.zeros(len(bounds) + 1, np.uint32), np.zeros(len(bounds) + 1, np.float32)

    @property
    def finished(self) -> bool:
        return bool(self._stack.tally[0] < 0)

    def run(self, nodes: int, most: int, limits: Limits) -> PegArray:
        """The next codes, up to `most`, as far as the nodes and the time go."""
        batches = [np.empty((0, self._shape[0]), np.uint8)]
        left = nodes
        while left and most and not self.finished and not limits.expired:
            limits.report("Searching for possible codes", nodes - left, nodes)
            found, used = self._advance(left, most)
            batches.append(found)
            left = left - used
            most = most - len(found)
        return np.ascontiguousarray(np.concatenate(batches).T)

    def bag_bounds(self) -> list[tuple[int, int]]:
        """The least and the most of each colour, as far as the first node of a search can tell."""
        self._advance(1, 1)
        has, *more_than = self._stack.values[0].reshape(-1, *self._shape)
        counted = (more_than[0] if more_than else has).T.tolist()
        return [(values.count(0), len(values) - values.count(1)) for values in counted]

    def _advance(self, nodes: int, most: int) -> tuple[ByteGrid, int]:
        found = np.empty((min(most, NODES_AT_ONCE), *self._shape), np.uint8)
        model = self._model
        stack = self._stack
        rows = found.reshape(len(found), -1)
        if _native.available():
            used = backtrack(model, stack, min(nodes, NODES_AT_ONCE), rows, *self._scratch)
        else:
            used = _plain_backtrack(model, stack, min(nodes, PLAIN_NODES_AT_ONCE), rows)
        return found[: stack.tally[1]].argmin(axis=2).astype(np.uint8), used


def _model(clues: Clues) -> tuple[Model, Int64s]:
    """The constraints, and how many literals of each may be true."""
    slots = clues.slots
    colours = clues.colours
    has = 2 * np.arange(slots * colours).reshape(slots, colours)
    more_than = has + 2 * has.size
    equations = [(row, 1) for row in has]
    equations += zip((has[cells > 0] for cells in clues.cells), clues.fits.tolist(), strict=True)
    orders = np.empty((0, 2), int)
    if len(clues.totals):
        shared = (more_than[cells] for cells in clues.bag_cells)
        equations += zip(shared, clues.totals.tolist(), strict=True)
        equations.append((more_than.ravel(), slots))
        # A colour's pegs in the slots, and the places left empty in its bag, are `slots` in all.
        equations += [(row, slots) for row in np.vstack([has, more_than + 1]).T]
        orders = np.column_stack([more_than[1:].ravel(), more_than[:-1].ravel() + 1])
    rows, sums = zip(*equations, strict=True)
    literals = np.concatenate(rows)
    sizes = np.array([len(row) for row in rows])
    literals = np.concatenate([literals, literals ^ 1, orders.ravel()]).astype(np.uint16)
    bounds = np.concatenate([sums, sizes - sums, np.full(len(orders), 1)])
    sizes = np.concatenate([sizes, sizes, np.full(len(orders), 2)])
    owners = np.arange(len(sizes)).repeat(sizes)[literals.argsort(kind="stable")]
    return Model(_lists(sizes, literals), _lists(np.bincount(literals), owners), len(sums)), bounds


def _lists(sizes: Int64s, items: Int64s) -> Lists:
    return Lists(np.append(0, sizes.cumsum()).astype(np.uint32), items.astype(np.uint32))


def _plain_backtrack(model: Model, stack: Stack, nodes: int, found: ByteGrid) -> int:
    """The kernel `backtrack` in NumPy. It visits the same nodes."""
    starts, literals = (each.astype(np.intp) for each in model.literals)
    owners = np.arange(len(starts) - 1).repeat(np.diff(starts))
    depth = stack.tally[0]
    count = 0
    used = 0
    while depth >= 0 and used < nodes and count < len(found):
        used += 1
        values = stack.values[depth]
        slack = stack.slack[depth]
        if not _propagate(literals, owners, values, slack, stack.pending[depth]):
            depth -= 1
        elif OPEN not in values:
            found[count] = values[: found.shape[1]]
            count = count + 1
            depth = depth - 1
        else:  # Branch on the variable that weighs most both ways, and try its easier way first.
            sides = slack[: 2 * model.equations].reshape(2, -1).astype(np.float32)
            weights = np.zeros(len(slack), np.float32)
            scale = 1 / np.maximum(1, sides.prod(axis=0) * sides.sum(axis=0))
            weights[: sides.size] = (sides[::-1] ** 2 * scale).ravel()
            sums = np.zeros((len(values), 2), np.float32)
            np.add.at(sums.ravel(), literals, weights[owners])
            scores = np.where(values == OPEN, sums[:, 0] * sums[:, 1], np.float32(-1))
            scores[found.shape[1] :] *= BAG_FIRST
            best = scores.argmax()
            literal = 2 * best + sums[best].argmin()
            stack.pending[depth : depth + 2] = literal ^ 1, literal
            depth += 1
            stack.values[depth] = values
            stack.slack[depth] = slack
    stack.tally[:] = depth, count
    return used


def _propagate(
    literals: Int64s, owners: Int64s, values: Bytes, slack: Int16s, assumed: int
) -> bool:
    """With no slack left, a constraint's open literals must be false. False on a conflict."""
    forced = np.arange(2 * len(values)) == assumed
    while True:
        chosen = np.flatnonzero(forced)
        values[chosen >> 1] = chosen & 1
        slack -= np.bincount(owners[forced[literals]], minlength=len(slack)).astype(np.int16)
        if slack.min() < 0 or (forced[::2] & forced[1::2]).any():
            return False
        forced[:] = False
        forced[literals[(slack == 0)[owners]] ^ 1] = True
        forced &= (values == OPEN).repeat(2)
        if not forced.any():
            return True
