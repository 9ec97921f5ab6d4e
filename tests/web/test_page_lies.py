"""A codemaker who lies, on the page."""

from pathlib import Path

import pytest

import pegwise

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLE = Path(__file__).parents[1] / "samples" / "lying-game-v1.json"


def test_the_lie_is_shown_at_the_end_and_the_assistant_goes_on_past_a_slip(visit):
    game = pegwise.Game.load(SAMPLE)
    player = visit().open(f"game/{game.rewound(5).link()}")
    marked = player.page.locator(".row.suspect .code")
    expect(player.count).to_have_text(str(game.rewound(5).count.value))
    expect(marked).to_have_count(0)
    player.play(game.secret)
    expect(player.status).to_contain_text("Turn 2 was false")
    expect(marked).to_have_text([game.turns[1].guess])
    review = pegwise.review(game.rules, [*game.turns[:5], game.turns[-1]], secret=game.secret)
    expect(player.page.locator(".reviewed .grade .tag:last-child")).to_have_text(
        [turn.grade for turn in review.turns]
    )

    player.go("assist").page.get_by_role("button", name="Change it").click()
    player.unfold_the_rules()
    player.page.get_by_role("spinbutton", name="Slips").fill("1")
    player.click("Start")
    expect(player.page.get_by_role("button", name="Change it")).to_contain_text("1 lie")
    player.paste("aabb=0,0\naabb=2,0")
    fitting = pegwise.possible(pegwise.board(lies=1), ["aabb=0,0", "aabb=2,0"])
    expect(player.count).to_have_text(str(fitting.count.value))
    expect(player.page.locator(".diagnosis")).to_have_count(0)
