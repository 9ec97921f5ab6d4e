"""The commands that make the files in records/, check them, and write the docs' tables."""

import gzip
import json
import shutil

import pytest

import pegwise
from tools import check_records, optima, tables

REAL = check_records.RECORDS


@pytest.fixture
def records(tmp_path, monkeypatch):
    """A folder of its own, with the files of 2x3."""
    for module in (check_records, optima, tables):
        monkeypatch.setattr(module, "RECORDS", tmp_path)
    monkeypatch.setattr(optima, "CHECKPOINTS", tmp_path / "checkpoints")
    monkeypatch.setattr(tables, "tree", tables.tree.__wrapped__)
    for path in REAL.glob("2x3*"):
        shutil.copy(path, tmp_path)
    return tmp_path


def test_every_file_in_records_has_passed_the_checker():
    assert check_records.unchecked() == [], "Run: python -m tools.check_records --new"


@pytest.mark.slow
def test_the_tables_in_the_docs_are_current_and_bear_out_the_text():
    """One test, so that each tree is played once."""
    for _, total, published in tables.records()[1:]:
        assert total < published
    assert tables.least_worst("", "5x8") == tables.tree("", "5x8").worst == 7
    pages = tables.pages()
    marked = [name for text in pages.values() for _, name, _ in tables.MARKED.findall(text)]
    assert sorted(marked) == sorted(tables.TABLES)
    for path, text in pages.items():
        assert path.read_text("utf-8") == text, "Run: python -m tools.tables"


@pytest.mark.slow
def test_the_proofs_of_small_boards_still_pass():
    for path in REAL.rglob("[0-9]*-proof.json.gz"):
        slots, colours = map(int, path.name.partition("-")[0].split("x"))
        if colours**slots <= (100 if "either-or" in path.parts else 400):
            assert pegwise.verify(path, threads=1).valid, path


def test_a_board_goes_from_nothing_to_its_cell(records, monkeypatch):
    monkeypatch.setattr(optima, "REACH", {"": {2: 3}, "no-repeat": {2: 3}})
    monkeypatch.setattr(optima, "REACH_OF_VALUES", {2: 2})
    optima.main()
    with pytest.raises(SystemExit, match="not checked"):
        tables.optima("")
    assert check_records.main(["--new"]) == 0
    assert tables.optima("") == [["Slots", 2, 3], [2, "8 (3)", "21 (3)"]]
    assert tables.optima("no-repeat") == [["Slots", 2, 3], [2, "3 (2)", "13 (3)"]]
    assert tables.markdown(tables.values()).endswith(
        "| 29/12 | 2.4167 | 2.3333 | `aa` 2, `ab` 1 |\n"
    )


def test_a_file_that_changes_is_checked_again_and_dropped_if_it_fails(records, capsys):
    assert check_records.main([]) == 0
    path = records / "2x3-proof.json.gz"
    record = json.loads(gzip.decompress(path.read_bytes())) | {"lower": 22}
    path.write_bytes(gzip.compress(json.dumps(record).encode()))
    capsys.readouterr()
    assert check_records.main(["--new", str(records)]) == 1
    assert capsys.readouterr().out.count("\n") == 1
    assert path.name not in (records / "checked.sha256").read_text()


def test_a_proof_under_the_name_of_another_is_refused(records):
    shutil.copy(records / "2x3-worst-proof.json.gz", records / "2x3-proof.json.gz")
    check_records.main([])
    with pytest.raises(SystemExit, match="another question"):
        tables.optima("")
