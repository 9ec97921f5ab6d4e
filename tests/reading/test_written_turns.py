"""Clues in words, chats, grids and tables: each is read rightly, refused, or reported."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pegwise
from pegwise import Game, InputError

CLASSIC, LOCK, WORDS = map(pegwise.board, ("classic", "lock", "words"))


def read(text, rules=CLASSIC):
    """The turns, and the numbers of the lines skipped. ` / ` parts lines."""
    game = Game.from_text(text.replace(" / ", "\n"), rules)
    return " ".join(map(str, game.turns)), [line for line, _ in game.skipped]


@pytest.mark.parametrize(
    ("clue", "response"),
    [
        ("one black and one white", "1,1"),
        ("1 correct, 1 wrong position", "1,1"),
        ("two whites and a black", "1,2"),
        ("misplaced 2, fit 1", "1,2"),
        ("1 right colour right place, 1 right colour wrong place", "1,1"),
        ("One number is correct and well-placed", "1,0"),
        ("One number is correct but wrongly placed.", "0,1"),
        ("One digit is in the code but not in its place", "0,1"),
        ("Two digits are correct, but only one is in the right place", "1,1"),
        ("Two digits are correct, but neither is in the right place", "0,2"),
        ("Two are right, one in its place and the other misplaced", "1,1"),
        ("All three digits are right but in the wrong places", "0,3"),
        ("All digits are wrong", "0,0"),
        ("None of these numbers is in the code", "0,0"),
        ("zwei schwarz, kein weiß", "2,0"),
    ],
)
def test_a_clue_in_words(clue, response):
    for layout in ("147 - {}", "1-4-7: {}", "[1, 4, 7] {}", "{}: 147", "Hint 1: 147 / {}"):
        assert read(layout.format(clue), LOCK) == (f"147={response}", [])


@pytest.mark.parametrize(
    "clue",
    [
        "One digit is correct",
        "Two digits are wrong",
        "No digit is in its place",
        "At least one digit is right and in its place",
    ],
)
def test_a_clue_that_leaves_a_count_open_is_refused(clue):
    with pytest.raises(InputError, match="Line 1"):
        read(f"147 - {clue} / 523 - Nothing is right", LOCK)


@pytest.mark.parametrize(
    "layout", ["aabb / {} / acdd / {}", "Ann: aabb / Bob: {} / 2. acdd / {}", "aabb {} / acdd {}"]
)
@pytest.mark.parametrize("form", ["{} black", "{} 0", "{},0", "{}.0", "{} B", "{} ⚫"])
def test_a_count_is_never_taken_for_the_number_of_its_line(layout, form):
    assert read(layout.format(form.format(1), form.format(2))) == ("aabb=1,0 acdd=2,0", [])
    with pytest.raises(InputError):
        read(layout.format(form.format(1), form.format(5)))


def test_the_lock():
    clues = """594 - One digit is right and in its place
        436 - No digit is right
        173 - Two digits are right but in the wrong place
        028 - No digit is right
        761 - Two digits are right but in the wrong place
        350 - One digit is right but in the wrong place"""
    assert list(pegwise.possible(LOCK, clues)) == ["517"]


@pytest.mark.parametrize(
    "text",
    [
        "aabb one black / acdd one white",
        "I tried aabb and got 1 black / then acdd gave a white",
        "#1 aabb 1,0 / # 2 acdd 0,1",
        "🔴🔴🔵🔵 ⚫ / 🔴🟢🟡🟡⚪",
        "[12/25, 15:01] Name: aabb 1 black / 12/25/24, 3:02 PM - Oma Erna: acdd 0,1",
        "Ann: aabb? / Bob: 1 black / Ann: acdd? / Bob: 1 white",
        "> aabb 1,0 / >> `acdd` W",
        "**aabb** 1B / [b]acdd[/b] <i>1W</i>",
        "Guess: aabb / Result: 1 black / Guess: acdd / Result: 1 white",
        "Guess,Wrong place,Right place / aabb,0,1 / acdd,1,0",
        "Versuch;Weiß;Schwarz / aabb;0;1 / acdd;1;0",
        "guess,W,B / aabb,0,1 / acdd,1,0",
        "guess,# white,# black / aabb,0,1 / acdd,1,0",
        'guess,black,white,notes / aabb,1,0,"not /  / abcd,2,0,x" / acdd,0,1,fine',
        '[{"guess": "aabb", "white": 0, "black": 1}, {"black": 0, "white": 1, "guess": "acdd"}]',
        '{"guess": "aabb", "response": [1, 0]} / {"guess": "acdd", "response": [0, 1]}',
        '{"turns": [{"guess": "aabb", "result": "B"}, {"guess": "acdd", "result": "W"}]}',
    ],
)
def test_turns_as_they_are_quoted_and_kept(text):
    assert read(text) == ("aabb=1,0 acdd=0,1", [])


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (
            "Puzzle 900 3/6 /  / 14,855 / ⬛⬛⬛⬛⬛ ||CRANE|| (1,900) / ⬛🟨🟨⬛🟩 ||MOIST|| (14)",
            [1, 3],
        ),
        ("Daily 1,234 X/6* / ⬜⬜⬜⬜⬜ >!CRANE!< 253 / ⬜🟦🟦⬜🟧 >!MOIST!< 4 left", [1]),
        ("C R A N E / ⬛⬛⬛⬛⬛ / M O I S T / ⬛🟨🟨⬛🟩 / https://example.org/play", [5]),
        ("⬛⬛⬛⬛⬛ / ⬛🟨🟨⬛🟩 / crane / moist / Not an easy one", [5]),
        ("crane all grey / moist: grey yellow yellow grey green / [15:01] Alice: thanks", [3]),
    ],
)
def test_shared_grids(text, skipped):
    assert read(text, WORDS) == ("crane=..... moist=.YY.G", skipped)


@pytest.mark.parametrize(
    "talk",
    [
        "What should I guess next?",
        "Secret: abcd",
        "Colours: red, green, blue, yellow, black, white",
        "Colours: a b c d e f",
        "Answer: ____",
        "Played on 2024-05-01",
        "Dad vs me",
        "Colours: red, blue, green, yellow, purple, orange",
        "Round 3 of 5",
        "4 pegs, 6 colours",
        "A lock has a 3-digit key",
        "bob — Today at 3:01 PM",
        "On Tue, 3 Dec 2024 at 10:15, Ann <ann@example.org> wrote:",
        "# acdd 0,1",
    ],
)
def test_talk_is_skipped_and_reported(talk):
    assert read(f"{talk} / aabb 1 0 / {talk}") == ("aabb=1,0", [1, 3])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("red gren blue yellow 2 black 1 white", "`gren`"),
        ("aabb 1 blak 1 white", "`blak`"),
        ("aabb l,O", "not a response"),
        ("aab", ""),
        ("AABX nope", ""),
        ("aabb=0,", "`0,`"),
        ("aab2,0", ""),
        ("aabb 1 ?", ""),
        ("Guess Wh ites Blacks", "columns"),
        ("1 1 1 2 2: 1 black", "5 pegs"),
        ("red green blue", ""),
        ("My opener, aabb, scored poorly", ""),
        ("Is aabb 1 black?", ""),
        ("Gissning;Vita;Svarta", "columns"),
        ("arvaus valkoinen musta", "columns"),
        ("White first, then black", "columns"),
        ("# white then black", "columns"),
    ],
)
def test_a_first_line_that_may_matter_is_never_a_title(line, cause):
    row = "acdd;0;1" if ";" in line else "acdd 0 1"
    with pytest.raises(InputError, match=f"Line 1: .*{cause}"):
        read(f"{line} / {row}")


@pytest.mark.parametrize("text", ["", "\n \r\n", "\ufeff", "guess,response\n", "# Sunday", "[]"])
def test_a_history_with_no_turns_is_no_fresh_game(run, tmp_path, text):
    (tmp_path / "game.json").write_text(text)
    for source in (tmp_path / "game.json", "-"):
        outcome = run("possible", "--history", source, input=text)
        assert outcome.status == 2
        assert ("has no turns" if text.strip("\n\r \ufeff") else "is empty") in outcome.err


def test_a_grid_without_its_words_is_refused():
    with pytest.raises(InputError, match="has no guess"):
        read("Daily 900 3/6 / ⬛⬛⬛⬛⬛ / ⬛🟨🟨⬛🟩", WORDS)


def test_the_command_line_reports_what_it_skipped(run):
    outcome = run("possible", "--json", "--history", "-", input="Sunday\naabb 1,1\nAny ideas?")
    assert outcome.json["count"] == 208
    assert outcome.json["skipped"] == [
        {"line": 1, "text": "Sunday"},
        {"line": 3, "text": "Any ideas?"},
    ]
    assert outcome.err == "Skipped line 1: `Sunday`\nSkipped line 3: `Any ideas?`\n"
    assert "skipped" not in run("possible", "--json", "aabb=1,1").json


def test_an_oversized_history_is_not_even_decoded(tmp_path, monkeypatch):
    (tmp_path / "huge").write_text("aabb=1,0\n" * 200_000)
    monkeypatch.setattr("pegwise._play.saves.decode", None)
    with pytest.raises(pegwise.LimitError, match="1 MB"):
        Game.load(tmp_path / "huge")


class Equations(pegwise.Rules):
    def secrets(self):
        pairs = [(a, b) for a in range(4) for b in range(4)]
        return [f"{a}+{b}={a + b}" for a, b in pairs] + [f"{a}*{b}={a * b}" for a, b in pairs]

    def respond(self, secret, guess):
        return "".join("=" if s == g else "." for s, g in zip(secret, guess, strict=True))


def test_a_guess_and_a_response_may_hold_an_equals_sign():
    rules = Equations()
    game = Game(rules, secret="2*3=6")
    for guess in ("1+2=3", "2*2=4", "2*3=6"):
        game.play(guess)
    assert Game.from_record(game.record(), rules).turns == game.turns
    for layout in ("{}={}", "{} {}", "- {}: {}", "{},{}"):
        text = "\n".join(layout.format(*turn) for turn in game.turns)
        assert Game.from_text(text, rules).turns == game.turns
    with pytest.raises(InputError, match=r"`1\+2=3` has no response"):
        Game(rules, ["1+2=3"], codemaker="person")
    with pytest.raises(InputError, match=r"`1\+2=4` is not a legal guess"):
        Game(rules, ["1+2=4"], codemaker="person")


LAYOUTS = [
    (CLASSIC, "", "{guess}={response}"),
    (CLASSIC, "My game", "{n}. {guess} {described}"),
    (CLASSIC, "", "[12/25, 15:0{n}] Ann: {names} {fit} black {misplaced} white"),
    (CLASSIC, "guess,white,black", "{guess},{misplaced},{fit}"),
    (CLASSIC, "Turn\tMisplaced\tFit\tGuess", "{n}\t{misplaced}\t{fit}\t{guess}"),
    (LOCK, "", "{guess} - {fit} in the right place and {misplaced} in the wrong place"),
    (WORDS, "Daily 900 3/6", "{tiles} ||{guess}||"),
    (WORDS, "", "{guess} {response}"),
]


def written(rules, layout, n, turn):
    marks = rules.marks(turn.response).kinds
    return layout.format(
        **turn._asdict(),
        n=n,
        described=rules.describe(turn.response),
        names=" ".join(peg.name for peg in rules.pegs(turn.guess)),
        fit=marks.count("fit"),
        misplaced=marks.count("misplaced"),
        tiles="".join({"fit": "🟩", "misplaced": "🟨", "none": "⬛"}[mark] for mark in marks),
    )


@settings(max_examples=max(250, settings().max_examples))
@given(st.sampled_from(LAYOUTS), st.randoms(use_true_random=True))
def test_fuzz_a_damaged_line_never_gives_another_position_in_silence(layout, random):
    """The damage is a character that no notation uses: `aabc` for `aabb` is beyond any reader."""
    rules, head, row = layout
    secret, *guesses = map(rules.secret_at, random.sample(range(rules.size), 4))
    turns = tuple(pegwise.Turn(guess, rules.respond(secret, guess)) for guess in guesses)
    lines = [head, *(written(rules, row, *each) for each in enumerate(turns, 1))]
    assert Game.from_text("\n".join(lines), rules).turns == turns
    at = random.randrange(len(lines))
    start = random.randint(0, len(lines[at]))
    end = start + random.choice((0, 1, 1, 2, 5))
    lines[at] = lines[at][:start] + random.choice("?%~§\ufffd") + lines[at][end:]
    try:
        game = Game.from_text("\n".join(lines), rules)
    except InputError as error:
        assert str(error).startswith("Line ")
    else:
        assert game.turns == turns or at + 1 in [line for line, _ in game.skipped]


ORIGINAL = pegwise.board("original")
PASSWORDS = pegwise.board(words=["stone", "shore", "spoke", "brave", "stove"], fit_only=True)
LONG_PASSWORDS = pegwise.board(words=["absolute", "absorbed"], fit_only=True)


def possible(text, rules=CLASSIC):
    return list(Game.from_text(text.replace(" / ", "\n"), rules).position)


@pytest.mark.parametrize(
    ("rules", "text", "count"),
    [
        (CLASSIC, "aabb BW-- / ccdd ---- / eeab WW--", 8),
        (CLASSIC, "aabb: 1 black 1 white / ccdd: -", 56),
        (CLASSIC, "I tried aabb and got 1 black 1 white. Then I tried ccdd and got nothing.", 56),
        (
            LOCK,
            "375: One digit is right and in its place. Another is right but in the wrong place.",
            48,
        ),
        (LOCK, "A. 3 7 5 - one digit right, in its place / B. 2 4 7 - nothing right", 72),
        (
            LOCK,
            "3 7 5 / One digit is right and in its place / "
            "2 4 7 / Nothing is correct / Answer: ___",
            72,
        ),
        (ORIGINAL, "First guess: red red green green / Result: 1 black peg", 256),
    ],
)
def test_how_many_codes_an_ordinary_history_leaves(rules, text, count):
    assert len(possible(text, rules)) == count


def test_which_codes_an_ordinary_history_leaves():
    assert " ".join(possible("1. BCDE - ---- / 2. ABCF - XO--")) == "aafa afaa affa faaf faff ffaf"
    assert possible(">STONE / >Entry denied. / >Likeness=3", PASSWORDS) == ["shore", "spoke"]


@pytest.mark.parametrize("dashes", ["-", "--", "----", "- - - -", "\u2013", "\u2014", "(-)"])
@pytest.mark.parametrize("other", ["BW", "XO--", "1 black 1 white", "⚫⚪", "1,1", "+o", "1A1B"])
def test_a_dash_is_no_peg_to_one_who_writes_pegs_otherwise(other, dashes):
    assert read(f"ccdd: {dashes} / aabb: {other}") == ("ccdd=0,0 aabb=1,1", [])
    turns = pegwise.possible(CLASSIC, [f"aabb={other}", ("ccdd", dashes)]).turns
    assert turns[1] == ("ccdd", "0,0")


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("aabb +- / ccdd -", "aabb=1,1 ccdd=0,1"),
        ("ccdd -- / aabb ++", "ccdd=0,2 aabb=2,0"),
        ("aabb +1 -1 / ccdd -2", "aabb=1,1 ccdd=0,2"),
        ("aaaa -", "aaaa=0,0"),
        ("aabb 1,- / ccdd -,1", "aabb=1,0 ccdd=0,1"),
        ("aabb 1 1 / ccdd 1 -", "aabb=1,1 ccdd=1,0"),
        ("guess,black,white / aabb,1,- / ccdd,-,-", "aabb=1,0 ccdd=0,0"),
        ("guess,response / aabb,BW / ccdd,-", "aabb=1,1 ccdd=0,0"),
        ("Guess: aabb / Result: BW / Guess: ccdd / Result: -", "aabb=1,1 ccdd=0,0"),
        ("aabb / +- / ccdd: --", "aabb=1,1 ccdd=0,2"),
        ("aabb -- BW", "aabb=1,1"),
        ("aabb XO / ccdd x", "aabb=1,1 ccdd=1,0"),
        ("aabb - B B W / bcde B-W", "aabb=2,1 bcde=1,1"),
    ],
)
def test_signs_with_one_reading(text, turns):
    assert read(text) == (turns, [])


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("ccdd --", "0,2 or as 0,0"),
        ("aabb X / ccdd --", "0,2 or as 0,0"),
        ("aabb=0,2 / ccdd -", "0,1 or as 0,0"),
        ("aabb +- / abcd BW / ccdd -", "0,1 or as 0,0"),
        ("aabb +1 -1 / ccdd -", "0,1 or as 0,0"),
        ("aabb - 1 black / ccdd -", "0,1 or as 0,0"),
        ("aabb 1 -", "1,0 or as 0,1"),
        ("aabb BW / ccdd xxxx", "fit pegs or as no pegs"),
        ("aabb 1 black / ccdd O", "misplaced pegs or as no pegs"),
        *(
            (f"bcde {marks}", "a mark for each slot, or as the counts 1,1")
            for marks in ("X-O-", "-BW-", "_B_W", "⚫·⚪·", "x . . o", "- X - O", "+.-.")
        ),
    ],
)
def test_signs_with_two_readings_are_refused_with_both(text, readings):
    with pytest.raises(InputError, match=f"can be read as {readings}"):
        read(text)


def test_the_assistant_names_both_readings_of_a_lone_response(run):
    outcome = run("assist", input="--\n")
    assert "can be read as 0,2 or as 0,0" in outcome.out + outcome.err


def test_turns_that_were_read_before_do_not_settle_a_dash():
    game = Game(CLASSIC, ["aabb=+-"], codemaker="person")
    with pytest.raises(InputError, match="0,1 or as 0,0"):
        game.play("ccdd", "-")


@pytest.mark.parametrize(
    "layout",
    [
        "{} - No luck here",
        "No luck with {}!",
        "and what of {}?",
        "Ann: {} zilch",
        "我猜{}没有",
        "15:01 {}: zilch",
        "Then {} flopped 15:01",
        "Game: {} flopped",
        "{}-nada de nada",
        "# 2 {} flopped",
    ],
)
@pytest.mark.parametrize(
    ("rules", "first", "code"),
    [
        (CLASSIC, "aabb=1,0", "face"),
        (CLASSIC, "aabb=1,0", "Cafe"),
        (CLASSIC, "aabb=1,0", "🔴🔴🟢🟡"),
        (ORIGINAL, "RRGG=1,0", "blue, blue, green and yellow"),
        (LOCK, "3 7 5 : one digit right, in its place", "2 4 7"),
        (LOCK, "375=1,0", "247"),
        (WORDS, "crane=.....", "moist"),
    ],
)
def test_a_line_with_a_code_is_never_skipped(rules, first, code, layout):
    with pytest.raises(InputError, match="Line 2: "):
        read(f"{first} / {layout.format(code)}", rules)


@pytest.mark.parametrize(
    ("rules", "text", "short"),
    [
        (LOCK, "375 - eine Ziffer stimmt und sitzt richtig", "375=FIT,MISPLACED"),
        (CLASSIC, "Should I try acdd?", "acdd=FIT,MISPLACED"),
        (ORIGINAL, "RRGG / yksi musta", "red red green green=BLACK,WHITE"),
        (WORDS, "crane kaikki harmaita", "crane=RESPONSE"),
    ],
)
def test_an_unread_response_is_refused_with_the_short_form_of_its_line(rules, text, short):
    with pytest.raises(InputError, match=f"Line 1: .* short form of this turn is `{short}`"):
        read(text, rules)


@pytest.mark.parametrize(
    "text",
    [
        "aabb 1 black, ccdd nothing",
        "aabb 1,0; ccdd 0,0",
        "Here is my game. I played aabb, which gave 1 black. Next I guessed ccdd but got no pegs.",
        "First I tried aabb and got one black then ccdd and got nothing. What now?",
        "My first guess was aabb. The result was 1 black. My second guess was ccdd. I got none.",
        "1st guess: aabb 1 black / 2nd guess: ccdd nil",
        "(a) aabb 1 black / ii. ccdd none",
        "Clue A: aabb 1 black / Clue B: ccdd none",
        "Guess: red red blue blue / Result: 1,0 / Guess: green green yellow yellow / Result: 0,0",
        "a/a/b/b 1,0 / c-c-d-d 0-0",
    ],
)
def test_turns_in_prose_and_in_lettered_lists(text):
    assert read(text)[0] == "aabb=1,0 ccdd=0,0"


@pytest.mark.parametrize(
    ("clue", "response"),
    [
        ("One digit is right and in its place. The other is right but in the wrong place.", "1,1"),
        ("One is right and in its place, and another is right and in its place", "2,0"),
        ("One is misplaced. One more is misplaced.", "0,2"),
        ("One digit is right but in another place", "0,1"),
        ("One is in its place and the other two are wrong", "1,0"),
        ("One is in its place, and the other two are misplaced", "1,2"),
    ],
)
def test_a_clue_with_a_further_digit(clue, response):
    assert read(f"375: {clue}", LOCK) == (f"375={response}", [])


@pytest.mark.parametrize("text", ["375: one is right, another is in its place", "375 - 1"])
def test_a_count_that_may_be_either_is_refused(text):
    with pytest.raises(InputError, match="Line 1"):
        read(text, LOCK)


def test_a_password_terminal():
    assert read(">ABSOLUTE / >Entry denied. / >Likeness=4", LONG_PASSWORDS) == ("absolute=4", [2])
    text = ">STONE / >Entry denied / >3/5 correct. / >SHORE / >Exact match!"
    assert read(text, PASSWORDS) == ("stone=3 shore=5", [2])


@pytest.mark.parametrize(
    "guess",
    [
        "red, red, green and green",
        "red, red, green, and green",
        "red red green & green",
        "red/red/green/green",
        "red-red-green-green",
        "red - red - green - green",
        "R-R-G-G",
    ],
)
def test_what_may_stand_between_pegs(guess):
    assert ORIGINAL.read_guess(guess) == "RRGG"
    assert read(f"{guess} - 1 black", ORIGINAL) == ("RRGG=1,0", [])


def test_a_hyphen_that_may_be_a_hole_parts_no_symbols():
    rules = pegwise.board(blanks=True)
    assert rules.read_guess("red-red-blue-empty") == "aab-"
    assert read("aabb 1,0 / ---- -", rules) == ("aabb=1,0 ----=0,0", [])
    with pytest.raises(InputError, match="7 pegs"):
        rules.read_guess("a-a-b-b")


@pytest.mark.parametrize(
    "colours",
    [
        "Red, Green, Blue, Yellow, Black and White",
        "Red, Green, Blue, Yellow, Black, and White.",
        "Red Green Blue Yellow Black & White",
        "Red / Green / Blue / Yellow / Black / White",
    ],
)
def test_a_list_of_colours_as_a_sentence_has_it(colours):
    names = [peg.name for peg in pegwise.board(colours=colours).palette]
    assert names == ["Red", "Green", "Blue", "Yellow", "Black", "White"]


def test_a_saved_name_with_and_stays_one_colour():
    game = Game(pegwise.board(colours=["red", "blue", "black and white"]))
    assert Game.from_record(game.record()).rules == game.rules
