"""Every long call, on a large board of every kind, keeps its time limit and still answers."""

import importlib
import pkgutil
import random
from functools import cache, partial
from itertools import product

import pytest

import pegwise
from pegwise import Turn, _native
from pegwise._native.compiled import KERNELS
from tests.conformance.work_clock import KERNEL_SECONDS, WorkClock


class Slow(pegwise.Rules):
    """A user's game in which each response takes a while."""

    clock = WorkClock()

    def secrets(self):
        return map("".join, product("abcdefg", repeat=3))

    def respond(self, secret, guess):
        self.clock.time += 5e-5
        return str(sum(map(str.__eq__, secret, guess)))


@cache
def long_list():
    letters = random.Random(0).choices("etaoinshrdlucmfw", k=6 * 100_000)
    return pegwise.board(words={*map("".join, zip(*[iter(letters)] * 6, strict=True))})


LARGE = {
    "pegs": (partial(pegwise.board, "7x8"), 3),
    "either-or, many codes": (partial(pegwise.board, "20x2", either_or=True), 1),
    "either-or, many guesses": (partial(pegwise.board, "8x3", either_or=True), 2),
    "huge": (partial(pegwise.board, "20x26"), 20),
    "per slot": (partial(pegwise.board, "6x8", per_slot=True), 2),
    "words": (long_list, 2),
    "jotto": (partial(pegwise.board, "jotto"), 3),
    "a user's": (Slow, 2),
}
"""How to make each board, and how many turns to play on it."""


def scorer(sizes):
    return -sizes.max(axis=1)


def miscounted(game):
    """The turns, and the first guess again with another response."""
    guess, response = game.turns[0]
    others = (game.rules.respond(game.rules.draw(seed), guess) for seed in range(100))
    return [*game.turns, Turn(guess, next(other for other in others if other != response))]


def at_the_start(function, *arguments, **options):
    return lambda game: partial(function, pegwise.possible(game.rules), *arguments, **options)


def at_the_end(function, *arguments, **options):
    return lambda game: partial(function, game.position, *arguments, **options)


def evaluating(*arguments, **options):
    return lambda game: partial(pegwise.evaluate, game.rules, *arguments, **options)


LONG_CALLS = {
    "review": lambda game: partial(pegwise.review, game.rules, game.turns, secret=game.reveal()),
    "diagnose": lambda game: partial(pegwise.diagnose, game.rules, miscounted(game)),
    "advise": at_the_end(pegwise.advise),
    "hints": at_the_end(pegwise.hints),
    **{f"best {name}": at_the_end(pegwise.best, name) for name in pegwise.STRATEGIES},
    "best by a function": at_the_end(pegwise.best, scorer),
    "best opening": at_the_start(pegwise.best, top=1000),
    "evaluate": evaluating(),
    "evaluate first": evaluating("first"),
    "evaluate optimal": evaluating("optimal"),
    "evaluate some games": evaluating(games=3),
    "evaluate many games": evaluating("random", games=10**6),
    "solve": at_the_end(pegwise.solve, memory=100_000_000),
    "bound": at_the_start(pegwise.bound, depth=2),
}


def is_too_large(name, error):
    """Whether the board is past a stated limit of size. For lack of time alone, only `evaluate`
    may refuse: every other call gives the best so far."""
    searches = ("solve", "bound", "best optimal", "best lookahead", "best sampled")
    too_large = "out of reach" in str(error) or "listed" in str(error)
    return name in (*searches, "best by a function") and too_large


LIMIT, OVERRUN, MEMORY = 0.05, 0.3, 400_000_000
SOLVE_OVERRUN = 1.5
"""However late it is, `solve` writes out a strategy for every secret."""
OVERRUN_FOR_A_TURN = 0.03
"""However late it is, a review counts and grades each turn."""


@pytest.fixture
def work_clock(monkeypatch):
    monkeypatch.setattr("pegwise._model.limits.time", Slow.clock)
    return Slow.clock


@pytest.fixture(params=LARGE)
def large_game(request):
    """A new one each time, since positions and a user's rules remember their work."""
    make, turns = LARGE[request.param]
    game = pegwise.Game(make(), seed=0)
    for seed in range(1, turns + 1):
        game.play(game.rules.draw(seed))
    pegwise.possible(game.rules)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("name", LONG_CALLS)
def test_every_long_call_keeps_its_time_limit(large_game, name, work_clock):
    call = LONG_CALLS[name](large_game)
    overrun = SOLVE_OVERRUN if name in ("solve", "evaluate optimal") else OVERRUN
    overrun += OVERRUN_FOR_A_TURN * len(large_game.turns) * (name == "review")
    with work_clock.allowing(LIMIT, overrun, MEMORY):
        try:
            result = call(threads=1, time_limit=LIMIT)
        except pegwise.LimitError as error:
            assert name.startswith("evaluate") or is_too_large(name, error)
        else:
            assert result.record()


def test_proving_and_checking_keep_their_time_limit(work_clock, tmp_path):
    path, solution = tmp_path / "proof.json", pegwise.solve(pegwise.possible(pegwise.board()))
    assert pegwise.prove(solution, path) == 5625
    with work_clock.allowing(LIMIT, OVERRUN, MEMORY), pytest.raises(pegwise.LimitError):
        pegwise.verify(path, threads=1, time_limit=LIMIT)
    for board in ("4x6", "5x6"):
        path = tmp_path / f"{board}.json"
        solution = pegwise.solve(pegwise.possible(pegwise.board(board)), width=1, threads=1)
        with work_clock.allowing(LIMIT, OVERRUN, MEMORY):
            proved = pegwise.prove(solution, path, threads=1, time_limit=LIMIT)
        assert solution.position.count.value < proved <= solution.lower


def test_the_work_clock_catches_a_call_that_ignores_its_limit(work_clock):
    with pytest.raises(pytest.fail.Exception), work_clock.allowing(LIMIT, OVERRUN, MEMORY):
        pegwise.best(pegwise.possible(Slow()), threads=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pegwise.best(pegwise.possible("7x8", ["abcdefg=1,3", "aabbccd=1,2"]), threads=1),
        lambda: pegwise.solve(pegwise.possible("4x8"), threads=1),
    ],
    ids=["ranking", "search"],
)
def test_the_work_clock_catches_a_long_kernel(work_clock, call, monkeypatch):
    """Nothing but the kernels is charged here."""
    for charge in ("CALL", "BYTE", "LOOK"):
        monkeypatch.setattr(f"tests.conformance.work_clock.{charge}", 0)
    with pytest.raises(pytest.fail.Exception), work_clock.allowing(0, LIMIT, 10 * MEMORY):
        call()


def test_every_kernel_has_its_charge():
    for module in pkgutil.walk_packages(_native.__path__, "pegwise._native."):
        if module.name.count(".") > 2:
            importlib.import_module(module.name)
    ours = [each.function for each in KERNELS if each.function.__module__.startswith("pegwise.")]
    assert {function.__name__ for function in ours} == set(KERNEL_SECONDS)
