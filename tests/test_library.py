"""The library as a whole: a quiet import, and use from threads and forks."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import dedent

import pytest

import pegwise


def python(source, **options):
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", dedent(source)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_importing_prints_nothing_starts_nothing_and_loads_no_numba():
    assert (
        python(
            """
        import sys, threading, psutil, pegwise
        game = pegwise.Game(pegwise.board("super"), seed=1)
        game.play("aabbc")
        pegwise.Game.from_link(pegwise.Game("words", seed=1).link()).play("crane")
        assert not {"numba", "numpy", "matplotlib"} & set(sys.modules)
        assert threading.active_count() == 1 and not psutil.Process().children()
        """
        )
        == ""
    )


def test_every_public_name_loads_and_is_documented():
    manual = (Path(__file__).parents[1] / "docs" / "reference" / "python.md").read_text("utf-8")
    assert [name for name in pegwise.__all__ if not re.search(rf"`{name}[`(]", manual)] == []
    for name in pegwise.__all__:
        value = getattr(pegwise, name)
        assert name.isupper() or name == "Progress" or value.__doc__, name


def analysis(case):
    board, strategy = case
    rules = pegwise.board(board)
    position = pegwise.possible(rules, [(rules.secret_at(7), "1,0")])
    return (
        pegwise.evaluate(rules, strategy, threads=2).tree,
        pegwise.best(position, strategy, threads=2),
        pegwise.solve(position, threads=2).total,
    )


def test_threads_get_the_results_of_one_thread():
    boards = ["3x3", "3x4", "3x5", "3x6", "4x3", "4x4", "4x5"]
    cases = [(board, strategy) for board in boards for strategy in ("entropy", "minimax")]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(analysis, cases)) == list(map(analysis, cases))


FORKING = """
    import multiprocessing, threading, pegwise

    def total(strategy):
        rules = pegwise.board("4x6")
        solved = pegwise.solve(pegwise.possible(pegwise.board("3x4")), threads=2)
        return pegwise.evaluate(rules, strategy, threads=2).total, solved.total

    def in_forks():
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(total, ["minimax", "parts"]).get(200))
"""
FORKED = "[(5801, 206), (5668, 206)]\n"
needs_fork = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")


@needs_fork
def test_a_fork_while_another_thread_is_at_work():
    source = """
    def keep_busy():
        while not done.is_set():
            total("entropy")

    total("entropy")
    done = threading.Event()
    (busy := threading.Thread(target=keep_busy)).start()
    try:
        in_forks()
    finally:
        done.set()
        busy.join()
    """
    assert python(FORKING + source) == FORKED
