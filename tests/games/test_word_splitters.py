import random
import tracemalloc
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._games.positions import splitter_for
from pegwise._positions.measure import ENTROPY, EXPECTED, MINIMAX, PARTS


@st.composite
def word_lists(draw):
    """Few letters, so that most words repeat some."""
    length = draw(st.integers(2, 12))
    return draw(
        st.lists(st.text("abcé", min_size=length, max_size=length), min_size=1, max_size=12)
    )


@given(word_lists(), st.sampled_from(["words", "jotto"]))
def test_the_table_agrees_with_the_rules(words, game):
    rules = pegwise.board(game, words=words)
    splitter = splitter_for(rules)
    table = splitter.table(splitter.everything, splitter.secrets)
    unlisted = "x" + words[0][1:-1] + "y"
    rows = [*table, splitter.answers(unlisted, splitter.secrets)]
    for guess, row in zip([*rules.guesses(), unlisted], rows, strict=True):
        expected = [rules.respond(secret, guess) for secret in rules.secrets()]
        assert list(map(splitter.response, row.tolist())) == expected


@given(word_lists())
def test_traits_tell_the_legal_guesses_of_hard_mode(words):
    rules = pegwise.board(words=words, hard=True)
    splitter = splitter_for(rules)
    traits = splitter.traits(splitter.everything)
    secret, guess = words[0], words[-1]
    shared = traits[splitter.number(secret)] & traits[splitter.number(guess)]
    legal = splitter.legal([pegwise.Turn(guess, rules.respond(secret, guess))])
    assert np.flatnonzero(traits[:, shared].all(axis=1)).tolist() == legal.tolist()


@pytest.mark.parametrize("measure", [ENTROPY, MINIMAX, PARTS, EXPECTED])
@pytest.mark.parametrize(("guesses", "codes"), [(300, 1), (300, 20), (20, 20), (300, 200)])
def test_every_way_to_cost_a_table_agrees(measure, guesses, codes):
    splitter = splitter_for(pegwise.board("words"))
    guesses, codes = splitter.everything[::30][:guesses], splitter.secrets[:codes]
    sizes = np.array([np.bincount(row, minlength=243) for row in splitter.table(guesses, codes)])
    assert splitter.costs(guesses, codes, measure) == pytest.approx(measure.costs(sizes))


def test_a_hundred_thousand_words_need_no_full_table():
    draw = random.Random(0)
    words = {"".join(draw.choices(ascii_lowercase, k=6)) for _ in range(101_000)}
    rules = pegwise.board(words=words)
    tracemalloc.start()
    try:
        ranking = pegwise.best(pegwise.possible(rules), threads=2, time_limit=0.1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert ranking.count.value == len(words) > 100_000
    assert peak < 400e6
