"""A mark for each slot, and a user's own game, on the page."""

import pytest
from playwright.sync_api import expect

import pegwise
from tests.games.test_own_notation import Grand


def test_marks_are_tapped_onto_the_pegs(visit):
    player = visit("phone").open("assist")
    player.choose()
    player.unfold_the_rules()
    player.page.get_by_role("switch", name="A mark for each slot").tap()
    player.tap("Start")
    expect(player.page.locator(".response-pad")).to_have_count(0)
    player.page.keyboard.type("bcde")
    expect(player.status).to_contain_text("Tap each peg")
    for slot in (0, 2, 2):
        player.draft.locator(".hole").nth(slot).tap()
    player.tap("Add turn")
    expect(player.rows.locator(".peg > .mark")).to_have_count(2)
    expect(player.page.locator("main")).to_contain_text("21")


@pytest.fixture
def serving_grand(server):
    server.stop()
    server.start(pegwise.register(Grand()))
    yield
    server.stop()
    server.start()


def test_a_users_game_is_played_and_assisted(visit, serving_grand):
    player = visit("phone").open()
    player.tap("blue ring Bo", "green cross Gx", "red ring Ro", "Guess")
    player.expect_guesses("BoGxRo")

    player.open("assist")
    player.tap("blue ring Bo", "green cross Gx", "red ring Ro", "0 black, 1 white, 1 blue")
    player.tap("Add turn")
    expect(player.rows).to_contain_text("0,1,1")
    expect(player.page.locator("main")).to_contain_text("30")
