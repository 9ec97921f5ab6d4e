"""Pasted text whose responses cannot all be read, in a real browser."""

from playwright.sync_api import expect


def test_a_response_that_cannot_be_read_is_tapped_in(visit):
    player = visit("phone").open("assist")
    page = player.page
    text = "aabb 1 black 1 white\nccdd yksi musta\nShould I try eeff?"
    player.tap("Paste")
    box = page.get_by_role("textbox", name="Turns")
    box.fill(text)
    dialog = page.locator("dialog")
    expect(dialog.locator("li .code")).to_have_text(["aabb", "ccdd", "eeff"])
    dialog.get_by_role("button", name="Key peg 1:").tap()
    player.tap("It got 1 fit, 0 misplaced")
    expect(player.button("Use these turns")).to_be_disabled()
    player.tap("Leave it out")
    expect(box).to_have_value(text)
    player.tap("Use these turns")
    player.expect_guesses("aabb", "ccdd")
    expect(player.count).to_have_text("52")

    player.tap("Paste")
    box.fill("Wordle 900 3/6\n\n⬛⬛⬛⬛⬛ crane\n⬛🟨🟨⬛🟩 moist")
    player.tap("Open it on the daily word", "Use these turns")
    player.expect_guesses("crane", "moist")


def test_a_clue_in_another_language_finds_its_board(visit):
    player = visit("phone").open("puzzles")
    page = player.page
    player.tap("Type in")
    page.get_by_role("textbox", name="Clues").fill("375 - eine Ziffer stimmt und sitzt richtig")
    dialog = page.locator("dialog")
    expect(dialog).to_contain_text("The board is Lock.")
    expect(dialog.locator("li .code")).to_have_text("375")
    dialog.get_by_role("button", name="Key peg 1:").tap()
    player.tap("It got 1 fit, 0 misplaced", "Solve it")
    player.expect_guesses("375")
    expect(page.locator("main")).to_contain_text("192 codes fit these clues")
