"""The codemaker's best odds: the lesson, and the computer that draws by them."""

from playwright.sync_api import expect


def test_the_lesson_leads_to_a_game_and_the_chooser_offers_other_boards(visit, clock):
    """The clock stands still, so that the odds are found on a busy machine too."""
    player = visit().open("learn")
    page = player.page
    lesson = page.locator(".lesson", has_text="Which secret to choose")
    expect(lesson).to_contain_text("560/129")
    expect(lesson.locator("tbody tr").first).to_contain_text("never")
    player.click("Play against these odds")

    for slots, shown in (("6", "take too long"), ("2", "2x6, weighted")):
        if slots == "6":
            page.get_by_role("button", name="Board: 4x6, weighted").click()
            player.choose("Pegs", "Any size")
            player.unfold_the_rules()
            page.get_by_role("switch", name="Best odds").check()
        page.get_by_label("Slots").fill(slots)
        player.click("Start")
        expect(page.locator("body")).to_contain_text(shown)
