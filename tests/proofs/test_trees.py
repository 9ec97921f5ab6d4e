"""The checker's own scorers, and its replay of trees."""

import numpy as np
import pytest

import pegwise
from pegwise import _checker as checker


def assert_scores_as_the_rules_do(rules):
    start = checker.Start({"rules": rules.record()})
    game, secrets = start.game, start.secrets
    names = [game.write(code) for code in secrets.T]
    assert names == list(rules.secrets())
    assert sorted(map(game.write, game.guesses().T)) == sorted(rules.guesses())
    for guess in game.guesses().T:
        given = game.respond(secrets, guess[:, None]).tolist()
        expected = [rules.respond(secret, game.write(guess)) for secret in names]
        assert [game.say(response) for response in given] == expected


def test_codes_and_responses_are_those_of_the_rules(small_game):
    assert_scores_as_the_rules_do(small_game)


def test_longer_codes_score_as_the_rules_say(long_words):
    assert_scores_as_the_rules_do(long_words)
    assert_scores_as_the_rules_do(pegwise.board("4x3"))
    assert_scores_as_the_rules_do(pegwise.board("3x3", either_or=True))
    assert_scores_as_the_rules_do(pegwise.board("3x4", either_or=True, no_repeat=True))


def test_hard_mode_allows_what_the_rules_allow(games, exhaustive):
    rules = games("hard words")
    game = checker.Start({"rules": rules.record()}).game
    codes = {word: np.array(game.read(word), np.int32) for word in rules.guesses()}
    for guess in codes:
        for secret in rules.secrets():
            turn = pegwise.Turn(guess, rules.respond(secret, guess))
            kept = [
                checker.games.marks.keeps(code, codes[guess], codes[secret])
                for code in codes.values()
            ]
            assert kept == [exhaustive(rules).allows(turn, word) for word in codes]


def tree_of(rules):
    return pegwise.evaluate(rules, "first").tree.record()


def test_a_tree_gets_the_figures_of_its_evaluation(small_game, check):
    played = pegwise.evaluate(small_game, "first")
    verdict = check(played.tree.record(), rules=small_game)
    assert verdict.valid, verdict.reason
    assert (verdict.total, verdict.worst, verdict.games) == (
        played.total,
        played.worst,
        played.games,
    )
    assert verdict.only_possible


def test_a_tree_may_start_after_some_turns(check):
    root = {"guess": "bb", "next": {"1,0": {"guess": "ab"}, "0,0": {"guess": "ac"}}}
    tree = tree_of(pegwise.board("2x3")) | {"root": root}
    verdict = check(tree | {"turns": ["aa=1,0", "ba=0,1"]})
    assert not verdict.valid  # Only `ac` is left, so a branch is spare.
    root["next"]["0,0"] = {"guess": "ac", "next": {"0,2": {"guess": "ca"}}}
    root["next"]["1,0"]["next"] = {"0,2": {"guess": "ba"}}
    verdict = check(tree | {"turns": ["aa=1,0"]})
    assert (verdict.total, verdict.worst, verdict.only_possible) == (10, 3, False)
    assert "after aa=1,0" in verdict.statement
    assert "No secret fits" in check(tree | {"turns": ["aa=1,0", "aa=0,0"]}).reason


def test_every_branch_is_needed(small_game, check):
    tree = tree_of(small_game)
    nodes = [tree["root"]]
    for node in nodes:
        for response, below in list(node.get("next", {}).items()):
            nodes.append(below)
            del node["next"][response]
            assert f"{node['guess']}={response}." in check(tree).reason
            node["next"][response] = below


def test_a_last_guess_must_be_the_secret(check):
    tree = tree_of(pegwise.board("1x3"))
    tree["root"]["next"]["0,0"]["next"]["0,0"]["guess"] = "a"
    assert "no branch for a=0,0 b=0,0 a=0,0" in check(tree).reason


def test_a_full_fit_with_an_either_or_peg_is_no_win(check):
    rules = pegwise.board("1x2", either_or=True)
    plain = tree_of(rules)
    assert not check(plain | {"root": {"guess": "[ab]"}}).valid
    assert check(plain | {"root": {"guess": "[ab]", "next": {"1,0": plain["root"]}}}).total == 5


@pytest.mark.parametrize(
    ("name", "guess"),
    [("3x3", "abd"), ("3x3", "ab"), ("3x3", "[ab]cc"), ("no repeats", "aab"), ("words", "zzz")],
)
def test_an_illegal_guess_fails(games, check, name, guess):
    tree = tree_of(games(name))
    tree["root"]["guess"] = guess
    assert guess in check(tree).reason
    assert "branch" not in check(tree).reason


def test_hard_mode_binds_every_guess_to_the_earlier_turns(games, check):
    tree = pegwise.evaluate(games("words"), "entropy").tree.record()
    assert check(tree).valid
    assert "not legal" in check(tree | {"rules": games("hard words").record()}).reason


def test_other_rules_fail(check):
    tree = tree_of(pegwise.board("3x3"))
    assert not check(tree | {"rules": pegwise.board("3x4").record()}).valid
    assert "other rules than 3x4" in check(tree, rules=pegwise.board("3x4")).reason
    assert check(tree, rules=pegwise.board("3x3", symbols="RGB")).valid
