"""What every set of rules must do, from reading a guess to proving an optimum."""

import math
import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import pegwise
from pegwise import InputError, Turn
from pegwise._games.pegs.symbols import HOLE
from tests.conformance.games import GAMES

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
not_in_the_plain_run = pytest.mark.skipif(
    "PEGWISE_PLAIN" in os.environ, reason="This is the plain run."
)


def legal(rules, turns):
    guesses = []
    for guess in rules.guesses():
        try:
            rules.check_guess(guess, turns)
        except InputError:
            continue
        guesses.append(guess)
    return guesses


def played_at_random(rules, seed):
    """A won game: two guesses of any kind, then possible codes."""
    draw, game = random.Random(seed), pegwise.Game(rules, seed=seed)
    while game.status == "playing":
        guesses = legal(rules, game.turns) if len(game.turns) < 2 else list(game.position)
        game.play(draw.choice(guesses))
    return game


def parts(rules, codes, guess):
    split = {}
    for code in codes:
        split.setdefault(rules.respond(code, guess), []).append(code)
    return split


@cache
def plain_search(rules):
    """The least total of some codes after some turns, by trying every guess that might do:
    n codes need 2n - 1 guesses or more."""
    known = {}

    def total(codes, turns):
        guesses = legal(rules, turns) if len(codes) > 2 else codes[:1]
        key = (tuple(codes), tuple(guesses))
        if key not in known:
            best = float("inf")
            for floor, going_on in sorted(splits(codes, guesses), key=lambda split: split[0]):
                if floor < best:
                    best = min(best, sum(total(part, (*turns, turn)) for turn, part in going_on))
            known[key] = len(codes) + best
        return known[key]

    def splits(codes, guesses):
        for guess in guesses:
            split = parts(rules, codes, guess).items()
            going_on = [(Turn(guess, r), part) for r, part in split if part != [guess]]
            if len(split) > 1 or guess in codes:
                yield sum(2 * len(part) - 1 for _, part in going_on), going_on

    return total


def least_total(rules):
    return plain_search(rules)(list(rules.secrets()), ())


@every_game
def test_codes_are_listed_read_and_drawn_alike(rules):
    secrets, guesses = list(rules.secrets()), list(rules.guesses())
    assert [rules.secret_at(index) for index in range(rules.size)] == secrets
    assert [guess for guess in guesses if rules.is_secret(guess)] == secrets
    keys = [key.peg for row in rules.keyboard() for key in row]
    assert sorted(set(keys) - {HOLE}) == sorted(set(rules.palette) - {HOLE})
    placeable = {
        *keys,
        *(rules.notation.either(a.symbol, b.symbol) for a, b in combinations(keys, 2)),
    }
    for guess in guesses:
        pegs = rules.pegs(guess)
        assert len(pegs) == rules.slots
        assert set(pegs) <= placeable
        assert rules.read_guess(guess) == rules.notation.read_played(guess) == guess
        assert "".join(peg.symbol for peg in pegs) == guess
    assert all((rules.name, rules.instructions, rules.notation.response_help))


@every_game
def test_responses_are_read_drawn_and_explained_alike(rules):
    for guess in list(rules.guesses())[::3]:
        for response, secrets in parts(rules, rules.secrets(), guess).items():
            marks = rules.marks(response)
            assert response in rules.responses(guess)
            assert rules.read_response(response, guess) == response
            assert rules.wins(Turn(guess, response)) == (secrets == [guess])
            matches = rules.matches(secrets[0], guess)
            assert len({match.secret_slot for match in matches}) == len(matches)
            if marks.kinds:
                assert (
                    rules.read_response(rules.notation.spell_marks(marks.kinds, guess), guess)
                    == response
                )
                drawn = [kind for kind in marks.kinds if kind != "none"]
                assert sorted(match.mark for match in matches) == sorted(drawn)
                assert set(drawn) <= set(rules.notation.legend)


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_the_engine_agrees_with_the_rules_throughout_a_game(rules, seed):
    turns, codes = played_at_random(rules, seed).turns, list(rules.secrets())
    for played, turn in enumerate(turns):
        position = pegwise.possible(rules, map(str, turns[:played]))
        assert list(position) == codes
        sizes = {response: len(part) for response, part in parts(rules, codes, turn.guess).items()}
        assert position.split(turn.guess).sizes == sizes

        def by_the_tie_rule(guess, codes=codes):
            worst = max(Counter(rules.respond(code, guess) for code in codes).values())
            return worst, guess not in codes

        expected = min(legal(rules, turns[:played]), key=by_the_tie_rule)
        for top in (1, 5):
            assert pegwise.best(position, "minimax", top=top).guess == expected
        codes = parts(rules, codes, turn.guess)[turn.response]


