"""A board with weights on the page."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_weights_from_the_chooser_to_a_secret_that_had_none(visit):
    player = visit("phone").open("assist")
    page = player.page
    player.choose()
    player.unfold_the_rules()
    page.get_by_role("textbox", name="Weights").fill("aabb 1\nabcd -1")
    player.click("Start")
    expect(page.get_by_role("dialog")).to_contain_text("line 2")
    file = {"name": "w.csv", "mimeType": "text/csv", "buffer": b"code;weight\r\naabb;1\r\nabcd;3"}
    page.get_by_label("Weights from a file").set_input_files(file)
    expect(page.get_by_role("textbox", name="Weights")).to_have_value("code;weight\naabb;1\nabcd;3")
    player.click("Start")
    expect(page.locator(".likeliest li")).to_have_text(["abcd75%", "aabb25%"])
    page.reload()
    expect(page.locator(".possible .bits")).to_have_text("0.8")
    player.paste("aabb=0,0")
    expect(player.count).to_have_text("256")
    expect(page.locator(".likeliest li")).to_have_count(0)
    player.settle()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
