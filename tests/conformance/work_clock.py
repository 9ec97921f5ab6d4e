"""A clock that runs on the work done, so that a test of a time limit needs no real time."""

import sys
import tracemalloc
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import pegwise
from pegwise._native.compiled import Kernel

PACKAGE = str(Path(pegwise.__file__).parent)

CALL = 3e-7
"""Seconds for each call that the library's Python makes."""
BYTE = 3e-10
"""Seconds for each byte that it allocates: NumPy's work shows as its arrays."""
LOOK = 5e-3
"""Seconds for each look at the clock before the deadline: so long a step may lie between two."""
PAIR = 5e-11
"""Seconds for each pair of codes that a vector kernel scores."""
STEP = 2e-9
"""Seconds for each step of a plain compiled loop."""

_efforts = {}


def _searched(call):
    """The search counts its own work."""
    control = call.state.control
    now = int(control["effort"][0])
    before = _efforts.get(id(control), 0)
    _efforts[id(control)] = now
    return STEP * (now - before if now >= before else now)


def _scanned_sets(call):
    codes = (call.sets.starts[call.nodes + 1] - call.sets.starts[call.nodes]).sum()
    return PAIR * int(codes) * max(512, len(call.guesses.numbers))


def _weighed_roughly(call):
    return PAIR * len(call.costs) * (len(call.kinds.picks) + 32 * len(call.kinds.weights))


KERNEL_SECONDS = {
    "advance": _searched,
    "scan": lambda call: PAIR * len(call.guesses.numbers) * len(call.codes),
    "scan_sets": _scanned_sets,
    "count_parts": lambda call: PAIR * 512 * len(call.codes),
    "_fill_sizes": lambda call: PAIR * len(call.guesses.numbers) * len(call.codes),
    "fill_columns": lambda call: PAIR * call.columns.shape[1] * len(call.codes),
    "rough_costs": _weighed_roughly,
    "_count_lanes": lambda call: PAIR * len(call.codes.numbers) * len(call.guesses),
    "fill_blocks": lambda call: STEP * len(call.codes.numbers),
    "fill_picks": lambda call: STEP * call.picks.size,
    "_list_in_order": lambda call: STEP * call.result * len(call.pegs),
    "_keep_lowest": lambda call: STEP * len(call.numbers) * len(call.group.names),
    "_keep_first_of_each_class": lambda call: STEP * len(call.numbers) * len(call.pegs),
    "weigh_sums": lambda call: STEP / 2 * len(call.costs) * len(call.answers),
    "weigh_rows": lambda call: STEP / 2 * call.table.size,
    "walk": lambda call: 20 * STEP * call.steps * len(call.replicas.energies),
    "backtrack": lambda call: 500 * STEP * call.result,
    "meet": lambda call: STEP * call.result,
    "first_of_two": lambda call: STEP * len(call.pairs) * len(call.allowed),
}
"""What a call of each kernel is charged, by the work that it was given or reports."""


class WorkClock:
    def __init__(self):
        self.time = self.deadline = self.end = 0.0
        self.allocated = self.memory = 0

    def monotonic(self):
        self.time += LOOK * (self.time < self.deadline)
        return self.time

    @contextmanager
    def allowing(self, seconds, overrun, memory):
        """Fails the test, from within the work, as soon as it is later or larger than that."""
        self.deadline, self.end = self.time + seconds, self.time + seconds + overrun
        tracemalloc.start()
        self.allocated, self.memory = 0, memory
        sys.setprofile(self._charge)
        try:
            yield
        finally:
            sys.setprofile(None)
            tracemalloc.stop()

    def _kernel_seconds(self, call):
        kernel = call["self"]
        names = (parameter.name.rpartition(".")[2] for parameter in kernel.parameters)
        given = SimpleNamespace(**dict(zip(names, call["values"], strict=True)))
        given.result = call.get("result", 0)
        return KERNEL_SECONDS[kernel.function.__name__](given)

    def _charge(self, frame, event, _):
        if not frame.f_code.co_filename.startswith(PACKAGE):
            return
        allocated, peak = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        self.time += CALL * event.endswith("call") + BYTE * (peak - self.allocated)
        if event == "return" and frame.f_code is Kernel.__call__.__code__:
            self.time += self._kernel_seconds(frame.f_locals)
        self.allocated = allocated
        if peak > self.memory:
            pytest.fail(f"The work took {peak:,} bytes.")
        if self.time > self.end:
            pytest.fail("The work went on long after its deadline.")
