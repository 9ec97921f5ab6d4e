"""What a new player meets on a small phone."""

import json
import re

from playwright.sync_api import expect

import pegwise
from pegwise._service import handle

# A keyboard's ten letters cannot each be as wide, and a link in a sentence is as high as its line.
TOO_SMALL = """() => [...document.querySelectorAll(
    "button, nav a, select, summary, .toggle, .option")]
  .filter((one) => one.checkVisibility())
  .filter((one) => {
    const { width, height } = one.getBoundingClientRect();
    return height < 43.5 || (width < 43.5 && !one.matches(".lettered .palette *"));
  })
  .map((one) => one.ariaLabel ?? one.textContent)"""
OVERLAPPING = """() => {
  const root = document.querySelector("dialog .fields") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const boxes = [];
  for (let text; (text = walker.nextNode()); ) {
    const owner = text.parentElement;
    if (!text.data.trim() || !owner.checkVisibility() || owner.closest(".spoken, .possible h2"))
      continue;
    const range = document.createRange();
    range.selectNode(text);
    for (const box of range.getClientRects()) boxes.push({ text, box });
  }
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 3;
  return boxes
    .filter(({ text, box }) =>
      box.right > innerWidth || boxes.some((other) => other.text !== text && meet(box, other.box)))
    .map(({ text }) => text.data);
}"""


def link(*guesses, **options):
    game = handle("game/new", options)[1]
    for guess in guesses:
        game = handle("game/play", {"game": game["link"], "guess": guess})[1]
    return f"game/{game['link']}"


def expect_in_view(player, *selectors):
    for selector in selectors:
        expect(player.page.locator(selector).first).to_be_in_viewport(ratio=1)


def test_the_first_screen_and_the_guided_game(visit):
    player = visit("phone").open()
    page, guide = player.page, player.page.locator(".guidance")
    expect_in_view(player, ".brand span", ".goal", ".welcome", ".tray", ".fold")
    expect(page.locator(".goal")).to_contain_text("4 hidden pegs")
    expect(page.locator("nav a:visible")).to_have_text(["Play", "Puzzles", "Assist", "More"])
    expect(page.locator(".fold")).to_contain_text("1,296 codes are possible")
    assert "bits" not in page.locator("main").inner_text()
    player.tap("Rules")
    expect(page.locator("dialog")).to_contain_text("do not line up")
    expect(page.locator(".shortcuts")).to_have_count(0)
    page.keyboard.press("Escape")
    player.tap("Show me how", "red a", "Guess")
    expect(page.locator(".tray .refused")).to_contain_text("make the row")
    player.tap("Erase", "blue b", "red a", "green c", "yellow d", "Guess")
    expect(page.locator(".worked li")).to_contain_text(
        ["not in the secret", "right slot", "wrong slot", "not in the secret"]
    )
    player.tap("Next")
    expect(guide).to_contain_text("do not line up with the slots")
    expect(player.rows.locator(".mark").first).to_have_attribute("data-mark", "fit")
    page.keyboard.press("Enter")
    expect(guide).to_contain_text("padlocks")
    player.tap("green c", "red a", "yellow d", "yellow d")
    player.tap("Hold slot 1 for the next row", "Hold slot 2 for the next row", "Guess")
    expect(player.draft.locator(".code")).to_have_text("ca")
    player.tap("orange f", "purple e", "Guess")
    expect(guide).to_contain_text("you cracked it")
    page.keyboard.press("Enter")
    expect(page.locator(".goal")).to_contain_text("hidden")
    expect(page.locator(".welcome")).to_have_count(0)

    page.evaluate("localStorage.removeItem('pegwise.2.guided')")
    page.reload()
    player.tap("Skip")
    expect(page.locator(".welcome")).to_have_count(0)
    page.keyboard.press("Shift")
    player.tap("Rules")
    expect(page.locator(".shortcuts")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="More").tap()
    page.get_by_role("link", name="Games Go back").tap()
    expect(page.locator("article")).to_contain_text("Your games")


def test_the_last_code_is_drawn_only_when_asked_for_and_the_review_comes_next(visit):
    player = visit("phone").open(link("aabb", "acde", "caef", secret="cafe"))
    page, secret = player.page, player.page.locator("main .code", has_text="cafe")
    assert pegwise.possible(pegwise.board(), ["aabb=1,0", "acde=1,2", "caef=2,2"]).count.value == 1
    with player.holding("outlook"):  # The best guess is the secret, and it may come first.
        page.reload()
        page.locator(".fold").tap()
        expect(page.locator(".veil")).to_be_visible()
    expect(player.count).to_have_text("1")
    expect(page.locator("canvas, .best, .split, .odds")).to_have_count(0)
    player.tap("Show it")
    expect(secret.first).to_be_visible()

    page.get_by_role("switch", name="Help").tap()
    player.tap("Give me a hint")
    expect(page.locator(".hint li")).to_have_count(1)
    expect(secret).to_have_count(0)
    player.play("cafe")
    expect(page.locator(".reviewed > li")).to_have_count(4)
    expect_in_view(player, ".verdict", ".review .equation")
    expect(page.get_by_role("switch", name="Help")).not_to_be_checked()


