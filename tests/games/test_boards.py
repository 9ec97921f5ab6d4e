import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import InputError
from pegwise._games.boards import options_of, rules_from_record
from pegwise._service.requests import response_to

OPTIONS = {
    **dict.fromkeys(["no_repeat", "fit_only", "either_or", "hard"], True),
    "words": ["apple", "crane"],
    "allowed": ["lemon"],
    "length": 5,
}


@pytest.mark.parametrize("name", pegwise.BOARDS)
@pytest.mark.parametrize("option", OPTIONS)
def test_a_board_takes_just_the_options_that_it_offers(name, option):
    if (name, option) in [("bulls", "no_repeat"), ("words", "length"), ("jotto", "length")]:
        assert pegwise.board(name, **{option: OPTIONS[option]}) == pegwise.board(name)
    elif option in pegwise.BOARDS[name].options:
        assert pegwise.board(name, **{option: OPTIONS[option]}) != pegwise.board(name)
    else:
        with pytest.raises(InputError, match=f"not go with.*out --{option.replace('_', '-')}"):
            pegwise.board(name, **{option: OPTIONS[option]})


def test_a_word_list_implies_the_words_board():
    assert pegwise.board(words=["ab"]) == pegwise.board("words", words=["ab"])


def test_the_english_list_has_one_length():
    with pytest.raises(InputError, match="--words"):
        pegwise.board("words", length=6)


def test_bulls_and_cows_keeps_a_leading_zero_and_its_own_words():
    rules = pegwise.board("bulls")
    assert (rules.size, rules.respond(rules.notation.read_secret("0395"), "0123")) == (5040, "1,1")
    assert rules.read_response("1A2B", "0123") == "1,2"
    assert rules.describe("1,2") == "1 bull, 2 cows"
    assert "1A2B" in rules.notation.response_help


def test_tapped_key_pegs_are_refused_with_the_reason():
    with pytest.raises(InputError, match="every match is a fit"):
        response_to("aaaa", pegwise.board(), None, ["misplaced", "none", "none", "none"])


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists, max_leaves=3)
RECORDS = [
    pegwise.board(either_or=True).record(),
    pegwise.board("bulls").record(),
    pegwise.board("words").link_record(),
    pegwise.board("jotto", words=["ab", "cd"]).record(),
    {"game": "words", "hard": False, "list": "gone", "digest": "0"},
]


@given(st.sampled_from(RECORDS), st.data())
def test_fuzz_records_of_rules(record, data):
    changed = record | data.draw(st.dictionaries(st.sampled_from(list(record)), JSON, max_size=2))
    try:
        rules = rules_from_record(changed)
    except pegwise.Error:
        return
    assert rules_from_record(rules.record()) == rules


@pytest.mark.parametrize(
    ("options", "written", "typed"),
    [
        ({}, ("abcd", "aabb", "1,1"), ("1234", "A A B B", "1B1W")),
        ({"symbols": "🔴👍🏽🇩🇪"}, ("🔴👍🏽🇩🇪🔴", "🔴🔴👍🏽👍🏽", "1,2"), ("1231", "1 1 2 2", "12")),
        ({"name": "bulls"}, ("0395", "0123", "1,1"), ("0 3 9 5", "0,1,2,3", "1A1B")),
        ({"either_or": True}, ("ccab", "[ab]add", "0,2"), ("3312", "[BA] A D D", "WW")),
        ({"name": "words"}, ("maxim", "mamma", "GGY.."), ("MAXIM", "m a m m a", "22100")),
        ({"name": "jotto"}, ("paint", "paint", "5!"), ("Paint", "PAINT", "win")),
    ],
    ids=str,
)
def test_rules_read_what_they_are_given(options, written, typed):
    rules = pegwise.board(**options)

    def answers(secret, guess, response):
        of_codes = (
            rules.respond(secret, guess),
            rules.matches(secret, guess),
            rules.responses(guess),
        )
        return *of_codes, rules.describe(response), rules.marks(response)

    assert answers(*typed) == answers(*written)
    assert rules.respond(*typed[:2]) == written[2]
    secret, guess, _ = written
    for wrong in ("", "????", "[ab", secret + secret, secret[:2], 1234, None):
        for pair in ((wrong, guess), (secret, wrong), (wrong, wrong)):
            for method in (rules.respond, rules.matches):
                with pytest.raises(InputError):
                    method(*pair)
    with pytest.raises(InputError):
        rules.describe("what")


def test_a_board_without_repeats_does_not_answer_them():
    with pytest.raises(InputError, match="more than once"):
        pegwise.board("bulls").respond("0123", "0012")


@pytest.mark.parametrize(
    "options",
    [
        *({"name": "3x4", key: True} for key in ("no_repeat", "fit_only")),
        *({"name": "2x4", "either_or": True, "fit_only": only} for only in (False, True)),
        {"name": "3x4"},
        {"name": "words", "words": [a + b for a in "abcd" for b in "abcd"]},
        {"name": "jotto", "words": [a + b for a in "abcd" for b in "abcd"]},
    ],
    ids=str,
)
def test_no_guess_has_more_parts_than_the_rules_say(options):
    rules = pegwise.board(**options)
    parts = [
        {rules.respond(secret, guess) for secret in rules.secrets() if secret != guess}
        for guess in rules.guesses()
    ]
    assert 0 <= rules.most_parts - max(map(len, parts)) <= 1


@pytest.mark.parametrize(
    "options",
    [
        {"board": "classic", "blanks": True, "lies": 1},
        {"board": "5x7", "symbols": "tuvwxyz", "no_repeat": True, "fit_only": True},
        {"board": "3x3", "colours": "red,teal:blue,dog", "symbols": "123", "key_pegs": "red"},
        {"board": "original", "blanks": True, "either_or": True},
        {"board": "kids", "key_pegs": "black", "blank_guesses": True},
        {"board": "bulls", "symbols": "abcdefghij"},
        {"board": "lock", "no_repeat": True},
        {"board": "words", "fit_only": True},
        {"board": "jotto", "no_repeat": True},
        {"board": "daily", "hard": True},
        *({"board": name} for name in pegwise.BOARDS),
    ],
)
def test_rules_give_back_the_options_that_made_them(options):
    others = {key: value for key, value in options.items() if key != "board"}
    assert options_of(pegwise.board(options["board"], **others)) == options


@pytest.mark.parametrize("options", [{}, {"per_slot": True}, {"lies": 1}, {"weights": {"aabb": 2}}])
def test_a_record_makes_the_rules_whose_symbols_are_a_sequence(options):
    rules = pegwise.board(**options)
    assert pegwise.board(rules.record()) == rules
    assert (list(rules.symbols), rules.symbols[-1]) == (list("abcdef"), "f")
