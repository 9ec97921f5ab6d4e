"""The exact search on the record boards. Without `--long`, only 4x9. Totals are checked.

Each solve is a process of its own, timed from within, with its tables and its tree. Two such
processes at once share nothing but the machine, and so show the most that two threads could give.

Peers: `base` is a checkout of an earlier release, to compare with. `selby` and `wordle` are as in
the suite `search`. The time of `selby` for all openings is an estimate, from every 400th.
"""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pegwise
from benchmarks.harness import (
    Row,
    Settings,
    one_thread_and_two,
    race,
    run,
    run_watched,
    seconds,
    timed,
)
from benchmarks.replay import replayed
from benchmarks.suites.search import selby_report

TOTALS = {"4x9": 34666, "5x6": 36721, "4x10": 55632, "5x7": 85645, "6x5": 73795}
PIECE = "5x8 aabcd=1,2"
TOTALS[PIECE] = 15699
SAMPLED = 400

SOLVE = """
import json, sys, time, pegwise
pegwise.solve(pegwise.possible("3x3"))
board, *turns = sys.argv[1].split()
start = time.perf_counter()
found = pegwise.solve(pegwise.possible(board, turns), threads=int(sys.argv[2]))
print(json.dumps([found.lower, time.perf_counter() - start, found.nodes]))
"""


class Solved(NamedTuple):
    lower: int
    seconds: float
    nodes: int


def rows(settings: Settings) -> Iterator[Row]:
    base = settings.paths.get("base")
    for board in ("4x9", "5x6")[: 1 + settings.long]:
        yield against_base(board, base, 3)
        yield from on_two_cores(board)
    if settings.long:
        yield from (against_base(board, base, 1) for board in ("4x10", "5x7", PIECE))
        output, megabytes = run_watched(sys.executable, "-c", SOLVE, "6x5", 2)
        lower, took, _ = json.loads(output)
        assert lower == TOTALS["6x5"], output
        measured = f"{megabytes:,.0f} MB, in {seconds(took)}"
        yield Row("solve 6x5, two threads", measured, "within 4 GB", megabytes <= 4000)
        yield on_a_cluster("5x7")
        if "wordle" in settings.paths:
            yield from words(settings.paths["wordle"], settings.paths.get("selby"))


def solved(board: str, threads: int, checkout: Path | None = None) -> Solved:
    environment = os.environ | ({"PYTHONPATH": str(checkout / "src")} if checkout else {})
    found = Solved(*json.loads(run(sys.executable, "-c", SOLVE, board, threads, env=environment)))
    assert found.lower == TOTALS[board], found
    return found


def against_base(board: str, base: Path | None, rounds: int) -> Row:
    """The two take turns, so that a change in the machine's speed falls on both."""
    turns = [(solved(board, 1), base and solved(board, 1, base)) for _ in range(rounds)]
    new, old = min(new for new, _ in turns), base and min(old for _, old in turns)
    nodes = f"{new.nodes:,} nodes" + (f", against {old.nodes:,}" if old else "")
    return race(f"solve {board} ({nodes})", new.seconds, "the base", old and old.seconds, 4)


def on_two_cores(board: str) -> Iterator[Row]:
    one, two = one_thread_and_two(lambda threads: solved(board, threads), 3)
    work = f"solve {board}, two threads ({two.nodes:,} nodes)"
    yield race(work, two.seconds, "one thread", one.seconds, 1.85)
    with ThreadPoolExecutor(2) as pool:
        both = max(pool.map(solved, [board] * 2, [1] * 2)).seconds
    measured = f"{seconds(both)}: {2 * one.seconds / both:.1f}x the work of one"
    yield Row(f"solve {board} in two processes at once", measured)


def on_a_cluster(board: str) -> Row:
    alone, (total, took, busy) = solved(board, 1).seconds, replayed(board, 8, 8)
    assert total == TOTALS[board], total
    measured = (
        f"{seconds(took)}, {alone / took:.0f} times one thread; "
        f"the threads are busy for {busy / took / 64:.0%} of it"
    )
    work = f"solve {board} on 8 machines of 8 threads, replayed"
    return Row(work, measured, "32 times one thread", alone >= 32 * took)


def words(folder: Path, selby: Path | None) -> Iterator[Row]:
    for hard, total in ((False, 7920), (True, 8122)):
        lists = {"words": folder / "secrets.txt", "allowed": folder / "allowed.txt"}
        start = pegwise.possible(pegwise.board(**lists, hard=hard))
        ours, found = timed(lambda at=start: pegwise.solve(at, max_guesses=6, threads=1), 1)
        assert (found.total, found.proven) == (total, True), found
        work = f"solve words{', hard' * hard}, every opening ({found.nodes:,} nodes)"
        peer = selby and selby_estimate(selby, start.rules, hard, total)
        yield race(work, ours, "alex1770/wordle (estimate)", peer, 1)


def selby_estimate(program: Path, rules: pegwise.Rules, hard: bool, total: int) -> float:
    """It is told the optimum, so that it need only refute each opening."""
    with tempfile.NamedTemporaryFile("w") as file:
        print(*list(rules.guesses())[::SAMPLED], sep="\n", file=file, flush=True)
        report = selby_report(program, rules, hard, "-t", file.name, "-b", str(total + 1))
    return SAMPLED * float(re.findall(r"Time taken = ([\d.]+)s", report)[-1])
