"""No game is lost: not to a link, a second tab, New, a failure or a full storage."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pegwise
from pegwise._service import handle
from tests.browsing import Visitor
from tests.linked import forget  # noqa: F401

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return json.loads((SAMPLES / name).read_text())


def challenge(secret):
    return f"game/{pegwise.Game(secret=secret).link()}"


def expect_listed(player, *games):
    """Go to the list of games, each of which has some words. The unfinished come first."""
    player.go("games")
    expect(player.page.locator(".kept li")).to_contain_text(games)
    expect(player.page.locator(".kept li")).to_have_count(len(games))


def take_up(player, words):
    player.go("games")
    player.page.locator(".kept li", has_text=words).get_by_role("link").click()


def test_links_new_and_reveal_lose_no_game(visit):
    player = visit("phone").without_help().open(secret="cafe")
    page = player.page
    player.play("aabb", "acde")
    page.keyboard.type("ca")
    page.reload()
    player.expect_guesses("aabb", "acde")
    expect(player.draft.locator(".code")).to_have_text("ca")

    player.go(challenge("ffff")).play("abcd")
    player.go(challenge("eeee")).play("aaaa", "bbbb", "cccc")
    player.button("New").click()
    player.expect_guesses()
    expect(page).to_have_url(re.compile("#/play$"))
    player.go(challenge("ffff")).expect_guesses("abcd")
    expect_listed(player, "3 turns so far", "1 turn so far", "2 turns so far")

    take_up(player, "2 turns so far")
    expect(player.draft.locator(".code")).to_have_text("ca")
    player.button("New").click()
    player.button("Back to it").click()
    player.expect_guesses("aabb", "acde")
    player.button("Reveal").click()
    player.button("Undo").click()
    expect(player.draft).to_be_visible()
    player.expect_guesses("aabb", "acde")


def test_a_second_tab_catches_up_and_the_win_counts(visit):
    first = visit("phone").without_help().open(secret="cafe")
    first.play("aabb")
    second = Visitor(first.page.context.new_page(), first.url).open()
    first.play("acde")
    second.expect_guesses("aabb", "acde")
    with second.holding("game/play"):
        with second.page.expect_request("**/game/play"):
            second.type("ffff")
        first.play("cade")
        second.page.wait_for_function("() => Object.values(localStorage).join().includes('cade=')")
    expect(second.status).to_contain_text("gone on in another tab")
    second.play("cafe")
    first.page.bring_to_front()
    first.expect_guesses("aabb", "acde", "cade", "cafe")

    first.click("New")
    first.expect_guesses()
    first.play("dddd")
    second.expect_guesses("aabb", "acde", "cade", "cafe")
    expect_listed(first, "1 turn so far", "Solved in 4 guesses")
    expect(first.go("results").page.locator(".results")).to_contain_text("1 won of 1")


def test_an_assisted_game_can_be_had_back_and_leaves_nothing_to_the_next(visit):
    player = visit("phone").open("assist")
    page = player.page
    expect(player.draft).to_contain_text("best guess")
    with page.expect_response("**/game/new"):
        player.click("New")
    player.settle()
    expect(player.draft).to_contain_text("best guess")

    player.paste("aabb=1,0\nacde=1,2")
    player.expect_guesses("aabb", "acde")
    page.keyboard.type("ca")
    player.click("Edit turn 1", "Cancel")
    expect(player.draft.locator(".code")).to_have_text("ca")
    player.click("Check")
    page.get_by_label("The true secret").fill("ffff")
    page.keyboard.press("Enter")
    expect(page.locator(".shield")).to_contain_text("ffff")
    ways = [(lambda: player.click("New"), []), (lambda: player.paste("ffff=0,0"), ["ffff"])]
    for leave, guesses in ways:
        leave()
        player.expect_guesses(*guesses)
        expect(page.locator(".shield")).to_have_count(0)
        player.button("Back to it").press("Enter")  # A click here, so soon, would be a double one.
        player.expect_guesses("aabb", "acde")
    player.click("Forget the secret")
    expect(page.locator(".shield")).to_have_count(0)
    player.paste("aaaa=1,0\nacde=1,2\ncafe=4,0")
    page.get_by_role("button", name="Try this turn again").first.click()
    player.expect_guesses()
    player.click("Redo")
    player.expect_guesses("aaaa", "acde", "cafe")


def test_a_failure_is_shown_and_costs_nothing(visit):
    player = visit().open(secret="cafe")
    page = player.page
    player.play("aabb")
    player.fail_once("game/open")
    page.reload()
    expect(page.locator(".trouble")).to_contain_text("It failed.")
    player.fail_once("best")
    player.click("Try again")
    player.expect_guesses("aabb")
    expect(page.locator(".best button").first).to_be_visible()  # It was asked again.
    player.fail_once("about")
    player.click("Share")
    expect(page.locator(".toast")).to_have_text("It failed.")

    # A move that is answered after its page was left must not change the game unseen.
    with player.holding("game/new"):
        player.click("New")
        player.go("games")
    expect_listed(player, "1 turn so far")
    player.go("play").expect_guesses("aabb")


@pytest.mark.parametrize("kind", ["full", "blocked"])
def test_a_storage_that_takes_nothing_gets_a_message_and_the_game_goes_on(visit, kind):
    player = visit("phone").without_help()
    page = player.page
    if kind == "blocked":
        page.add_init_script(
            """for (const area of ["localStorage", "sessionStorage"])
                 Object.defineProperty(window, area, { get() { throw Error("Blocked.") } })"""
        )
    else:
        player.keep({"filler": ""})
        page.evaluate(
            """() => { for (let size = 1 << 23; size; size >>= 1)
                 try { localStorage.filler += "x".repeat(size) } catch {} }"""
        )
    player.open(challenge("cafe")).play("aabb")
    expect(page.locator("#storage")).to_contain_text("full or blocked")
    page.get_by_role("link", name="Export your games").click()
    [game] = exported(player)["games"]
    assert pegwise.Game.from_link(game["link"]).turns[0].guess == "aabb"
    if kind == "full":
        page.evaluate("delete localStorage.filler")
        player.go(challenge("cafe")).play("acde")
        expect(page.locator("#storage")).to_be_empty()
        assert "acde=1,2" in page.evaluate("Object.values(localStorage).join()")


def exported(player):
    with player.page.expect_download() as download:
        player.click("Export")
    return json.loads(download.value.path().read_text())


def import_file(player, text):
    file = {"name": "games.json", "mimeType": "application/json", "buffer": text.encode()}
    player.page.locator("input[type=file]").set_input_files(file)
    return player.page.locator(".outcome")


def test_games_are_imported_named_deleted_and_exported(visit):
    player = visit("phone").open("games")
    page, archive = player.page, sample("games-v2.json")
    for text, words in {
        "aabb=1,0": "not a file of games",
        json.dumps(archive | {"version": 4}): "Another release",
        "\ufeff" + json.dumps(archive, indent=2).replace("\n", "\r\n"): "Added 3 games.",
        json.dumps(archive | {"games": [*archive["games"], None]}): "here: 3 games. Damaged",
    }.items():
        expect(import_file(player, text)).to_contain_text(words)
    again = exported(player)
    assert (again["games"], again["results"]) == (archive["games"], archive["results"])

    odd = {"id": "x", "link": pegwise.Game(seed=1).link(), "name": "Odd", "summary": {"turns": 1}}
    import_file(player, json.dumps(archive | {"games": [odd | {"marks": 1}]}))
    player.tap("Rename Odd")
    page.get_by_label("Name", exact=True).fill("<b>Mine</b>")
    player.tap("Save", "Delete <b>Mine</b>", "Delete")
    expect_listed(player, "1 turn so far", "Assist", "Solved in 3 guesses")
    take_up(player, "Solved")
    expect(page.locator(".reviewed > li")).to_have_count(3)


def played(kept, *guesses):
    """The same kept game in a later export."""
    link = kept["link"]
    for guess in guesses:
        game = handle("game/play", {"game": link, "guess": guess})[1]
        link = game["link"]
    turns = [f"{turn['guess']}={turn['response']}" for turn in game["turns"]]
    summary = kept["summary"] | {"turns": turns, "over": game["over"], "won": game["won"]}
    return kept | {"link": link, "summary": summary}


def test_an_export_has_everything_and_the_further_copy_is_kept(visit, forget):  # noqa: F811
    player = visit("phone")
    page, archive = player.page, sample("games-v3.json")
    archive["settings"]["help"] = False
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true, false)")
    player.open().go("games")
    assert not page.evaluate("window.asked")

    def expect_import(words, **parts):
        expect(import_file(player, json.dumps(archive | parts))).to_contain_text(words)

    expect_import("Added 4 games and 1 puzzle.")
    assert exported(player) == archive
    expect_listed(player, "1 turn so far", "Ann leads, 2 to 0", "Assist")
    expect(page.locator(".at-risk")).to_contain_text("press Export")
    assert page.evaluate("window.asked")

    game = archive["games"][0]
    [(link, work)] = archive["puzzles"].items()
    solved = {link: work | {"solved": True, "changed": 1}}
    expect_import("up to date: 1 game and 1 puzzle.", games=[played(game, "bbbb")], puzzles=solved)
    expect_import("Already here: 4 games and 1 puzzle.")
    expect_import("Added 1 game.", games=[played(game, "cccc")])
    expect_import("up to date: 1 game.", games=[played(game, "cccc", "dddd")])
    expect_import("up to date: 1 game.", games=[played(game, "bbbb", "cafe")])
    damaged = {"puzzles": {"x": 1}, "files": {"words": [{"game": "x"}, 1]}, "settings": "x"}
    expect_import("left out: 1 puzzle.", **damaged)
    expect_listed(player, "3 turns so far", "Ann leads", "Assist", "Solved in 3 guesses")
    last = exported(player)
    assert last == archive | {"games": last["games"], "puzzles": solved}

    take_up(player, "Solved")
    expect(page.get_by_role("link", name="How to keep them")).to_be_visible()
    page.add_init_script("navigator.storage.persist = async () => (window.granted = true)")
    page.reload()
    page.wait_for_function("() => window.granted")
    take_up(player, "Assist")  # Its word list came with the file.
    expect(player.rows).to_have_count(1)
    expect(player.go("games").page.locator(".at-risk")).to_have_count(0)


def test_each_version_of_the_storage_is_read_whole(visit):
    player = visit("phone").without_help()
    page, old = player.page, sample("browser-storage-v1-every-page.json")
    player.keep(old)
    player.open("assist").expect_guesses("aabb", "acde")
    player.go("watch").expect_guesses("aabb")
    expect(page.locator(".shield .code")).to_have_text("edde")
    player.go(f"game/{json.loads(old['pegwise.1.link'])}").expect_guesses("abcd")
    player.go("results")
    expect(page.locator(".results", has_text="adversary")).to_contain_text("1 won of 1")
    expect(player.go("games").page.locator(".kept li")).to_have_count(4)

    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    player.keep(sample("browser-storage-v2.json"))
    player.open().expect_guesses("aabb")
    expect(player.draft.locator(".code")).to_have_text("ca")
    player.click("Redo")
    player.expect_guesses("aabb", "acde")
    expect_listed(player, "undo", "Assist", "Solved in 3 guesses")
    expect(player.go("results").page.locator(".results")).to_contain_text("4 won of 5")
