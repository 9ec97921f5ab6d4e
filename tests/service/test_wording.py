import ast
import pickle
import re
from pathlib import Path

import pytest

import pegwise
from pegwise._service import handle
from pegwise._service.chooser import board_flags
from pegwise._service.settings import Settings
from pegwise._service.wording import for_page

SOURCE = Path(pegwise.__file__).parent
BEHIND_THE_PAGE = [
    *("_model", "_files", "_reading", "_positions", "_games", "_search", "_strategies"),
    *("_coach", "_play", "_service"),
]
FLAG = re.compile(r" --[a-z]{2}|^--[a-z-]+ ")
"""In a sentence. Alone, `--paint` is a property of a style."""
HOLE = "`_` is not one of a to f. To allow it, "


def texts(node):
    """The strings of some code, but for docstrings and what only the command line is told."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "OnCommandLine":
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from texts(child)


def flattened_errors(tree):
    """Where one of our errors is caught and made plain text, which fixes its flags in it."""
    for handler in ast.walk(tree):
        if isinstance(handler, ast.ExceptHandler) and handler.name:
            ours = re.search(r"\b(Input|Limit|MissingFile|)Error\b", ast.unparse(handler.type))
            pattern = rf"str\({handler.name}\)|{{{handler.name}}}"
            if ours and re.search(pattern, ast.unparse(handler)):
                yield handler.lineno


def test_no_text_that_can_reach_the_page_names_a_flag():
    found = []
    for path in (path for folder in BEHIND_THE_PAGE for path in (SOURCE / folder).rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        found += [(path.name, text) for text in texts(tree) if FLAG.search(text)]
        if path.name != "checkpoint.py":  # The page keeps none.
            found += [(path.name, line) for line in flattened_errors(tree)]
    assert not found, "Give a `Remedy` or `OnCommandLine`, and pass on `error.message`."


@pytest.mark.parametrize(
    ("route", "body", "detail"),
    [
        (
            "turn",
            {"guess": "[ab]cde"},
            "A peg such as `[ab]` needs the either-or board. Turn on the option “Either-or pegs”.",
        ),
        (
            "turn",
            {"guess": "abc_"},
            f"{HOLE}turn on the option “Blanks”, or turn on the option “Blank guesses” if the "
            "secret has no empty hole.",
        ),
        (
            "turn",
            {"turns": ["aabb=1,0", "abcg=1,0"], "guess": "aabb"},
            "Turn 2: `g` is not one of a to f. To allow it, choose the board “Any size” with "
            "“Slots” at 4 and “Colours” at 7, or fill in “Your colours” with the names of your "
            "set.",
        ),
        (
            "turn",
            {"guess": "0123"},
            "`0` is not one of a to f. To allow it, choose the board “Bulls”.",
        ),
        ("turn", {"board": "5x8", "guess": "01234"}, "`0` is not one of a to h."),
        (
            "turn",
            {"symbols": "wxyz", "guess": "wxya"},
            "`a` is not one of w to z. To allow it, fill in “Your colours” with the names of your "
            "set, or choose the board “Original” or another boxed set.",
        ),
        (
            "rules",
            {"hard": True},
            "An option does not go with board 4x6. Turn off the option “Hard”, or choose the "
            "board “Words”, or choose the board “Daily”.",
        ),
        (
            "rules",
            {"board": "words", "hard": True, "fit_only": True},
            "A count of fits shows no letter for hard mode to keep. Turn off the option “Fit "
            "only”, or turn off the option “Hard”.",
        ),
        (
            "rules",
            {"board": "words", "hard": True, "lies": 1},
            "On board Words, hard, a false response could forbid guessing the secret. Leave "
            "“Lies” empty, or choose a game in which any guess is allowed.",
        ),
        (
            "rules",
            {"colours": "red"},
            "`red` does not name two colours. Write them as in red,green,blue, or choose the board "
            "“Original” or another boxed set.",
        ),
        ("evaluate", {"board": "10x12"}, "Board 10x12 has too many secrets to play them all."),
    ],
)
def test_the_page_is_told_a_remedy_by_its_own_controls(route, body, detail):
    status, answer = handle(route, body)
    assert (status, answer["detail"]) == (422, detail)


def test_a_users_own_text_stays_as_it_is():
    assert handle("rules", {"board": "a. --hard"})[1]["detail"].startswith(
        "There is no board `a. --hard`."
    )


def test_a_row_of_a_draft_keeps_its_remedy():
    _, draft = handle("game/draft", {"history": "aabb 1 0\nabc_ = 1,0"})
    assert draft["rows"][1]["problem"].startswith(f"{HOLE}turn on the option “Blanks”")


def test_a_note_keeps_its_remedy_for_the_command_line_alone(tmp_path):
    path = tmp_path / "counted.csv"
    path.write_text("word,count\ncat,300\ndog,20\nowl,1\n")
    rules = pegwise.board(words=path)
    assert rules.notes[-1].endswith("equally likely. To use them, give it to --weights too.")
    link = handle("about", {}, Settings(rules=rules))[1]["own"]["game"]
    assert not any("--" in note for note in handle("rules", {"game": link})[1]["notes"])
    assert for_page(rules.notes[-1]).endswith("all words are equally likely.")


def test_an_error_is_worded_with_flags_and_survives_a_trip_to_another_process():
    with pytest.raises(pegwise.InputError) as raised:
        pegwise.Game.from_text("abc_ = 1,0", pegwise.board())
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error).startswith(f"Line 1: {HOLE}use --blanks, or --blank-guesses if the secret")
    assert "--" not in error.message.cause
    assert for_page(error.message).startswith(f"Line 1: {HOLE}turn on the option “Blanks”")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("turn", {"board": "words", "hard": True, "turns": ["raise=Y.YYY"], "guess": "moist"}),
        ("turn", {"board": "words", "guess": "crane", "marks": ["fit"] * 4 + ["misplaced"]}),
    ],
)
def test_a_refusal_has_no_flag_and_no_notation(route, body):
    status, answer = handle(route, body)
    assert status == 422
    assert not any(raw in answer["detail"] for raw in ("--", "=", "GGGGY"))


def test_the_flags_of_a_list_of_ones_own_name_its_game():
    rules = pegwise.board("jotto", words=["cat", "dog"], no_repeat=True, lies=1)
    assert " ".join(board_flags(rules)) == "--board jotto --words YOUR-LIST --no-repeat --lies 1"
