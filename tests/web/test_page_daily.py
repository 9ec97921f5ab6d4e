"""The daily word in the page's assistant."""

from playwright.sync_api import expect


def test_the_assistant_takes_up_the_daily_word_and_a_word_that_it_lacks(visit):
    player = visit("phone").open("assist")
    page = player.page
    player.tap("Help with the daily word")
    expect(player.draft).to_contain_text("best guess")
    expect(player.count).to_have_text("11,980")
    player.paste("rower=.GGGG\nblimp=.....\nshirt=...Y.\ncaved=...G.\njunky=.....")
    expect(page.locator(".diagnosis")).to_contain_text("It would look like ?ower.")
    expect(page.locator(".row.suspect")).to_have_count(0)
    player.tap("Add the word")
    box = page.get_by_label("A word that fits")
    box.fill("zowee")
    player.tap("Add")
    expect(page.locator("dialog")).to_contain_text("contradicts turn 1")
    box.fill("Zower")
    player.tap("Add")
    expect(player.draft.locator(".code")).to_have_text("zower")
    page.reload()
    expect(player.count).to_have_text("1")
