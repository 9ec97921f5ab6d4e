from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import InputError

RULES = pegwise.board(either_or=True)


@pytest.mark.parametrize(
    ("secret", "guess", "response"),
    [
        ("bcdd", "[ab]cdd", "4,0"),
        ("ccab", "[ab]add", "0,2"),  # The pair must leave the a to the plain peg.
        ("abcc", "[ab]add", "1,0"),  # A peg that fits is not moved to make room.
        ("cacc", "[ab]ddd", "0,1"),
        ("cabc", "[ab]ddd", "0,1"),  # One peg matches once, though both colours are there.
    ],
)
def test_responses(run, secret, guess, response):
    scored = run("score", secret, guess, "--either-or", "--json").json
    assert (scored["response"], scored["solved"]) == (response, False)


@given(
    st.integers(0, 1295),
    st.lists(st.sets(st.sampled_from("abcdef"), min_size=1, max_size=2), min_size=4, max_size=4),
)
def test_misplaced_is_the_largest_matching(index, pegs):
    secret = RULES.secret_at(index)
    guess = RULES.read_guess(
        "".join("".join(p) if len(p) == 1 else f"[{''.join(p)}]" for p in pegs)
    )
    others = [slot for slot in range(4) if secret[slot] not in pegs[slot]]
    largest = max(
        sum(secret[target] in pegs[slot] for slot, target in zip(others, order, strict=True))
        for order in permutations(others)
    )
    assert RULES.respond(secret, guess) == f"{4 - len(others)},{largest}"


def test_only_a_plain_guess_wins():
    game = pegwise.Game(RULES, secret="bcdd")
    game.play("[ab]cdd")
    assert (game.status, list(game.position)) == ("playing", ["acdd", "bcdd"])
    with pytest.raises(InputError, match="never the secret"):
        RULES.notation.read_secret("[ab]cdd")


@pytest.mark.parametrize("text", ["[ab]cdd", "[BA] c d d", "[12]344", "[red, blue] green dd"])
def test_a_pair_has_one_spelling(text):
    assert RULES.read_guess(text) == "[ab]cdd"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[aa]cdd", "two different"),
        ("[abc]dd", "two different"),
        ("[abcdd", "no partner"),
        ("[ab]cd", "3 pegs where 4"),
    ],
)
def test_a_bad_guess_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        RULES.read_guess(text)


def test_a_plain_board_points_to_the_option():
    with pytest.raises(InputError, match="--either-or"):
        pegwise.board().read_guess("[ab]cdd")


def test_without_repeats_a_colour_stands_once_in_or_out_of_brackets():
    with pytest.raises(InputError, match="more than once"):
        pegwise.board(either_or=True, no_repeat=True).read_guess("[ab]acd")


def test_two_pegs_make_a_pair_with_both_paints():
    red, blue = RULES.palette[:2]
    pair = RULES.notation.either("b", "a")
    assert pair == ("[ab]", "red or blue", red.paints + blue.paints) == RULES.pegs("[ab]cdd")[0]
    assert (
        RULES.notation.either("a", "a")
        is RULES.notation.either("a", "z")
        is pegwise.board().notation.either("a", "b")
        is None
    )


def test_a_board_with_too_many_guesses_to_rank_can_still_be_played():
    position = pegwise.possible(pegwise.board("super", either_or=True), ["[ab][cd]efg=5,0"])
    assert list(position) == ["acefg", "adefg", "bcefg", "bdefg"]
    assert pegwise.best(position, only_possible=True).guess == "acefg"
    ranking = pegwise.best(position, "minimax")
    assert (ranking.guesses[0].worst, ranking.exhaustive) == (1, False)
    with pytest.raises(pegwise.LimitError, match="60,466,176 guesses"):
        pegwise.evaluate(position.rules)
    with pytest.raises(pegwise.LimitError, match="smaller board"):
        pegwise.board("8x12", either_or=True)


@given(st.text() | st.text("abc12[] ,", max_size=14))
def test_fuzz_either_or_guesses(text):
    try:
        guess = RULES.read_guess(text)
    except pegwise.Error:
        return
    assert RULES.read_guess(guess) == guess
    assert len(RULES.pegs(guess)) == 4
