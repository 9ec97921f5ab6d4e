"""Bounding the parts of a whole family of guesses at once, by the sets that they are cut from.

The codes that match a family in t pegs are a *class*. Each guess of the family only cuts the
classes further, by how many pegs fit. So no part has a better score than its class, and a few
classes stand in for the parts of up to 64 guesses.
"""

from pegwise._native.compiled import inlined
from pegwise._native.search.families import bound_members
from pegwise._native.search.screening import at_most
from pegwise._native.search.state import StackNode, State
from pegwise._native.search.tally import capped_count, largest_parts
from pegwise._native.vectors import (
    BLOCK,
    count_bits,
    filled,
    least,
    load,
    lowest_bit,
    minus,
    peek,
    plus,
    store,
)

_FEW = 3
"""Fewer guesses are quicker to refute one by one."""


@inlined
def screen_by_classes(state: State, node: StackNode, start: int, lanes: int) -> int:
    """Of the guesses that passed `screen_by_score` with a tally, those that still may."""
    families, scratch = state.families, state.scratch
    near = lanes & at_most(load(scratch.spare, 0), node.top_score, scratch.scores)
    while count_bits(near) >= _FEW:
        family = families.in_column[start + lowest_bit(near)]
        own = near & families.lanes[family]
        near ^= own
        if count_bits(own) >= _FEW:
            lanes ^= own ^ _still_open(state, node, family, own)
    return lanes


@inlined
def _still_open(state: State, node: StackNode, family: int, lanes: int) -> int:
    """In a part of m codes with the top score s, m + 1 - s are found late. The tally took s to be
    the node's, so each step down to the class's adds one, once the part is that large."""
    families, scratch, control = state.families, state.scratch, state.control[0]
    codes, top = state.stack.codes[control.depth, : node.size], node.top_score
    more_late = filled(0)
    store(families.answers, (node.size - 1) // BLOCK, filled(-1))
    for index in range(node.size):
        families.answers[index] = peek(families.matches[codes[index] & 0xFFFFFFFF] + family)
    for matches in range(families.slots, -1, -1):  # The more match, the lower the class scores.
        first = 1 + matches * (matches + 1) // 2
        end = min(first + matches + 1, state.table.answer_count)
        small = at_most(largest_parts(first, end, scratch.counts), 3 * top // 4, scratch.scores)
        if count_bits(lanes & ~small) < _FEW:
            continue
        class_top = bound_members(state, codes, matches)[1]
        for answer in range(first, end):
            sizes = least(capped_count(scratch.counts, answer), top - 1)
            more_late = plus(more_late, minus(sizes, class_top - 1))
        lanes &= at_most(minus(more_late, load(scratch.spare, 0)), 0, scratch.scores)
    return lanes
