import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import pegwise
from pegwise._reading.history import MAX_TURNS, read_history, read_turn, read_turns

CLASSIC = pegwise.board()
CLEAN = (("aafb", "1,0"), ("bcde", "0,2"))


@pytest.mark.parametrize("guess", ["aafb", "AAFB", "a a f b", "a,a,f,b", "1162", "1 1 6 2"])
@pytest.mark.parametrize("between", ["=", " = ", ":", "->", " → ", "\t", ",", ";", "  ", " - "])
@pytest.mark.parametrize("response", ["2,1", "2 1", "21", "++-", "2 black 1 white"])
def test_every_way_to_write_a_turn(guess, between, response):
    assert read_history(CLASSIC, guess + between + response) == (("aafb", "2,1"),)


def test_colours_by_name():
    assert read_turn(CLASSIC, "Red, red, orange, blue: BW") == ("aafb", "1,1")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffaafb=1,0\r\n\r\n# hmm\r\nbcde=0,2 # good\r\n",
        "1. aafb=1,0\n2) bcde 0 2",
        "1 1162 1 0\n2 2345 0 2",
        "1 1 6 2 1 0\n2 3 4 5 0 2",
        "1,1,1,6,2,1,0\n2,2,3,4,5,0,2",
        "Turn 1: aafb 1,0\nTurn 2: bcde 0,2",
        "- aafb: B\n- bcde: WW",
        "My game with Gran\n=====\naafb=1,0\nbcde=0,2",
        "Played on 2024-05-01\naafb=1,0\nbcde=0,2",
        "Game 1\nguess response\naafb 1 0\nbcde 0 2",
        'guess,response\n"aafb","1,0"\n,\nbcde,0,2',
        "sep=;\nGuess;Black;White;;\naafb;1;0;;\nbcde;0;2;;",
        "White pegs,Black pegs,Guess,Note\n0,1,aafb,\n2,0,bcde,lucky",
        "#\tguess\tfit\tmisplaced\n1\taafb\t1\t0\n2\tbcde\t0\t2",
        "| Turn | Guess | Response |\n|---|---|---|\n| 1 | aafb | 1,0 |\n| 2 | bcde | 0,2 |",
        "aafb=1,0 bcde=0,2",
        "guess,fit,misplaced\naafb,1.0,0.0\nbcde,0.0,2.0",
        "\x1b[1;31maafb\x1b[0m=1,0\nbcde=0,2",
    ],
)
def test_every_way_to_write_a_history(text):
    assert read_history(CLASSIC, text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "game").write_text("aafb=⚫\r\nbcde=⚪⚪\r\n", encoding)
    assert pegwise.Game.load(tmp_path / "game", CLASSIC).turns == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("aazb=1,0\nbcde=0,2", "Line 1: `z` is not one of a to f"),
        ("Title\naazb 1,0\nbcde 0,2", "Line 2: `z` is not one of a to f"),
        ("a a z b 1 0\nbcde 0,2", "Line 1: `z` is not one of a to f"),
        ("aazb 3,1\nbcde 0,2", "Line 1: `z` is not one of a to f"),
        ("1 aab 1 0\n2 bcde 0 2", "Line 1: 3 pegs where 4"),
        ("not a code,1,0\nbcde,0,2", "Line 1: `not` is not one"),
        ("aab 1 0", "Line 1: 3 pegs where 4"),
        ("1. aab=1,0", "Line 1: 3 pegs where 4"),
        ("aafb\nbcde 0,2", "Line 1: `aafb` has no response"),
        ("aafb 3,1\nbcde 0,2", "Line 1: No secret gives"),
        ("aafb=1,0\n\nccdd no luck\nbcde=0,2", "Line 3: "),
        ("Nothing but prose here", "Line 1: "),
        ("aafb - -", "Line 1: .* can be read as"),
        ("white,black,guess\n0,aafb", "Line 2: There are 2 columns"),
        ("x" * 5000, "Line 1: It is longer"),
    ],
)
def test_an_error_names_the_line_and_the_cause(text, message):
    with pytest.raises(pegwise.InputError, match=message):
        read_history(CLASSIC, text)


def test_a_guess_of_digits_is_not_taken_for_a_number():
    assert read_history(pegwise.board("3x4"), "112: BW\n234 W") == (("aab", "1,1"), ("bcd", "0,1"))
    assert read_history(pegwise.board("bulls"), "1. 0123 1A1B") == (("0123", "1,1"),)


def test_turns_that_are_not_text():
    with pytest.raises(pegwise.InputError, match=r"Turn 2: .* both as text"):
        read_turns(CLASSIC, ["aafb=1,0", ("bcde", (0, 2))])


def test_the_limit_on_turns():
    assert len(read_history(CLASSIC, "aafb=1,0\n" * MAX_TURNS)) == MAX_TURNS
    with pytest.raises(pegwise.LimitError):
        read_history(CLASSIC, "aafb=1,0\n" * (MAX_TURNS + 1))


PIECES = [*'\n\t ,;=:#|".-012', "aafb", "1162", "BW", "guess", "fit", "white", "response", "\0"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
@example("1162 BW\naafb,0,1")
def test_fuzz_histories(text):
    try:
        turns = read_history(CLASSIC, text)
    except pegwise.Error:
        return
    assert read_turns(CLASSIC, map(str, turns)) == turns
