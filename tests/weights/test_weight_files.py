"""Weights as people save them, and as saves, links and trees hold them."""

import pickle
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._play import saves

WORDS = ["stone", "shore", "spoke", "words", "count", "total"]


def weights_of(rules):
    return rules.record()["weights"]


def read(text, board="4x6", **options):
    return pegwise.board(board, weights=text.split("\n"), **options)


@pytest.mark.parametrize(
    "text",
    [
        "aabb 1\nabcd 3",
        "AABB\t1.0\r\n\r\nABCD\t3.0\r\nffff\t0\r",
        "aabb,0.25\nabcd,.75",
        "aabb;0,25\nabcd;0,75\n;",
        "aabb 0,25\nabcd 0,75",
        'aabb,"0,25"\nabcd,"0,75"',
        "aabb, 25%\nabcd, 75 %",
        "aabb 25 %\nabcd 75\u00a0%",
        "aabb 1e-30\nabcd 3.0E-30",
        "aabb \uff10\uff0e\uff15\nabcd \uff11\uff0e\uff15",
        "aabb 1/4\nabcd 3/4",
        "aabb=1\nabcd: 3 # usual",
        "aabb -> 1\nabcd = +3",
        "a a b b 1\na b c d 3",
        "a,a,b,b,1\na,b,c,d,3",
        "      1 aabb\n      3 abcd",
        "1. aabb 1\n2. abcd 3",
        "Secrets of 2024\n\nsep=;\nCode;Weight\naabb;1\nabcd;3\nTotal;4",
        "Kombination;Häufigkeit\naabb;1\nabcd;3",
        "seen,code,weight,note\n7,aabb,1,rare\n9,abcd,3,",
        "| code | count |\n|---|---|\n| aabb | 1 |\n| abcd | 3 |",
        '{"aabb": 1,\n"abcd": 3}',
        '[{"code": "aabb", "weight": 1}, {"code": "abcd", "weight": 3}]',
        "aabb 1\nabcd 2\nabcd 1",
        '{"abcd": 2, "abcd": 1, "aabb": 1}',
        "rank,secret,times per game\n2,aabb,1\n1,abcd,3",
        "Datum;Kombination;Häufigkeit\n20270105;aabb;1\n20270101;abcd;3",
        "Secrets by game\ncode weight\naabb 1\nabcd 3",
        "id,code,n\n9,aabb,1\n4,abcd,3",
    ],
)
def test_a_file_as_people_save_it(text):
    assert weights_of(read(text)) == {"aabb": 1, "abcd": 3}


@pytest.mark.parametrize(
    "text",
    [
        "aabb\t1,234\nabcd\t1,000,000",
        "aabb;1.234\nabcd;1.000.000",
        "aabb;1.234,00\nabcd;1.000.000,00",
        "aabb;1 234\nabcd;1\u202f000\u202f000",
        "aabb 1\u00a0234\nabcd 1\u00a0000\u00a0000",
        "aabb 1'234\nabcd 1E+06",
    ],
)
def test_thousands(text):
    assert weights_of(read(text)) == {"aabb": 1234, "abcd": 10**6}


