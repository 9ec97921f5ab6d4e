"""Bounding all the orders of one choice of colours at once. They are a *family* of guesses.

How many pegs match, in place or not, is the same for a whole family, and t matches allow only
t + 1 responses. So if n codes have t matches, no guess of the family makes more than min(n, t + 1)
parts of them. Summed over t, that is nearly always the family's best score. On 5x8, it takes 792
families to bound 32,768 guesses.
"""

import numpy as np

from pegwise._native.arrays import Bytes, Int32s, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._native.search.scores import block_scores
from pegwise._native.search.screening import Screen
from pegwise._native.search.state import (
    Families,
    Scratch,
    StackNode,
    State,
    Table,
    counting_bound,
    one_less,
)
from pegwise._native.search.tally import add_bits, capped_count, majority, tally
from pegwise._native.vectors import (
    BLOCK,
    Lanes,
    add_times,
    bits_set,
    block_at,
    count_bits,
    equal_bytes,
    filled,
    fold,
    largest,
    least,
    load,
    lowest_bit,
    minus,
    peek,
    plus,
    store,
    subtract_bytes,
)


@inlined
def _responses(families: Families, matches: int) -> int:
    """If all pegs match, one cannot be misplaced alone."""
    return min(matches + 1, families.slots)


@inlined
def bound_scores(families: Families, codes: Int32s, bounds: Bytes) -> int:
    """Put the most that each family can score in `bounds`, and return the most of all."""
    for index in range(len(codes)):
        families.rows[index] = families.match_bits[codes[index] & 0xFFFFFFFF]
    return _bound_rows(families, len(codes), bounds)


