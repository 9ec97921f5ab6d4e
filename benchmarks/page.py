"""The figures of the manual's page on speed, from one short run that needs no peer.

Each is processor time on one thread, so other work on the machine adds little to it.
"""

import os
import platform
import re
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from llvmlite.binding import get_host_cpu_name

import pegwise
from benchmarks.baselines import bytewise_sizes, pegs_and_tallies
from benchmarks.harness import PEGWISE, Row, run, seconds, timed
from benchmarks.suites.advice import followed
from benchmarks.suites.review import careless_game
from pegwise._files.files import write_text
from pegwise._games.positions import splitter_for
from pegwise._model.limits import available_cores

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "speed.md"
HEADING = "## One run"
REPEATS = 3


def processor_time() -> float:
    """Of this process, and of the commands that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def least(work: Callable[[], Any]) -> tuple[float, Any]:
    return timed(work, REPEATS, processor_time)


def afresh(work: Callable[[], Any]) -> tuple[float, Any]:
    """With none of a board's codes or symmetries kept from the try before."""

    def once() -> Any:
        splitter_for.cache_clear()
        return work()

    return least(once)


def spread(calls: list[Callable[[], Any]]) -> str:
    times = [least(call)[0] for call in calls]
    return f"median {seconds(median(times))}, slowest {seconds(max(times))}"


def scoring() -> Iterator[Row]:
    splitter = splitter_for(pegwise.board("5x8"))
    codes = splitter.everything
    ours, _ = least(partial(splitter.sizes, codes, codes))
    loop, _ = least(partial(bytewise_sizes, *pegs_and_tallies(5, 8), len(codes)))
    rate = len(codes) ** 2 / ours / 1e9
    yield Row("Scoring all pairs of 5x8", f"{seconds(ours)}, or {rate:.0f} billion a second")
    yield Row("The same by a compiled byte-wise loop", seconds(loop))


def whole_trees() -> Iterator[Row]:
    def knuth(sizes: Any) -> Any:
        return -sizes.max(axis=1)

    secrets = pegwise.board("5x8").secrets()
    weighted = pegwise.board("5x8", weights={code: 1 + code.count("a") for code in secrets})
    for work, rules, strategy in (
        ("`minimax` against every secret of 6x7", "6x7", "minimax"),
        ("The same on 5x8", "5x8", "minimax"),
        ("The same, as your own function of `sizes`", "5x8", knuth),
        ("`entropy` on 5x8", "5x8", "entropy"),
        ("The same, with weights that favour one colour", weighted, "entropy"),
        ("`entropy` on `words`", "words", "entropy"),
    ):
        took, _ = afresh(partial(pegwise.evaluate, rules, strategy, threads=1))
        yield Row(work, seconds(took))


def solved(board: str) -> pegwise.Solution:
    solution = pegwise.solve(pegwise.possible(board), threads=1)
    assert solution.proven
    return solution


def solving() -> Iterator[Row]:
    for board in ("4x6", "4x7", "4x8", "bulls", "4x9", "5x6"):
        took, solution = afresh(partial(solved, board))
        yield Row(f"Solving `{board}`", f"{seconds(took)}, in {solution.nodes:,} nodes")
    with TemporaryDirectory() as folder:
        path = Path(folder, "proof.json.gz")
        pegwise.prove(solved("4x8"), path, threads=1)
        took, verdict = least(partial(pegwise.verify, path, threads=1))
    assert verdict.valid
    yield Row("Checking the proof of 4x8", seconds(took))


def coaching() -> Iterator[Row]:
    for board in ("5x8", "daily"):
        rules = pegwise.board(board)
        games = (followed(board, seed, rules.draw(100 + seed)) for seed in range(10))
        advice = [partial(pegwise.advise, position, threads=1) for position in chain(*games)]
        yield Row(f"Advice on `{board}`, through 10 games from random openings", spread(advice))
    rules = pegwise.board()
    games = [careless_game(rules, seed) for seed in range(30)]
    reviews = [partial(pegwise.review, rules, turns, threads=1) for turns in games]
    yield Row("A review on 4x6, 30 games", spread(reviews))
    puzzles = [partial(pegwise.puzzle, "5x8", "hard", seed=seed) for seed in range(30)]
    yield Row("Setting a hard puzzle on 5x8, 30 seeds", spread(puzzles))


def huge_boards() -> Iterator[Row]:
    """A position keeps its count, so each move is timed once."""
    pegwise.evaluate("8x12", games=1, threads=1)  # Loads the kernels.
    for board in ("8x12", "20x26"):
        game, times = pegwise.Game(board, seed=0), []
        while game.status == "playing":
            move = partial(pegwise.best, game.position, top=1, threads=1)
            took, ranking = timed(move, 1, processor_time)
            times.append(took)
            game.play(ranking.guess)
        measured = f"mean {seconds(mean(times))}, slowest {seconds(max(times))}"
        yield Row(f"A move on {board}, one game", measured)


def commands() -> Iterator[Row]:
    """The first try writes bytecode, which an installed package has."""
    with TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        for command in ("score abcd aabb", "best aabb=1,1 --threads 1"):
            took, _ = least(partial(run, *PEGWISE, *command.split(), env=environment))
            yield Row(f"The whole process of `pegwise {command}`", seconds(took))


def lines() -> Iterator[str]:
    yield (
        f"The machine has {available_cores()} cores of the kind that LLVM calls "
        f"`{get_host_cpu_name()}`, with {platform.system()} and Python "
        f"{platform.python_version()}.\nEach figure is processor time on one thread, and all but "
        f"the moves on huge boards are the least of\n{REPEATS} tries. "
        "Solving includes building the tables, and no figure includes compiling."
    )
    yield "\n| Work | Time |\n|---|---|"
    for part in (scoring, whole_trees, solving, coaching, huge_boards, commands):
        for row in part():
            yield f"| {row.work} | {row.measured} |"


def with_section(page: str, section: str) -> str:
    """The page, with all that stands under `HEADING` replaced."""
    before, heading, rest = page.partition(f"\n{HEADING}\n")
    following = re.search(r"^## ", rest, re.MULTILINE)
    if following is None:
        raise SystemExit(f"{PAGE} needs the heading `{HEADING}`, and another after it.")
    return f"{before}{heading}\n{section}\n\n{rest[following.start() :]}"


def write() -> None:
    section = []
    for line in lines():
        print(line, flush=True)
        section.append(line)
    write_text(PAGE, with_section(PAGE.read_text("utf-8"), "\n".join(section)))
