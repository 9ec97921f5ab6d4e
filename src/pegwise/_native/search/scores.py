"""The cheapest bound, and most of the search's time: the best score of any guess on a set.

A guess scores one for each answer that it can get, and one more if it can win. A part of m
codes costs at least 2m - 1, so a guess that scores s on n codes has a total of at least 3n - s.
No guess scores more on a subset than on the whole.
"""

from pegwise._native.arrays import Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.state import Table
from pegwise._native.vectors import (
    Lanes,
    bit_for,
    bits_set,
    block_at,
    count_equal,
    filled,
    least,
    minus,
    peek,
    plus,
    prefetch,
)

FEW_ANSWERS = 48
"""Up to here, each answer has a bit. Beyond, those of a small set are compared pair by pair."""

MOST_ANSWERS = 250
"""A score must fit in a byte."""

MOST_TO_PAIR = 200


@inlined
def answer_at(table: Table, row: int, column: int) -> int:
    answer: int = peek(row + column * table.cell) & ((1 << 8 * table.cell) - 1)
    return answer


@inlined
def can_score(table: Table, size: int) -> bool:
    """Gains have no way but pairs, where answers are many."""
    weighted = table.weights[0] != table.weights[-1]
    most = FEW_ANSWERS if weighted else MOST_ANSWERS
    return table.scores and (
        table.answer_count <= most or (table.cell == 1 and size <= MOST_TO_PAIR)
    )


@inlined
def _seen(rows: Int64s, column: int, ahead: int, first: int, groups: int) -> tuple[Lanes, Lanes]:
    """How many answers each guess gets, among some groups of eight; and 1 if it gets `first`."""
    a = b = c = d = filled(0)
    for row in rows:
        if ahead:
            prefetch(row + column + ahead)
        answers = block_at(row + column)
        a, b = a | bit_for(answers, first), b | bit_for(answers, first + 8)
        if groups > 2:
            c |= bit_for(answers, first + 16)
        if groups > 3:
            d |= bit_for(answers, first + 24)
    count = plus(plus(bits_set(a), bits_set(b)), plus(bits_set(c), bits_set(d)))
    return count, a & plus(filled(0), 1)


@inlined
def _parts_and_wins(
    answer_count: int, rows: Int64s, column: int, ahead: int
) -> tuple[Lanes, Lanes]:
    """For a block of guesses: how many answers each gets, and 1 for each that can win."""
    if answer_count <= 16:
        return _seen(rows, column, ahead, 0, 2)
    if answer_count <= 24:
        return _seen(rows, column, ahead, 0, 3)
    if answer_count <= FEW_ANSWERS or answer_count < min(5 * len(rows), MOST_ANSWERS + 1):
        parts, wins = _seen(rows, column, ahead, 0, 4)
        for first in range(32, answer_count, 32):
            parts = plus(parts, _seen(rows, column, 0, first & -32, 4)[0])
        return parts, wins
    none = parts = wins = filled(0)
    for index in range(len(rows)):
        answers = block_at(rows[index] + column)
        nearest = plus(none, 1)
        for earlier in rows[:index]:
            nearest = least(nearest, answers ^ block_at(earlier + column))
        parts = plus(parts, nearest)
        wins = count_equal(wins, answers, 0)
    return parts, wins


@inlined
def block_scores(table: Table, rows: Int64s, column: int, ahead: int, bonus: bool) -> Lanes:
    """The scores of a block of guesses; without the bonus, their parts other than the win.
    `ahead` is as in `tally`, or 0."""
    parts, wins = _parts_and_wins(table.answer_count, rows, column, ahead)
    return if_legal(table, plus(parts, wins) if bonus else minus(parts, wins), wins)


@inlined
def if_legal(table: Table, scores: Lanes, wins: Lanes) -> Lanes:
    if table.only_possible:
        scores &= count_equal(filled(-1), wins, 0)  # 255 for a winner; else it wraps to 0.
    return scores


@inlined
def tells_apart(table: Table, rows: Int64s, column: int, seen: Int64s, stamp: int) -> bool:
    """Whether a guess gets a different answer from each code."""
    for row in rows:
        answer = answer_at(table, row, column)
        if seen[answer] == stamp:
            return False
        seen[answer] = stamp
    return True
