"""Logging each bound that took a search, so that the search writes its own proof.

The log is a ring that Python empties. Its first word counts the words ever written to the ring.
A claim is its problem, its bound, whether symmetry spared a guess, and its depth. Then come a guess
and a code for each step that leads from the problem to its set.
"""

from pegwise._native.arrays import Int64s
from pegwise._native.compiled import inlined
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._native.search.state import State
from pegwise._native.vectors import publish

RING = 1 << 16
HEADER = 4


@inlined
def log_claim(state: State) -> None:
    """Of the node at work. It must be in the log before another thread can find it in the memo."""
    stack, control, log = state.stack, state.control[0], state.log
    node = stack.nodes[control.depth]
    at_a_glance = state.families.slots and not node.leaned and node.size <= node.top_score**2
    # The checker needs no such claim, and on 5x8 they are nearly all. But those at depth 1 are few,
    # and halve its time, as they tell it how much to ask of each part and what symmetry spares.
    if at_a_glance and control.depth > 1:
        return
    if control.proof and (node.lower >= IMPOSSIBLE or not node.any_strategy):
        symmetric = node.swaps or node.symmetries > 1 or state.renaming.slot_by_slot
        end = _write(log, log[0], control.problem, node.lower)
        end = _write(log, end, 1 if symmetric else 0, control.depth)
        for depth in range(control.depth):
            end = _write(log, end, stack.nodes[depth].guess, stack.codes[depth + 1, 0])
        publish(log, end)
        if end >= control.log_limit:
            control.pause_at = 0


@inlined
def _write(log: Int64s, end: int, first: int, second: int) -> int:
    log[1 + end % RING], log[2 + end % RING] = first, second
    return end + 2
