"""Branch and bound on the total, one small step at a time, on a stack that Python can save.

The total of a set is the least, over all guesses, of its weight plus the totals of its parts. A
node is asked for its total if that is below a budget, and else for a bound that reaches it.
"""

from pegwise._native.compiled import inlined, kernel
from pegwise._native.search.budgets import share_of
from pegwise._native.search.claims import log_claim
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED
from pegwise._native.search.families import bound_scores, refute_by_families, scan_families
from pegwise._native.search.gains import weight_of
from pegwise._native.search.guesses import queue_guesses, take_next
from pegwise._native.search.memo import remember
from pegwise._native.search.parts import (
    bound_parts,
    part_key,
    raise_bound,
    recall_part,
    set_needs,
    split,
)
from pegwise._native.search.scores import can_score
from pegwise._native.search.state import (
    GUESS_BITS,
    NONE,
    Control,
    Scratch,
    Stack,
    StackNode,
    State,
    Subtables,
    Table,
    weighted_bound,
)
from pegwise._native.search.subtables import make_subtable, scan_scores
from pegwise._native.search.symmetry import (
    SymmetryState,
    absent_colours,
    find_swaps,
    find_symmetries,
    has_absent_colours,
    has_lower_image,
)
from pegwise._native.vectors import BLOCK

PAUSED, FOUND, DONE, TOO_DEEP = range(4)


@kernel
def advance(state: State) -> int:
    """Take one step, and more until it is time to pause, or depth 0 finds a better guess."""
    table, stack, subtables, scratch = state.table, state.stack, state.subtables, state.scratch
    control, symmetry = state.control[0], state.symmetry
    while True:
        depth = control.depth
        node = stack.nodes[depth]
        control.effort += 1
        if _wants_subtable(table, stack, subtables, control):
            node.opened_at = NONE
            unique = subtables.drop_duplicates and _has_many_duplicates(state)
            make_subtable(table, stack, subtables, scratch, depth, unique)
        if node.queued == NONE:
            # 1. Open the node. Most guesses fall to counting, and the rest are queued.
            control.nodes += 1
            node.swaps = node.absent = node.leaned = 0
            if _measure(state):
                forced = control.forced if depth == 0 else NONE
                if symmetry.palette and (depth or control.tie_rank == NONE):
                    codes = stack.codes[depth, : node.size]
                    node.swaps = find_swaps(symmetry, depth, control.played + depth, codes)
                    node.absent = absent_colours(symmetry, depth)
                effort = queue_guesses(state, depth, forced)
                control.effort += effort
                node.opened_at += effort * (node.opened_at != NONE)
        elif node.guess == NONE and node.queued and node.lower < node.budget:
            # 2. Take the most promising guess. Most fall to quick bounds on their parts.
            column = _take_guess(stack, subtables, scratch, symmetry, control)
            if column != NONE and not _falls_to_families(state, column):
                rows = stack.rows[depth]
                if node.subtable == depth and column >= node.filled * BLOCK:
                    rows = subtables.source_rows[depth]
                    column = subtables.source_columns[depth, column]
                split(table, stack, scratch, depth, rows, column)
                control.effort += node.size + 64
                bound_parts(state)
        elif node.guess == NONE:
            # 3. No guess is left. Hand what is known to the node above.
            node.lower = node.best if node.choice != NONE else max(node.lower, _refuted_bound(node))
            if depth == 0:
                return DONE
            _close(state)
        elif node.total >= node.limit:
            # 4. The guess is refuted.
            node.refuted, node.guess = min(node.refuted, node.total), NONE
        elif node.step < 2 * node.parts:
            # 5. Search a part.
            if depth + 3 >= len(stack.nodes):
                return TOO_DEEP
            _descend(state)
        else:
            # 6. Every part is exact, so the guess is the best so far.
            node.best = node.budget = node.total
            node.choice, node.guess = node.guess, NONE
            if node.any_strategy:
                node.lower = node.best
            if depth == 0:
                return FOUND
        if control.effort >= control.pause_at:
            return PAUSED


