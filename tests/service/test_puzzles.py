"""The routes of Puzzles, the day's secret, and the result to share."""

import re

import pytest

import pegwise
from pegwise._service import handle
from tests.service.examples import LOCK

RIDDLE = [
    "682: one digit is right and in its place",
    "614: one digit is right but in the wrong place",
    "206: two digits are right but both are in the wrong place",
    "738: all digits are wrong",
    "780: one digit is right but in the wrong place",
]


def ask(route, **body):
    status, answer = handle(route, body)
    assert status == 200, answer
    return answer


def clues_of(game):
    return [f"{turn['guess']}={turn['response']}" for turn in game["turns"]]


@pytest.mark.parametrize(
    "text",
    [
        " ".join(LOCK["turns"]),
        "Can you open the lock?\r\n" + "\r\n".join(RIDDLE),
        ". ".join(RIDDLE) + ".",
        "\n".join(" ".join(line[:3]) + line[4:] for line in RIDDLE),
    ],
)
def test_the_lock_goes_in_with_no_board_named(text):
    game = ask("puzzle/read", clues=text)
    assert (game["rules"]["name"], clues_of(game)) == ("Lock", LOCK["turns"])


@pytest.mark.parametrize("board", ["classic", "super", "lock", "kids"])
def test_a_typed_puzzle_finds_a_board_on_which_it_has_its_answer(board):
    puzzle = pegwise.puzzle(board, seed=1)
    game = ask("puzzle/read", clues="\n".join(map(str, puzzle.turns)))
    assert ask("puzzle/check", game=game["link"], guess=puzzle.secret)["fails"] is None


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"clues": "abcd=1,0\nabce=1,1\nabcf=9,9"}, "Line 3"),
        ({"clues": "682=1,0\n682=0,1"}, "turn 1 or 2"),
        ({"clues": ""}, "needs clues"),
        ({"clues": "crane=ggbbb", "board": "words"}, "has no puzzles"),
    ],
)
def test_clues_that_are_no_puzzle_are_refused_with_the_cause(body, words):
    assert words in handle("puzzle/read", body)[1]["detail"]


def test_clues_that_leave_several_codes_say_so():
    game = ask("puzzle/read", clues="682=1,0 738=0,0")
    count = pegwise.possible("lock", clues_of(game)).count.value
    assert f"{count} codes fit" in ask("puzzle/open", game=game["link"])["remark"]
    assert f"{count} codes fit" in game["notes"][0]


def test_typing_in_adds_no_rule_unasked():
    clues = "123=2,0 456=0,0 789=0,0 345=0,0"
    game = ask("puzzle/read", clues=clues)
    assert game["notes"] == ["3 codes fit these clues, and any of them will do."]
    assert ask("puzzle/check", game=game["link"], guess="121")["fails"] is None
    strict = ask("puzzle/read", clues=clues, no_repeat=True)
    assert (strict["rules"]["name"], strict["notes"]) == ("Lock, no repeats", [])


@pytest.mark.parametrize("slots", [4, 5])
def test_a_longer_lock_has_a_locks_words_and_all_ten_digits(slots):
    puzzle = pegwise.puzzle(pegwise.board(f"{slots}x6", symbols="123456", no_repeat=True), seed=1)
    link = ask("puzzle/read", clues="\n".join(map(str, puzzle.turns)))["link"]
    rules = pegwise.Game.from_link(link).rules
    assert (rules.name, rules.size) == (f"Lock of {slots} digits", 10**slots)
    opened = ask("puzzle/open", game=ask("puzzle/new", game=link, grade="easy", seed=1)["link"])
    said = [rules.instructions, *(step["text"] + step["basis"] for step in opened["steps"])]
    assert not re.search("colour|peg|bull|cow", " ".join(said))


def test_bulls_and_cows_is_taken_at_its_word():
    game = ask("puzzle/read", clues="1234 1 bull, 1 cow\n5678 0 bulls, 2 cows")
    assert game["rules"]["name"] == "Bulls and Cows"


def test_a_set_has_the_puzzles_of_its_seeds_and_a_key_only_if_asked():
    wanted = {"board": "lock", "grade": "easy", "seed": 7, "count": 2, "title": "Year 7"}
    found = ask("puzzle/sheet", **wanted)
    puzzles = [pegwise.puzzle("lock", "easy", seed=seed) for seed in (7, 8)]
    turns = [pegwise.Game.from_link(link).turns for link in found["links"]]
    assert turns == [puzzle.turns for puzzle in puzzles]
    assert "Year 7" in str(found["sheet"])
    assert repr(puzzles[1].secret) not in str(found["sheet"])
    assert repr(puzzles[1].secret) in str(ask("puzzle/sheet", **wanted, key=True)["sheet"])


def test_a_date_for_a_seed_makes_the_puzzle_and_the_secret_of_that_day():
    game = ask("puzzle/open", game=ask("puzzle/new", grade="medium", seed=20270131)["link"])["game"]
    puzzle = pegwise.puzzle("classic", "medium", seed=20270131)
    assert (game["day"], clues_of(game)) == ("2027-01-31", puzzle.record()["turns"])
    days = [ask("game/new", seed=seed)["day"] for seed in (20270131, 20270132, 7, None)]
    assert days == ["2027-01-31", None, None, None]


def test_a_hint_skips_what_is_marked_and_points_at_a_wrong_mark():
    steps = ask("puzzle/open", **LOCK)["steps"]
    assert ask("puzzle/hint", **LOCK) == {"told": 1, "mistake": ""}
    assert ask("puzzle/hint", **LOCK, crossed=steps[0]["marks"]) == {"told": 2, "mistake": ""}
    every = [mark for step in steps for mark in step["marks"]]
    assert ask("puzzle/hint", **LOCK, crossed=every)["mistake"] == ""
    assert ask("puzzle/hint", **LOCK, told=99)["told"] == len(steps) + 1
    assert "slot 2" in ask("puzzle/hint", **LOCK, crossed=["24"])["mistake"]


def test_a_wrong_answer_is_told_the_first_clue_that_it_fails():
    assert ask("puzzle/check", **LOCK, guess="052") == {
        "fails": 2,
        "text": f"With that answer, clue 2 would be: {pegwise.board('lock').describe('0,0')}.",
    }


def test_a_result_is_the_same_whatever_the_secret_was():
    def result(secret, *guesses):
        return ask("game/open", game=pegwise.Game(secret=secret, turns=guesses).link())["result"]

    assert result("abcd", "acef=1,1") is None
    shared = result("abcd", "acef=1,1", "abcd=4,0")
    assert shared == result("fedc", "fdab=1,1", "fedc=4,0")
    assert shared == "pegwise 4x6: solved in 2 guesses\n🟢🟡⚫⚫\n🟢🟢🟢🟢"