@inlined
def _bound_rows(families: Families, size: int, bounds: Bytes) -> int:
    """Each number of matches has a bit of a byte. Those are counted as in `tally`, up to seven."""
    rows, none = families.rows, filled(0)
    for spare in range(3):
        rows[size + spare] = families.match_bits[-1]
    most_ones = plus(none, families.response_bits[0])
    most_twos = plus(none, families.response_bits[1])
    most_fours = plus(none, families.response_bits[2])
    best = none
    for block in range(len(bounds) // BLOCK):
        at = block * BLOCK
        ones = twos = fours = more = none
        for index in range(0, size, 4):
            ones, a = add_bits(ones, _row_at(rows, index, at), _row_at(rows, index + 1, at))
            ones, b = add_bits(ones, _row_at(rows, index + 2, at), _row_at(rows, index + 3, at))
            twos, carry = add_bits(twos, a, b)
            fours, more = fours ^ carry, more | fours & carry
        over = more | majority(fours, ~most_fours, majority(twos, ~most_twos, ones & ~most_ones))
        ones = over & most_ones | ones & ~over
        twos = over & most_twos | twos & ~over
        fours = over & most_fours | fours & ~over
        wins = (ones | twos | fours) & plus(none, 1 << families.slots)
        scores = plus(_twice(plus(_twice(bits_set(fours)), bits_set(twos))), bits_set(ones))
        scores = plus(scores, least(wins, 1))
        store(bounds, block, scores)
        best = plus(best, minus(scores, best))
    return largest(best)


@inlined
def _row_at(rows: Int64s, index: int, at: int) -> Lanes:
    return block_at(rows[index & 0xFFFFFFFF] + at)


@inlined
def _twice(counts: Lanes) -> Lanes:
    return plus(counts, counts)


@inlined
def scan_families(
    state: State, rows: Int64s, bounds: Bytes, bound: int, seen: int, level: int, bonus: bool
) -> tuple[int, int]:
    """Score the families from the highest bound down, until no other can beat the level and the
    best `seen`. No guess scores above `bound`. Returns both anew."""
    families, table = state.families, state.table
    while bound > max(seen, level):
        for block in range(len(bounds) // BLOCK):
            waiting = _at_least(bounds, block, bound, state.scratch)
            while waiting:
                family = block * BLOCK + lowest_bit(waiting)
                waiting &= waiting - 1
                bounds[family] = 0
                seen = max(seen, _best_score(table, families, rows, family, bonus))
                state.control[0].effort += len(rows) + 4
                if seen >= bound:
                    return bound, bound
        bound -= 1
    return bound, seen


@inlined
def _at_least(bounds: Bytes, block: int, bound: int, scratch: Scratch) -> int:
    store(scratch.scores, 0, minus(bound, load(bounds, block)))
    return _members(scratch.scores, 0, 0)


@inlined
def _members(values: Bytes, block: int, value: int) -> int:
    """A bit for each lane of the block that has the value."""
    return int(np.int64(equal_bytes(values, block, value)))


@inlined
def _best_score(table: Table, families: Families, rows: Int64s, family: int, bonus: bool) -> int:
    """Other families may share its blocks. Their scores do no harm."""
    best = 0
    for block in range(families.blocks[family, 0], families.blocks[family, 1]):
        best = max(best, largest(block_scores(table, rows, block * BLOCK, 0, bonus)))
    return best


@inlined
def screen_families(
    families: Families, node: StackNode, codes: Int32s, screen: Screen, scratch: Scratch
) -> int:
    """Fill `families.open_lanes` with the guesses that may beat the budget. Returns a bound on the
    others. A part takes four guesses for each code, less what the next two can find."""
    size, rows, none = len(codes), families.rows[: len(codes)], filled(0)
    for index in range(size):
        rows[index] = families.matches[codes[index] & 0xFFFFFFFF]
    for block in range(len(families.open_lanes)):
        families.open_lanes[block] = 0
    refuted = IMPOSSIBLE
    for first in range(0, len(families.colours), BLOCK):
        tally(families.slots + 1, rows, first, BLOCK, 0, scratch.counts)
        scores, overfull = least(capped_count(scratch.counts, families.slots), 1), none
        fold(scratch.gains, 0, 0, none)
        for matches in range(families.slots + 1):
            count, parts = capped_count(scratch.counts, matches), _responses(families, matches)
            scores = plus(scores, least(count, parts))
            overfull |= minus(count, min(parts * screen.capacity, 255))
            add_times(scratch.gains, 1, least(count, parts * (node.top_score - 1)))
        scores = least(scores, node.top_score)
        store(scratch.scores, 0, scores & subtract_bytes(least(overfull, 1), 1))
        for lane in range(min(BLOCK, len(families.colours) - first)):
            score, family = scratch.scores[lane], first + lane
            bound = 4 * size - score - scratch.gains[lane] if score else IMPOSSIBLE
            if bound >= screen.budget or score < screen.least_gain:
                refuted = min(refuted, bound)
            elif not _has_lower_twins(families, node, family):
                for block in range(families.blocks[family, 0], families.blocks[family, 1]):
                    families.open_lanes[block] |= families.lanes[family]
    return refuted


@inlined
def _has_lower_twins(families: Families, node: StackNode, family: int) -> bool:
    """By symmetry; or as colours that no code has all do what the lowest of them does."""
    spare = node.absent & node.absent - 1
    return bool(families.lowering[family] & node.swaps or families.colours[family] & spare)


@inlined
def refute_by_families(state: State, node: StackNode, column: int) -> bool:
    """Whether the families' scores on its parts refute the node's guess. That is most guesses,
    after a part or two, so each part is picked out only when its turn comes."""
    families, control = state.families, state.control[0]
    answers, keys = families.answers, state.scratch.keys[0]
    rows, codes = state.stack.rows[control.depth], state.stack.codes[control.depth]
    blocks = -(-node.size // BLOCK)
    store(answers, blocks - 1, filled(0))
    for index in range(node.size):
        answers[index] = peek(rows[index] + column)
    count = 0
    for answer in range(1, state.table.answer_count):
        size = 0
        for block in range(blocks):
            size += count_bits(_members(answers, block, answer))
        keys[count & 0xFF] = size << 8 | answer
        count += 4 * size >= 3 * node.top_score  # A smaller part would gain little.
    control.effort += node.size // 2 + 32
    total, left = state.stack.bounds[control.depth, node.guess], one_less(node.left)
    # A small part gains as much as a large one, and sooner. None gains half of the top score.
    while total < node.limit <= total + count * node.top_score // 2:
        answer = _take_smallest(keys[:count]) & 0xFF
        count -= 1
        size, top = bound_members(state, codes[: node.size], answer)
        top = min(node.top_score, top)
        total += counting_bound(size, min(node.branching, top), top, left)
        total -= counting_bound(size, node.branching, node.top_score, left)
    node.total = total
    return bool(total >= node.limit)


@inlined
def bound_members(state: State, codes: Int32s, answer: int) -> tuple[int, int]:
    """How many of the codes have this in `families.answers`, and the most that they can score."""
    families, control = state.families, state.control[0]
    bounds, size = state.stack.family_bounds[control.depth, 0], 0
    for block in range(-(-len(codes) // BLOCK)):
        members = _members(families.answers, block, answer)
        while members:
            code = codes[block * BLOCK + lowest_bit(members)] & 0xFFFFFFFF
            families.rows[size & 0xFFFFFFFF] = families.match_bits[code]
            members &= members - 1
            size += 1
    control.effort += (size + 16) * len(bounds) // BLOCK // 8
    return size, _bound_rows(families, size, bounds)


@inlined
def _take_smallest(keys: Int64s) -> int:
    """The others are left at the start."""
    smallest: int = keys[len(keys) - 1]
    for index in range(len(keys) - 1):
        keys[index], smallest = max(keys[index], smallest), min(keys[index], smallest)
    return smallest
