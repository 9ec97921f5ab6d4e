"""Ruling out a block of guesses at once, by their scores and the sizes of their parts.

A set of guesses in a block is a word, with a bit for each.
"""

from typing import NamedTuple

import numpy as np

from pegwise._native.arrays import Bytes, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._native.search.gains import block_gains
from pegwise._native.search.scores import FEW_ANSWERS, block_scores, if_legal
from pegwise._native.search.state import Scratch, StackNode, Table
from pegwise._native.search.tally import largest_parts, tally
from pegwise._native.vectors import (
    BLOCK,
    Lanes,
    count_bits,
    equal_bytes,
    filled,
    largest,
    minus,
    plus,
    store,
    subtract_bytes,
)

_MOST_TO_SCREEN = 450
"""In a larger set, more codes are found late than a byte can count."""


class Screen(NamedTuple):
    """What a guess must do to pass."""

    budget: int
    least_gain: int
    """In weight. Where the codes weigh alike, a guess gains its score times their weight."""
    capacity: int
    """The most codes that a part may have, for the guesses left; 255 for that many or more."""
    unit: int
    """The weight of a gain of 1."""
    heavy: int
    """How many of the codes to tally."""
    lightest: int
    """The least weight among those."""


@inlined
def screen_by_score(
    table: Table,
    node: StackNode,
    rows: Int64s,
    start: int,
    ahead: int,
    lanes: int,
    screen: Screen,
    scratch: Scratch,
) -> tuple[int, int, bool]:
    """For codes that weigh alike. Returns the guesses that pass, a bound on the others, and
    whether `scratch.counts` has the sizes of their parts. Fills `scratch.spare`."""
    top, unit, scores, excess = node.top_score, screen.unit, filled(0), filled(0)
    floor = 3 * node.weight - unit * top
    most_lacking = (unit * top - screen.least_gain) // unit
    if 2 * most_lacking < top or not _worth_a_tally(table, len(rows), lanes):
        scores = block_scores(table, rows, start, ahead, True)
        lanes &= at_most(minus(top, scores), most_lacking, scratch.scores)
    tallied = _worth_a_tally(table, len(rows), lanes)
    if tallied:
        parts, wins, excess = tally(table.answer_count, rows, start, ahead, top, scratch.counts)
        scores = if_legal(table, plus(parts, wins), wins)
        lanes &= at_most(minus(top, scores), most_lacking, scratch.scores)
        if screen.capacity < 255:
            largest_part = largest_parts(1, table.answer_count, scratch.counts)
            lanes &= at_most(largest_part, screen.capacity, scratch.scores)
    above_floor, allowed = plus(excess, minus(top, scores)), (screen.budget - 1 - floor) // unit
    if allowed >= 255 or (len(rows) > _MOST_TO_SCREEN and screen.least_gain <= 0):
        store(scratch.spare, 0, filled(-1))
        return lanes, IMPOSSIBLE, tallied
    store(scratch.spare, 0, minus(allowed, above_floor))
    lanes &= at_most(above_floor, allowed, scratch.scores)
    least = allowed + 1 + 255 - largest(subtract_bytes(allowed, above_floor))  # The others wrap.
    return lanes, floor + unit * least if least <= 255 else IMPOSSIBLE, tallied


@inlined
def screen_by_gain(
    table: Table,
    node: StackNode,
    rows: Int64s,
    start: int,
    lanes: int,
    screen: Screen,
    scratch: Scratch,
) -> tuple[int, int]:
    """The same, for codes whose weights differ."""
    most, excess = screen.unit * block_gains(table, rows, start, scratch), filled(0)
    if most < screen.least_gain:
        return 0, 3 * node.weight - most
    if _worth_a_tally(table, len(rows), lanes):
        heavy = rows[: screen.heavy]
        excess = tally(table.answer_count, heavy, start, BLOCK, node.top_score, scratch.counts)[2]
    store(scratch.scores, 0, excess)
    refuted = IMPOSSIBLE
    for lane in range(BLOCK):
        gain = screen.unit * scratch.gains[lane]
        bound = 3 * node.weight - gain + screen.lightest * scratch.scores[lane]
        if lanes >> lane & 1 and (bound >= screen.budget or gain < screen.least_gain):
            refuted, lanes = min(refuted, bound), lanes ^ 1 << lane
    return lanes, refuted


@inlined
def _worth_a_tally(table: Table, size: int, lanes: int) -> bool:
    many = size * count_bits(lanes) > 8 * table.answer_count + 2 * size
    return many and table.answer_count <= FEW_ANSWERS and size < 1 << 16


@inlined
def at_most(values: Lanes, limit: int, room: Bytes) -> int:
    store(room, 0, minus(values, min(limit, 255)))
    return int(np.int64(equal_bytes(room, 0, 0)))
