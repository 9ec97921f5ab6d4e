from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import InputError, Turn

WORDS = pegwise.board("words")
HARD = pegwise.board("words", hard=True)


@pytest.mark.parametrize(
    ("secret", "guess", "response"),
    [("elder", "error", "G...G"), ("maxim", "mamma", "GGY.."), ("speed", "erase", "Y..YY")],
)
def test_greens_come_first_and_each_letter_is_used_once(run, secret, guess, response):
    scored = run("score", secret, guess, "--board", "words", "--json").json
    assert (scored["response"], scored["solved"]) == (response, False)


def test_a_grey_repeat_does_not_rule_the_letter_out():
    position = pegwise.possible(WORDS, ["limit=.Y..G"])
    assert "joint" in position
    assert "unfit" not in position
    assert "unfit" in pegwise.possible(WORDS)


@pytest.mark.parametrize(
    ("guess", "need"),
    [("candy", "a second `c`"), ("occur", "`c` as its first letter")],
)
def test_hard_mode_says_what_a_guess_lacks(guess, need):
    with pytest.raises(InputError, match=need):
        HARD.check_guess(guess, [Turn("cecum", "G.Y..")])
    WORDS.check_guess(guess, [Turn("cecum", "G.Y..")])


def test_hard_mode_binds_to_every_turn_but_allows_greys_and_yellows_in_place():
    turns = [Turn("crane", "Y...."), Turn("lucky", "..Y..")]
    HARD.check_guess("crane", turns)
    with pytest.raises(InputError, match="the letter `c`"):
        HARD.check_guess("moist", turns)


@pytest.mark.parametrize(
    "text",
    [
        *("GY..G", "gybbg", "GY--G", "21002", "g y . . g", "GYXXG", "GY\N{EM DASH}G"),
        *("🟩🟨⬛⬜🟩", "🟧🟦⬛\ufe0f⬜\ufe0f🟧", "green, yellow, grey, gray, green"),
    ],
)
def test_responses_as_people_write_them(text):
    assert WORDS.read_response(text, "crane") == "GY..G"
    assert WORDS.describe("GY..G") == "green, yellow, grey, grey, green"


@pytest.mark.parametrize(
    ("text", "guess", "cause"),
    [
        ("GGGGY", "crane", "no other slot"),
        ("..Y..", "mamma", "the first is yellow"),
        ("GY.G", "crane", "4 colours for 5 letters"),
        ("2,1", "crane", "2 colours"),
        ("GY?.G", "crane", "not a response"),
    ],
)
def test_a_response_is_refused_with_the_cause(text, guess, cause):
    with pytest.raises(InputError, match=cause):
        WORDS.read_response(text, guess)


def test_just_the_responses_that_some_letters_give_are_accepted():
    rows = ["".join(row) for row in product("abcd", repeat=4)]
    rules = pegwise.board(words=rows)
    for guess in ("aaaa", "aaab", "aaba", "abab", "aabc", "abca", "abcb"):
        accepted = set()
        for tiles in map("".join, product("GY.", repeat=4)):
            try:
                accepted.add(rules.read_response(tiles, guess))
            except InputError:
                continue
        assert accepted == set(rules.responses(guess))


def test_a_word_that_the_lists_lack_may_be_reported_but_not_played():
    assert pegwise.possible(WORDS, ["qxäzj=....."]).count.value > 1000
    assert pegwise.Game(WORDS, ["qxqxq=GGGGG"], codemaker="person").status == "won"
    with pytest.raises(InputError, match="not in the word list"):
        pegwise.Game(WORDS, seed=1).play("qxqxq")


def test_the_wider_rules_take_any_legal_guess_for_the_secret():
    turns = ["coats=GG.GG", "lymph=Y...."]
    assert pegwise.possible(WORDS, turns).count.value == 0
    assert "colts" in pegwise.possible(WORDS.wider(), turns)
    assert WORDS.wider().wider() is None


def test_the_keyboard_shows_each_letters_best_mark():
    rows = WORDS.keyboard([Turn("error", "G...G"), Turn("delta", "YYY..")])
    known = {key.peg.symbol: key.known for row in rows for key in row if key.known}
    assert [len(row) for row in rows] == [10, 9, 7]
    assert known == {
        **dict.fromkeys("er", "fit"),
        **dict.fromkeys("dl", "misplaced"),
        **dict.fromkeys("ota", "none"),
    }


@given(st.text() | st.text("GgYy.b012 ,🟩🟨⬛\ufe0f", max_size=8))
def test_fuzz_word_responses(text):
    try:
        response = WORDS.read_response(text, "mamma")
    except pegwise.Error:
        return
    assert WORDS.read_response(response, "mamma") == response


@given(st.text(max_size=7) | st.text(st.characters(categories=("L", "M")), min_size=5, max_size=6))
def test_fuzz_played_words(text):
    try:
        word = WORDS.notation.read_played(text)
    except pegwise.Error:
        return
    assert WORDS.notation.read_played(word) == word
    assert len(WORDS.respond("crane", word)) == 5
