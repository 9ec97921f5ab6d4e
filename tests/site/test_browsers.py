"""A short visit in each of the other two browser engines."""

import pytest

import pegwise
from tests.site.drivers import firefox, webkit
from tools.site.trial import ASK, SNAPSHOTS

ENTER = "\ue007"
FORGET = "return caches.open(`pegwise ${arguments[0]}`).then((kept) => kept.delete(arguments[1]))"


def text(browser, selector):
    return browser.run("return arguments[0].textContent", browser.find(selector))


def come_to(browser, url):
    browser.go("about:blank")  # Marionette awaits no load on the same path.
    browser.go(url)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_then_its_end_and_a_puzzle_offline(start, backend, tmp_path):
    game = f"#/game/{pegwise.Game(pegwise.board(), secret='cafe').link()}"
    with start(tmp_path) as browser:
        browser.go(backend.url + game)
        browser.type(".draft", f"aabb{ENTER}")
        assert text(browser, ".rows > .row:not(.draft, .empty) .code") == "aabb"
        assert browser.run(f"return ({SNAPSHOTS})()")
        browser.run("return navigator.serviceWorker.ready.then(() => 0)")

        # With neither the host nor all of the engine's parts, only the snapshot can start it.
        backend.__exit__()
        part = next(path for path in backend.files if path.startswith("engine/"))
        assert browser.run(FORGET, backend.url, part)
        come_to(browser, f"{backend.url}?again{game}")
        browser.find(".draft")
        best = browser.run(f"return ({ASK})(['best', {{advice: false}}])")["answer"]["guesses"]
        assert best[0]["guess"] == "abcd"
        browser.type(".draft", f"cafe{ENTER}")
        assert text(browser, ".verdict") == "Solved in 2 guesses"

        puzzle = pegwise.puzzle("classic", "medium", seed=1)
        link = pegwise.Game(puzzle.rules, puzzle.turns, codemaker="person").link()
        browser.go(f"{backend.url}?again#/puzzles/{link}")
        browser.find(".pencil")
        browser.type(".draft", puzzle.secret + ENTER)
        assert text(browser, ".verdict").startswith("Solved")
