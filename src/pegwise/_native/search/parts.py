"""Trying a guess: split the codes by it, and bound each part without searching it."""

from pegwise._native.arrays import Int32s, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.canonical import rename
from pegwise._native.search.counting import IMPOSSIBLE, SEARCHED_WHOLE, UNLIMITED
from pegwise._native.search.families import bound_scores, scan_families
from pegwise._native.search.gains import are_even, best_gain, leaves_pairs, weigh, weight_of
from pegwise._native.search.memo import Key, recall, remember
from pegwise._native.search.pigeonhole import overfills
from pegwise._native.search.scores import FEW_ANSWERS, answer_at, can_score, tells_apart
from pegwise._native.search.state import (
    NONE,
    Part,
    Scratch,
    Stack,
    StackNode,
    State,
    Table,
    one_less,
    weighted_bound,
)
from pegwise._native.search.subtables import scan_scores
from pegwise._native.vectors import BLOCK


@inlined
def _params_below(node: StackNode, size: int) -> tuple[int, int, int]:
    """The guesses left, the width and the horizon for a part of this size."""
    left, horizon = one_less(node.left), one_less(node.horizon)
    if left >= size:
        left = UNLIMITED
    if size <= SEARCHED_WHOLE or not node.width:
        return left, 0, UNLIMITED
    return (left, node.width, horizon) if horizon else (left, 1, UNLIMITED)


@inlined
def split(
    table: Table, stack: Stack, scratch: Scratch, depth: int, answered: Int64s, column: int
) -> None:
    """Group the codes into parts, and bound each by counting. `answered` are rows with that
    column."""
    node, parts = stack.nodes[depth], stack.parts[depth]
    codes, rows = stack.codes[depth], stack.rows[depth]
    sizes, answers, order, keys = scratch.sizes, scratch.answers, scratch.order, scratch.keys
    count = 0
    for index in range(node.size):
        answers[index] = answer_at(table, answered[index], column)
    if table.answer_count <= node.size:
        for answer in answers[: node.size]:
            sizes[answer & 0xFFFF] += 1
        for answer in range(table.answer_count):
            order[count & 0xFFFF] = answer
            count += sizes[answer] > 0
    else:
        for answer in answers[: node.size]:
            order[count & 0xFFFF] = answer
            count += sizes[answer & 0xFFFF] == 0
            sizes[answer & 0xFFFF] += 1
    start = 0
    for answer in order[:count]:
        start, sizes[answer] = start + sizes[answer], start
    part_codes, part_rows = stack.part_codes[depth], stack.part_rows[depth]
    for index in range(node.size):
        place = sizes[answers[index] & 0xFFFF] & 0xFFFFFFFF
        sizes[answers[index] & 0xFFFF] = place + 1
        part_codes[place], part_rows[place] = codes[index], rows[index]
    total, end, large, left = node.weight, 0, 0, one_less(node.left)
    for answer in order[:count]:
        start, end, sizes[answer] = end, sizes[answer], 0
        members = part_codes[start:end]
        lower = weighted_bound(table.weights, members, node.branching, node.top_score, left)
        total = min(total + lower, IMPOSSIBLE) if answer else total
        keys[0, large], keys[1, large] = (len(members) << 32) - members[0], lower
        answers[large], order[large] = start, len(members)
        large += len(members) > 2
    for index in range(large):  # Counting the parts before it takes no branches.
        place = 0
        for key in keys[0, :large]:
            place += key > keys[0, index]
        part = parts[place]
        part.place = place
        part.start, part.size, part.lower = answers[index], order[index], keys[1, index]
    node.total, node.parts, node.step = total, large, 0


@inlined
def set_needs(table: Table, stack: Stack, depth: int, part: Part) -> None:
    """Work out which traits a guess must have in a part, for the depth below."""
    played = table.traits[stack.nodes[depth].guess]
    secret = table.traits[table.winning_guess[stack.part_codes[depth, part.start]]]
    for word in range(len(played)):
        stack.needs[depth + 1, word] = stack.needs[depth, word] | played[word] & secret[word]


@inlined
def raise_bound(node: StackNode, part: Part, value: int) -> None:
    """Take in a value of the memo's kind."""
    if value >> 1 >= part.lower:
        node.total += (value >> 1) - part.lower
        part.lower, part.exact = value >> 1, value & 1


