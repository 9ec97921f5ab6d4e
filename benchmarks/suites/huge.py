"""Boards too large to list: how well and how fast they are played.

Each board is played in a process of its own, with no time limit, so that every move gets the
default effort and the guesses are the same in every run. The secrets are those of
`pegwise evaluate --games N`, and the baseline, a random possible code, gets the same ones. A move
is the count and the choice of guess; a position that several games reach is timed once. Without
`--long` only a few games are played, and means are not held against their targets.

`--with solvers=DIR`: a folder that `pip install --target DIR z3-solver ortools` filled. Their
times leave out building the model, while ours take in everything.
"""

import math
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from multiprocessing import get_context
from typing import NamedTuple

import pegwise
from benchmarks.harness import Row, race, seconds, timed
from benchmarks.solvers import Z3, CpSat
from pegwise._games.pegs.huge.position import Huge
from pegwise._model.limits import Limits
from pegwise._strategies.evaluation import seeded_secrets


class Board(NamedTuple):
    name: str
    games: int
    few_games: int
    target: float | None = None


BOARDS = [
    Board("7x10", 500, 20, 7.129 * 1.015),
    Board("8x8", 500, 20, 7.027 * 1.015),
    Board("8x12", 200, 20, 8.7),
    Board("10x12", 200, 10, 9.9),
    Board("16x6", 200, 10),
    Board("16x16", 20, 1),
    Board("20x26", 20, 1),
]
MEMORY = 1 << 30


class Played(NamedTuple):
    lengths: list[int]
    times: list[float]
    estimates: int
    """How many of the counts were not exact."""
    memory: int
    last_game: tuple[pegwise.Turn, ...]


def play(name, strategy, games):
    rules = pegwise.board(name)
    for turns in ([], [pegwise.Turn(rules.draw(1), rules.respond(rules.draw(2), rules.draw(1)))]):
        pegwise.best(pegwise.possible(rules, turns), strategy)  # Loads the kernels.
    lengths, times, counts, last_game = [], [], [], ()

    def play_on(position, secrets):
        nonlocal last_game
        start = time.perf_counter()
        ranking = pegwise.best(position, strategy, top=1)
        times.append(time.perf_counter() - start)
        counts.append(ranking.count)
        parts = {}
        for secret in secrets:
            turn = pegwise.Turn(ranking.guess, rules.respond(secret, ranking.guess))
            parts.setdefault(turn, []).append(secret)
        for turn, part in parts.items():
            if rules.wins(turn):
                lengths.extend([len(position.turns) + 1] * len(part))
                last_game = position.turns
            else:
                play_on(position.after(turn), part)

    play_on(pegwise.possible(rules), seeded_secrets(rules, games, 0))
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    memory *= 1 if sys.platform == "darwin" else 1024
    return Played(lengths, times, sum(not count.exact for count in counts), memory, last_game)


