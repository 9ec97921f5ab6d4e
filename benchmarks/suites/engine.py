"""The split kernel, advice and whole trees, on one thread unless a row says otherwise.

Peers: `solvemind` is the built game of Marfisc/solvemind. `mikemag-5x8` and `mikemag-6x7` are
mikemag/Mastermind built for one board each, to be run in their own folder. It has its openings
built in, so we play the same ones.

Compilation is left out of our times. Every run starts from empty caches of codes and symmetries.
"""

import random
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import pegwise
from benchmarks.baselines import bytewise_sizes, numpy_sizes, pegs_and_tallies
from benchmarks.harness import (
    PEGWISE,
    Row,
    Settings,
    one_thread_and_two,
    race,
    run,
    run_watched,
    seconds,
    timed,
)
from pegwise._games.pegs.splitter import PegSplitter
from pegwise._games.positions import splitter_for
from pegwise._positions.listed import Listed

SOLVEMIND_SECONDS = 8


def rows(settings: Settings) -> Iterator[Row]:
    yield from all_pairs()
    yield from hints(settings.paths.get("solvemind"))
    yield from whole_trees(settings)
    yield from large_board()
    yield from with_weights()
    yield from against_the_built_in()
    yield without_kernels()


def kernel_time(board: str, guesses: int) -> tuple[float, np.ndarray]:
    splitter = splitter_for(pegwise.board(board))
    codes = splitter.everything
    return timed(lambda: splitter.sizes(codes[:guesses], codes), 5)


