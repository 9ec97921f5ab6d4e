import pytest

from pegwise._games.words.lists import DAILY, shipped
from tools import english_words, newer_words


@pytest.mark.parametrize(
    ("sign", "shown_by", "not_by"),
    [
        (newer_words.is_name, "kanye bezos", "cyber merch"),
        (newer_words.is_foreign, "etwas grupo", "cyber laggy"),
        (newer_words.is_noise, "soooo https", "oopsy vlogs"),
        (newer_words.is_slip, "wierd realy tryin", "merch unsee"),
    ],
)
def test_the_signs_of_what_is_no_word(sign, shown_by, not_by):
    assert list(filter(sign, f"{shown_by} {not_by}".split())) == shown_by.split()


def test_a_coined_word_has_a_common_root():
    common = {"lag", "judge", "out", "see", "fame"}
    words = ["laggy", "judgy", "outie", "unsee", "famer", "unlit", "lagos"]
    assert [word for word in words if newer_words.is_coined(word, common)] == words[:5]


def test_no_list_has_a_slur_and_no_newer_word_may_offend():
    unwanted = english_words.left_out()
    first, newest = (set(shipped(name).guesses) for name in (DAILY[0], DAILY[-1]))
    assert not newest & unwanted["slurs"]
    assert not (newest - first) & unwanted["offensive"]