@inlined
def part_key(state: State, part: Part) -> Key:
    depth = state.control[0].depth
    set_needs(state.table, state.stack, depth, part)
    codes = state.stack.part_codes[depth, part.start : part.start + part.searched]
    params = part.left | part.horizon << 8 | state.stack.nodes[depth].any_strategy << 16
    if state.renaming.pegs.shape[1] and not part.width:  # A beam's total depends on the names.
        rename(state.renaming, codes)
        codes = state.renaming.codes[: part.searched]
    return Key(codes, state.stack.needs[depth + 1], params | part.width << 17)


@inlined
def recall_part(state: State, part: Part) -> bool:
    """Raise a part's bound by the memo. Returns whether that knew of it."""
    control = state.control[0]
    value = recall(state.memo, part_key(state, part), control.proof, state.scratch.marks)
    node = state.stack.nodes[control.depth]
    node.leaned |= value >> 1 > part.lower
    raise_bound(node, part, value)
    part.recalled = True
    control.effort += 4 * part.size + 64
    return value > 0


@inlined
def bound_parts(state: State) -> None:
    """Raise the parts' bounds without searching them, until the guess is refuted.

    The bounds that cost least for what they gain go first. A part gains one for each step down in
    its best score, and each step takes more guesses to confirm. So all step down together.
    """
    depth = state.control[0].depth
    node = state.stack.nodes[depth]
    parts = state.stack.parts[depth, : node.parts]
    for part in parts:
        if node.total >= node.limit:
            return
        _begin_part(state, node, part)
    level = min(node.top_score, state.subtables.max_scores[node.subtable, 0])
    while level > 0:
        level, waiting = level - 1 - level // 24, False
        for part in parts:
            if node.total >= node.limit:
                return
            if part.block != NONE and part.top_score > level:
                _scan_part(state, node, part, level)
            waiting |= part.block != NONE
        level *= waiting


@inlined
def _begin_part(state: State, node: StackNode, part: Part) -> None:
    table, control = state.table, state.control[0]
    codes = state.stack.part_codes[control.depth, part.start : part.start + part.size]
    part.left, part.width, part.horizon = _params_below(node, part.size)
    # Codes of no weight can wait until all the others are found, if nothing limits the game.
    if part.left == UNLIMITED and not part.width and not table.only_possible:
        while len(codes) > 1 and not table.weights[codes[len(codes) - 1]]:
            codes = codes[: len(codes) - 1]
    part.searched = size = len(codes)
    part.weight, part.top_score, part.seen_score = weight_of(table, codes), node.top_score, 1
    part.block, part.exact, part.told_apart, part.recalled = NONE, False, False, False
    capacity = min(node.top_score, node.branching + 1)  # What two guesses can find.
    if part.left == 3 and size > 4 * capacity:
        control.effort += 2 * size * table.matches.shape[1] // BLOCK
        if overfills(table.matches, state.symmetry.pegs.shape[1], codes, capacity):
            raise_bound(node, part, 2 * IMPOSSIBLE)
            node.leaned = True
            return
    even, own_blocks = are_even(table, codes), state.stack.nodes[node.subtable].own_blocks
    # One of its own codes may tell it apart. They are tried one by one, or with a scan.
    few = size < node.top_score and part.left >= 2
    if few and state.families.slots and table.quick_bounds and table.scores:
        part.top_score, few = size + 1, False  # Its own families come first in a scan.
    by_scan = even and size >= 2 * own_blocks and table.answer_count <= FEW_ANSWERS
    by_scan &= table.quick_bounds and table.scores
    if few and not by_scan:
        if _tells_itself_apart(state, node, part):
            return
        _limit_score(table, node, part, codes, size + (not even))
    # Small parts are quicker to score than to look up, where each answer has a bit.
    cheap = size < 3 * node.top_score and table.answer_count <= FEW_ANSWERS
    dear = not (cheap and state.memo.min_effort)
    if node.total >= node.limit or (dear and recall_part(state, part)):
        return
    part.block = 0 if table.quick_bounds and can_score(table, size) else NONE
    if few and by_scan:
        part.top_score = size + 1
        _scan_part(state, node, part, table.answer_count)