@inlined
def _refuted_bound(node: StackNode) -> int:
    return 0 if node.queued else int(min(node.refuted, IMPOSSIBLE))


@inlined
def _wants_subtable(table: Table, stack: Stack, subtables: Subtables, control: Control) -> bool:
    """Copy once the node has taken as long as copying will, or at once if most guesses go."""
    node = stack.nodes[control.depth]
    if node.opened_at == NONE or node.guess != NONE or node.queued == 0 or not subtables.capacity:
        return False
    if control.depth == 0 and (control.forced != NONE or control.tie_rank != NONE):
        return False
    if node.queued == NONE:
        return table.only_possible or table.traits.shape[1] > 0
    blocks = stack.nodes[node.subtable].columns // BLOCK
    cost = subtables.copy_cost * (node.size + 64) * blocks
    # Scans read only the first blocks. But the parts of a large set are opened, which reads all.
    return bool(
        control.effort - node.opened_at > cost * (20 if node.size > 2 * node.top_score**2 else 1)
    )


@inlined
def _has_many_duplicates(state: State) -> bool:
    """Among many codes that have every colour, few guesses get the same answers."""
    depth, symmetry = state.control[0].depth, state.symmetry
    node = state.stack.nodes[depth]
    few = node.size < 2 * node.top_score or not state.subtables.copy_cost
    if few or not symmetry.palette or symmetry.slot_by_slot:
        return True
    return has_absent_colours(symmetry, state.stack.codes[depth, : node.size])


@inlined
def _measure(state: State) -> bool:
    """Find how finely the node can be split. Returns whether its budget may still be beaten."""
    table, stack, control = state.table, state.stack, state.control[0]
    node = stack.nodes[control.depth]
    node.queued, node.top_score = 0, min(node.top_score, node.size + 1)
    for bonus in (True, False):
        few = node.top_score * (2 * node.top_score if node.left == UNLIMITED else 4)
        if can_score(table, node.size) and (not node.scored if bonus else node.size > few):
            most = _best_score(state, node.top_score if bonus else node.branching, bonus)
            node.top_score = most if bonus else node.top_score
            node.branching = min(node.branching, most)
    node.branching = min(node.branching, node.top_score)
    codes = stack.codes[control.depth, : node.size]
    counted = weighted_bound(table.weights, codes, node.branching, node.top_score, node.left)
    node.weight, node.lower = weight_of(table, codes), max(node.lower, counted)
    if node.lower >= node.budget:
        node.refuted = node.lower
    return bool(node.lower < node.budget)


@inlined
def _best_score(state: State, most: int, bonus: bool) -> int:
    table, stack, control = state.table, state.stack, state.control[0]
    node = stack.nodes[control.depth]
    rows = stack.rows[control.depth, : node.size]
    if state.families.slots:
        bounds = stack.family_bounds[control.depth, 0]
        bound = bound_scores(state.families, stack.codes[control.depth, : node.size], bounds)
        return scan_families(state, rows, bounds, min(most, bound), 1, 0, bonus)[1]
    blocks, best = scan_scores(table, stack, state.subtables, node, rows, 0, 1, 0, most, bonus)
    control.effort += blocks * node.size
    return best


@inlined
def _falls_to_families(state: State, column: int) -> bool:
    wanted = state.families.slots and state.table.quick_bounds
    node = state.stack.nodes[state.control[0].depth]
    return bool(wanted) and refute_by_families(state, node, column)


