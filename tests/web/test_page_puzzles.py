"""Puzzles on the page, the secret of the day, and the result to share."""

import json
from datetime import datetime
from pathlib import Path

import pytest

import pegwise
from tests.service.examples import LOCK

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLE = Path(__file__).parents[1] / "samples" / "browser-storage-v2-puzzle.json"
DAY, SEED = datetime(2027, 1, 31, 12), 20270131


def on_that_day(player):
    player.page.clock.set_fixed_time(DAY)
    return player


def crossed(page):
    return page.locator(".pencil [aria-pressed=true]")


def test_the_puzzle_of_the_day_is_the_librarys_and_hints_lead_to_its_answer(visit):
    puzzle = pegwise.puzzle("classic", "medium", seed=SEED)
    player = on_that_day(visit("narrow")).open("puzzles")
    page, step = player.page, puzzle.reasoning().steps[0]
    expect(page.locator(".board header")).to_contain_text("Jan 31, 2027")
    player.expect_guesses(*(turn.guess for turn in puzzle.turns))
    player.tap("Hint")
    expect(page.locator(".told")).to_contain_text(step.basis)
    expect(page.locator(".used .number")).to_have_text([str(clue) for clue in step.clues])
    player.type(puzzle.secret)
    expect(page.locator(".verdict")).to_have_text("Solved with 1 hint")


