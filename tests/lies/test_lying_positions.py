import math
import pickle
import random
from collections import Counter, defaultdict

import pytest

import pegwise
from pegwise._service import handle
from tests.lies.reference import SMALL, after, lies_about, random_turns, state_of

every_game = pytest.mark.parametrize("kind", SMALL)


def cases(kind, count=6):
    for seed in range(count):
        rules = pegwise.board(SMALL[kind], lies=1 + seed % 2)
        turns = random_turns(rules, random.Random(seed), seed // 2)
        yield rules, turns, pegwise.possible(rules, turns)


def chances_of_responses(rules, secret, lies, guess):
    decoys = [code for code in rules.secrets() if code != guess] if lies and guess != secret else []
    chances = Counter({rules.respond(secret, guess): 2 / 3 if decoys else 1})
    for decoy in decoys:
        chances[rules.respond(decoy, guess)] += 1 / 3 / len(decoys)
    return chances


def by_bayes(rules, turns):
    chances = {}
    for code, _ in state_of(rules, turns):
        chance, lies = rules.weight_of(code) or 1e-30, rules.lies
        for guess, response in turns:
            chance *= chances_of_responses(rules, code, lies, guess)[response]
            lies -= rules.respond(code, guess) != response
        chances[code] = chance
    return {code: chance / sum(chances.values()) for code, chance in chances.items()}


def bits(chances):
    return -sum(chance * math.log2(chance) for chance in chances.values() if chance)


@every_game
def test_codes_chances_and_splits_are_those_of_the_plain_game(kind):
    for rules, turns, position in cases(kind):
        state, chances = state_of(rules, turns), by_bayes(rules, turns)
        assert list(position) == list(pickle.loads(pickle.dumps(position))) == list(chances)
        even = dict.fromkeys(position, 1 / len(state))
        assert (position.chances() or even) == pytest.approx(chances, abs=1e-9)
        assert position.count.bits == pytest.approx(bits(chances), abs=1e-9)
        splits = []
        for guess in rules.guesses():
            sizes = {r: len(after(rules, state, guess, r)) for r in lies_about(rules, guess)}
            sizes |= {rules.respond(guess, guess): 1} if guess in chances else {}
            responses, noise = defaultdict(float), 0
            for code, lies in state:
                given = chances_of_responses(rules, code, lies, guess)
                noise += chances[code] * bits(given)
                for response, chance in given.items():
                    responses[response] += chances[code] * chance
            splits.append(split := position.split(guess))
            assert split.sizes == {response: size for response, size in sizes.items() if size}
            assert split.chances == pytest.approx(responses, abs=1e-9)
            assert split.entropy == pytest.approx(bits(responses) - noise, abs=1e-9)
        for strategy, best in {
            "entropy": max,
            "parts": max,
            "minimax": min,
            "expected": min,
        }.items():
            figure = "worst" if strategy == "minimax" else strategy
            chosen = pegwise.best(position, strategy, top=1).guesses[0]
            expected = best(getattr(split, figure) for split in splits)
            assert getattr(chosen, figure) == pytest.approx(expected, abs=1e-3)


@every_game
@pytest.mark.parametrize("codemaker", ["computer", "adversary"])
def test_advice_wins_and_the_codemaker_keeps_the_rules(kind, codemaker):
    rules, told = pegwise.board(SMALL[kind], lies=2), []
    for seed in range(8):
        game = pegwise.Game(rules, codemaker=codemaker, seed=seed, guesses=20)
        while game.status == "playing":
            assert game.false_turns == ()
            game.play(pegwise.hints(game.position).guess)
        false = [n for n, t in enumerate(game.turns, 1) if rules.respond(game.secret, t[0]) != t[1]]
        assert (game.status, list(game.position)) == ("won", [game.secret])
        assert game.secret not in [turn.guess for turn in game.turns[:-1]]
        assert list(game.false_turns) == false
        assert all(f"Turn {number} was false" in game.remark for number in false)
        told.append(len(false))
    assert 0 < max(told) <= 2


def test_the_computer_lies_as_the_chances_assume():
    rules = pegwise.board("2x3", lies=1)
    games = (pegwise.Game(rules, secret="aa", seed=seed) for seed in range(1500))
    said = Counter(game.play("ab").response for game in games)
    expected = chances_of_responses(rules, "aa", 1, "ab")
    assert {r: n / 1500 for r, n in said.items()} == pytest.approx(expected, abs=0.03)


def test_codes_are_drawn_by_their_chances():
    position = pegwise.possible(pegwise.board("2x3", lies=1), ["ab=1,0"])
    drawn = Counter(position.sample(2000))
    assert {code: n / 2000 for code, n in drawn.items()} == pytest.approx(
        position.chances(), abs=0.03
    )


def test_a_win_is_never_a_lie():
    rules = pegwise.board("2x3", lies=3)
    assert list(pegwise.possible(rules, ["aa=0,0", "ab=2,0"])) == ["ab"]
    assert not pegwise.possible(rules, ["aa=0,0", "aa=2,0"]).count.value
    for turn in ("aa=1,0", "bb=2,0"):
        with pytest.raises(pegwise.InputError, match="does not give"):
            pegwise.Game(rules, [turn], secret="aa")


def test_a_response_that_the_guess_cannot_get_is_a_lie():
    rules = pegwise.board(lies=1)
    honest = pegwise.possible("classic", ["abcd=1,1"])
    assert list(pegwise.possible(rules, ["aaaa=1,1", "abcd=1,1"])) == list(honest)
    with pytest.raises(pegwise.InputError):
        pegwise.possible(rules, ["aaaa=3,2"])


def test_no_response_alone_is_taken_as_proof():
    rules = pegwise.board("words", lies=1)
    game = pegwise.Game(rules, ["crane=....."], codemaker="person")
    assert handle("game/open", {"game": game.link()})[1]["known"] == {}
    assert pegwise.hints(game.position).deductions == ()
    assert game.warning("react") is None
    assert "even with lies" in game.warning("crane")
