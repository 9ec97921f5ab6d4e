"""How Python's values reach a kernel."""

import pytest

START = """
    import pickle, numpy as np
    from pegwise._native.probe.kernels import *

    grid = np.arange(12, dtype=np.int32).reshape(3, 4)
    work = Work(grid, np.array([(1, 2), (3, 0)], POINT), Scale(1.5, False))

    def outcome(call):
        try:
            return call()
        except Exception as error:
            return f"{type(error).__name__}: {error}"
"""
GRID = "TypeError: weighted_sum.work.grid must be a contiguous 2-D array of int32."


def outcomes(installed, calls):
    lines = "".join(f"    print(outcome(lambda: {call}))\n" for call in calls)
    return dict(zip(calls, installed.run(START + lines).splitlines(), strict=True))


def test_every_kind_of_argument_and_result(installed):
    expected = {
        "weighted_sum(work, 0)": "36",
        "weighted_sum(work, np.int16(2))": "39",
        "weighted_sum(start=2**40, work=work)": str(3 * 2**39 + 36),
        "weighted_sum(work._replace(scale=Scale(1, np.True_)), 0)": "-24",
        "weighted_sum(pickle.loads(pickle.dumps(work)), 0)": "36",
        "weighted_sum(work._replace(points=work.points[:0]), 2)": "3",
        "weighted_sum.bind(work, 0)()": "36",
        "is_positive(work)": "True",
        "(clear_every(grid[1], 2), grid[1].tolist())": "(None, [0, 5, 0, 7])",
        "doubled(4)": "8",
    }
    assert outcomes(installed, expected) == expected


def test_a_wrong_argument_is_refused(installed):
    expected = {
        "weighted_sum(work._replace(grid=grid.astype(np.int64)), 0)": GRID,
        "weighted_sum(work._replace(grid=grid.astype('>i4')), 0)": GRID,
        "weighted_sum(work._replace(grid=grid.T), 0)": GRID,
        "weighted_sum(work._replace(grid=grid[0]), 0)": GRID,
        "weighted_sum(work._replace(grid=grid.tolist()), 0)": GRID,
        "weighted_sum(tuple(work), 0)": "TypeError: weighted_sum.work must be a Work.",
        "weighted_sum(work)": "TypeError: missing a required argument: 'start'",
        "weighted_sum(work, 0.5)": "TypeError: 'float' object cannot be interpreted as an integer",
        "clear_every(grid[0], 0)": "RuntimeError: The kernel clear_every raised an exception.",
    }
    assert outcomes(installed, expected) == expected


def test_a_kernel_runs_without_the_gil(installed):
    source = """
    import threading, numpy as np
    from pegwise._native.probe.kernels import count_until_stopped

    numbers = np.zeros(3, np.int64)
    (thread := threading.Thread(target=count_until_stopped, args=(numbers, 1, 2))).start()
    while not numbers[1]:
        pass
    numbers[2] = 1
    thread.join()
    print("stopped")
    """
    assert installed.run(source) == "stopped"


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        ("def f(n: int) -> int:\n    return len(np.zeros(n))", "np.zeros(n)"),
        ("def f(n: list) -> int:\n    return 0", "f.n must be int, bool, float"),
    ],
)
def test_a_kernel_that_breaks_the_rules_does_not_compile(installed, kernel, cause):
    with (installed.native / "probe" / "kernels.py").open("a") as source:
        source.write(f"\n@kernel\n{kernel}\n")
    printed = installed.run("from pegwise import _native; print(_native.available())")
    (report,) = installed.cache.glob("failed-*")
    assert cause in report.read_text("utf-8")
    assert printed.endswith("False")
