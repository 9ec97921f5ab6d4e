"""Lists that hold digits and signs."""

import pytest

import pegwise
from pegwise import InputError

PRIMES = ["10007", "10009", "10037", "10039"]
SUMS = [f"{a}{sign}{b}={c}" for a in range(1, 5) for b in range(1, a + 1)
        for sign, c in (("+", a + b), ("-", a - b), ("/", a // b))]  # fmt: skip


def listed(tmp_path, text, **options):
    (tmp_path / "list.txt").write_text(text, "utf-8")
    return pegwise.board(words=tmp_path / "list.txt", **options)


@pytest.mark.parametrize(
    "text",
    [
        "10007\r\n10009\r\n10037\r\n10039\r\n",
        "prime\n10007\n10009\n10037\n10039\n",
        "# Primes\n10007, 10009, 10037,\n10039",
        "10007 10009\n10037 10039",
        "[10007, 10009, 10037, 10039]",
        '["10007", "10009", "10037", "10039"]',
        "n,prime\n1230,10007\n1231,10009\n1232,10037\n1233,10039",
        "1. 10007\n2. 10009\n3. 10037\n4. 10039",
        "prime,n,state\n10007,3,checked\n10009,12,checked\n10037,3,checked\n10039,1,checked",
        "sep=,\nTop 4 primes\n10007,3\n10009,12\n10037,3\n10039,1\nTotal,19",
        "10007;3\n10009;12\n10037;3\n10039;1",
    ],
)
def test_numbers_are_read_as_they_are_saved(tmp_path, text):
    rules = listed(tmp_path, text)
    assert list(rules.secrets()) == PRIMES
    assert not any("frequencies" in note for note in rules.notes)


def test_two_columns_that_may_hold_the_codes_are_refused(tmp_path):
    with pytest.raises(InputError, match="which column"):
        listed(tmp_path, "10007,31\n10009,12\n10037,55")


def test_signs_letters_and_powers_are_kept(tmp_path):
    assert list(listed(tmp_path, "8/2=4\n3²=09\n(1)=1").secrets()) == ["(1)=1", "3²=09", "8/2=4"]
    assert list(listed(tmp_path, "FEED\nC0DE\nF00D").secrets()) == ["c0de", "f00d", "feed"]


def test_a_list_of_words_still_takes_only_letters():
    rules = pegwise.board(words=["apple", "grape", "12345"])
    assert list(rules.secrets()) == ["apple", "grape"]
    with pytest.raises(InputError, match="letters only"):
        rules.notation.read_played("12345")


@pytest.mark.parametrize("history", ["2+1=3=YG.G.", "2+1=3 YG.G.", "1. 2 + 1 = 3  🟨🟩⬛🟩⬛"])
def test_a_turn_may_hold_an_equation(history):
    game = pegwise.Game.from_text(history, pegwise.board(words=SUMS))
    assert list(game.position) == ["4+2=6"]


@pytest.mark.parametrize("history", ["10009 GGGG.", "1. 10009 22220", "10009\nGGGG."])
def test_a_turn_may_hold_a_number(history):
    game = pegwise.Game.from_text(history, pegwise.board(words=PRIMES))
    assert list(game.position) == ["10007"]


@pytest.mark.parametrize("name", ["tree.json", "tree.lines"])
def test_equations_are_solved_and_proved_after_a_turn(tmp_path, name):
    rules = pegwise.board(words=SUMS)
    solution = pegwise.solve(pegwise.possible(rules, ["1+1=2=...G."]))
    solution.tree.save(tmp_path / name)
    pegwise.prove(solution, tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / name, rules=rules).total == solution.total
    assert pegwise.verify(tmp_path / "proof.json").lower == solution.total
