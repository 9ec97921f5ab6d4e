"""The site before its engine is ready, and when the engine's workers are in trouble."""

import json
import re

from playwright.sync_api import expect

import pegwise


def kept_game(player):
    kept = player.page.evaluate("({...localStorage})")
    name = json.loads(kept["pegwise.2.current.play"])
    return pegwise.Game.from_link(json.loads(kept[f"pegwise.2.game.{name}"])["link"])


def worker(player, name):
    return next(one for one in player.page.workers[::-1] if one.evaluate("name") == name)


def test_the_board_takes_pegs_and_a_guess_while_the_engine_loads(visit, backend):
    backend.engine_open.clear()
    player = visit("phone").open()
    player.tap("red a", "red a", "blue b")
    expect(player.button("Slot 3: blue b")).to_be_visible()
    expect(player.page.locator(".loading")).to_have_text(re.compile(r"[1-4]\.\d of \d+\.\d MB"))
    player.tap("blue b", "Guess")
    expect(player.status).to_contain_text("as soon as the engine is ready")
    backend.engine_open.set()
    expect(player.rows.locator(".code")).to_have_text(["aabb"])
    expect(player.page.locator(".loading")).to_have_count(0)
    game = kept_game(player)
    assert [turn.guess for turn in game.turns] == ["aabb"]
    assert game.seed != 0  # That of the board which was drawn first, the same for everyone.


def test_a_friends_challenge_takes_pegs_while_the_engine_loads(visit, backend):
    backend.engine_open.clear()
    link = pegwise.Game(pegwise.board("words"), secret="crane", guesses=3).link()
    player = visit("phone").open(f"game/{link}")
    expect(player.page.locator(".rows > .row")).to_have_count(3)
    player.type("crane")
    expect(player.draft.locator(".code")).to_have_text("crane")
    backend.engine_open.set()
    expect(player.page.locator(".verdict")).to_have_text("Solved in 1 guess")


def test_a_half_filled_row_outlasts_the_engines_arrival(visit, backend):
    backend.engine_open.clear()
    player = visit("phone").open()
    player.tap("red a", "green c")
    backend.engine_open.set()
    expect(player.count).to_have_text("1,296")
    expect(player.button("Slot 2: green c")).to_be_visible()


def test_a_kept_game_is_drawn_without_the_engine(visit, backend):
    player = visit(service_workers="block").open(board="super", secret="cafeh")
    player.type("aabbc")
    expect(player.rows).to_have_count(1)
    player.page.evaluate(
        "async () => { for (const name of await caches.keys()) caches.delete(name) }"
    )
    backend.engine_open.clear()
    player.page.reload()
    expect(player.rows.locator(".code")).to_have_text(["aabbc"])
    player.type("cafeh")
    backend.engine_open.set()
    expect(player.page.locator(".verdict")).to_have_text("Solved in 2 guesses")


def test_a_cut_or_altered_download_is_fetched_again_alone(visit, backend):
    cut, altered, *others = (path for path in backend.files if path.startswith("engine/"))
    backend.cuts[cut] = 2
    intact = backend.files[altered]
    backend.files[altered] = intact[::-1]
    player = visit().open()
    expect(player.page.locator(".loading")).to_contain_text("Trying again")
    while [path for path, _ in backend.sent].count(altered) < 2:
        player.page.wait_for_timeout(100)
    backend.files[altered] = intact
    expect(player.count).to_have_text("1,296")
    asked = [path for path, _ in backend.sent]
    assert [asked.count(path) for path in [cut, *others]] == [3] + [1] * len(others)


def test_a_part_that_a_new_release_removed_asks_for_a_reload(visit, backend):
    del backend.files[next(path for path in backend.files if path.startswith("engine/"))]
    expect(visit().open().page.locator(".trouble")).to_contain_text("The site has changed")


def test_a_browser_without_webassembly_is_told_so(visit, backend):
    player = visit()
    player.page.add_init_script("delete globalThis.WebAssembly")
    player.open()
    expect(player.page.locator(".trouble")).to_contain_text("needs WebAssembly")
    expect(player.page.locator(".trouble")).to_contain_text("pegwise web")
    assert not any(path.startswith("engine/") for path, _ in backend.sent)


def test_workers_that_die_are_replaced_and_nothing_is_lost(visit):
    player = visit().open(secret="cafe")
    best = player.page.locator(".best .answer > :not(.stale) button").first
    player.type("aabb")
    expect(player.count).to_have_text("256")
    expect(best).to_be_visible()
    # One dies silently with the next move in hand, and the other with an error.
    worker(player, "moves").evaluate("() => { postMessage = () => close() }")
    worker(player, "long questions").evaluate("setTimeout(() => { throw Error('Stopped.') })")
    player.type("acde")
    expect(player.count).to_have_text("33")
    expect(player.rows).to_have_count(2)
    expect(best).to_be_visible()


def test_no_move_waits_for_a_long_question_which_is_dropped(visit):
    player = visit().open(secret="cafe")
    best = player.page.locator(".best .answer > :not(.stale) button").first
    expect(best).to_be_visible()
    endless = worker(player, "long questions")
    endless.evaluate("() => { postMessage = () => { for (;;); } }")
    player.type("aabb")
    expect(player.count).to_have_text("256")
    with endless.expect_event("close", timeout=45_000):  # Well before it would count as hung.
        player.type("acde")
        expect(player.count).to_have_text("33")
    expect(best).to_be_visible()
