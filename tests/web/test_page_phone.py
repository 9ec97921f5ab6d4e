"""The page on a small screen, and by keyboard."""

import re
import shlex
from decimal import Decimal

from playwright.sync_api import expect

from pegwise._service import handle


def board_button(player):
    return player.page.get_by_role("button", name="Board: ")


def release(page, held):
    while not held:
        page.wait_for_timeout(20)
    held.pop().continue_()


def test_the_chooser_opens_on_the_board_in_play_and_hides_nothing(visit):
    player = visit("narrow").open(board="5x7", symbols="1234567", either_or=True, guesses=9)
    page = player.page
    player.choose()
    for role, name in [("radio", "Any size"), ("radio", "Digits"), ("switch", "Either-or")]:
        expect(page.get_by_role(role, name=name)).to_be_checked()
    for name, number in {"Slots": "5", "Colours": "7", "Row limit": "9"}.items():
        expect(page.get_by_role("spinbutton", name=name)).to_have_value(number)
    player.tap("More options below")
    expect(page.get_by_role("switch").last).to_be_in_viewport(ratio=1)
    expect(player.button("More options below")).to_be_hidden()

    page.get_by_role("spinbutton", name="Colours").fill("12")
    player.tap("Start")
    expect(page.locator("dialog footer .refused")).to_contain_text("only 10")
    player.choose("Words", "Any word")
    page.get_by_role("switch", name="Hard A guess").tap()
    player.tap("Start")
    expect(board_button(player)).to_contain_text("Words, hard")
    player.choose()
    expect(page.get_by_role("radio", name="Any word")).to_be_checked()
    expect(page.get_by_role("switch", name="Hard A guess")).to_be_checked()


def test_the_header_the_boards_name_and_the_slots_fit_every_width(visit):
    player = visit("narrow").open(board="words", hard=True, adversary=True, guesses=9)
    page = player.page
    overflows = "each => each.some(e => e.scrollWidth > e.clientWidth)"
    for width in (320, 360, 520, 740, 900):
        page.set_viewport_size({"width": width, "height": 640})
        assert not page.locator("html, nav a, .choose button").evaluate_all(overflows), width
        assert page.locator(".masthead nav").bounding_box()["height"] < 50, width
        assert board_button(player).bounding_box()["width"] > 200, width
    expect(board_button(player)).to_have_text("Board: Words, hard, adversary, 9 rows")

    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("switch", name="Help").tap()
    for board in ("10x12", "8x8", "20x4"):
        player.go(f"game/{handle('game/new', {'board': board})[1]['link']}")
        assert player.button("Slot 1: empty").bounding_box()["width"] >= 28


def test_a_guess_put_in_the_row_is_brought_into_view(visit):
    player = visit("phone")
    player.open("assist").paste("aabb=1,0\nacde=2,1\ncaff=3,0")
    player.tap("Play on with it")
    expect(player.draft).to_be_in_viewport(ratio=1)
    expect(player.draft).to_be_focused()
    expect(player.draft.locator(".peg")).to_have_count(4)


