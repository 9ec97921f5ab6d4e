"""What `scores` are to codes of one weight, gains are to codes whose weights differ.

Only one code of each part can be found by the next guess, and at best it is the heaviest. A guess
gains the weight of the heaviest code of each answer, and that of the code it wins once more. So
on codes of weight w in all, its total is at least 3w less its gain.
"""

import numpy as np

from pegwise._native.arrays import Int32s, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.scores import FEW_ANSWERS, answer_at
from pegwise._native.search.state import Scratch, Stack, StackNode, Subtables, Table
from pegwise._native.search.subtables import fill_up_to
from pegwise._native.vectors import (
    BLOCK,
    add_times,
    bit_for,
    bits_set,
    block_at,
    count_equal,
    filled,
    fold,
    least,
    minus,
    plus,
)

_MOST = 1 << 28
"""Gains are counted in a unit of which a set weighs about this at most, to fit in 32 bits."""


@inlined
def are_even(table: Table, codes: Int32s) -> bool:
    return bool(table.weights[codes[0]] == table.weights[codes[len(codes) - 1]])


@inlined
def weight_of(table: Table, codes: Int32s) -> int:
    if are_even(table, codes):
        return int(table.weights[codes[0]] * len(codes))
    weight = 0
    for code in codes:
        weight += table.weights[code]
    return weight


@inlined
def weigh(table: Table, codes: Int32s, top_score: int, scratch: Scratch) -> int:
    """Fill in `scratch.units` and `scratch.most_gain`, and return the unit. Rounding up keeps
    every bound true. If the codes are even, a gain is a score."""
    even, weight, shift = are_even(table, codes), weight_of(table, codes), 0
    while weight >> shift > _MOST:
        shift += 1
    for index in range(top_score if even else len(codes)):
        scratch.units[index] = 1 if even else -(-table.weights[codes[index]] >> shift)
    scratch.units[len(codes) + even] = 0
    scratch.most_gain[0], scratch.most_gain[1] = 0, scratch.units[0]
    for score in range(1, top_score):
        scratch.most_gain[score + 1] = scratch.most_gain[score] + scratch.units[score - 1]
    return int(table.weights[codes[0]]) if even else 1 << shift


@inlined
def block_gains(table: Table, rows: Int64s, column: int, scratch: Scratch) -> int:
    """After `weigh`: put the gains of a block of guesses in `scratch.gains`. Returns the most.

    Each step down in weight is gained as often as the guess scores on the codes before it.
    """
    gains, units, none = scratch.gains, scratch.units, filled(0)
    fold(gains, 0, 0, none)
    parts = wins = none
    if table.answer_count <= FEW_ANSWERS:
        for first in range(0, table.answer_count, 16):
            low = high = none
            win = plus(none, 1 if first == 0 else 0)
            for index in range(len(rows)):
                answers = block_at(rows[index] + column)
                low, high = low | bit_for(answers, first), high | bit_for(answers, first + 8)
                step = units[index] - units[index + 1]
                if step:
                    add_times(gains, step, plus(plus(bits_set(low), bits_set(high)), low & win))
            wins |= low & win
    else:
        for index in range(len(rows)):
            answers, nearest = block_at(rows[index] + column), plus(none, 1)
            for earlier in rows[:index]:
                nearest = least(nearest, answers ^ block_at(earlier + column))
            parts, wins = plus(parts, nearest), count_equal(wins, answers, 0)
            step = units[index] - units[index + 1]
            if step:
                add_times(gains, step, plus(parts, wins))
    if table.only_possible:
        add_times(gains, -4 * _MOST, minus(1, wins))
    most = np.int32(0)
    for lane in range(BLOCK):
        most = max(most, gains[lane])
    return int(most)


@inlined
def weightiest(table: Table, codes: Int32s) -> int:
    """How many codes to take as weighing what the last of them does, for the best bound."""
    best, count = 0.0, len(codes)
    for index in range(len(codes)):
        worth = float(table.weights[codes[index]]) * index * index
        if worth > best:
            best, count = worth, index + 1
    return count


@inlined
def best_gain(
    table: Table,
    stack: Stack,
    subtables: Subtables,
    node: StackNode,
    rows: Int64s,
    top_score: int,
    scratch: Scratch,
) -> tuple[int, int, int]:
    """After `weigh`: the best gain, a column that has it, and how many blocks were read."""
    known = column = block = 0
    while known < scratch.most_gain[min(top_score, subtables.max_scores[node.subtable, block])]:
        fill_up_to(stack, subtables, node.subtable, block)
        gain = block_gains(table, rows, block * BLOCK, scratch)
        if gain > known:
            known, column = gain, block * BLOCK
            while scratch.gains[column % BLOCK] < gain:
                column += 1
        block += 1
    return known, column, block


@inlined
def leaves_pairs(table: Table, rows: Int64s, column: int, sizes: Int32s) -> bool:
    """Whether no part has three codes. Then the bound of the guess's gain is its total."""
    most = 0
    for row in rows:
        sizes[answer_at(table, row, column)] += 1
        most = max(most, sizes[answer_at(table, row, column)])
    for row in rows:
        sizes[answer_at(table, row, column)] = 0
    return most <= 2
