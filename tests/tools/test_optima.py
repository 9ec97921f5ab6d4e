"""docs/studying/optima.md is what its command makes, as far as the quick boards go."""

import re

import pytest

from tools import optima


@pytest.mark.parametrize("title", optima.VARIANTS)
def test_the_smallest_boards(title, tmp_path, monkeypatch):
    monkeypatch.setattr(optima, "FOLDER", tmp_path)
    monkeypatch.setattr(optima, "RECORDS", tmp_path / "records")
    options, reach = optima.VARIANTS[title]
    page = optima.PAGE.read_text("utf-8")
    rows = page.split(f"## {title}\n\n")[1].split("\n\n")[0].splitlines()[2:]
    assert [(int(row.split()[1]), row.count("(") > 0) for row in rows] == [(n, True) for n in reach]
    made = optima.section(title, options, {2: 4, 3: 4}).splitlines()[-2:]
    assert [row[: len(start)] for row, start in zip(rows, made, strict=False)] == made


@pytest.mark.parametrize("title", optima.VARIANTS)
def test_every_total_is_that_of_its_certificate(title, monkeypatch):
    monkeypatch.setattr(optima, "settle", None)
    monkeypatch.setattr(optima, "least_worst", lambda *_: "")
    page = optima.PAGE.read_text("utf-8")
    assert page.startswith(optima.INTRODUCTION)
    assert optima.section(title, *optima.VARIANTS[title]) in re.sub(r"\(\d+\)", "()", page)
