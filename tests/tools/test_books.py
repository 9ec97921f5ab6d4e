import pytest

from pegwise._coach.book import FOLDER
from tools import books


def test_the_shipped_books_are_what_the_command_makes():
    shipped = {path.name: path.read_text() for path in FOLDER.iterdir()}
    made = books.make()
    stale = [name for name in shipped | made if shipped.get(name) != made.get(name)]
    assert not stale, "Run `make books`."


@pytest.mark.parametrize("proven", ["no", "almost", ""])
def test_only_a_yes_is_proven(proven):
    assert books.book(books.table()[0] | {"Proven": proven}).startswith("best known\n")


def test_a_tree_must_have_the_total_of_its_row():
    with pytest.raises(SystemExit, match=r"docs/records\.md has"):
        books.book(books.table()[0] | {"Best total": "1"})