def test_the_focus_follows_the_game(visit):
    player = visit().open(secret="cafe")
    page = player.page
    page.locator(".best button.guess").first.press("Enter")
    expect(player.rows).to_have_count(1)
    expect(player.draft).to_be_focused()
    player.type("cafe")
    expect(page.locator(".verdict")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(player.draft).to_be_focused()
    page.keyboard.press("Control+y")
    expect(page.locator(".verdict")).to_be_focused()
    for new in ("New game", "New"):
        page.keyboard.press("Shift")  # So that the next Enter is no slip of the finger.
        player.button(new).press("Enter")
        expect(player.rows).to_have_count(0)
        expect(player.draft).to_be_focused()


def test_each_peg_has_a_key_and_no_key_does_harm(visit):
    fruit = "🍎🍋🍇🍊🥝🍓🍌🍑🍒🍍🥥🍉"
    player = visit().open(board="4x12", symbols=fruit, seed=1)
    keyboard, row = player.page.keyboard, player.draft.locator(".code")
    keyboard.type("[1l0k")
    expect(row).to_have_text("🍎🍉🍍🥥")
    expect(player.button("watermelon")).to_have_attribute("aria-keyshortcuts", "l")
    for key in ("ArrowRight", "ArrowRight", "c", "#"):
        keyboard.press(key)
    held = player.draft.locator("[aria-pressed=true]")
    expect(held).to_have_accessible_name("Hold slot 2 for the next row")

    player = visit().open(board="words", secret="crane")
    player.page.keyboard.type("1c2[r")
    expect(player.draft.locator(".code")).to_have_text("cr")


def test_watch_plays_only_what_the_chosen_strategy_says(visit):
    player, held = visit().open("watch"), []
    page, row = player.page, player.draft.locator(".code")
    expect(player.button("Share")).to_be_disabled()
    player.type("edde")
    expect(row).to_have_text("abcd")
    expect(player.button("Share")).to_be_enabled()

    page.route("**/best", lambda route: held.append(route), times=1)
    page.locator(".tray").get_by_label("Strategy").select_option("minimax")
    expect(player.status).to_have_text("It is choosing its guess.")
    player.button("Next guess").click()
    release(page, held)
    expect(row).to_have_text("aabb")
    expect(player.rows).to_have_count(0)

    for key in ("f", "Backspace", "ArrowLeft", "=", "c"):
        page.keyboard.press(key)
    page.locator(".code-canvas").click()
    player.button("Next guess").click()
    expect(player.rows.locator(".code")).to_have_text(["aabb"])
    page.reload()
    expect(page.locator(".shield .code")).to_have_text("edde")
    expect(row).to_have_text("ccde")


def test_compare_ranks_only_exact_means_and_keeps_its_board(visit, run):
    player, held = visit().open(secret="cafe"), []
    page = player.page

    def slow_strategies(route):
        asked = route.request.post_data_json
        if asked["strategy"] == "lookahead":
            held.append(route)
        elif asked["strategy"] == "optimal" or (
            asked["strategy"] == "minimax" and asked.get("games") != 10
        ):
            route.fulfill(status=422, json={"kind": "limit", "detail": "Time ran out."})
        else:
            route.continue_()

    page.route("**/evaluate", slow_strategies)
    link = handle("game/new", {"board": "3x5", "no_repeat": True})[1]["link"]
    page.goto(f"{player.url}#/game/{link}")
    player.button("Reveal").click()
    page.get_by_role("link", name="Beside the strategies").click()
    expect(page.locator("[aria-busy=true]")).to_contain_text(re.compile("Lookahead.*every secret"))
    release(page, held)
    command = page.locator(".standing", has_text="Too slow").locator("code").inner_text()
    assert run(*shlex.split(command)[1:], "--json").json["results"][0]["games"] == 60
    ranked = page.get_by_role("region", name="Ranked, over")
    expect(ranked).to_contain_text("First")
    expect(ranked).not_to_contain_text("Minimax")
    expect(page.get_by_role("region", name="Not ranked")).to_contain_text("Minimax")
    expect(page.locator(".standing", has_text="Sweep")).to_have_count(0)

    page.goto(f"{player.url}#/compare")
    expect(page.locator("article header p")).to_contain_text("3x5, no repeats")
    page.route("**/evaluate", lambda route: None)
    page.get_by_label("Board").select_option("super")
    expect(page.locator(".standing", has_text="Sweep")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Board")).to_have_value("super")


def figures_in(locator):
    text = locator.inner_text().replace(",", "")
    return [Decimal(figure) for figure in re.findall(r"\d+(?:\.\d+)?", text)]


def test_learns_figures_add_up_as_printed(visit):
    page = visit().open("learn").page
    bits, rate, guesses = figures_in(page.locator(".formula", has_text="a guess"))
    assert round(bits / rate, 2) == guesses

    for _ in range(6):
        page.locator(".lesson :not(.stale) > .bits-chart").wait_for()
        cells = page.locator(".bits-chart tbody td:last-child").all()
        gained, needed = figures_in(page.locator(".bits-chart tfoot"))
        assert sum(figures_in(cell)[0] for cell in cells) == gained == needed
        page.get_by_role("button", name="Another game").click()