@inlined
def _tells_itself_apart(state: State, node: StackNode, part: Part) -> bool:
    table, control, end = state.table, state.control[0], part.start + part.searched
    codes = state.stack.part_codes[control.depth, part.start : end]
    rows = state.stack.part_rows[control.depth, part.start : end]
    heaviest = table.weights[codes[0]]
    control.effort += 8 * len(codes)
    for code in codes:
        if table.weights[code & 0xFFFFFFFF] < heaviest:
            break
        control.stamp += 1
        guess = table.winning_guess[code & 0xFFFFFFFF] & 0xFFFFFFFF
        column = state.subtables.places[node.subtable, guess]
        if tells_apart(table, rows, column, state.scratch.seen, control.stamp):
            raise_bound(node, part, 2 * (2 * part.weight - heaviest) + 1)
            part.told_apart = part.searched == part.size
            return True
    return False


@inlined
def _limit_score(table: Table, node: StackNode, part: Part, codes: Int32s, most: int) -> None:
    top = part.top_score = min(part.top_score, most)
    lower = weighted_bound(table.weights, codes, min(top, node.branching), top, part.left)
    raise_bound(node, part, 2 * lower)


@inlined
def _scan_part(state: State, node: StackNode, part: Part, level: int) -> None:
    """Show that no guess scores above the level, or find the best score."""
    table, stack, subtables, scratch = state.table, state.stack, state.subtables, state.scratch
    control, end = state.control[0], part.start + part.searched
    codes = stack.part_codes[control.depth, part.start : end]
    rows = stack.part_rows[control.depth, part.start : end]
    if state.families.slots:
        most = _scan_by_family(state, part, codes, rows, level)
    else:
        most = _scan_by_block(state, node, part, rows, level)
    blocks = part.block
    _limit_score(table, node, part, codes, most)
    if part.seen_score < part.top_score:
        return
    # A score of the size makes one pair at most, or none but cannot win at once.
    part.block, top, exact = NONE, part.top_score, part.top_score == len(codes)
    lower = part.lower
    if top > len(codes) and are_even(table, codes):
        part.exact, part.told_apart = True, part.searched == part.size
        return
    if not are_even(table, codes) and lower < IMPOSSIBLE:
        unit = weigh(table, codes, top, scratch)
        gain, column, weighed = best_gain(table, stack, subtables, node, rows, top, scratch)
        # Counting granted all that the score allows. Rounding added under a unit to each term.
        lower += unit * max(0, scratch.most_gain[top] - gain - top * (unit > 1))
        exact = unit == 1 and leaves_pairs(table, rows, column, scratch.sizes)
        control.effort += 2 * weighed * len(codes)
    exact &= part.left >= 3 and not table.traits.shape[1] and not part.width
    raise_bound(node, part, 2 * lower + exact)
    if part.recalled and not state.families.slots and blocks * len(codes) > state.memo.min_effort:
        remember(state.memo, part_key(state, part), 2 * lower + exact, control.proof, scratch.marks)


@inlined
def _scan_by_family(state: State, part: Part, codes: Int32s, rows: Int64s, level: int) -> int:
    """Returns the most that any guess may still score. So does the next."""
    control, most = state.control[0], part.top_score
    bounds = state.stack.family_bounds[control.depth, part.place]
    if not part.block:
        most = min(most, bound_scores(state.families, codes, bounds))
        part.block = len(bounds) // BLOCK
        control.effort += part.block * (len(codes) + 16) // 8
    most, part.seen_score = scan_families(state, rows, bounds, most, part.seen_score, level, True)
    return most


@inlined
def _scan_by_block(state: State, node: StackNode, part: Part, rows: Int64s, level: int) -> int:
    table, stack, subtables = state.table, state.stack, state.subtables
    first, seen = part.block, part.seen_score
    part.block, part.seen_score = scan_scores(
        table, stack, subtables, node, rows, first, seen, level, part.top_score, True
    )
    state.control[0].effort += (part.block - first) * (len(rows) + 4)
    unseen = subtables.max_scores[node.subtable, part.block]
    if part.block >= stack.nodes[node.subtable].own_blocks:  # No other guess can win.
        unseen = min(unseen, len(rows))
    return int(max(part.seen_score, unseen))
