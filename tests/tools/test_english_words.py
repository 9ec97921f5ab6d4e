import pytest

from tools import daily_words, english_words


@pytest.mark.slow
@pytest.mark.skipif(not english_words.SCOWL.is_dir(), reason="needs Debian's scowl package")
def test_the_shipped_list_is_what_the_command_makes():
    for name, text in english_words.make().items():
        assert (english_words.SHIPPED / name).read_text().split() == text.split()
    for name, text in daily_words.make().items():
        assert (english_words.SHIPPED / name).read_text() == text


def test_the_list_ships_with_its_notice():
    notice = (english_words.SHIPPED / "NOTICE").read_text("utf-8")
    assert "Kevin Atkinson" in notice
    assert "J Ross Beresford" in notice
    notice = (english_words.SHIPPED / "DAILY-NOTICE").read_text("utf-8")
    assert all(credit in notice for credit in ("Robyn Speer", "SUBTLEX", "by-sa/4.0"))
