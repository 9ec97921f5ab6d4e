"""Both searches against an exhaustive one, which knows only the rules."""

import math
import random
from collections import defaultdict
from functools import cache
from types import SimpleNamespace

import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._search.solver import Solver

WORDS = """bad bat bed bet bid bit bud but cab cat cot cub cut dab dad did dot dub tab tad tat tot
    tub bob cob add odd ebb eat tea ate""".split()  # noqa: SIM905


class Remainders(pegwise.Rules):
    """More answers than a byte holds, and guesses that are never the secret."""

    def secrets(self):
        return map(str, range(14))

    def guesses(self):
        return map(str, range(160))

    def respond(self, secret, guess):
        return "won" if secret == guess else f"{guess}:{int(secret) ** 2 % (int(guess) + 2) % 4}"


class Exhaustive:
    def __init__(self, rules, only_possible=False):
        self.rules, self.only_possible = rules, only_possible
        self.respond = cache(rules.respond)
        self.least = cache(self._least)
        self.allows = cache(self._allows)

    def _allows(self, guess, turn):
        try:
            self.rules.check_guess(guess, [turn])
        except pegwise.InputError:
            return False
        return True

    def start(self, position):
        turns = position.turns
        legal = [g for g in self.rules.guesses() if all(self.allows(g, turn) for turn in turns)]
        return tuple(position), tuple(legal)

    def _least(self, codes, legal, left):
        if len(codes) == 1 or not left:
            return 1 if left else math.inf
        guesses = codes if self.only_possible else legal
        return min(self.after(codes, legal, left, guess) for guess in guesses)

    def after(self, codes, legal, left, guess):
        parts = defaultdict(list)
        for code in codes:
            parts[self.respond(code, guess)].append(code)
        if len(parts) == 1 and guess not in codes:
            return math.inf
        total = len(codes)
        for response, part in parts.items():
            if part != [guess]:
                turn = pegwise.Turn(guess, response)
                still = tuple(g for g in legal if self.allows(g, turn)) if self.hard else legal
                total += self.least(tuple(part), still, left - 1)
        return total

    @property
    def hard(self):
        return getattr(self.rules, "hard", False)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "words.txt"
    path.write_text("\n".join(WORDS))
    return {
        "pegs": pegwise.board("3x4"),
        "long": pegwise.board("7x2"),
        "many colours": pegwise.board("2x13"),
        "no repeats": pegwise.board("3x5", no_repeat=True),
        "fit only": pegwise.board("3x3", fit_only=True),
        "either-or": pegwise.board("2x4", either_or=True),
        "words": pegwise.board("words", words=path),
        "hard": pegwise.board("words", words=path, hard=True),
        "jotto": pegwise.board("jotto", words=path),
        "custom": Remainders(),
    }


GAMES = ["pegs", "long", "many colours", "no repeats", "fit only", "either-or"]
GAMES += ["words", "hard", "jotto", "custom"]


def positions(rules, count, largest=11):
    chance = random.Random(1)
    while count:
        position, secret = pegwise.possible(rules), rules.draw(chance.randrange(10**6))
        while position.count.value > largest:
            guess = chance.choice(Exhaustive(rules).start(position)[1])
            position = position.after(pegwise.Turn(guess, rules.respond(secret, guess)))
        if position.count.value > 3:
            count -= 1
            yield position


@pytest.fixture(params=["compiled", "plain"])
def engine(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr("pegwise._search.searcher._native", SimpleNamespace(available=bool))


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("only_possible", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_random_positions_agree_with_an_exhaustive_search(games, game, only_possible):
    rules = games[game]
    plain, solver = Exhaustive(rules, only_possible), Solver(pegwise.possible(rules), only_possible)
    for position in positions(rules, 3):
        codes, legal = plain.start(position)
        total = plain.least(codes, legal, math.inf)
        assert solver.total(position) == total
        worst = next(left for left in range(1, 20) if plain.least(codes, legal, left) < math.inf)
        assert solver.worst(position) == worst
        assert solver.total(position, max_guesses=worst) == plain.least(codes, legal, worst)
        assert solver.total(position, max_guesses=worst - 1) == IMPOSSIBLE

        totals = {
            g: plain.after(codes, legal, math.inf, g) for g in codes + legal * (not only_possible)
        }
        ranked = sorted(totals, key=lambda g: (totals[g], g not in codes, legal.index(g)))
        found = solver.best(position, 3)
        assert found[0] == (ranked[0], total)
        assert found == [(g, totals[g]) for g in ranked if g in dict(found)]
        assert solver.total_after(position, codes[-1]) == totals[codes[-1]]

        solution = pegwise.solve(position, only_possible=only_possible, threads=1)
        assert (solution.total, solution.lower) == (total, total)
        assert pegwise.solve(position, goal="worst", only_possible=only_possible).worst == worst


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("game", ["fit only", "either-or", "words", "hard", "custom"])
def test_whole_games_agree_with_an_exhaustive_search(games, game):
    position, plain = pegwise.possible(games[game]), Exhaustive(games[game])
    assert pegwise.solve(position).total == plain.least(*plain.start(position), math.inf)


def test_little_memory_changes_no_total():
    position = pegwise.possible(pegwise.board("4x6"))
    assert Solver(position).total(position, Limits(memory=20_000)) == 5625


def test_a_question_stops_at_its_deadline_and_the_next_one_is_still_right():
    position = pegwise.possible(pegwise.board("4x6"))
    solver = Solver(position)
    assert not solver.winnable(position, 3)
    with pytest.raises(pegwise.LimitError, match="time limit"):
        solver.total(position, Limits.within(1, 0))
    assert solver.total(position) == 5625


@pytest.mark.usefixtures("engine")
def test_a_beam_is_played_out_and_proves_nothing():
    solution = pegwise.solve(pegwise.possible(pegwise.board("3x5")), width=2, threads=2)
    assert solution.lower < 451 <= solution.total < 480


@pytest.mark.usefixtures("engine")
def test_effort_is_limited():
    position = pegwise.possible(pegwise.board("4x6"))
    with pytest.raises(pegwise.LimitError, match="effort"):
        Solver(position, effort=1000).total(position)
