import pytest

import pegwise


@pytest.fixture
def assist(run, tmp_path, clock):
    """Gives what was shown, and the turns at the end."""

    def assist(*lines, options=()):
        (tmp_path / "game.json").unlink(missing_ok=True)
        typed = "\n".join([*lines, f":save {tmp_path}/game.json"])
        outcome = run("assist", *options, input=typed)
        assert outcome.status == 0
        return outcome.out, list(map(str, pegwise.Game.load(tmp_path / "game.json").turns))

    return assist


@pytest.fixture
def words(tmp_path):
    (tmp_path / "secrets").write_text("crane\nslate\nbrick\n")
    (tmp_path / "allowed").write_text("crate\n")
    return ("--board", "words", "--words", tmp_path / "secrets", "--allowed", tmp_path / "allowed")


SMALL = ("--board", "3x4")
ORIGINAL = ("--board", "original")


@pytest.mark.parametrize("lines", [("", "1 1"), ("1,1",), ("BW",), ("", "", "1 black 1 white")])
def test_the_suggestion_is_accepted_and_the_reading_echoed(assist, lines):
    guess = pegwise.advise(pegwise.possible(pegwise.board("3x4")), time_limit=None).guess
    shown, turns = assist(*lines, options=SMALL)
    assert turns == [f"{guess}=1,1"]
    assert f"Try {guess}  Optimal play" in shown
    assert f"{guess}  1 fit, 1 misplaced" in shown


@pytest.mark.parametrize("lines", [("dda", "1,1"), ("dda=1,1",), ("dda 1 1",), ("d d a", "BW")])
def test_any_other_guess_can_be_played(assist, lines):
    assert assist(*lines, options=SMALL)[1] == ["dda=1,1"]


def test_a_short_guess_is_not_taken_for_a_response(assist):
    shown, turns = assist("bb", options=SMALL)
    assert ("2 pegs where 3" in shown, turns) == (True, [])


def test_an_impossible_response_is_refused_and_the_game_goes_on_to_a_win(assist):
    shown, turns = assist("abcd", "3,1", "4,0")
    assert "no other slot" in shown
    assert "Solved in 1 guess." in shown
    assert turns == ["abcd=4,0"]


def test_a_wrong_response_is_found_and_mended(assist):
    lines = ("abde=1,2", "abcf=3,0", "abed=3,0", "eeff=0", ":edit 1 2,1", "abcd=4,0", ":review")
    shown, turns = assist(*lines)
    assert "fit and misplaced swapped" in shown
    assert ":edit 1 2,1" in shown
    assert "Solved in 5 guesses. Optimal" in shown
    assert turns == ["abde=2,1", "abcf=3,0", "abed=3,0", "eeff=0,0", "abcd=4,0"]


def test_turns_are_edited_and_removed(assist):
    lines = (":edit 1 ddd", ":edit 3 cca=1,0", ":del 2", "abc", ":pop")
    turns = assist(*lines, options=(*SMALL, "aaa=1,0", "bbb=0", "ccc=1,0"))[1]
    assert turns == ["ddd=1,0", "cca=1,0"]


@pytest.mark.parametrize("ending", [":rev abc", "abc=3,0"])
def test_the_secret_marks_the_wrong_rows(assist, ending):
    shown, _ = assist(ending, options=(*SMALL, "aaa=0", "bbb=1,0", "ccc=2,0"))
    assert "For the secret `abc`, turns 1 and 3 have the wrong response." in shown


def test_words_fall_back_on_the_legal_guesses_and_accept_an_unlisted_word(assist, words):
    shown, turns = assist("craze", "🟩🟩🟩⬛🟩", "bring=.G...", "ggggg", options=words)
    assert "every legal guess" in shown
    assert turns == ["craze=GGG.G", "bring=.G...", "crate=GGGGG"]


def test_a_row_of_black_and_white_is_a_guess_or_else_must_be_confirmed(assist):
    shown, turns = assist("black black white white")
    assert ("Type 2,2 to confirm" in shown, turns) == (True, [])
    own = ("--colours", "red,green,black,white")
    assert assist("black black white white", "1,0", options=own)[1] == ["BBWW=1,0"]


def test_a_guess_in_place_of_a_response_points_to_pop(assist):
    shown, turns = assist("red red blue blue", "green red red red", "1,1", options=ORIGINAL)
    assert "type :pop" in " ".join(shown.split())
    assert turns == ["RRBB=1,1"]