def test_codes_that_look_like_numbers():
    assert weights_of(read("0123 4567\n9876 1", "bulls")) == {"0123": 4567, "9876": 1}
    assert weights_of(read("count,code\n4567,0123\n1098,9876", "bulls"))["0123"] == 4567


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("aabb 1\n\nabcd -3", "line 3 .* is negative"),
        ("aabb \u22121\nabcd 3", "line 1 .* is negative"),
        ("aabb\nabcd 3", "line 1 .* is missing"),
        ("aabb,1\nabcd,", "line 2 .* is missing"),
        ("aabb\nabcd", "line 1 .* is missing"),
        ("aabb many\nabcd 3", "line 1 .* is not a number: `many`"),
        ("aabb 1\nabcd nan", "line 2 .* is not a number"),
        ("aabb 1\nabcd inf", "line 2 .* is not a number"),
        ("aabb 1\nabcd 1e999999999", "line 2 .* is not a number"),
        ("aabb 1\nabcd 1.2.3", "line 2 .* is not a number"),
        ("aabb 1\nabcd 1/0", "line 2 .* is not a number"),
        ("aabb,1\nabcd,2\nffff,0,5", "line 3 .* is not a number"),
        ("aabb,0,25\nabcd,0,75", "Line 1 .* several numbers"),
        ("aabb\t500\nabcd\t1,234", "line 2 .* may mean 1234 or 1.2340"),
        ("aabb\t500\nabcd\t1.234", "line 2 .* may mean 1234 or 1.2340"),
        ("aabb 1\ncode weight\nabcd 3", "line 2 .* `code` is not a secret"),
        ("aabx 1\nabcd 3", "line 1 .* `aabx` is not a secret"),
        ("aabb 1\n3", "line 2 "),
        ("aabb 0\nabcd 0", "No secret has a weight above 0"),
        ("# nothing", "There is nothing"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(text, cause):
    with pytest.raises(pegwise.InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "game,secret / 1,abcd / 2,aabb / 3,abcd",
        "Game No.;Secret / 17;abcd / 4;aabb",
        "secret,gameNumber / abcd,17 / aabb,4",
        "secret,frequency_rank / abcd,12 / aabb,7",
        "secret,guesses / abcd,5 / aabb,4",
        "date,secret / 5,abcd / 2,aabb",
        "n,secret / 1,abcd / 2,aabb / 3,abcd",
        '[{"rank": 7, "code": "abcd"}, {"rank": 2, "code": "aabb"}]',
        '{"abcd": 1, "aabb": 2, "abce": 3}',
        "1. abcd / 2. aabb",
        ",secret / 0,abcd / 1,aabb / 2,abcd",
        "sıra,kod / 1,abcd / 2,aabb / 3,abce",  # noqa: RUF001
        "abcd 1 / aabb 2 / abce 3",
        "abcd,1.0 / aabb,2.0 / abce,3.0",
        "12 abcd / 11 aabb / 10 abcd",
        "45 abcd / 62 aabb / 170 abce",
        "1 abcd / 2 aabb / 2 abce / 4 ffff",
        "aaaa 4 / aabb 1 / abcd 5 / abce 2 / ffff 3",
        "Game 9 abcd / Game 4 aabb",
        "20270131,abcd / 20261224,aabb",
        "abcd;46023 / aabb;45870",
        "abcd 2027 / aabb 2019 / abce 2027",
        "3/14 abcd / 2/28 aabb",
        "24.12;abcd / 03.01;aabb",
        "24.12.26;abcd / 3.1.27;aabb",
        "25 May abcd / 2 June aabb",
    ],
)
def test_ranks_dates_and_the_numbers_of_games_are_not_weights(text):
    with pytest.raises(pegwise.InputError, match="not weights"):
        read(text.replace(" / ", "\n"))


def test_ranks_do_not_make_the_commonest_word_the_least_likely():
    with pytest.raises(pegwise.InputError, match="`1` on line 2 look like ranks"):
        read("rank,word\n1,about\n2,other\n3,which", "words")


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("code,weight / aaaa,1 / aabb,2 / abcd,3", [1, 2, 3]),
        ("count,code / 2019,aaaa / 2027,aabb", [2019, 2027]),
        ("aaaa 3 / aabb 2 / abcd 1", [3, 2, 1]),
        ("aaaa 1 / aabb 2", [1, 2]),
        ("1 aaaa / 1 aabb / 1 abcd", [1, 1, 1]),
        ("9 aaaa / 4 aabb / 1 abcd", [9, 4, 1]),
        ("aaaa 1/2 / aabb 1/3 / abcd 1/6", [3, 2, 1]),
        ("aaaa,2 / aabb,1.125", [16, 9]),
        ('{"aaaa": 2, "aabb": 1.125}', [16, 9]),
        ('{"abcd": 2, "abcd": 3, "aabb": 5}', [5, 5]),
    ],
)
def test_weights_that_only_resemble_labels(text, weights):
    assert list(weights_of(read(text.replace(" / ", "\n"))).values()) == weights


def test_a_frequency_list_may_hold_other_words():
    rules = read(
        "words freq\nthe 900\nStone 5\ndon't 4\ncount 3\nstone 2\ntotal 1", "words", words=WORDS
    )
    assert weights_of(rules) == {"count": 3, "stone": 7, "total": 1}
    assert "2 codes" in rules.notes[0]
    assert "line 6" in rules.notes[1]


def test_a_row_of_totals_is_not_the_word_total():
    rules = read("stone,1.5\nshore,2.5\nTotal,4", "words", words=WORDS)
    assert weights_of(rules) == {"shore": 5, "stone": 3}
    assert "line 3" in rules.notes[0]


