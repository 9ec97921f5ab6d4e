"""The exact search, on one thread unless a row says otherwise. Totals are checked as it goes.

Peers: `widman` is `mmstrat` of widmaN/mastermind-strategy, less the time that it takes to solve
2x2, which is its process start. Without `--long` it is stopped after 90 seconds.
`selby` is `wordle` of alex1770/wordle, by its own clock, which leaves out building its table.
`wordle` is a folder with `secrets.txt` and `allowed.txt`.

Our times include building the tables and writing out the tree, but not compilation.
"""

import random
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pegwise
from benchmarks.baselines import bytewise_sizes, pegs_and_tallies
from benchmarks.harness import Row, Settings, one_thread_and_two, race, run, seconds, timed
from pegwise._games.positions import splitter_for

PATIENCE = 90


def rows(settings: Settings) -> Iterator[Row]:
    pegwise.solve(pegwise.possible(pegwise.board("3x3")))
    yield from against_widman(settings)
    yield from four_by_eight()
    yield from with_weights(settings.long)
    if "wordle" in settings.paths:
        yield from words(settings.paths["wordle"], settings.paths.get("selby"))
    for name, rules, total, options in (
        ("4x8 within six guesses", pegwise.board("4x8"), 20473, {"max_guesses": 6}),
        ("4x9, no repeats", pegwise.board("4x9", no_repeat=True), 14914, {}),
        ("5x8, only possible codes", pegwise.board("5x8"), 179929, {"only_possible": True}),
    )[: 3 if settings.long else 2]:
        took, work = solving(name, rules, total, 1, threads=None, **options)
        yield Row(f"{work}, every core", seconds(took))


def solving(
    name: str, rules: pegwise.Rules, total: int, repeats: int, threads: int | None = 1, **terms: Any
) -> tuple[float, str]:
    def solve() -> pegwise.Solution:
        splitter_for.cache_clear()
        return pegwise.solve(pegwise.possible(rules), threads=threads, **terms)

    took, solution = timed(solve, repeats)
    assert (solution.total, solution.proven) == (total, True), solution
    return took, f"solve {name}: {total} ({solution.nodes:,} nodes)"


def against_widman(settings: Settings) -> Iterator[Row]:
    """The two take turns, so that a change in the machine's speed falls on both."""
    program = settings.paths.get("widman")

    def theirs(rules: str, total: int) -> float:
        command = (program, "-r", rules, "-s", "optimal", "-S")
        limit = None if settings.long else PATIENCE
        took, summary = timed(lambda: run(*command, timeout=limit), 1)
        assert f" {total} " in summary, summary
        return took

    start = min(theirs("p2c2r", 8) for _ in range(3)) if program else 0
    for name, rules, total, rounds, times in (
        ("4x6", "p4c6r", 5625, 30, 10),
        ("4x7", "p4c7r", 11228, 1, 20),
        ("bulls", "p4c10n", 26274, 1, 20),
    ):
        ours, peer = [], []
        try:
            for _ in range(rounds):
                ours.append(solving(name, pegwise.board(name), total, 2))
                peer += [theirs(rules, total) - start] if program else []
        except subprocess.TimeoutExpired:
            took, work = min(ours)
            measured = (
                f"{seconds(took)}; widmaN unfinished at {PATIENCE} s: over {PATIENCE // took:.0f}x"
            )
            yield Row(work, measured, f"{times}x widmaN", times * took <= PATIENCE or None)
        else:
            took, work = min(ours)
            yield race(work, took, "widmaN", min(peer, default=None), times)


def four_by_eight() -> Iterator[Row]:
    pegs, tallies = pegs_and_tallies(5, 8)
    loop, _ = timed(lambda: bytewise_sizes(pegs, tallies, pegs.shape[1]), 2)
    (one, work), (two, shared) = scaling("4x8", 20471, 10)
    measured = f"{seconds(one)}: {one / loop:.1f} times the byte-wise loop's {seconds(loop)}"
    yield Row(work, measured, "8 times all pairs of 5x8, or less", one <= 8 * loop)
    yield race(f"{shared}, two threads", two, "one thread", one, 1.7)


def scaling(board: str, total: int, rounds: int) -> tuple[tuple[float, str], ...]:
    rules = pegwise.board(board)
    return one_thread_and_two(lambda threads: solving(board, rules, total, 1, threads), rounds)


def with_weights(long: bool) -> Iterator[Row]:
    """Each beside the plain search of its board, with which it takes turns."""
    chance = random.Random(1)
    by_colours = {
        "no secret of one colour": lambda code: int(len(set(code)) > 1),
        "weights of 100 plus the colours": lambda code: 100 + len(set(code)),
        "weights of the colours squared": lambda code: len(set(code)) ** 2,
    }
    uneven = {
        "weights that favour one colour": lambda code: 1 + code.count("a"),
        "random weights from 1 to 9": lambda code: chance.randint(1, 9),
    }
    for board, kinds in (("4x6", by_colours | uneven), ("4x7", by_colours)):
        plain = pegwise.board(board)
        for kind, weigh in kinds.items():
            if "random" not in kind or long:
                rules = pegwise.board(board, weights={c: weigh(c) for c in plain.secrets()})
                yield beside_plain(f"solve {board}, {kind}", rules, plain, "average", 3)
    yield beside_plain("the value of 4x6", pegwise.board(), pegwise.board(), "value", 20)


def beside_plain(
    work: str, rules: pegwise.Rules, plain: pegwise.Rules, goal: Any, times: int
) -> Row:
    def took(rules: pegwise.Rules, goal: Any) -> float:
        splitter_for.cache_clear()
        start = time.process_time()
        assert pegwise.solve(pegwise.possible(rules), goal=goal, threads=1).proven
        return time.process_time() - start

    rounds = [(took(rules, goal), took(plain, "average"))]
    while len(rounds) < 9 and len(rounds) * rounds[0][0] < 5:
        rounds.append((took(rules, goal), took(plain, "average")))
    ours, base = map(min, zip(*rounds, strict=True))
    measured = f"{seconds(ours)} of CPU: {ours / base:.1f} times the plain {seconds(base)}"
    return Row(work, measured, f"{times} times the plain search, or less", ours <= times * base)


def words(folder: Path, selby: Path | None) -> Iterator[Row]:
    secrets, allowed = folder / "secrets.txt", folder / "allowed.txt"
    for hard, total in ((False, 7920), (True, 8122)):
        rules = pegwise.board(words=secrets, allowed=allowed, hard=hard)
        name = "words from salet" + ", hard" * hard
        ours, work = solving(name, rules, total, 3, opening="salet", max_guesses=6)
        peer = selby_time(selby, rules, hard, total) if selby else None
        yield race(work, ours, "alex1770/wordle", peer, 1)


def selby_time(program: Path, rules: pegwise.Rules, hard: bool, total: int) -> float:
    report = selby_report(program, rules, hard, "-w", "salet")
    assert f"score = {total}" in report, report
    return float(re.findall(r"Time taken = ([\d.]+)s", report)[-1])


def selby_report(program: Path, rules: pegwise.Rules, hard: bool, *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "secrets").write_text("\n".join(rules.secrets()) + "\n")
        Path(folder, "guesses").write_text("\n".join(rules.guesses()) + "\n")
        lists = ["-h", "secrets", "-a", "guesses"]
        return run(program.resolve(), *lists, *options, *["-H"] * hard, cwd=folder)
