"""A game on the page whose link only names its word list or its weights."""

import json

import pytest

import pegwise
from tests.browsing import on_the_site
from tests.linked import LINKS, WEIGHTS, WORDS, forget  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect


def give(player, label, data):
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": data}
    player.page.get_by_label(label).set_input_files(file)
    player.click("Open the game")


def test_a_kept_game_waits_for_its_list_and_then_keeps_it(visit, forget):  # noqa: F811
    player = visit("phone")
    page = player.page
    player.keep({"pegwise.1.game.assist": json.dumps(LINKS["added"])})
    player.open("assist")
    expect(page.get_by_role("heading", name="This game needs a file")).to_be_visible()
    give(player, "The word list", "käse".encode("cp1252"))
    expect(page.locator(".trouble .refused")).to_contain_text("Save it as UTF-8")
    give(player, "The word list", b"abba\nzzzz")
    expect(page.locator(".trouble .refused")).to_contain_text("not the game's word list")
    page.reload()
    give(player, "The word list", WORDS.encode())
    expect(player.count).to_have_text("217")
    player.settle()
    forget()
    page.reload()
    expect(player.count).to_have_text("217")
    player.click("Share")
    expect(page.get_by_role("dialog")).to_contain_text("Send your file too")


@on_the_site
def test_a_shared_link_asks_for_its_weights(visit, forget):  # noqa: F811
    """On the site each worker has to be given them."""
    player = visit("phone").open(f"game/{LINKS['weights']}")
    give(player, "The weights", WEIGHTS.encode())
    weights = {code: int(n) for code, n in map(str.split, WEIGHTS.splitlines())}
    likeliest = max(pegwise.possible(pegwise.board("4x9"), ["aabb=1,1"]), key=weights.get)
    expect(player.page.locator(".likeliest li").first).to_contain_text(likeliest)
    player.settle()
    expect(player.page.locator(".refused:visible")).to_have_count(0)