def all_pairs() -> Iterator[Row]:
    pegs, tallies = pegs_and_tallies(5, 8)
    codes = pegs.shape[1]
    ours, sizes = kernel_time("5x8", codes)
    work = f"all pairs of 5x8 ({codes**2 / ours / 1e9:.0f} billion a second)"
    for name, count, share, times in (
        ("a byte-wise loop", bytewise_sizes, 1, 8),
        ("NumPy (a sixteenth timed)", numpy_sizes, 16, 80),
    ):
        theirs, expected = timed(lambda: count(pegs, tallies, codes // share), 2)  # noqa: B023
        assert (np.sort(expected)[:, -20:] == np.sort(sizes[: len(expected)])[:, -20:]).all()
        yield race(work, ours, name, theirs * share, times)


def hints(solvemind: Path | None) -> Iterator[Row]:
    rules = pegwise.board("solvemind")
    for when, guess in (("at the start", ""), ("after one turn", "aabb")):
        turns, theirs = [f"{guess}=1,0"] * bool(guess), None
        while solvemind and theirs is None:  # It draws its secret by the clock.
            theirs = solvemind_hint(solvemind, guess, "Fit 1, Misplaced 0")

        def hint(turns: list[str] = turns) -> None:
            splitter_for.cache_clear()
            pegwise.best(pegwise.possible(rules, turns), "minimax", top=5, threads=1)

        work = " ".join([f"`:best` on 4x8, {when}", *turns])
        yield race(work, timed(hint, 20)[0], "solvemind (extrapolated)", theirs, 10_000)


def solvemind_hint(program: Path, guess: str, response: str) -> float | None:
    """Its time for all 4096 guesses, from its time for the first. None after another response."""
    with subprocess.Popen([program], 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdin.write(f"{guess}\n:best\n:exit\n".lstrip().encode())
        wanted = not guess or response in game.stdout.read(4096).decode()
        start, tried, spent = time.perf_counter(), 0, 0.0
        while wanted and spent < SOLVEMIND_SECONDS and (line := game.stdout.read(4096).decode()):
            if checking := re.search(r"Checking (\d+)", line):
                tried, spent = int(checking[1]), time.perf_counter() - start
        game.kill()
    if not wanted:
        time.sleep(1)
        return None
    assert tried, "solvemind ended before it had tried a guess"
    return spent * 4096 / tried


def whole_tree(
    board: str, threads: int, opening: str | None, repeats: int
) -> tuple[float, pegwise.Evaluation]:
    def play() -> pegwise.Evaluation:
        splitter_for.cache_clear()
        return pegwise.evaluate(pegwise.board(board), "minimax", opening=opening, threads=threads)

    return timed(play, repeats)


def whole_trees(settings: Settings) -> Iterator[Row]:
    for board in ("5x8", "6x7"):
        theirs = opening = None
        if peer := settings.paths.get(f"mikemag-{board}"):
            report = run(peer, cwd=peer.parent)
            theirs = float(re.search(r"Elapsed time ([\d.]+)s", report)[1])
            opening = re.search(r"Initial guess: (\d+)", report)[1]
        ours, result = whole_tree(board, 1, opening, 4)
        yield race(f"the minimax tree of {board} ({result.total})", ours, "mikemag", theirs, 10)
    one, two = one_thread_and_two(lambda threads: whole_tree("6x7", threads, opening, 1)[0], 5)
    yield race("the minimax tree of 6x7, two threads", two, "one thread", one, 1.7)


def large_board() -> Iterator[Row]:
    """Each turn of a game on 6x9, beside what its scores would cost at the rate of 5x8."""
    game = pegwise.Game(pegwise.board("6x9"), seed=1)
    while game.count.value > 2:
        position, splitter = game.position, splitter_for(game.rules)
        pairs = len(splitter.distinct(game.turns, position.codes)) * game.count.value

        def advise(position: pegwise.Position = position) -> pegwise.Ranking:
            position.splitter._ranker.forget()
            return pegwise.best(position, threads=1)

        ours, ranking = timed(advise, 30)
        rate = 32768**2 / kernel_time("5x8", 32768)[0]
        work = f"`best` on 6x9, turn {len(game.turns) + 1}: {game.count}, {pairs:,} scores"
        measured = f"{seconds(ours)} against {seconds(pairs / rate)}: {ours * rate / pairs:.1f}x"
        yield Row(work, measured, "within 3x its scores", ours * rate / pairs <= 3)
        game.play(ranking.guess)
    turns = [str(turn) for turn in game.turns]
    command = (*PEGWISE, "best", "--board", "6x9")
    peak = max(run_watched(*command, *turns[:n])[1] for n in range(len(turns)))
    yield Row("`best` on 6x9, the whole process", f"{peak:.0f} MB", "under 300 MB", peak < 300)


def with_weights() -> Iterator[Row]:
    """Random weights leave no symmetry. Those that go by the number of colours keep it all."""
    for board in ("4x6", "5x8", "words"):
        plain = pegwise.board(board)
        secrets, dice = list(plain.secrets()), np.random.default_rng(1)
        kinds = {
            "none": None,
            "by colours used": {code: len(set(code)) for code in secrets},
            "random": {code: dice.integers(1, 1000) for code in secrets},
        }
        times = []
        for kind, weights in kinds.items():
            work = partial(pegwise.evaluate, pegwise.board(board, weights=weights), threads=1)
            times.append(f"{kind} {seconds(timed(work, 2)[0])}")
        yield Row(f"the entropy tree of {board}, by its weights", "; ".join(times))


def against_the_built_in() -> Iterator[Row]:
    """Processor times, taken in turns, so that other work on the machine weighs on both alike."""

    def knuth(sizes: np.ndarray) -> np.ndarray:
        return -sizes.max(axis=1)

    def seconds_for(rules: pegwise.Rules, strategy: object) -> float:
        start = time.process_time()
        pegwise.evaluate(rules, strategy, threads=1)
        return time.process_time() - start

    def weighted(weight: Callable[[str], int]) -> pegwise.Rules:
        return pegwise.board("5x8", weights={code: weight(code) for code in plain.secrets()})

    plain, dice = pegwise.board("5x8"), random.Random(1)
    cases = [("Knuth's rule as a function of `sizes`, all of 5x8", plain, knuth, "minimax")]
    for kind, weight in (
        ("by colours used", lambda code: len(set(code))),
        ("from 1 to 8 at random", lambda _: dice.randint(1, 8)),
        ("of eight powers of 3, at random", lambda _: 3 ** dice.randrange(8)),
    ):
        work = f"the entropy tree of 5x8, with weights {kind}"
        cases.append((work, weighted(weight), "entropy", "entropy"))
    for work, rules, strategy, built_in in cases:
        turns = [(seconds_for(rules, strategy), seconds_for(plain, built_in)) for _ in range(3)]
        ours, base = map(min, zip(*turns, strict=True))
        measured = f"{seconds(ours)} against {seconds(base)}: {ours / base:.1f}x"
        yield Row(work, measured, f"within 10x plain {built_in}", ours <= 10 * base)


def without_kernels() -> Row:
    def advise() -> None:
        splitter = PegSplitter(pegwise.board("5x8"))
        splitter._ranker = None
        pegwise.best(
            Listed(splitter.rules, splitter, (), splitter.secrets).after("aabcd=1,1"), threads=1
        )

    ours = timed(advise, 3)[0]
    work = "`best` on 5x8 after aabcd=1,1, in NumPy alone"
    return Row(work, seconds(ours), "within 2 s", ours <= 2)
