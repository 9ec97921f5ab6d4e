import random
import re

import pytest

import pegwise
from pegwise._coach.deduction.facts import Kind
from pegwise._coach.deduction.survey import certain, sentences
from pegwise._coach.phrases import symbols_of

pytestmark = pytest.mark.usefixtures("clock")

CLASSIC = pegwise.board()


def known(rules, *turns):
    return sentences(rules, certain(pegwise.possible(rules, turns)))


@pytest.mark.parametrize("name", ["classic", "bulls", "words", "jotto"])
def test_every_deduction_holds_for_every_possible_code(name):
    rules, dice, kinds = pegwise.board(name), random.Random(0), set()
    for seed in range(12):
        guesses = [rules.draw(dice.getrandbits(32)) for _ in range(dice.randint(2, 5))]
        position = pegwise.possible(
            rules, [(g, rules.respond(rules.draw(seed), g)) for g in guesses]
        )
        facts = certain(position)
        kinds |= {fact.kind for fact in facts}
        for code in position:
            assert all(fact.holds_for(symbols_of(rules, code)) for fact in facts)
    assert kinds >= {Kind.ABSENT, Kind.EXACTLY, Kind.NOT_IN_SLOT}


def test_deductions_in_words():
    assert known(CLASSIC, "aabb=0,0") == ["There is no `a` or `b`."]
    assert known(CLASSIC, "aaaa=2,0", "aabb=2,0", "cccc=0,0", "bbbb=0,0") == [
        "There is no `b` or `c`.",
        "The secret has exactly two `a`.",
        "Slots 1 and 2 are `a`.",
    ]
    assert known(CLASSIC, "abcd=2,2")[0] == "There is no `e` or `f`."


def test_a_word_list_is_not_deduced_from():
    assert (
        known(pegwise.board("words"), "crane=.....")[0] == "There is no `a`, `c`, `e`, `n` or `r`."
    )


def test_hints_come_in_steps_and_only_the_last_names_the_guess():
    hints = pegwise.hints(pegwise.possible(CLASSIC, ["aabb=0,0"]), time_limit=None)
    assert hints.steps[0] == "Nothing is right in turn 1, so there is no `a` or `b`."
    assert hints.steps[1].startswith("Try a guess that")
    assert [hints.guess in step for step in hints.steps] == [False, False, True]


@pytest.mark.parametrize(
    ("board", "turns", "hint"),
    [
        ("4x6", ["abcd=0,0", "eeee=0,0"], "Nothing is right in turn 2, so there is no `e`."),
        ("4x6", ["abcd=0,0", "eeff=2,0", "efff=3,0", "ffee=2,0"], None),
        ("4x2", ["aaaa=0,0"], "The turns so far are enough to find the secret."),
        ("words", ["crank=GGGG.", "slate=..G.G"], None),
    ],
)
def test_a_first_hint_does_not_give_the_secret_away(board, turns, hint):
    position = pegwise.possible(board, turns)
    first = pegwise.hints(position).steps[0]
    assert position.count.value == 1
    assert first == (hint or first)
    assert not re.search("four|exactly|slots 1, 2, 3 and 4|[Ss]lot 5 is", first)


def test_hints_where_nothing_is_certain():
    opening = pegwise.hints(pegwise.possible(CLASSIC), time_limit=None)
    assert opening.steps[1] == "Use three different colours, with one twice."
    assert "% of the possible" in pegwise.hints(pegwise.possible(CLASSIC, ["abcd=1,1"])).steps[0]


def test_advice_says_what_it_follows():
    start = pegwise.possible(CLASSIC)
    optimal, far = pegwise.advise(start), pegwise.advise(pegwise.possible("6x7"))
    assert (optimal.guess, optimal.strategy, optimal.proven) == ("aabc", "optimal", True)
    assert optimal.record()["basis"].startswith("Optimal play: 4.34")
    assert (far.guess, far.strategy, far.proven) == ("aabbcc", "entropy", False)
    assert far.basis.startswith("By entropy")
    with pytest.raises(pegwise.ContradictionError):
        pegwise.advise(pegwise.possible(CLASSIC, ["aabb=0,0", "abcd=2,2"]))


def test_hints_on_a_huge_board(clock):
    clock.step = 0.001
    hints = pegwise.hints(pegwise.possible(pegwise.board("8x10"), ["aaaabbbb=0,0"]), time_limit=0.2)
    assert hints.steps[0] == "Nothing is right in turn 1, so there is no `a` or `b`."
    assert "not proven optimal" in hints.steps[2]


def test_a_board_with_too_many_guesses_to_list_still_gets_advice():
    rules = pegwise.board("super", either_or=True)
    position = pegwise.possible(rules, ["aabbc=0,0", "ddeef=1,3"])
    assert pegwise.advise(position).guess in position
