from dataclasses import replace

import pytest

import pegwise

RULES = pegwise.board("3x4")


def test_each_bar_is_a_share_of_the_games():
    results = [pegwise.evaluate(RULES, "first"), pegwise.evaluate(RULES, "sweep", games=20)]
    for axes, result in zip(pegwise.plot(results).axes, results, strict=True):
        bars = {round(bar.get_center()[0]): bar.get_height() for bar in axes.patches}
        assert bars == {guesses: n / result.games for guesses, n in result.histogram.items()}
        assert any("estimate" in text.get_text() for text in axes.texts) != result.exact


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml")])
def test_the_suffix_chooses_the_format_and_any_name_can_be_drawn(tmp_path, name, start):
    result = replace(pegwise.evaluate(RULES, "first"), strategy="$\\oops$ 🍎 --><b>")
    pegwise.save_plot([result], tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert b"<b>" not in (tmp_path / name).read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(pegwise.InputError, match=r"\.png, \.svg"):
        pegwise.save_plot([pegwise.evaluate(RULES, "first")], tmp_path / "plot.doc")
    assert not list(tmp_path.iterdir())
