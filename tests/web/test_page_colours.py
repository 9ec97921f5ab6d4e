"""A boxed set on the page."""

from playwright.sync_api import expect


def test_a_set_is_drawn_spoken_and_remembered(visit):
    player = visit("phone", color_scheme="dark").open()
    page = player.page
    player.choose("A boxed set", "The 1970s box")
    player.unfold_the_rules()
    page.get_by_role("switch", name="Blank guesses").tap()
    player.tap("Start")
    expect(page.locator(".palette .peg")).to_have_text([*"RGBYKW-"])
    expect(page.locator(".legend [data-mark=fit]")).to_have_css("background-color", "rgb(9, 9, 11)")
    player.tap("black K", "white W", "empty", "empty", "Guess")
    expect(player.status).to_contain_text("black")
    player.tap("Give me a hint")
    expect(page.locator(".hint .named .peg").first).to_be_visible()

    player.open("assist")
    expect(page.locator(".palette .peg")).to_have_text([*"RGBYKW-"])
    player.choose()
    expect(page.get_by_role("radio", name="The 1970s box")).to_be_checked()
    player.choose("Another set")
    page.get_by_role("spinbutton", name="Colours").fill("3")
    page.get_by_label("Your colours").fill("pink, brown, white")
    player.tap("Start")
    expect(player.button("pink P")).to_be_visible()
    player.choose("The children")
    player.tap("Start")
    expect(player.button("orange O")).to_be_visible()
    player.choose("Numbers", "A lock")
    player.tap("Start")
    expect(page.locator(".palette .peg")).to_have_text([*"0123456789-"])
    page.reload()
    player.choose("A boxed set", "Your set")
    player.tap("Start")
    expect(player.button("pink P")).to_be_visible()
