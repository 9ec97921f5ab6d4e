"""The assistant, the review and the pages for reading, in a real browser."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import pegwise
from tests.browsing import on_the_site

VIOLATIONS = 'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)'


def tap_marks(player, fit, misplaced):
    for peg, taps in enumerate([1] * fit + [2] * misplaced, 1):
        for _ in range(taps):
            player.page.get_by_role("button", name=f"Key peg {peg}:").tap()


def test_an_assisted_game_with_a_wrong_response_and_its_repair(visit):
    player = visit("phone").open("assist")
    page = player.page
    expect(player.draft).to_contain_text("best guess")
    player.tap("Fill", "red a")
    tap_marks(player, 0, 1)
    expect(player.status).to_contain_text("every match is a fit")
    player.tap("Paste")
    page.get_by_role("textbox", name="Turns").fill("aabb 1 0\nacde 1 blak")
    expect(page.locator("dialog")).to_contain_text("Line 2")
    expect(player.button("Use these turns")).to_be_disabled()
    page.get_by_role("textbox", name="Turns").fill("guess,W,B\naabb,0,1\nAny ideas?")
    expect(page.locator("dialog .reading")).to_contain_text("Skipped line 3: Any ideas?")
    expect(page.locator("dialog li small")).to_have_text(["1 fit, 0 misplaced"])
    page.keyboard.press("Escape")
    player.paste("1. aabb: 1 black\n2. acde: 2 black 1 white\n3. caff: 3 black\n")
    expect(page.locator(".row.suspect")).to_have_count(2)
    player.tap("green c", "red a", "orange f", "yellow d")
    tap_marks(player, 3, 0)
    expect(player.status).to_have_text("3 fit, 0 misplaced.")
    player.tap("Add turn")
    expect(page.locator(".row.suspect .number")).to_have_text(["2"])
    page.get_by_role("button", name="Make it 1 fit, 2 misplaced").tap()
    expect(player.count).to_have_text("1")
    expect(player.draft.locator(".code")).to_have_text("cafe")
    tap_marks(player, 4, 0)
    player.tap("Add turn")
    expect(page.locator(".verdict")).to_have_text("Solved in 5 guesses")


def test_the_true_secret_marks_the_wrong_row_which_can_be_edited(visit):
    player = visit("phone").open("assist")
    page = player.page
    player.paste("aabb=2,0\nacde=1,2")
    player.tap("Check")
    page.get_by_label("The true secret").fill("CAFE")
    page.keyboard.press("Enter")
    expect(page.locator(".row.suspect .number")).to_have_text(["1"])
    player.tap("Edit turn 1")
    for _ in range(2):
        page.get_by_role("button", name="Key peg 2:").tap()
    player.tap("Save")
    expect(page.locator(".diagnosis")).to_contain_text("Every response is right")
    expect(page.locator(".reviewed > li")).to_have_count(2)
    player.tap("Edit turn 2", "Delete", "Forget the secret")
    expect(player.count).to_have_text("256")


def test_a_game_without_marks_offers_its_responses(visit):
    player = visit("phone").open("assist", assisted=True, board="jotto")
    player.page.keyboard.type("pasta")
    player.tap("2 letters in common", "Add turn")
    expect(player.rows).to_have_text(re.compile("pasta2$"))


def test_hints_a_review_and_another_try(visit):
    player = visit().open(secret="cafe")
    page = player.page
    player.type("aaaa")
    expect(player.count).to_have_text("500")
    for steps, label in enumerate(["Give me a hint", "Tell me more", "Tell me more"], 1):
        player.button(label).click()
        expect(page.locator(".hint li")).to_have_count(steps)
    expect(page.locator(".hint li").first).to_contain_text("of its pegs is in the secret")
    player.type("acde", "cafe")
    expect(page.locator(".equation strong").first).to_have_text("4.34")
    expect(page.locator(".reviewed > li").first).to_contain_text("Guesses lost0.53")
    chart = page.locator(".line-chart svg")
    expect(chart).to_have_attribute("aria-label", re.compile(r"You: 10.3, 9.0.*Optimal play: 10.3"))

    player.rows.nth(1).get_by_role("button").click()
    expect(page.locator(".match-lines [data-mark=fit]")).to_have_count(1)
    expect(page.locator(".match-lines [data-mark=misplaced]")).to_have_count(2)
    page.keyboard.press("Escape")
    page.locator(".reviewed > li").nth(1).get_by_role("button").click()
    expect(player.count).to_have_text("500")
    expect(page.locator(".shield .peg")).to_have_count(0)


def test_watch_knuth_play(visit):
    player = visit().open("watch")
    player.page.locator(".tray").get_by_label("Strategy").select_option("minimax")
    player.page.locator(".draft").focus()
    player.type("edde")
    for guess in ("aabb", "ccde", "cfcf", "addd"):
        expect(player.draft.locator(".code")).to_have_text(guess)
        player.button("Next guess").click()
    player.button("Run").click()
    expect(player.page.locator(".verdict")).to_have_text("Solved in 5 guesses")


@on_the_site
def test_learn_and_compare_show_the_engines_figures(visit):
    reader = visit().open("learn")
    page = reader.page
    page.get_by_role("button", name="1 fit, 1 misplaced leaves").click()
    for figure in ("(1,296 / 208) = 2.64 bits", "3.06 bits", "4.340", "≥ 4,986", "5,625"):
        expect(page.locator("article")).to_contain_text(figure)
    reader.open(secret="cafe").type("aabb", "cafe")
    page.get_by_role("link", name="Beside the strategies").click()
    expect(page.locator(".standing.you .mean")).to_contain_text("2.00")
    for strategy, mean in {"Minimax": "4.476", "Optimal": "4.340"}.items():
        expect(page.locator(".standing", has_text=strategy)).to_contain_text(mean)


@pytest.mark.parametrize(
    ("backend", "size", "scheme"),
    [("site", "narrow", "dark"), ("server", "desktop", "light")],
    indirect=["backend"],
)
def test_nothing_serious_for_axe_and_nothing_wider_than_the_screen(visit, size, scheme):
    player = visit(size, color_scheme=scheme)
    page, found = player.page, {}

    def check(state, ready):
        page.locator(ready).first.wait_for()
        player.settle()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for violation in page.evaluate(VIOLATIONS):
            if violation["impact"] in ("serious", "critical"):
                found[state, violation["id"]] = [node["html"] for node in violation["nodes"]][:3]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found[state, "too wide"] = True

    def unfold():
        if size == "narrow":
            page.locator(".fold").tap()

    player.open(secret="cafe").play("aabb")
    unfold()
    check("playing", ".meter i")
    player.type("cafe")
    check("review", ".reviewed")
    page.get_by_role("button", name="Board: 4x6").click()
    check("choosing", "dialog")
    player.open("assist").paste("aabb=1,0\nacde=2,1\ncaff=3,0")
    check("clash", ".suspects")
    player.go(f"game/{pegwise.Game('words', secret='crane').link()}").play("react")
    unfold()
    check("words", ".meter i")
    player.go("guide")
    check("guide", ".guidance")
    player.go("puzzles").click("Hint")
    check("puzzle", ".used")
    player.open("learn")
    check("learn", ".data-table .top")
    assert found == {}
