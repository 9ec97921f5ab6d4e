import shutil

import pytest

import pegwise
from pegwise._strategies.book import FOLDER
from tools import books


@pytest.mark.slow
def test_the_shipped_books_are_what_the_command_makes():
    shipped = {path.name: path.read_text() for path in FOLDER.iterdir()}
    made = books.make()
    stale = [name for name in shipped | made if shipped.get(name) != made.get(name)]
    assert not stale, "Run `make books`."


def test_a_tree_needs_a_certificate_of_its_own_total_and_game(tmp_path):
    def assert_refused():
        with pytest.raises(SystemExit, match="makes no book"):
            books.book(rules, tree)

    rules, tree = pegwise.board("4x4"), tmp_path / "4x4.json.gz"
    shutil.copy(books.RECORDS / tree.name, tree)
    assert_refused()
    shutil.copy(books.RECORDS / "fit-only/4x4-proof.json.gz", tmp_path)
    assert_refused()
    shutil.copy(books.RECORDS / "4x4-proof.json.gz", tmp_path)
    assert books.book(rules, tree)[0] == "aabc 905"
    pegwise.evaluate(rules, "first").tree.save(tree)
    assert_refused()