def test_a_typed_puzzle_keeps_its_marks_in_every_tab_and_is_shared_without_them(visit):
    player = visit().open("puzzles")
    page = player.page
    player.click("Type in")
    page.get_by_role("textbox", name="Clues").fill(" ".join(LOCK["turns"]))
    player.click("Solve it")
    player.expect_guesses("682", "614", "206", "738", "780")

    marks = page.locator(".pencil button")
    marks.nth(28).dblclick()
    expect(crossed(page)).to_have_count(4)  # In all slots, and in each.
    for key in ("ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(marks.nth(33)).to_have_attribute("aria-pressed", "true")
    player.type("052")
    expect(page.locator(".suspect .code")).to_have_text("614")

    other = page.context.new_page()
    other.goto(f"{player.url}#/puzzles")
    other.locator(".pencil button").nth(39).click()
    page.bring_to_front()
    expect(crossed(page)).to_have_count(6)
    player.click("Clear", "Undo", "Practise", "Set a puzzle")
    expect(crossed(page)).to_have_count(0)
    page.get_by_role("link", name="A puzzle typed in").click()
    page.locator(".pencil [aria-pressed=true]").first.wait_for()
    expect(player.draft.locator(".code")).to_have_text("052")
    for key in ("Backspace", "Backspace", "4"):
        page.keyboard.press(key)
    page.reload()
    expect(crossed(page)).to_have_count(6)
    expect(player.draft.locator(".code")).to_have_text("04")

    player.click("Share")
    friend = visit("phone")
    friend.page.goto(page.get_by_role("textbox", name="This puzzle").input_value())
    friend.expect_guesses("682", "614", "206", "738", "780")
    expect(crossed(friend.page)).to_have_count(0)


def test_kept_work_opens_and_a_solved_answer_stays(visit):
    player = visit()
    player.keep(json.loads(SAMPLE.read_text(encoding="utf-8")))
    page = player.open("puzzles").page
    expect(crossed(page)).to_have_count(2)
    player.type("42")
    expect(page.locator(".verdict")).to_be_focused()
    page.keyboard.press("Backspace")
    expect(page.locator(".shield .code")).to_have_text("042")

    player.click("Clear")
    expect(page.locator(".kept")).to_contain_text("Begun")
    page.reload()
    player.click("Undo")
    expect(page.locator(".kept")).to_contain_text("Solved")
    expect(page.locator(".shield .code")).to_have_text("042")

    player.click("Type in")
    page.get_by_role("textbox", name="Clues").fill("123=2,0 456=0,0 789=0,0 345=0,0")
    expect(page.locator("dialog")).to_contain_text("3 codes fit")
    page.get_by_role("switch", name="Nothing is in the secret twice").check()
    expect(page.locator("dialog")).to_contain_text("The board is Lock, no repeats.")
    page.get_by_role("switch", name="Nothing is in the secret twice").uncheck()
    expect(page.locator("dialog")).to_contain_text("3 codes fit")
    player.click("Solve it")
    player.expect_guesses("123", "456", "789", "345")
    player.type("121")
    expect(page.locator(".shield .code")).to_have_text("121")


def test_a_child_goes_from_the_lesson_to_the_easy_puzzle_and_its_solution(visit):
    player = on_that_day(visit("phone")).open("learn")
    page = player.page
    lesson = page.locator(".lesson").first
    player.tap("Next step", "Next step")
    expect(lesson.locator(".deduction")).to_contain_text("3 + 2 = 5")
    expect(lesson.locator(".used .number")).to_have_text(["2", "3"])

    player.tap("Try today's easy puzzle")
    puzzle = pegwise.puzzle("classic", "easy", seed=SEED)
    player.expect_guesses(*(turn.guess for turn in puzzle.turns))
    expect(page.locator(".board header")).to_contain_text("The easy puzzle of")
    expect(page.locator(".legend b")).to_have_text(["fit:", "misplaced:"])
    expect(page.locator("figcaption")).to_contain_text("cross out")
    for slot in range(4):
        peg = page.locator(".clues .peg").nth(slot).bounding_box()
        cell = page.locator(".pencil button").nth(slot + 1).bounding_box()
        assert cell["x"] < peg["x"] < peg["x"] + peg["width"] < cell["x"] + cell["width"]
        assert min(cell["width"], cell["height"]) >= 44

    player.tap("Hint")
    for part in (page.locator(".clues"), player.button("Check"), page.locator(".told")):
        expect(part).to_be_in_viewport(ratio=0.9)
    page.locator(".pencil button").last.tap()
    expect(page.locator(".clues")).to_be_in_viewport(ratio=0.9)

    player.tap("Whole solution", "Show it")
    expect(page.locator(".told .deduction")).to_have_count(len(puzzle.reasoning().steps) + 1)
    player.type(puzzle.secret)
    expect(page.locator(".verdict")).to_have_text("Solved with the solution")

    player.tap("Medium")
    player.expect_guesses(*(turn.guess for turn in pegwise.puzzle(grade="medium", seed=SEED).turns))
    page.emulate_media(media="print")
    expect(page.locator(".toolbar")).to_be_hidden()
    solid = page.locator(".legend [data-mark=fit]")
    expect(solid).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(solid).to_have_css("-webkit-print-color-adjust", "exact")


def test_a_teacher_prints_a_set_and_a_class_gets_it_without_the_key(visit):
    teacher = visit().open("puzzles")
    page = teacher.page
    teacher.click("Print")
    page.get_by_role("textbox", name="Title").fill("Year 7 & <b>8</b> / 50%")
    page.get_by_role("spinbutton", name="How many").fill("2")
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("combobox", name="Board").select_option("lock")
    teacher.click("Make the set")
    expect(page.locator(".sheet-cards h2")).to_contain_text(["Puzzle 1 hard", "Puzzle 2 hard"])
    expect(page.locator(".solutions li:has(ol)").first).to_contain_text("Suppose")
    cards = page.locator(".sheet-cards").text_content()
    box, digits = (page.locator(f".{row} td").last.bounding_box() for row in ("boxes", "crossable"))
    assert digits["x"] == box["x"]

    teacher.click("Link for a class")
    link = page.get_by_role("textbox", name="For your class").input_value()
    page.goto(link.rpartition("&")[0])
    expect(page.locator(".trouble")).to_contain_text("This link is not whole")
    page.goto(link)
    expect(page.locator(".worksheet h1")).to_have_text(["Year 7 & <b>8</b> / 50%"])
    expect(page.locator(".solutions, [role=switch]")).to_have_count(0)
    assert page.locator(".sheet-cards").text_content() == cards

    page.get_by_role("link", name="Puzzle 2").click()
    second = pegwise.puzzle("lock", "hard", seed=int(link.rpartition("=")[2]) + 1)
    teacher.expect_guesses(*(turn.guess for turn in second.turns))
    teacher.click("Whole solution", "Show it")
    expect(page.locator(".told .deduction:has(ol)").first).to_contain_text("Suppose")


def test_the_secret_of_the_day_is_played_once_and_its_result_shows_no_code(visit):
    secret = pegwise.board().draw(SEED)
    player = on_that_day(visit("phone")).without_help().open()
    player.click("Today's secret")
    expect(player.page.locator(".other-secrets")).to_contain_text("Jan 31, 2027")
    player.play("aabb", secret)
    player.click("New game", "Today's secret")
    player.expect_guesses("aabb", secret)
    player.button("Share").first.click()
    *lines, link = player.page.get_by_role("textbox", name="Your result").input_value().split("\n")
    assert lines[0] == "pegwise 4x6, 2027-01-31: solved in 2 guesses"
    assert not any(map(str.isalnum, "".join(lines[1:])))
    assert pegwise.Game.from_link(link).turns == ()
