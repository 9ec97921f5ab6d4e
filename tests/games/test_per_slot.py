"""Pegs and digits with a mark for each slot."""

from itertools import product

import pytest

import pegwise
from pegwise import InputError
from pegwise._games.boards import options_of, rules_from_record
from pegwise._strategies.book import book_options

CLASSIC = pegwise.board(per_slot=True)


@pytest.mark.parametrize(
    "text",
    ["G.Y.", "gbyb", "GxYx", "X-O-", "x - o -", "B.W.", "r_w_", "2010", "🟩⬛🟨⬛", "⚫·⚪·",
     "black, none, white, none", CLASSIC.describe("G.Y.")],
)  # fmt: skip
def test_marks_are_read_as_tiles_or_as_key_pegs(text):
    assert CLASSIC.read_response(text, "bcde") == "G.Y."
    assert pegwise.possible(CLASSIC, [f"bcde {text}"]).count.value == 21


def test_two_kinds_of_key_peg_are_not_two_greys():
    assert CLASSIC.read_response("BWWB", "bcde") == "GYYG"


@pytest.mark.parametrize(
    ("board", "turn", "cause"),
    [
        ("4x6", "bcde=1,1", "a mark for each slot"),
        ("2x6", "ab=1,0", "a mark for each slot"),
        ("4x6", "bcde=aabb", "a mark for each slot"),
        ("4x6", "bcde=XO", "a mark for each slot"),
        ("4x6", "bcde=XXXX", "as GGGG or as ...."),
        ("4x6", "bcde=GGGY", "no other slot"),
        ("4x6", "aabc=.Y..", "the first is misplaced before"),
        ("3x3", "abc=...", "nothing is left"),
    ],
)
def test_what_is_no_row_of_marks_is_refused(board, turn, cause):
    with pytest.raises(InputError, match=cause):
        pegwise.possible(pegwise.board(board, per_slot=True), [turn])


def test_the_plain_board_points_to_the_option():
    with pytest.raises(InputError, match="add --per-slot"):
        pegwise.possible("classic", ["bcde X-O-"])


@pytest.mark.parametrize("option", ["fit_only", "either_or", "blank_guesses"])
def test_options_that_need_counts_are_refused(option):
    with pytest.raises(InputError, match="leave out --per-slot"):
        pegwise.board(per_slot=True, **{option: True})


@pytest.mark.parametrize(
    ("size", "no_repeat"), [("5x2", False), ("4x3", False), ("3x4", False), ("4x5", True)]
)
def test_the_responses_are_those_that_some_secret_gives(size, no_repeat):
    rules = pegwise.board(size, per_slot=True, no_repeat=no_repeat)
    for guess in rules.guesses():
        assert {*rules.responses(guess)} == {rules.respond(code, guess) for code in rules.secrets()}


@pytest.mark.parametrize("name", ["classic", "kids", "lock", "bulls"])
def test_the_record_and_the_options_make_the_rules_again(name):
    rules = pegwise.board(name, per_slot=True)
    assert rules != pegwise.board(name)
    assert rules_from_record(rules.record()) == rules
    assert options_of(rules) == {"board": name, "per_slot": True}
    assert book_options(rules) != book_options(pegwise.board(name))


def test_guesses_that_differ_only_by_symmetry_are_ranked_once():
    ranked = pegwise.best(pegwise.possible(CLASSIC), top=10).guesses
    assert [each.guess for each in ranked] == ["abcd", "aabc", "aabb", "aaab", "aaaa"]


@pytest.mark.parametrize("no_repeat", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_no_better_guess_is_lost_to_symmetry(seed, no_repeat):
    rules = pegwise.board("3x7", per_slot=True, no_repeat=no_repeat)
    guess = rules.draw(seed)
    position = pegwise.possible(rules, [(guess, rules.respond(rules.draw(seed + 10), guess))])
    best = min(rules.guesses(), key=lambda each: (position.split(each).worst, each not in position))
    assert pegwise.best(position, "minimax", top=3).guess == best


def test_the_optimum_of_the_classic_board():
    assert pegwise.solve(pegwise.possible(CLASSIC)).total == 4211


@pytest.mark.parametrize(("name", "seed"), list(product(["classic", "bulls", "lock"], range(6))))
def test_a_puzzle_has_one_answer_which_its_steps_reach(name, seed):
    puzzle = pegwise.puzzle(pegwise.board(name, per_slot=True), seed=seed)
    assert list(pegwise.possible(puzzle.rules, puzzle.turns)) == [puzzle.secret]
    for left_out in puzzle.turns:
        others = [turn for turn in puzzle.turns if turn != left_out]
        assert pegwise.possible(puzzle.rules, others).count.value > 1
    reasoning = puzzle.reasoning()
    assert reasoning.secret == puzzle.secret
    assert reasoning.steps[0].rule == "reading the marks"