def test_best_guesses_say_what_they_cost_and_which_guess_is_better(visit):
    player = visit("phone")
    player.keep({"pegwise.2.strategy.assist": json.dumps("advice")})
    page = player.open(link(secret="cafe")).page
    page.locator(".fold").tap()
    expect_in_view(player, ".possible .bits", ".best .cost", ".best button.guess")
    expect(page.locator(".best .cost")).to_contain_text("the win will not count")
    best = handle("best", {"strategy": "entropy", "top": 6})[1]
    expect(page.locator(".best button.guess > :last-child")).to_have_text(
        [f"{guess['lost']:.2f}" for guess in best["guesses"]]
    )
    page.locator(".better").tap()
    player.expect_guesses(best["advice"]["guess"])
    expect(page.locator(".best .cost")).to_have_count(0)
    expect_in_view(player, ".rows .row", ".tray", ".fold[aria-expanded=true]")
    expect(player.go("assist").page.get_by_label("Strategy")).to_have_value("auto")


def test_assist_keeps_or_hides_its_suggestion_and_reviews_a_lost_game(visit):
    player = visit("phone").open("assist")
    page, row = player.page, player.draft.locator(".code")
    expect(row).to_have_text("aabc")
    other = handle("best", {"strategy": "minimax"})[1]
    page.route("**/best", lambda route: route.fulfill(json=other))
    page.reload()
    expect(page.locator(".best button.guess .code").first).to_have_text("aabb")
    expect(row).to_have_text("aabc")
    page.unroute("**/best")

    page.get_by_role("switch", name="Suggest").tap()
    player.paste("aabb=1,0\nacde=1,2\ncaef=2,2")
    expect(player.count).to_have_text("1")
    expect(page.locator("main .code", has_text="cafe")).to_have_count(0)
    player.tap("Finished? Get the review")
    page.get_by_label("The true secret").fill("cafe")
    page.keyboard.press("Enter")
    expect(page.locator(".reviewed > li")).to_have_count(3)
    expect_in_view(player, ".verdict", ".review .equation")


def test_the_daily_word_by_taps_and_from_its_words_alone(visit):
    player = visit("phone").open("assist")
    page = player.page
    player.tap("Help with the daily word")
    expect(player.draft.locator(".tile")).to_have_count(5)
    expect_in_view(player, ".brand", ".draft", ".actions")
    page.keyboard.type("react")
    for letter, taps in {1: 2, 2: 2, 3: 1, 4: 2}.items():
        for _ in range(taps):
            page.get_by_role("button", name=f"Letter {letter},").tap()
    player.tap("Add turn")
    expect(player.rows.locator(".keys")).to_have_accessible_name(
        "yellow, yellow, green, yellow, grey"
    )

    page.keyboard.press("Shift")  # So that a tap near the last one is no slip.
    player.tap("Finished? Get the review")
    page.get_by_label("Your words").fill("React, moist\nblimp junky\nbrace\ngrace")
    page.get_by_label("The answer").fill("CRANE ")
    player.tap("Review it")
    expect(page.locator(".verdict")).to_have_text("Out of rows")
    expect(player.draft).to_have_count(0)
    expect(page.locator(".shield .code")).to_have_text("crane")
    expect(page.locator(".reviewed > li")).to_have_count(6)


def test_the_chooser_describes_every_board_and_keeps_what_was_set(visit):
    player = visit("phone").open()
    page, offered = player.page, []
    player.choose()
    expect(page.locator(".kinds b")).to_have_text(["Pegs", "A boxed set", "Numbers", "Words"])
    for kind in ("A boxed set", "Numbers", "Words", "Pegs"):
        player.choose(kind)
        offered += page.locator(".boards .option:has(small:not(:empty)) input").evaluate_all(
            "inputs => inputs.map((input) => input.value)"
        )
    assert set(offered) >= set(pegwise.BOARDS)

    player.choose("Fruit")
    player.unfold_the_rules()
    assert re.findall(r"(?i)colours?|lies", page.locator("dialog").inner_text()) == ["Colours"]
    page.get_by_role("switch", name="Blanks").tap()
    player.tap("Start")
    expect(page.locator(".palette .peg")).to_have_count(7)
    player.play("abcd")
    player.tap("Give me a hint", "Tell me more", "Rules")
    expect(page.locator(".hint li")).to_have_count(2)
    assert "colour" not in page.locator("body").text_content().lower()
    page.keyboard.press("Escape")
    player.choose()
    for role, name in [("radio", "Classic 4"), ("radio", "Fruit"), ("switch", "Blanks")]:
        expect(page.get_by_role(role, name=name)).to_be_checked()


def test_targets_fit_a_finger_and_large_labels_do_not_overlap(visit):
    player = visit("phone")
    page, found = player.page, {}

    def check(screen):
        player.settle()
        found[screen, "small"] = page.evaluate(TOO_SMALL)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        found[screen, "overlapping"] = page.evaluate(OVERLAPPING)
        page.evaluate("document.documentElement.style.fontSize = ''")

    player.open(link("aabbc", board="super", secret="cafed"))
    page.locator(".fold").tap()
    check("panels")
    player.choose()
    player.unfold_the_rules()
    check("chooser")
    player.go(link("aabb", "cafe", secret="cafe"))
    check("review")
    player.go(link("react", board="words", secret="crane"))
    check("words")
    player.go("assist").paste("aabb=1,0")
    player.expect_guesses("aabb")
    check("assist")
    assert {place: names for place, names in found.items() if names} == {}