@inlined
def _take_guess(
    stack: Stack, subtables: Subtables, scratch: Scratch, symmetry: SymmetryState, control: Control
) -> int:
    """The column of the next guess in the queue, or NONE if it need not be tried."""
    depth = control.depth
    node = stack.nodes[depth]
    order = take_next(node, stack.queue[depth])
    guess = order & (1 << GUESS_BITS) - 1
    if order < node.order:  # It was dealt with before the search was saved.
        return NONE
    node.order, node.limit = order, node.budget
    alone = node.width > 0
    if depth == 0:
        if node.width and node.queued % control.shards != control.shard:
            return NONE  # A beam's shards must all rank every guess, and then take turns.
        if control.tie_rank != NONE:
            if scratch.ranks[guess] == NONE:
                return NONE
            node.limit -= scratch.ranks[guess] > control.tie_rank
        alone |= control.tie_rank != NONE or control.forced != NONE
    if stack.bounds[depth, guess] >= node.limit:
        node.refuted = min(node.refuted, stack.bounds[depth, guess])
        return NONE
    column: int = subtables.places[node.subtable, guess]
    if column == NONE:
        return NONE
    played = control.played + depth
    if symmetry.palette and not alone:
        if node.symmetries == NONE:
            node.symmetries = find_symmetries(symmetry, depth, played)
        if has_lower_image(symmetry, depth, played, node.symmetries, guess):
            return NONE
    for slot in range(symmetry.pegs.shape[1]):
        symmetry.path[played, slot] = symmetry.pegs[guess, slot]
    node.guess = guess
    return column


@inlined
def _part_at_work(node: StackNode) -> int:
    """There are two rounds, each from the smallest part to the largest.

    If any strategy will do, the largest goes first, since it is the likeliest to fail.
    """
    index: int = node.step % node.parts
    return index if node.any_strategy else node.parts - 1 - index


@inlined
def _descend(state: State) -> None:
    """In the first round a part is asked only for its share of what would refute the guess."""
    table, stack, control = state.table, state.stack, state.control[0]
    depth = control.depth
    node, child = stack.nodes[depth], stack.nodes[depth + 1]
    index = _part_at_work(node)
    part = stack.parts[depth, index]
    gain = 0 if part.exact else node.limit - node.total
    divided = table.divided_budgets and not node.width and not node.any_strategy
    if gain and node.step < node.parts and divided:
        gain = share_of(table, stack, depth, index, gain)
    if not gain:
        node.step += 1
        return
    if not part.recalled and recall_part(state, part):
        return
    # A small part is hardly ever far above its bound, and a loose budget would queue every guess.
    small = part.searched <= 2 * part.top_score and part.left == UNLIMITED and not part.width
    step = 2 * part.weight // part.searched + 1
    node.again = small and gain > step and not node.any_strategy
    for place in range(part.searched):
        stack.codes[depth + 1, place] = stack.part_codes[depth, part.start + place]
        stack.rows[depth + 1, place] = stack.part_rows[depth, part.start + place]
    set_needs(table, stack, depth, part)
    child.left, child.width, child.horizon = part.left, part.width, part.horizon
    child.size, child.any_strategy, child.lower = part.searched, node.any_strategy, part.lower
    child.budget = IMPOSSIBLE if node.limit >= IMPOSSIBLE else part.lower + gain
    if node.again:
        child.budget = part.lower + step
    child.top_score, child.branching = part.top_score, node.branching
    child.scored = part.seen_score == part.top_score and not table.traits.shape[1]
    child.subtable, child.used, child.opened_at = node.subtable, node.used, control.effort
    child.refuted = child.best = IMPOSSIBLE
    child.choice = child.symmetries = child.queued = child.order = child.guess = NONE
    control.depth += 1


@inlined
def _close(state: State) -> None:
    stack, control = state.stack, state.control[0]
    node, parent = stack.nodes[control.depth], stack.nodes[control.depth - 1]
    part = stack.parts[control.depth - 1, _part_at_work(parent)]
    if node.lower > part.lower:
        log_claim(state)
    control.depth -= 1
    parent.leaned |= node.lower > part.lower
    value = 2 * node.lower + (node.choice != NONE)
    remember(state.memo, part_key(state, part), value, control.proof, state.scratch.marks)
    raise_bound(parent, part, value)
    parent.step += not parent.again
