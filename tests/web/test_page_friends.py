"""Two players on the page, and what the page says in words."""

import pytest

from pegwise._service import handle
from tests.browsing import Visitor

expect = pytest.importorskip("playwright.sync_api").expect

ANN = "<b>Ann</b>"


def set_secret(player, secret, length=None):
    if length:
        player.button("Set a secret for a friend").click()
        player.page.get_by_label("Your name").fill(ANN)
        player.page.get_by_label("Your friend's name").fill("Bob")
        player.page.get_by_role("combobox").select_option(label=length)
    else:
        player.button("Set the next secret").click()
    player.page.get_by_role("region", name="The secret").locator(".status").click()
    player.type(secret)
    box = player.page.get_by_role("textbox", name="Send this link")
    link = box.input_value()
    for control in (box, player.button("Copy: Send this link")):
        expect(control).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".board .row .peg")).to_have_count(0)
    return link


def sent_back(player):
    player.button("Send it back").click()
    return player.page.get_by_role("textbox", name="This game").input_value()


def follow(player, link, words):
    player.page.goto(link)
    expect(player.page.locator(".contest")).to_contain_text(words)


def expect_names(player, *names):
    player.click("Play another match")
    for label, name in zip(("Your name", "Your friend's name"), names, strict=True):
        expect(player.page.get_by_label(label)).to_have_value(name)


def test_a_challenge_and_a_match_by_links_alone(visit):
    ann, bob = visit("phone").without_help().open(), visit("phone")
    for player in (ann, bob):
        player.page.set_viewport_size({"width": 360, "height": 640})
    link = set_secret(ann, "edde", "One challenge")
    assert "edde" not in link
    follow(bob, link, f"{ANN}'s challenge")
    bob.type("aabb")
    expect(bob.rows).to_have_count(1)
    bob.button("Undo").click()
    expect(bob.rows).to_have_count(0)
    bob.type("ddee", "edde")
    follow(ann, sent_back(bob), "Bob found the secret in 2 guesses, with undo.")
    expect(ann.page.locator(".reviewed > li")).to_have_count(2)

    first = set_secret(ann, "abcd", "A match of 1 round")
    follow(bob, first, f"{ANN} scores a point for each guess, or 11 if the secret is not found.")
    expect(bob.button("Undo").or_(bob.button("Set a secret for a friend"))).to_have_count(0)
    expect(bob.page.locator(".possible")).to_be_hidden()
    bob.type("aaaa", "bbbb", "abcd")
    why = f"{ANN} scored 3 points: one for each guess that Bob needed. {ANN} leads, 3 to 0."
    follow(ann, set_secret(bob, "ffff"), why)
    expect(ann.page.get_by_text(why)).to_be_in_viewport(ratio=1)
    ann.type("ffff")
    result = f"{ANN} wins the match, 3 to 1"
    new_tab = Visitor(bob.page.context.new_page(), bob.url)
    follow(new_tab, sent_back(ann), result)
    new_tab.page.close()
    expect(bob.page.locator(".contest")).to_contain_text(result)
    bob.page.get_by_role("link", name="Round 1: 3").click()
    expect(bob.rows).to_have_count(3)
    follow(bob, first, result)

    for player, names in ((ann, (ANN, "Bob")), (bob, ("Bob", ANN))):
        expect(player.go("play").page.locator(".contest")).to_contain_text(result)
        expect_names(player, *names)
        page = player.go("games").page
        expect(page.locator(".finished li", has_text="against")).to_contain_text(result)
        expect(page.locator(".kept li")).to_have_count(2)  # The other is the challenge.
    bob.tap(f"Delete {ANN} against Bob, round 1 of 1", "Delete")
    expect(bob.page.locator(".kept li")).to_have_count(1)


def test_a_match_on_one_device_and_the_words_of_a_review(visit):
    player = visit("phone").open(board="3x3", either_or=True, secret="abc")
    player.type("[abbc")
    expect(player.status).to_contain_text("no win yet")
    set_secret(player, "cca", "A match of 1 round")
    player.click("Hand the device over", "Reveal")
    expect(player.page.get_by_role("dialog")).to_contain_text(f"{ANN} will score 11 points.")
    player.button("Play on").press("Enter")
    player.play("aaa")
    player.click("Reveal")
    player.button("Give up").press("Enter")
    expect(player.status).to_contain_text("11 points for a secret that was not found")
    set_secret(player, "bbb")
    player.page.reload()
    expect(player.page.locator(".contest")).to_contain_text(f"{ANN} leads, 11 to 0.")
    player.type("bbb")
    expect(player.page.locator(".contest")).to_contain_text(f"{ANN} wins the match, 11 to 1.")
    expect(player.page.locator(".equation")).to_contain_text("1guess played")
    expect_names(player, ANN, "Bob")
    player.open("results")
    expect(player.page.locator("main")).not_to_contain_text("10 rows")

    def open_game(*guesses, **options):
        link = handle("game/new", options)[1]["link"]
        for turn in guesses:
            link = handle("game/play", {"game": link, **turn})[1]["link"]
        player.page.goto(f"{player.url}#/game/{link}")
        expect(player.rows).to_have_count(len(guesses))

    review = player.page.locator(".review")
    open_game({"guess": "ab"}, board="2x3", adversary=True)
    player.button("Reveal").click()
    expect(review).to_contain_text("by the adversary")
    assert "luck" not in review.text_content().lower()

    open_game(*[{"guess": g, "response": "1,0"} for g in ("aa", "bb")], board="2x3", assisted=True)
    player.button("Check").click()
    player.page.get_by_role("textbox", name="The true secret").fill("ab")
    player.page.keyboard.press("Enter")
    expect(review).to_contain_text("Not solved in 2 guesses")

    open_game({"guess": "raise", "response": "YY..G"}, board="words", hard=True, assisted=True)
    player.page.keyboard.type("moist")
    expect(player.status).to_contain_text("an earlier response may be wrong")
    expect(player.status).not_to_contain_text("=")
