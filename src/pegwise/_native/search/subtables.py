"""Copying a node's answers to a subtable of its own, which all nodes below it then read.

A subtable stays in the CPU's cache. It leaves out guesses that are illegal, useless or duplicates
of a lower one. The possible codes come first, and then the other guesses in the order of their
scores, so that a scan stops where no guess can do better.

Most scans stop early, so each block of columns is copied only when it is first read.
"""

from pegwise._native.arrays import Bytes, Int32s, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.scores import block_scores, can_score
from pegwise._native.search.state import NONE, Scratch, Stack, StackNode, Subtables, Table
from pegwise._native.vectors import (
    BLOCK,
    any_above,
    block_at,
    filled,
    fold,
    largest,
    least,
    peek,
    plus,
    poke,
    store,
)

MAX_SCORE = 255


@inlined
def has_traits(table: Table, guess: int, needs: Int32s) -> bool:
    missing = 0
    for word in range(len(needs)):
        missing |= needs[word] & ~table.traits[guess, word]
    return missing == 0


@inlined
def fill_up_to(stack: Stack, subtables: Subtables, depth: int, block: int) -> None:
    """Make a block of this depth's subtable ready to read."""
    node = stack.nodes[depth]
    while node.filled <= block:
        start = node.filled * BLOCK
        columns = subtables.source_columns[depth, start:]
        for index in range(node.size):
            source, target = subtables.source_rows[depth, index], stack.rows[depth, index] + start
            for lane in range(BLOCK):
                poke(target + lane, peek(source + columns[lane]))
        node.filled += 1


@inlined
def scan_scores(
    table: Table,
    stack: Stack,
    subtables: Subtables,
    node: StackNode,
    rows: Int64s,
    block: int,
    seen: int,
    level: int,
    most: int,
    bonus: bool,
) -> tuple[int, int]:
    """Score guesses from a block on, until one scores `most`, or none that is left can beat the
    level and the best `seen`. Returns the next block, and the best seen."""
    max_scores = subtables.max_scores[node.subtable]
    while seen < most and max(seen, level) < max_scores[block & 0xFFFFFFFF]:
        fill_up_to(stack, subtables, node.subtable, block)
        scores = block_scores(table, rows, block * BLOCK, 0, bonus)
        if any_above(scores, seen):
            seen = largest(scores)
        block += 1
    return block, min(seen, most)


@inlined
def make_subtable(
    table: Table, stack: Stack, subtables: Subtables, scratch: Scratch, depth: int, unique: bool
) -> None:
    """Does nothing if there is no room: a subtable saves time, and changes no result."""
    node = stack.nodes[depth]
    old = subtables.guesses[node.subtable]
    fill_up_to(stack, subtables, node.subtable, (stack.nodes[node.subtable].columns - 1) // BLOCK)
    count = _choose_columns(table, stack, subtables, scratch, depth, unique)
    blocks = -(-count // BLOCK)
    stride = BLOCK * (blocks | 1)  # An odd number of cache lines spreads rows over the cache.
    if count == 0 or node.used + stride * node.size > subtables.capacity:
        return
    columns = subtables.source_columns[depth, : blocks * BLOCK]
    for code in stack.codes[depth, : node.size * (not table.only_possible)]:
        scratch.scores[subtables.places[node.subtable, table.winning_guess[code]]] = MAX_SCORE
    _sort_by_score(scratch.kept[:count], scratch.scores, columns, scratch.starts)
    for column in range(count, len(columns)):
        columns[column] = columns[count - 1]
    for index in range(node.size):
        subtables.source_rows[depth, index] = stack.rows[depth, index]
        stack.rows[depth, index] = subtables.address + node.used + index * stride
    guesses, places = subtables.guesses[depth], subtables.places[depth]
    for column in range(count):
        guess = guesses[column] = old[columns[column] & 0xFFFFFFFF]
        places[guess & 0xFFFFFFFF] = column
    for block in range(blocks):
        subtables.max_scores[depth, block] = scratch.scores[columns[block * BLOCK]]
        if subtables.max_scores[depth, block] >= MAX_SCORE - 1:  # A byte can say no more.
            subtables.max_scores[depth, block] = table.answer_count + 1
    subtables.max_scores[depth, blocks] = 0
    node.subtable, node.columns, node.filled = depth, count, 0
    node.own_blocks = -(-node.size // BLOCK)
    fill_up_to(stack, subtables, depth, node.own_blocks - 1)
    node.used += stride * node.size


@inlined
def _choose_columns(
    table: Table, stack: Stack, subtables: Subtables, scratch: Scratch, depth: int, unique: bool
) -> int:
    """Put the columns worth keeping in `scratch.kept`, with their scores, and count them."""
    node = stack.nodes[depth]
    rows, needs = stack.rows[depth, : node.size], stack.needs[depth]
    columns, guesses = stack.nodes[node.subtable].columns, subtables.guesses[node.subtable]
    # Where turns forbid guesses, few are left, and two that get the same answers may still differ.
    all_legal = not len(needs)
    unique &= all_legal
    for block in range(-(-columns // BLOCK)):
        scores = plus(filled(0), min(subtables.max_scores[node.subtable, block], MAX_SCORE))
        if all_legal and can_score(table, node.size):
            scores = block_scores(table, rows, block * BLOCK, 0, True)
        if unique:
            fold(scratch.hashes, block, 0, scores)
            for row in rows:
                fold(scratch.hashes, block, 257, block_at(row + block * BLOCK))
        store(scratch.scores, block, least(scores, MAX_SCORE - 1))
    mask = 1
    while unique and mask < 2 * columns:
        mask += mask + 1
    for slot in range(mask + 1):
        scratch.slots[slot] = NONE
    count = 0
    for column in range(columns):
        subtables.places[depth, guesses[column] & 0xFFFFFFFF] = NONE
        if scratch.scores[column] < 2 or not has_traits(table, guesses[column], needs):
            continue
        place = _place_of_equal(scratch, mask, rows, column, count) if unique else count
        # Of equal columns the lowest guess must stay: symmetry skips the others for its sake.
        if place == count or guesses[column] < guesses[scratch.kept[place]]:
            scratch.kept[place] = column
        count += place == count
    return count


@inlined
def _place_of_equal(scratch: Scratch, mask: int, rows: Int64s, column: int, count: int) -> int:
    """Where a column with the same answers is among the `count` kept ones; else `count`."""
    hashed: int = scratch.hashes[column] & 0xFFFFFFFF
    slot = hashed * 0x2545F4914F6CDD1D >> 36 & mask
    while scratch.slots[slot] != NONE:
        place: int = scratch.slots[slot]
        other = scratch.kept[place]
        if scratch.hashes[other] == hashed:
            differences = 0
            for row in rows:
                differences |= peek(row + column) ^ peek(row + other)
            if not differences & 0xFF:
                return place
        slot = slot + 1 & mask
    scratch.slots[slot] = count
    return count


@inlined
def _sort_by_score(columns: Int32s, scores: Bytes, ordered: Int32s, starts: Int32s) -> None:
    """Highest first."""
    for score in range(MAX_SCORE + 1):
        starts[score] = 0
    for column in columns:
        starts[scores[column]] += 1
    start = 0
    for score in range(MAX_SCORE, -1, -1):
        starts[score], start = start, start + starts[score]
    for column in columns:
        ordered[starts[scores[column]]] = column
        starts[scores[column]] += 1
