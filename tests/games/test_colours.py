"""A player's own colours: read, spoken, kept, and never mistaken for others."""

import io
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rich.console import Console

import pegwise
from pegwise._games.pegs.paints import PAINTS
from pegwise._ui.as_asked import spellings
from pegwise._ui.terminal.board import row_text

SET = "red,green,blue,yellow,black,white"
NAMES = [
    *list(PAINTS)[:11],
    *("light blue", "light", "dark blue", "Weiß", "grün", "grau", "bleu clair", "blanc", "r", "RG"),
    *(
        "красный",
        "синий",
        "赤",
        "青",
        "أحمر",
        "\u0131\u015f\u0131k",
        "🔴",
        "🔵",
        "cat",
        "1",
        "2",
        "sea:#0891b2",
    ),
]


@pytest.mark.parametrize(
    ("options", "secret", "guess", "response"),
    [
        (["--colours", SET], "red green black white", "white green black black", "2,1"),
        (["--board", "original"], "r gr bla w", "⚪🟢⚫⚫", "2,1"),
        (["--colors", "rot,grün,Weiß"], "ROT, rot, grün, weiss", "🔴 ⚪ w g", "1,2"),
        (["--symbols", "RGBYKW_"], "GGBB", "green green blue blue", "4,0"),
        (["--board", "lock"], "007", "700", "1,2"),
    ],
)
def test_names_their_beginnings_and_circles_are_read(run, options, secret, guess, response):
    assert run("score", *options, secret, guess, "--json").json["response"] == response


@pytest.mark.parametrize(
    ("options", "guess", "words"),
    [
        ([], "1230", ["`0`", "--board bulls"]),
        (["--board", "3x6"], "120", ["`0`", "--board lock"]),
        ([], "red red black white", ["`black`", "--colours"]),
        (["--colours", SET], "red gren blue red", ["`gren`", "green?"]),
        (["--colours", SET], "red bl red red", ["`bl`", "blue or black"]),
        (["--board", "bulls"], "123", ["`123`", "--board 3x10 --symbols 0123456789 --no-repeat"]),
        (["--board", "bulls"], "1123", ["`1`", "--board 4x10 --symbols 0123456789"]),
        (["--board", "5x9", "--symbols", "RGBYKWON_"], "brown", ["one colour", "B R O W N"]),
        (["--board", "lock"], "12 black", ["mixes"]),
        ([], "bda1", ["mixes"]),
        (["--colours", "a,b", "--symbols", "ba"], "aaaa", ["`a` names one colour"]),
    ],
)
def test_an_error_names_what_was_typed_and_what_would_allow_it(run, options, guess, words):
    outcome = run("score", *options, guess, guess)
    assert outcome.status == 2
    assert [word for word in words if word not in outcome.err] == []


def test_a_name_that_is_no_colour_gets_a_spare_paint_and_a_note():
    rules = pegwise.board(colours="rot, Katze, Hund:blau, 🐘")
    assert [len(peg.paints) for peg in rules.palette] == [1, 1, 1, 0]
    assert len({peg.paints for peg in rules.palette}) == 4
    assert rules.notes == ("A spare paint is used for `Katze`. To choose one, write Katze:red.",)
    assert rules.read_guess("🔵 kat 🐘 red") == "HK🐘R"
    with pytest.raises(pegwise.InputError, match="`slate`"):
        rules.read_guess("slate rot rot rot")


def names_of(symbols):
    pegs = pegwise.board(symbols=symbols).palette
    return {peg.symbol: peg.name for peg in pegs if peg.name != peg.symbol}


@pytest.mark.parametrize("symbols", ["RGBY", "RGBYKW", "rgbyop", "abcdef", "123456", "ROYGBP"])
def test_a_name_keeps_its_meaning_when_a_symbol_is_added(symbols):
    for added in set("_-*0789CHLMNQXZ🍎") - set(symbols.upper()):
        for longer in (symbols + added, added.strip("0") + symbols):  # A 0 in front counts anew.
            assert names_of(symbols).items() <= names_of(longer).items(), longer


@st.composite
def sets(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=7, unique=True))
    variant = draw(st.sampled_from(["", "blanks", "blank_guesses", "either_or", "fit_only"]))
    options = {"key_pegs": draw(st.sampled_from([None, "black", "red"]))}
    options |= {variant: True} if variant else {}
    return pegwise.board(f"{draw(st.integers(1, 4))}x{len(names)}", colours=names, **options)


