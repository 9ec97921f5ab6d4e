"""Files that are too long for a link, and links that were made with them."""

import json
from itertools import islice, product
from pathlib import Path
from weakref import WeakValueDictionary

import pytest

from pegwise._games.words import lists
from pegwise._model import variant
from pegwise._service import links

LINKS = json.loads((Path(__file__).parent / "samples" / "digest-links-v1.json").read_text())
WORDS = "\n".join("".join(row) for row in islice(product("abcdefg", repeat=4), 2000))
WEIGHTS = "\n".join(
    f"{''.join(row)} {pow(3, n, 1_000_003)}" for n, row in enumerate(product("abcdefghi", repeat=4))
)


@pytest.fixture
def forget(monkeypatch):
    """Makes this process like another, which has met no file."""

    def forget():
        monkeypatch.setattr(lists, "_loaded", WeakValueDictionary())
        monkeypatch.setattr(variant, "_in_use", WeakValueDictionary())
        monkeypatch.setattr(links, "_sent", links._Recent(8))
        monkeypatch.setattr(links, "_read", links._Recent(8))

    forget()
    return forget
