"""Opening a node: bound every guess by counting, and queue the ones that may beat the budget.

The queue's order depends on the set alone, so the search chooses alike on every machine.
"""

from pegwise._native.arrays import Bytes, Int32s, Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.classes import screen_by_classes
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED
from pegwise._native.search.families import screen_families
from pegwise._native.search.gains import are_even, best_gain, weigh, weightiest
from pegwise._native.search.scores import answer_at, can_score
from pegwise._native.search.screening import Screen, screen_by_gain, screen_by_score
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
    counting_bound,
    one_less,
)
from pegwise._native.search.subtables import fill_up_to, has_traits
from pegwise._native.search.tally import count_of
from pegwise._native.vectors import BLOCK, lowest_bit

_BOUND_BITS = 35
_BOUND_MASK = (1 << _BOUND_BITS) - 1
_TOO_LARGE = 1 << 23
"""Above any real total without weights. It stands for an impossible part in a sum of bounds."""


@inlined
def queue_guesses(state: State, depth: int, forced: int) -> int:
    """Returns the effort that it took."""
    table, stack, subtables, scratch = state.table, state.stack, state.subtables, state.scratch
    node = stack.nodes[depth]
    size, rows, queue = node.size, stack.rows[depth, : node.size], stack.queue[depth]
    guesses, columns = subtables.guesses[node.subtable], stack.nodes[node.subtable].columns
    _cost_parts(node, table.estimates[node.any_strategy], scratch.part_costs)
    codes, max_scores = stack.codes[depth, :size], subtables.max_scores[node.subtable]
    scored, even = can_score(table, size), are_even(table, codes)
    screen = _screen_for(table, stack, subtables, scratch, depth, forced)
    refuted, lower, queued, effort = IMPOSSIBLE, IMPOSSIBLE, 0, 0
    first, end, by_family = 0, columns, False
    sharded = depth == 0 and state.control[0].shards > 1 and not node.width
    if forced != NONE:
        forced = subtables.places[node.subtable, forced]
        first, end = forced & -BLOCK, forced + 1
    elif state.families.slots:
        refuted, by_family = screen_families(state.families, node, codes, screen, scratch), True
        effort += (size + 128) * len(state.families.colours) // BLOCK
    for start in range(first, end, BLOCK):
        if by_family and not state.families.open_lanes[start // BLOCK]:
            continue
        most = min(max_scores[start // BLOCK], node.top_score) & 0xFFFFFFFF
        if screen.unit * scratch.most_gain[most] < screen.least_gain:  # Nor can any later block.
            refuted = min(refuted, 3 * node.weight - screen.unit * scratch.most_gain[most])
            break
        fill_up_to(stack, subtables, node.subtable, start // BLOCK)
        lanes, tallied = -1 if forced == NONE else 1 << forced % BLOCK, False
        ahead = BLOCK
        if by_family:
            lanes = state.families.open_lanes[start // BLOCK]
            while start + ahead < end and not state.families.open_lanes[(start + ahead) // BLOCK]:
                ahead += BLOCK
        if end - start < BLOCK:
            lanes &= (1 << end - start) - 1
        if sharded:
            lanes = _in_shard(state.control[0], guesses[start:], lanes)
            if not lanes:
                continue
        bound = IMPOSSIBLE
        if scored and even and screen.unit:
            lanes, bound, tallied = screen_by_score(
                table, node, rows, start, ahead, lanes, screen, scratch
            )
        elif scored and not even:
            lanes, bound = screen_by_gain(table, node, rows, start, lanes, screen, scratch)
        if tallied and by_family and table.classes:
            kept = screen_by_classes(state, node, start, lanes)
            lanes, bound = kept, bound if kept == lanes else screen.budget
        refuted = min(refuted, bound)
        effort += size + (tallied or not even) * (size + 4 * table.answer_count)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            guess = guesses[start + lane] & 0xFFFFFFFF
            if forced == NONE and (
                table.lowering[guess] & node.swaps
                or not has_traits(table, guess, stack.needs[depth])
            ):
                continue
            weighted = reckoned = 0
            if not even:
                cost, wins, weighted, reckoned = _weigh_parts(
                    table, codes, rows, start + lane, scratch
                )
            elif tallied:
                cost, wins = _sum_tally(
                    table.answer_count, scratch.counts, lane, scratch.part_costs
                )
            else:
                cost, wins = _sum_parts(table, rows, start + lane, scratch)
            effort += table.answer_count // 2 if tallied else size
            if not wins and (table.only_possible or cost == scratch.part_costs[size]):
                continue
            counted, estimate = cost & _BOUND_MASK, cost >> _BOUND_BITS
            bound = node.weight + (screen.lightest * counted if even else weighted)
            if size + counted >= _TOO_LARGE and node.left != UNLIMITED:
                bound = IMPOSSIBLE
            if bound >= screen.budget:
                refuted = min(refuted, bound)
                continue
            if not even and not node.any_strategy:  # Sizes keep a say, for codes of no weight.
                estimate += int(reckoned * (16 * size * screen.unit / node.weight))
            order = estimate << GUESS_BITS | guess
            lower, stack.bounds[depth, guess] = min(lower, bound), bound
            if node.width:
                queued = _keep_best(queue, queued, node.width, order)
            else:
                queue[queued] = order
                queued += 1
    for index in range(queued // 2 - 1, -1, -1):
        _sift(queue, queued, index, queue[index])
    node.refuted = IMPOSSIBLE if node.width else refuted
    node.queued, node.lower = queued, max(node.lower, min(lower, node.refuted))
    return effort


@inlined
def _in_shard(control: Control, guesses: Int32s, lanes: int) -> int:
    """A shard bounds only its own guesses. They are scattered, as good ones lie close together."""
    own = 0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        if (guesses[lane] * 40503 >> 8) % control.shards == control.shard:
            own |= 1 << lane
    return own


@inlined
def _screen_for(
    table: Table, stack: Stack, subtables: Subtables, scratch: Scratch, depth: int, forced: int
) -> Screen:
    """A beam search ranks guesses whatever its budget, so its choice depends on the set alone."""
    node = stack.nodes[depth]
    codes, rows = stack.codes[depth, : node.size], stack.rows[depth, : node.size]
    even, unit = are_even(table, codes), weigh(table, codes, node.top_score, scratch)
    heavy = node.size if even else weightiest(table, codes)
    budget, least_gain = node.budget, 3 * node.weight + 1 - node.budget
    if node.width:
        budget, least_gain, top = 2 * IMPOSSIBLE, 0, node.top_score
        if can_score(table, node.size) and forced == NONE and not table.traits.shape[1]:
            if not even:
                top = best_gain(table, stack, subtables, node, rows, top, scratch)[0]
            # On a large set, even parts count for more than many parts.
            least_gain = unit * (top * (4 if node.size < 8 * top else 3) // 5)
    capacity = min(node.size, 255)  # The parts' costs have been worked out.
    while not node.width and scratch.part_costs[capacity] & _BOUND_MASK >= _TOO_LARGE:
        capacity -= 1
    capacity = 255 if capacity == node.size else capacity
    return Screen(budget, least_gain, capacity, unit, heavy, table.weights[codes[heavy - 1]])


@inlined
def take_next(node: StackNode, queue: Int64s) -> int:
    first: int = queue[0]
    node.queued -= 1
    _sift(queue, node.queued, 0, queue[node.queued])
    return first


@inlined
def _cost_parts(node: StackNode, estimates: Int32s, part_costs: Int64s) -> None:
    """For each size of part, its estimate and its counting bound in one number, to sum at once."""
    for size in range(node.size + 1):
        bound = counting_bound(size, node.branching, node.top_score, one_less(node.left))
        part_costs[size] = (estimates[size] & 0xFFFFFFFF) << _BOUND_BITS | min(bound, _TOO_LARGE)


@inlined
def _sum_tally(answer_count: int, counts: Bytes, lane: int, part_costs: Int64s) -> tuple[int, int]:
    cost = 0
    for answer in range(1, answer_count):
        cost += part_costs[count_of(counts, answer, lane)]
    return cost, count_of(counts, 0, lane)


@inlined
def _sum_parts(table: Table, rows: Int64s, column: int, scratch: Scratch) -> tuple[int, int]:
    sizes, cost = scratch.sizes, 0
    for row in rows:
        sizes[answer_at(table, row, column)] += 1
    wins, sizes[0] = sizes[0], 0
    by_answer = table.answer_count <= len(rows)
    for index in range(table.answer_count if by_answer else len(rows)):
        answer = index if by_answer else answer_at(table, rows[index], column)
        cost += scratch.part_costs[sizes[answer] & 0xFFFFFFFF]
        sizes[answer] = 0
    return cost, wins


@inlined
def _weigh_parts(
    table: Table, codes: Int32s, rows: Int64s, column: int, scratch: Scratch
) -> tuple[int, int, int, int]:
    """Like `_sum_parts`, and then the bound and the estimate by weight. Each code bears what it
    adds to the cost of its part, after the heavier ones."""
    sizes, part_costs = scratch.sizes, scratch.part_costs
    cost = wins = bound = estimate = 0
    for index in range(len(rows)):
        answer = answer_at(table, rows[index], column)
        if not answer:
            wins = 1
            continue
        size = sizes[answer] & 0xFFFFFFFF
        sizes[answer], added = size + 1, part_costs[size + 1] - part_costs[size]
        cost += added
        bound += table.weights[codes[index] & 0xFFFFFFFF] * (added & 0xFF)
        estimate += scratch.units[index] * (added >> _BOUND_BITS)
    by_answer = table.answer_count <= len(rows)
    for index in range(table.answer_count if by_answer else len(rows)):
        sizes[index if by_answer else answer_at(table, rows[index], column)] = 0
    return cost, wins, bound, estimate


@inlined
def _keep_best(queue: Int64s, count: int, width: int, order: int) -> int:
    """Insert into a sorted list of at most `width`. Of guesses that are reckoned to cost the
    same, most are symmetric, so only the lowest is kept."""
    place = count
    while place and queue[place - 1] >> GUESS_BITS >= order >> GUESS_BITS:
        place -= 1
    if place < count and queue[place] >> GUESS_BITS == order >> GUESS_BITS:
        queue[place] = min(queue[place], order)
    elif place < width:
        count = min(count + 1, width)
        for later in range(count - 1, place, -1):
            queue[later] = queue[later - 1]
        queue[place] = order
    return count


@inlined
def _sift(heap: Int64s, count: int, index: int, value: int) -> None:
    while 2 * index + 1 < count:
        child = 2 * index + 1
        child += child + 1 < count and heap[child + 1] < heap[child]
        if value <= heap[child]:
            break
        heap[index] = heap[child]
        index = child
    heap[index] = value
