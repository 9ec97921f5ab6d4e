"""Games in a real browser."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

import pegwise
from tests.browsing import on_the_site

SAMPLES = Path(__file__).parents[1] / "samples"


def expect_row(visitor, *pegs):
    for slot, peg in enumerate(pegs, 1):
        expect(visitor.button(f"Slot {slot}: {peg}")).to_be_visible()


@on_the_site
def test_a_game_by_touch(visit):
    player = visit("phone", reduced_motion="no-preference").open(secret="cafe")
    expect(player.count).to_have_text("1,296")
    player.tap("red a", "red a", "Guess")
    expect(player.status).to_have_text("The row needs 2 more to be full.")
    player.tap("blue b", "blue b")
    expect(player.status).to_have_text("Ready. Now tap Guess.")
    player.page.locator(".fold").tap()
    expect(player.status).to_have_text("Expect 2.89 bits from this guess.")
    player.tap("Hold slot 2 for the next row", "Guess")
    expect(player.rows.get_by_role("img", name="1 fit, 0 misplaced")).to_be_visible()
    expect(player.count).to_have_text("256")
    expect_row(player, "empty", "red a", "empty", "empty")
    player.tap("Fill", "orange f")
    expect_row(player, "orange f", "red a", "orange f", "orange f")
    player.tap("Erase", "purple e", "Slot 1: orange f", "green c", "Guess")
    expect(player.page.locator(".verdict")).to_have_text("Solved in 2 guesses")
    expect(player.page.locator(".results")).to_contain_text("1 won of 1")
    player.tap("Undo")
    player.tap("green c", "orange f", "purple e", "Guess")
    expect(player.page.locator(".results")).to_contain_text("1 won of 1")


def test_a_game_by_keyboard_alone(visit):
    player = visit().open(secret="cafe")
    keyboard = player.page.keyboard
    player.type("1122", "ACDE", "ffff")
    expect(player.rows).to_have_count(3)
    keyboard.press("Control+z")
    expect(player.count).to_have_text("33")
    keyboard.type("dafb")
    for key in ["Backspace", "e", "ArrowRight", "c", "Enter"]:
        keyboard.press(key)
    expect(player.page.locator(".board > [role=status]")).to_contain_text("Solved.")
    for _ in range(30):
        keyboard.press("Tab")
        if player.page.evaluate("document.activeElement.textContent") == "New game":
            break
    keyboard.press("Enter")
    expect(player.rows).to_have_count(0)


def test_pegs_are_dragged_and_a_best_guess_is_tapped(visit):
    player = visit().open(secret="cafe")
    player.button("green c").drag_to(player.button("Slot 3: empty"))
    player.button("Slot 3: green c").drag_to(player.button("Slot 2: empty"))
    expect_row(player, "empty", "green c", "empty", "empty")
    player.button("Slot 2: green c").drag_to(player.page.locator(".toolbar"))
    expect_row(player, "empty", "empty")
    player.page.get_by_label("Strategy").select_option("optimal")
    expect(player.page.locator(".guesses")).to_contain_text("proven")
    player.page.locator(".best button.guess").first.click()
    expect(player.rows.get_by_role("img", name="red a, red a, blue b, green c")).to_be_visible()


def test_a_chosen_board_without_help_survives_a_reload(visit):
    player = visit("phone").open()
    page = player.page
    player.choose("Any size", "Digits")
    player.unfold_the_rules()
    page.get_by_role("switch", name="No repeats").tap()
    for label, number in {"Slots": "5", "Colours": "4", "Row limit": "2"}.items():
        page.get_by_role("spinbutton", name=label).fill(number)
    player.tap("Start")
    expect(page.locator("dialog")).to_contain_text("without repeats")
    page.get_by_role("spinbutton", name="Colours").fill("7")
    player.tap("Start")
    page.get_by_role("switch", name="Help", exact=True).tap()
    player.type("12344")
    expect(player.status).to_contain_text("more than once")
    page.keyboard.press("Backspace")
    player.type("7")
    expect(player.rows).to_have_count(1)
    page.reload()
    expect(player.rows).to_have_count(1)
    expect(page.get_by_role("button", name="Board: 5x7, no repeats")).to_be_visible()
    expect(page.locator(".card:visible, .fold")).to_have_count(0)


@on_the_site
def test_the_first_version_of_the_browsers_storage_is_read(visit):
    player = visit()
    player.keep(json.loads((SAMPLES / "browser-storage-v1.json").read_text()))
    expect(player.open().count).to_have_text("256")
    expect(player.page.get_by_label("Strategy")).to_have_value("minimax")
    player.type("cafe")
    expect(player.page.locator(".results")).to_contain_text("4 won of 5")


@on_the_site
def test_links_share_a_challenge_or_a_game_and_spare_the_game_in_hand(visit):
    sender = visit().open(secret="cafe")
    sender.type("aabb", "cafe")
    sender.page.locator(".tray").get_by_role("button", name="Share").click()
    boxes = (sender.page.get_by_role("textbox", name=name) for name in ("A challenge", "This game"))
    challenge, game = (box.input_value() for box in boxes)
    assert "#/game/1." in challenge
    assert "cafe" not in challenge

    friend = visit("phone").open(secret="ffff")
    friend.type("aaaa", "bbbb", "cccc")
    expect(friend.rows).to_have_count(3)
    friend.page.goto(challenge)
    expect(friend.rows).to_have_count(0)
    expect(friend.count).to_have_text("1,296")
    friend.type("cafe")
    expect(friend.page.locator(".verdict")).to_have_text("Solved in 1 guess")
    friend.page.goto(game)
    expect(friend.page.locator(".verdict")).to_have_text("Solved in 2 guesses")
    friend.page.goto(game[:-12])
    expect(friend.page.locator(".trouble")).to_contain_text("cut short")
    expect(friend.open().rows).to_have_count(3)


def test_the_game_goes_on_when_the_server_comes_back(visit, server):
    player = visit("phone").open(secret="cafe")
    player.type("aabb")
    expect(player.count).to_have_text("256")
    server.stop()
    try:
        player.type("acde")
        expect(player.page.get_by_role("alert")).to_contain_text("The server is away")
    finally:
        server.start()
    expect(player.count).to_have_text("33")
    expect(player.rows).to_have_count(2)
    expect(player.page.locator(".toast")).to_have_count(0)


def test_the_board_that_the_server_was_started_with_comes_first(visit, server):
    player = visit().open(secret="cafe")
    server.stop()
    server.start(pegwise.board(words=["k\u00e4fig", "kabel", "nebel"]))
    try:
        player.page.reload()
        expect(player.count).to_have_text("3")
    finally:
        server.stop()
        server.start()


def test_a_link_carries_the_address_that_others_can_reach(visit, server):
    player = visit().open()
    player.button("Share").click()
    expect(player.page.locator("dialog")).to_contain_text("only on this machine")
    player.page.keyboard.press("Escape")
    server.stop()
    server.start(address="http://laptop.test:81/")
    try:
        player.button("Share").click()
        link = player.page.get_by_label("A challenge", exact=True)
        expect(link).to_have_value(re.compile(r"^http://laptop\.test:81/#/game/1\."))
    finally:
        server.stop()
        server.start()


def test_a_late_answer_never_replaces_a_newer_one(visit):
    player, held = visit(), []

    def hold_the_first_turn(route):
        if len(route.request.post_data_json["turns"]) == 1:
            held.append(route)
        else:
            route.continue_()

    player.page.route("**/outlook", hold_the_first_turn)
    player.open(secret="cafe")
    with player.page.expect_request(
        lambda sent: "outlook" in sent.url and "aabb=" in sent.post_data
    ):
        player.type("aabb")
    player.type("acde")
    expect(player.count).to_have_text("33")
    [late] = held
    late.fulfill(response=late.fetch())
    player.type("caf")
    expect(player.status).to_contain_text("needs 1 more")
    assert player.count.inner_text() == "33"


def test_symbols_stay_text(visit):
    player = visit().open(symbols="<b>&/", secret="<b/>")
    player.type("<b>&", "<b/>")
    expect(player.page.locator(".reviewed > li")).to_have_count(2)
    expect(player.rows.first.locator(".code")).to_have_text("<b>&")


def test_words_have_tiles_and_a_keyboard_of_what_is_known(visit):
    player = visit("phone").open(board="words", secret="crane", hard=True)
    player.type("react", "moist")
    expect(player.status.locator(".refused")).to_contain_text("In hard mode")
    expect(player.rows).to_have_count(1)
    for letter, mark in {"a": "fit", "r": "misplaced", "t": "none"}.items():
        key = player.page.locator(f".palette [data-key={letter}] .tile")
        expect(key).to_have_attribute("data-mark", mark)


def test_either_or_pegs_against_an_adversary(visit):
    player = visit("phone").open(board="2x3", either_or=True, adversary=True)
    player.tap("Either", "green c", "red a", "blue b", "Guess")
    expect(player.rows.locator(".either")).to_have_text("ac")
    expect(player.page.locator(".shield")).to_contain_text("no secret")
    player.tap("Reveal")
    expect(player.page.locator(".shield .peg")).to_have_count(2)


def test_a_huge_board_labels_its_estimates(visit):
    player = visit().open(board="10x10", seed=1)
    expect(player.count).to_have_text("1.00×10¹⁰")  # noqa: RUF001
    expect(player.page.locator(".split .tag")).to_have_text("estimate")
    expect(player.page.locator(".best button b").first).to_contain_text("≈")
    expect(player.page.locator(".possible .tag")).to_have_count(0)


def test_tools_and_pegs_tapped_during_a_move_keep_their_order(visit):
    player = visit("phone").open(board="2x3", either_or=True, secret="cc")
    with player.holding("game/play"):
        player.tap("red a", "red a", "Guess", "blue b", "Erase", "Either", "green c", "red a")
    expect_row(player, "red or green", "empty")