def test_numbers_are_scaled_exactly_where_that_fits():
    exact = pegwise.board(weights={"aaaa": 0.1, "aaab": Decimal("0.3"), "aaac": Fraction(1, 3)})
    assert (list(weights_of(exact).values()), exact.notes) == ([3, 9, 10], ())
    assert weights_of(pegwise.board(weights={"aaaa": 2, "aaab": 4})) == {"aaaa": 2, "aaab": 4}
    zipf = {code: 1 / rank for rank, code in enumerate(pegwise.board().secrets(), 1)}
    rounded = pegwise.board(weights=zipf | {"ffff": 1e-300})
    assert "rounded" in rounded.notes[0]
    assert sum(weights_of(rounded).values()) <= 2**48
    assert rounded.weight_of("aaaa") / rounded.weight_of("aaac") == pytest.approx(3, 1e-12)
    assert rounded.weight_of("ffff") == 1


def test_a_board_too_large_to_list_takes_no_weights():
    with pytest.raises(pegwise.LimitError, match="With weights the limit"):
        read("aabbccdd 1", "8x12")


@given(st.lists(st.sampled_from([*"a1 ,;.\t\n-%e/:|\"'{}#²٣", "aabb", "000", "code", "weight"])))
def test_fuzz_weights(pieces):
    with suppress(pegwise.Error):
        assert sum(weights_of(read("".join(pieces))).values()) > 0


@pytest.mark.parametrize("kept", [3, 60])
def test_saves_links_trees_and_pickles_keep_the_weights(kept, tmp_path):
    secrets = list(pegwise.board("3x4").secrets())
    rules = pegwise.board("3x4", weights={code: n for n, code in enumerate(secrets[:kept])})
    game = pegwise.Game(rules, seed=1)
    game.play("ddd")
    game.save(tmp_path / "game.json")
    pegwise.evaluate(rules).tree.save(tmp_path / "tree.json")
    for kept_rules in (
        pegwise.Game.load(tmp_path / "game.json").rules,
        pegwise.Game.from_link(game.link()).rules,
        pegwise.Tree.load(tmp_path / "tree.json").rules,
        pickle.loads(pickle.dumps(rules)),
    ):
        assert kept_rules == rules != pegwise.board("3x4")


@pytest.mark.parametrize(
    "weights", [{"aabb": -1}, {"aabb": "1"}, {"AABB": 1}, {"z": 1}, 5, [[]] * 1296, [1], {}]
)
def test_a_damaged_record_is_refused(weights):
    record = pegwise.Game(read("aabb 1")).record()
    record["rules"]["weights"] = weights
    with pytest.raises(pegwise.InputError):
        pegwise.Game.from_link(saves.to_link(record))


def test_the_command_line(run, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("word;frequency\nstone;0,5\nshore;0,125\nspoke;0,375\nox;9", "utf-16")
    board = ["--words", path, "--length", 5]
    ignored = run("possible", *board, "--json")
    assert "--weights" in ignored.err
    assert "chances" not in ignored.json
    used = run("possible", *board, "--weights", path, "--json")
    assert "ignored" not in used.err
    assert (used.json["codes"], used.json["chances"]) == (
        ["stone", "spoke", "shore"],
        [0.5, 0.375, 0.125],
    )
    assert "37.5%" in run("possible", *board, "--weights", path).out
    assert "50.0%" in run("best", *board, "--weights", path).out
    [result] = run("evaluate", *board, "--weights", path, "--json").json["results"]
    assert (result["total"], result["weight"], result["mean"]) == (13, 8, 1.625)
    path.write_text("1. stone\n2. shore")
    assert not run("possible", *board).err
    path.write_text("aabb 1\nabcd -1")
    refused = run("best", "--weights", path)
    assert refused.status == 2
    assert "line 2" in refused.err
    assert not refused.out


def test_the_computer_draws_by_weight():
    assert {pegwise.Game(read("fedc 1")).reveal() for _ in range(5)} == {"fedc"}
    assert pegwise.Game(read("fedc 1\naabb 1")).count.bits == 1


def test_the_terminal_puts_the_likeliest_first(run, tmp_path):
    (tmp_path / "weights.txt").write_text("fedc 3\naabb 1")
    shown = run("assist", "--weights", tmp_path / "weights.txt", input=":best\n:pos\n").out
    assert "Best guesses" in shown
    assert "fedc  aabb  aaaa" in shown


def test_a_sample_of_guesses_holds_the_likeliest_secret():
    assert pegwise.evaluate(read("bcb 1", "3x4"), "sampled", sample_size=3).mean == 1


def test_secrets_with_only_their_dates_are_refused_for_that():
    with pytest.raises(pegwise.InputError, match="Dates and other labels are not weights"):
        pegwise.board("words", weights=["date,word", "2024-01-01,about", "2024-01-02,other"])