def apart(function, *arguments):
    """From a fork server, because a spawned child starts with its parent's peak of memory."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(function, *arguments).result()


def mean_of(lengths):
    if len(lengths) == 1:
        return str(lengths[0])
    margin = 1.96 * statistics.stdev(lengths) / math.sqrt(len(lengths))
    return f"{statistics.mean(lengths):.2f} ± {margin:.2f}"


def board_rows(board, ours, baseline, long):
    games = f"{board.name}, {len(ours.lengths)} played"
    means = f"{mean_of(ours.lengths)} guesses; a random possible code {mean_of(baseline.lengths)}"
    if board.target:
        met = statistics.mean(ours.lengths) <= board.target if long else None
        yield Row(games, means, f"{board.target:.2f} or fewer", met)
    else:
        yield Row(games, f"{means}; all won, in {max(ours.lengths)} at most")
    move = f"{seconds(statistics.mean(ours.times))}, longest {seconds(max(ours.times))}"
    yield Row(f"{board.name}, a move", move, "about 1 s", statistics.mean(ours.times) <= 1.25)
    exact = f"{len(ours.times) - ours.estimates} of {len(ours.times)}"
    wanted = ("all", not ours.estimates) if board.name == "8x12" else ()
    yield Row(f"{board.name}, exact counts", exact, *wanted)
    memory = max(ours.memory, baseline.memory)
    yield Row(f"{board.name}, memory", f"{memory >> 20} MB", "under 1 GB", memory < MEMORY)


def find_time(rules, turns):
    start = pegwise.possible(rules)
    spent, code = timed(lambda: reduce(Huge.after, turns, start).find(Limits()), 1)
    assert all(rules.respond(code, guess) == response for guess, response in turns)
    return spent


def smt_rows(games):
    """Z3 plays its own games, and pegwise looks for a code in each position that it meets."""
    rules = pegwise.board("16x6")
    lengths, ours, theirs, afresh = [], [], [], []
    find_time(rules, [])
    for secret in seeded_secrets(rules, games, 0):
        solver, turns = Z3(rules), []
        while not turns or turns[-1].guess != secret:
            spent, guess = solver.find()
            theirs.append(spent)
            ours.append(find_time(rules, turns))
            if len(lengths) < 20:
                afresh.append(Z3(rules, turns).find()[0])
            turns.append(pegwise.Turn(guess, rules.respond(secret, guess)))
            solver.add(turns[-1])
        lengths.append(len(turns))
    yield Row(f"16x6, {games} played by Z3", f"{mean_of(lengths)} guesses")
    mean, work = statistics.mean, "16x6, one possible code"
    yield race(f"{work}, given the turns", mean(ours[: len(afresh)]), "Z3", mean(afresh), 10)
    yield race(f"{work}, Z3 keeping its state", mean(ours), "Z3", mean(theirs), 10)


def late_rows(played, positions):
    for name in ("16x6", "16x16", "20x26"):
        rules, game = pegwise.board(name), played[name].last_game
        late = [game[:turns] for turns in range(len(game) - positions, len(game))]
        ours = statistics.mean(find_time(rules, turns) for turns in late)
        theirs = statistics.mean(CpSat(rules, turns).find()[0] for turns in late)
        yield race(f"{name}, one possible code in a game's last turns", ours, "CP-SAT", theirs, 1)


def puzzle(seed):
    """Twenty clues with some fits each, and a few more that rule out the rival answers."""
    rules = pegwise.board("16x10", symbols="0123456789", fit_only=True)
    secret, *guesses = seeded_secrets(rules, 60, seed)
    turns = [pegwise.Turn(guess, rules.respond(secret, guess)) for guess in guesses]
    turns = [turn for turn in turns if turn.response != "0"][:20]
    while rival := next((code for code in pegwise.possible(rules, turns) if code != secret), None):
        turns.append(pegwise.Turn(rival, rules.respond(secret, rival)))
    return rules, turns, secret


def puzzle_rows(count, with_solvers):
    ours, theirs = [], []
    for rules, turns, secret in map(puzzle, range(count)):
        start = time.perf_counter()
        position = pegwise.possible(rules, turns)
        assert position.count == pegwise.Count(1) and list(position) == [secret]
        ours.append(time.perf_counter() - start)
        if with_solvers:
            solver = CpSat(rules, turns)
            solving = solver.find()[0]
            solver.forbid(secret)
            theirs.append(solving + solver.find()[0])
    work = f"{count} puzzles of 16 digits, solved and shown to have one answer"
    yield Row(work, f"longest {seconds(max(ours))}", "seconds", max(ours) < 10)
    peer = statistics.mean(theirs) if theirs else None
    yield race("The same, on average", statistics.mean(ours), "CP-SAT", peer, 1)


def rows(settings):
    played = {}
    for board in BOARDS:
        games = board.games if settings.long else board.few_games
        played[board.name] = ours = apart(play, board.name, "entropy", games)
        baseline = apart(play, board.name, "random", games)
        yield from board_rows(board, ours, baseline, settings.long)
    if solvers := settings.paths.get("solvers"):
        sys.path.append(str(solvers))
        yield from smt_rows(200 if settings.long else 10)
        yield from late_rows(played, 5 if settings.long else 1)
    else:
        yield Row("One possible code, against Z3 and CP-SAT", "skipped")
    yield from puzzle_rows(10 if settings.long else 2, bool(solvers))