@every_game
def test_every_strategy_wins_every_game_and_none_beats_the_optimum(rules):
    totals = {}
    for strategy in pegwise.STRATEGIES:
        result = pegwise.evaluate(rules, strategy, sample_size=3, threads=1)
        assert result.games == rules.size
        totals[strategy] = result.total
    assert min(totals.values()) == totals["optimal"] == least_total(rules)


@every_game
def test_the_optimum_is_found_and_no_bound_passes_it(rules):
    position = pegwise.possible(rules)
    solution = pegwise.solve(position)
    assert solution.proven
    assert solution.total == solution.lower == least_total(rules)
    assert rules.size < pegwise.bound(position).lower <= solution.total
    assert pegwise.bound(position, depth=1).lower <= solution.total


@every_game
def test_the_checker_accepts_trees_and_proofs(rules, tmp_path):
    solution = pegwise.solve(pegwise.possible(rules))
    solution.tree.save(tmp_path / "tree.json")
    pegwise.prove(solution, tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / "tree.json", rules=rules).total == least_total(rules)
    assert pegwise.verify(tmp_path / "proof.json", rules=rules).lower == least_total(rules)


@every_game
def test_a_game_is_reviewed(rules, clock):
    turns = played_at_random(rules, 4).turns
    review = pegwise.review(rules, turns, time_limit=600)
    assert review.won
    assert review.optimum == pytest.approx(least_total(rules) / rules.size)
    total, codes = plain_search(rules), list(rules.secrets())
    for played, (turn, reviewed) in enumerate(zip(turns, review.turns, strict=True)):
        split = parts(rules, codes, turn.guess)
        to_go = {
            response: total(part, (*turns[:played], Turn(turn.guess, response)))
            for response, part in split.items()
            if part != [turn.guess]
        }
        mean, left = 1 + sum(to_go.values()) / len(codes), split[turn.response]
        assert reviewed.lost == pytest.approx(mean - total(codes, turns[:played]) / len(codes))
        assert reviewed.luck == pytest.approx(mean - 1 - to_go.get(turn.response, 0) / len(left))
        codes = left


HUGE = pegwise.board("7x9")


def test_a_huge_board_is_counted_played_diagnosed_and_reviewed(clock):
    clock.step = 0.01
    game = pegwise.Game(HUGE, seed=1)
    colour = game.rewound(0).reveal()[0]
    fit = int(game.play(colour * 7).response[0])
    assert game.count == pegwise.Count(math.comb(7, fit) * 8 ** (7 - fit))
    while game.status == "playing":
        for code in game.position.sample(5):
            assert all(HUGE.respond(code, guess) == response for guess, response in game.turns)
        game.play(pegwise.hints(game.position).guess)
    assert game.status == "won"
    assert pegwise.Game.from_link(game.link()).record() == game.record()
    counts = [turn.after for turn in pegwise.review(HUGE, game.turns, time_limit=1).turns]
    assert (counts[0], counts[-1]) == (game.steps[0].after.value, 1)
    wrong = [(colour * 7, "0,0"), *game.turns[1:]]
    assert pegwise.diagnose(HUGE, wrong, time_limit=None).suspects[0].responses == [f"{fit},0"]


@pytest.mark.slow
@not_in_the_plain_run
def test_all_of_this_holds_without_the_kernels():
    script = (
        "import sys, pytest; sys.modules.update(numba=None, llvmlite=None);"
        f"sys.exit(pytest.main(['-q', '-p', 'no:cacheprovider', {__file__!r}]))"
    )
    environment = os.environ | {"PEGWISE_PLAIN": "1"}
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
