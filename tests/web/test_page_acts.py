"""One tap is one act, on the game that the player saw. A result says how it came about."""

from playwright.sync_api import expect

import pegwise

# A click as the browser reports it, at a time of the test's choosing. So no test is timed.
MOUSE = {"button": "left", "clickCount": 1}


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_click(player, control, between, apart=0.7):
    """Click twice on one spot, `apart` seconds apart by the events' clock, waiting `between`."""
    spot, page = centre(control), player.page
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now() / 1000")
    for moment, then in [(start, between), (start + apart, player.settle)]:
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": moment, **spot, **MOUSE}
            session.send("Input.dispatchMouseEvent", event)
        then()


def test_a_double_click_acts_once(visit):
    player = visit().open(secret="cafe")
    page, moves = player.page, []
    page.on("request", lambda sent: "/game/" in sent.url and moves.append(sent.url))

    def turns(count):
        return lambda: (expect(player.rows).to_have_count(count), player.settle())

    player.settle()
    double_click(player, page.locator(".best button.guess").first, turns(1))
    page.keyboard.type("aabb")
    player.click(*(f"Hold slot {slot} for the next row" for slot in range(1, 5)))
    double_click(player, player.button("Guess"), turns(2))
    player.click("Hold slot 4 for the next row")
    double_click(player, player.button("Guess"), turns(3))
    expect(player.status).to_have_text("1 more to fill the row.")
    double_click(player, player.button("Undo"), turns(2), apart=0.3)  # Undo alone repeats.
    player.expect_guesses("abcd")

    player.button("Rules").dblclick()
    player.click("Close")

    player.go("assist").settle()
    player.click("Key peg 1: none")
    double_click(player, player.button("Add turn"), turns(1))
    page.keyboard.type("f")
    expect(player.draft.locator(".code")).to_have_text("f")
    assert sum(move.endswith("play") for move in moves) == 4


def test_an_act_belongs_to_the_game_that_was_seen(visit):
    player = visit().open(secret="cafe")
    page = player.page
    player.play("aabb", "acde", "ffff")
    with player.holding("game/rewind"):
        player.click("Undo", "Undo", "Undo", "Reveal")
    player.expect_guesses("aabb", "acde")
    player.click("Redo")
    player.expect_guesses("aabb", "acde", "ffff")

    with player.holding("turn"):
        page.keyboard.type("dddd")
        page.mouse.move(**centre(player.button("Guess")))
        page.mouse.down()
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()
    player.expect_guesses("aabb", "acde", "ffff", "dddd")

    player.settle()
    with player.holding("outlook", "best"):
        player.choose("Hardest")
        player.click("Start")
        player.expect_guesses()
        assert page.locator(".possible .count:visible, .best .guess:visible").count() == 0


def test_only_a_first_try_without_help_is_a_win(visit):
    player = visit("phone").open(secret="cafe")
    page = player.page
    results, marks = page.locator(".results"), page.locator(".tray .game-marks")

    def link(*guesses, **options):
        game = pegwise.Game(**options)
        for guess in guesses:
            game.play(guess)
        return f"game/{game.link()}"

    player.play("aabb")
    player.tap("Reveal")
    expect(results).to_contain_text("0 won of 1")
    player.tap("Undo")
    player.draft.wait_for()
    player.play("cafe")
    expect(marks).to_contain_text("revealed")
    expect(results).to_contain_text("0 won of 1")

    player.go(link("aabb", "face", secret="face")).tap("Undo")
    player.expect_guesses("aabb")
    player.play("face")
    expect(marks).to_contain_text("undo")
    expect(results).to_contain_text("0 won of 1")

    player.go(link(secret="dead")).tap("Give me a hint")
    player.play("dead")
    expect(marks).to_have_text("hints")
    expect(results).to_contain_text("0 won of 2And 1 solved with")
    player.go(link(secret="beef", guesses=2)).play("beef")
    player.go(link(secret="fade")).play("aaaa", "fade")
    expect(marks).to_be_hidden()

    page.get_by_role("link", name="All results").tap()
    expect(results.locator("h2")).to_have_text(["4x6", "4x6, 2 rows"])
    expect(results).to_contain_text(["1 won of 3", "1 won of 1"])
    bars = results.first.locator(".trend li")
    expect(bars).to_have_count(3)
    review = pegwise.review(pegwise.board("4x6"), ["aaaa=1,0", "fade=4,0"])
    expect(bars.last).to_have_text(f"{review.lost:.2f}")
