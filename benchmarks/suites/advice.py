"""The adviser: in the book, off it, and behind `pegwise best`. In processor time, on one thread.

Off the book, each game opens with a seeded guess and then follows the advice. With
`--with released=FOLDER`, a checkout of the last release advises in the same positions, in turns.
"""

import json
import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pegwise
from benchmarks.harness import PEGWISE, Row, Settings, run, seconds

BOARDS = ("4x6", "4x7", "4x8", "5x6", "5x7", "5x8")
GAMES = 6
ADVISING = """
import json, sys, time, pegwise
board, games = json.load(sys.stdin)
def move(turns):
    position, start = pegwise.possible(board, turns), time.process_time()
    pegwise.advise(position, top=1, threads=1)
    return time.process_time() - start
slowest = max(min(move(turns), move(turns)) for turns in games)  # The first loads the engine.
print(slowest)
"""
COMMANDS = ("best", "best aabb=1,1", "best --board 5x8 aabcd=1,1", "best --board 5x8 aabbc=3,0")


def least(work: Callable[[], object], repeats: int = 9) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(repeats))


def followed(board: str, seed: int, opening: str | None) -> Iterator[pegwise.Position]:
    game = pegwise.Game(board, seed=seed)
    if opening:
        game.play(opening)
    while game.status == "playing":
        yield game.position
        game.play(pegwise.advise(game.position, top=1).guess)


def in_the_book(board: str) -> Row:
    ratios = []
    for seed in range(GAMES):
        for position in followed(board, seed, None):
            if position.count.value > 10:
                move = least(partial(pegwise.advise, position, threads=1))
                ranking = least(partial(pegwise.best, position, top=5, threads=1))
                ratios.append((move / ranking, move))
    ratio, move = max(ratios)
    measured = f"at worst {ratio:.2f}x, in {seconds(move)}"
    return Row(f"a move in the book of {board}", measured, "2x the entropy ranking", ratio <= 2)


def environment(source: Path | None) -> dict[str, str]:
    return os.environ | ({"PYTHONPATH": str(source / "src")} if source else {})


def off_the_book(board: str, base: Path | None) -> Row:
    rules = pegwise.board(board)
    games = (followed(board, seed, rules.draw(100 + seed)) for seed in range(GAMES))
    asked = json.dumps([board, [list(map(str, each.turns)) for game in games for each in game]])

    def slowest(source: Path | None) -> float:
        return float(run(sys.executable, "-c", ADVISING, input=asked, env=environment(source)))

    return beside(f"the slowest move off the book of {board}", slowest, base, 1, rounds=2)


def whole_process(command: str, base: Path | None) -> Row:
    def spent(source: Path | None) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(*PEGWISE, *command.split(), "--threads", 1, env=environment(source))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return beside(f"`pegwise {command}`", spent, base, 1.5, rounds=5)


def beside(
    work: str, measure: Callable[[Path | None], float], base: Path | None, times: float, rounds: int
) -> Row:
    target = f"at most {times:g}x the last release"
    if base is None:
        return Row(
            work,
            f"{seconds(min(measure(None) for _ in range(rounds)))}; no release to compare",
            target,
        )
    pairs = [(measure(None), measure(base)) for _ in range(rounds)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    measured = f"{seconds(ours)} against {seconds(theirs)}: {ours / theirs:.2f}x"
    return Row(work, measured, target, ours <= times * theirs)


def rows(settings: Settings) -> Iterator[Row]:
    base = settings.paths.get("released")
    yield from map(in_the_book, ("4x6", "4x8", "bulls", "5x8"))
    yield from (off_the_book(board, base) for board in BOARDS)
    yield from (whole_process(command, base) for command in COMMANDS)
