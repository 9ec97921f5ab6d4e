"""Empty holes: as one more colour, and in guesses only."""

import random
from collections import defaultdict
from functools import cache

import pytest

import pegwise


def least_total(rules):
    """Every guess is tried at every position, with no symmetry and no bound."""
    table = {g: {s: rules.respond(s, g) for s in rules.secrets()} for g in rules.guesses()}

    @cache
    def total(codes):
        splits = set()
        for guess, responses in table.items():
            parts = defaultdict(list)
            for code in codes:
                if code != guess:
                    parts[responses[code]].append(code)
            splits.add(frozenset(map(tuple, parts.values())))
        rests = (sum(map(total, parts)) for parts in splits if codes not in parts)
        return sum(map(rules.weight_of, codes)) + min(rests)

    return total


@pytest.mark.parametrize(("option", "count"), [("--blanks", 75), ("--blank-guesses", 17)])
@pytest.mark.parametrize("turn", ["aa--", "aa__", "red red empty blank"])
def test_the_codes_that_fit(run, option, count, turn):
    assert run("possible", option, f"{turn}=1,0", "b-c-=1,1", "--json").json["count"] == count
    assert run("possible", option, "--aa=1,0", "-c-b=1,1", "--json").json["count"] == count


def test_a_code_that_starts_with_a_hole_is_no_option(run):
    assert run("score", "-abc", "--bh", "--blanks", "--board=4x8").out.startswith("2,0")
    assert run("possible", "--blanks", "--fit-only", "--ab=4", "--limit=1").out.endswith("--ab\n")
    assert "--board" in run("possible", "--blanks", "--borad", "4x6").err


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("2x3", {"blanks": True}),
        ("2x4", {"blank_guesses": True}),
        ("4x2", {"blank_guesses": True}),
        ("3x3", {"blank_guesses": True, "fit_only": True}),
        ("3x4", {"blank_guesses": True, "no_repeat": True}),
        ("2x3", {"blank_guesses": True, "either_or": True}),
    ],
)
def test_the_search_and_its_proof_agree_with_trying_everything(run, tmp_path, board, options):
    rules, chance = pegwise.board(board, **options), random.Random(1)
    total = least_total(rules)
    holed = [guess for guess in rules.guesses() if "-" in guess]
    for played in (0, 1, 1, 1, 2):
        secret = rules.draw(chance.getrandbits(30))
        turns = [(guess, rules.respond(secret, guess)) for guess in chance.sample(holed, played)]
        position = pegwise.possible(rules, turns)
        if not any(map(rules.wins, position.turns)):
            assert pegwise.solve(position).total == total(tuple(position))

    flags = [f"--{option.replace('_', '-')}" for option in options]
    files = tmp_path / "tree.json", tmp_path / "proof.json"
    run("solve", "--board", board, *flags, "--tree", files[0], "--proof", files[1])
    tree, proof = (run("verify", file, "--json").json for file in files)
    assert tree["total"] == proof["lower"] == total(tuple(rules.secrets()))


def test_weights_that_pair_the_colours_lose_no_guess():
    """Two sets of alike colours: a may stand for b and c for d, but a not for c."""
    plain = pegwise.board("2x4", blank_guesses=True)
    weights = {code: 1 + 5 * sum(peg in "cd" for peg in code) ** 2 for code in plain.secrets()}
    rules = pegwise.board("2x4", blank_guesses=True, weights=weights)
    total = least_total(rules)
    for turns in ([], ["--=0,0"], ["a-=0,0"], ["-c=0,1"]):
        position = pegwise.possible(rules, turns)
        assert pegwise.solve(position).total == total(tuple(position))
        most = max(position.split(guess).entropy for guess in rules.guesses())
        assert pegwise.best(position).guesses[0].entropy == pytest.approx(most)


def test_a_hole_in_a_guess_is_reviewed_and_explained():
    rules = pegwise.board("3x3", blank_guesses=True)
    review = pegwise.review(rules, ["---=0,0", "a-b=1,1", "abc=3,0"])
    assert review.turns[0].lost == pytest.approx(1)
    assert "told nothing" in review.turns[0].why
    assert "gets nothing" in pegwise.explain(rules, "abc", "a-b").matches[1].text
    assert not rules.wins(pegwise.Turn("a-b", "2,0"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["score", "aabb", "aa--"], "--blank-guesses"),
        (["score", "--blank-guesses", "aa--", "aabb"], "never the secret"),
        (["review", "--blank-guesses", "aabb=1,0", "--secret", "a-cc"], "never the secret"),
        (["possible", "--blank-guesses", "aa--=2,1"], "an empty hole matches nothing"),
        (["possible", "--blank-guesses", "--blanks"], "Leave out --blanks, or"),
    ],
)
def test_a_hole_out_of_place_is_refused(run, arguments, words):
    outcome = run(*arguments)
    assert outcome.status == 2
    assert words in outcome.err
