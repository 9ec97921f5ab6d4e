"""The tables of totals in docs/ against the files in records/, by the independent checker."""

import gzip
import hashlib
import json
import re
from pathlib import Path

import pytest

import pegwise

ROOT = Path(__file__).parents[2]
ROWS = [
    [cell.strip() for cell in line.strip("|").split("|")]
    for line in (ROOT / "docs/studying/records.md").read_text().partition("\n## ")[0].splitlines()
    if re.match(r"\| \d+x\d+ \|", line)
]
EITHER_OR = re.findall(
    r"^\| (\d+x\d+) \| \d+ \| (\d+) \| [\d.]+ \| `(.+)` \|$",
    (ROOT / "docs" / "studying" / "experiments.md").read_text(),
    re.MULTILINE,
)
CHECKED = dict(
    line.split()[::-1] for line in (ROOT / "records" / "checked.sha256").read_text().splitlines()
)
OTHERS = [
    str(path.relative_to(ROOT / "records")).removesuffix("-proof.json.gz")
    for folder in (".", "no-repeat", "fit-only")
    for path in sorted((ROOT / "records" / folder).glob("*-proof.json.gz"))
    if folder != "." or path.name.partition("-")[0] not in {row[0] for row in ROWS}
]


@pytest.mark.parametrize("name", OTHERS)
def test_each_other_tree_meets_its_certificate(name):
    tree = pegwise.verify(ROOT / "records" / f"{name}.json.gz")
    assert tree.valid
    assert statement_of(f"{name}-proof.json.gz") == (tree.rules, "average", tree.total)


def test_the_table_has_every_either_or_tree():
    kept = {path.name for path in (ROOT / "records" / "either-or").glob("*-proof.json.gz")}
    assert {f"{board}-proof.json.gz" for board, *_ in EITHER_OR} == kept


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
def test_a_record_is_what_the_table_says(row):
    board, lower, total, proven, published = row
    rules = pegwise.board(board)
    tree = pegwise.verify(ROOT / "records" / f"{board}.json.gz")
    assert (tree.valid, tree.rules, tree.games) == (True, rules.record(), rules.size)
    assert int(lower) <= tree.total == int(total) < int(published)
    assert proven == ("yes" if lower == total else "no")
    assert statement_of(f"{board}-proof.json.gz") == (rules.record(), "average", int(lower))


@pytest.mark.parametrize(("board", "total", "opening"), EITHER_OR)
def test_an_either_or_total_is_what_the_table_says(board, total, opening):
    rules = pegwise.board(board, either_or=True)
    tree = pegwise.verify(ROOT / "records" / "either-or" / f"{board}.json.gz", rules=rules)
    assert (tree.total, tree.opening) == (int(total), opening)
    shown = statement_of(f"either-or/{board}-proof.json.gz")
    assert shown == (rules.record(), "average", int(total))


def test_5x8_needs_seven_guesses():
    assert statement_of("5x8-worst-proof.json.gz") == (pegwise.board("5x8").record(), "worst", 7)
    assert pegwise.verify(ROOT / "records" / "5x8.json.gz", rules="5x8").worst == 7


def statement_of(name):
    """A quick proof is checked. A slow one must be the very file that was."""
    path = ROOT / "records" / name
    record = json.loads(gzip.decompress(path.read_bytes()))
    assert not record.keys() & {"turns", "opening", "max_guesses", "only_possible"}
    if name in CHECKED:
        assert hashlib.sha256(path.read_bytes()).hexdigest() == CHECKED[name]
    else:
        assert pegwise.verify(path).valid
    return record["rules"], record["goal"], record["lower"]
