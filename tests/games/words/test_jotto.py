import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import InputError, Turn

JOTTO = pegwise.board("jotto")


@pytest.mark.parametrize(
    ("secret", "guess", "response", "solved"),
    [
        ("class", "pasta", "2", False),
        ("paint", "inapt", "5", False),
        ("paint", "paint", "5!", True),
    ],
)
def test_letters_count_as_multisets_and_an_anagram_does_not_win(
    run, secret, guess, response, solved
):
    scored = run("score", secret, guess, "--board", "jotto", "--json").json
    assert (scored["response"], scored["solved"]) == (response, solved)


def test_a_full_count_leaves_the_anagrams():
    assert list(pegwise.possible(JOTTO, ["angel=5"])) == ["angle", "glean"]


def test_a_full_count_is_a_win_where_the_list_has_no_anagram():
    assert JOTTO.read_response("5", "fuzzy") == JOTTO.read_response("win", "angel") == "5!"


def test_without_repeats_no_word_has_a_letter_twice():
    rules = pegwise.board("jotto", no_repeat=True)
    assert set(rules.guesses()) == {word for word in JOTTO.guesses() if len(set(word)) == 5}
    assert all(len(set(word)) == 5 for word in rules.wider().secrets())
    with pytest.raises(InputError, match="a letter twice"):
        rules.read_guess("class")
    with pytest.raises(InputError, match="a letter twice"):
        pegwise.board("jotto", words=["aa", "bb"], no_repeat=True)


def test_the_keyboard_shows_what_the_counts_settle():
    (*rows,) = JOTTO.keyboard([Turn("mummy", "0"), Turn("rummy", "1"), Turn("crane", "2")])
    known = {key.peg.symbol: key.known for row in rows for key in row if key.known}
    assert known == {"m": "none", "u": "none", "y": "none", "r": "misplaced"}


@given(st.text() | st.text("0123456 !", max_size=4))
def test_fuzz_jotto_responses(text):
    try:
        response = JOTTO.read_response(text, "angel")
    except pegwise.Error:
        return
    assert response in JOTTO.responses("angel")