def some_guess(rules, chance):
    keys = [key.peg.symbol for key in rules.keyboard()[0]]
    pair = rules.notation.either(*keys[:2])
    return "".join(chance.choices(keys + ([pair.symbol] if pair else []), k=rules.slots))


@given(sets(), st.integers(0, 2**30))
def test_whatever_is_printed_reads_back_the_same(rules, seed):
    chance, game = random.Random(seed), pegwise.Game(rules, seed=seed)
    while game.status == "playing" and len(game.turns) < 2:
        guess = some_guess(rules, chance)
        assert game.play(rules.say(guess)).guess == rules.read_guess(guess) == guess
    screen = Console(file=io.StringIO(), width=500)
    spellings.clear()
    for number, turn in enumerate(game.turns, 1):
        screen.print(row_text(rules, number, turn))
    for text in (screen.file.getvalue(), "\n".join(map(str, game.turns))):
        assert pegwise.Game.from_text(text, rules).turns == game.turns
    for copy in (pegwise.Game.from_link(game.link()), pegwise.Game.from_record(game.record())):
        assert (copy.rules, copy.turns) == (rules, game.turns)


@settings(max_examples=30)
@given(st.integers(1, 6), st.integers(2, 26), st.booleans(), st.integers(0, 2**30))
def test_an_answer_in_numbers_or_names_reads_back_too(slots, colours, blanks, seed):
    assume(colours + blanks <= 26)
    rules = pegwise.board(f"{slots}x{colours}", blanks=blanks)
    for question in ("2 " * slots, "blue " * slots):
        code, speaking = rules.draw(seed), rules.as_written(question, "b" * slots)
        assert speaking.say("b" * slots).replace(" ", "").lower() == question.replace(" ", "")
        assert rules.read_guess(speaking.say(code)) == code


def test_the_coach_speaks_the_names():
    rules = pegwise.board("original")
    turns = ["red red green green=0,0", "red red blue blue=1,0", "yellow black white blue=4,0"]
    hints = pegwise.hints(pegwise.possible(rules, turns[:1]))
    assert "no `green` or `red`" in hints.steps[0]
    assert f"`{rules.say(hints.guess)}`" in hints.steps[2]
    assert "`red red blue blue`" in pegwise.review(rules, turns).turns[1].why
    assert "`red` in slot 1" in pegwise.explain(rules, "YKWB", "RRBB").matches[0].text
    assert "`white white red red`" in pegwise.diagnose(rules, turns[:1], secret="WWRR").summary


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["possible", "--board", "3x9", "594=2,0", "595=2,0", "123=0,1"], "\n591\n592\n"),
        (["possible", "red red blue blue=0,4"], "\nblue blue red red\n"),
        (["possible", "aabb=0,4"], "\nbbaa\n"),
        (["best", "--board", "original", "RRBB=0,4"], "blue blue red red"),
        (["solve", "1122=0,4"], "Opening  2211"),
        (["review", "1122=0,4", "2211=4,0"], "`2211` was the only code left"),
        (["evaluate", "--board", "2x3", "--opening", "12"], " 12 "),
        (["score", "--explain", "1234", "2234"], "`2` in slot 2"),
    ],
)
def test_an_answer_comes_in_the_form_of_the_question(run, arguments, answer):
    assert answer in run(*arguments).out


def test_json_keeps_the_symbols_and_gives_their_key(run):
    answer = run("possible", "--history", "-", "--json", input="1122 0 black 4 white\n").json
    assert (answer["codes"], answer["key"]["b"]) == (["bbaa"], "2")
    assert "key" not in run("possible", "aabb=0,4", "--json").json


def test_the_assistant_speaks_as_it_is_spoken_to(run):
    out = run("assist", input="1122\n0,4\n:pop\nred red blue blue=0,4\n:pop\naabb=0,4\n").out
    for suggestion in ("2211", "blue blue red red", "bbaa"):
        assert f"Try {suggestion}" in out
    out = run("assist", "--board", "modern", input="red red blue blue\n4 white\n\n4 red\n").out
    assert "blue blue red red  4 red, 0 white" in out
