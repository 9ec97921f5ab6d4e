"""The service worker: flight mode, and new releases."""

import pytest
from playwright.sync_api import expect

from tools.site import engine
from tools.site.page import page_files
from tools.site.release import release
from tools.site.trial import SNAPSHOTS

CONTROLLED = """async () => {
    await navigator.serviceWorker.ready;
    if (!navigator.serviceWorker.controller)
        await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing")
        await new Promise((changed) => (worker.onstatechange = changed));
    return worker?.state ?? "redundant";
}"""
KEPT = """async () => {
    const [name] = await caches.keys();
    return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""


@pytest.fixture(scope="module")
def next_release():
    """Its page, a script and a part of its engine all differ."""
    page, parts = page_files(), engine.parts()
    page["index.html"] = page["index.html"].replace(b"<html", b'<html data-page="new"')
    page["start.js"] += b'document.documentElement.dataset.script = "new";'
    parts["pegwise"] = parts["pegwise"][:4] + b"time" + parts["pegwise"][8:]  # In gzip's header.
    return release(page, parts)


def newness(player):
    return player.page.evaluate("({ ...document.documentElement.dataset })")


def reopen(player):
    """Leave the site, give a waiting release its turn, and come back."""
    player.page.goto("about:blank")
    newest = player.page.context.service_workers[-1]
    while newest.evaluate("Boolean(registration.waiting)"):
        player.page.wait_for_timeout(50)
    return player.open()


def test_after_one_visit_every_page_works_in_flight_mode(visit, backend):
    player = visit().open(secret="cafe")
    player.type("aabb")
    expect(player.count).to_have_text("256")
    player.page.evaluate(CONTROLLED)
    parts = [path for path, _ in backend.sent if path.startswith("engine/")]
    assert len(parts) == len(set(parts))

    backend.__exit__()
    player.page.goto(f"{backend.url}index.html?from=a-friend#/play")
    expect(player.rows).to_have_count(1)
    player.type("cafe")
    expect(player.page.locator(".equation strong").first).to_have_text("4.34")
    player.page.get_by_role("button", name="Board: 4x6").click()
    player.page.get_by_role("radio", name="words").first.click()
    player.button("Start").click()
    expect(player.page.locator(".best button .tile").first).to_be_visible()
    player.page.get_by_role("link", name="Learn").click()
    expect(player.page.locator("article")).to_contain_text("3.06 bits")


def test_a_release_arrives_whole_and_not_during_a_game(visit, backend, next_release):
    player = visit().open(secret="cafe")
    player.type("aabb")
    expect(player.count).to_have_text("256")
    player.page.evaluate(CONTROLLED)
    [old_snapshot] = player.page.evaluate(SNAPSHOTS)
    [new_part] = (path for path in next_release.keys() - backend.files if "engine/pegwise" in path)
    backend.files, backend.sent = next_release, []

    backend.cuts[new_part] = 1000
    assert player.page.evaluate(UPDATE) == "redundant"
    player.page.goto("about:blank")
    assert newness(player.open()) == {}

    backend.cuts.clear()
    while player.page.evaluate(UPDATE) != "installed":  # A cut try may still be under way.
        pass
    player.page.reload()
    expect(player.rows).to_have_count(1)
    player.type("acde")
    expect(player.count).to_have_text("33")
    player.button("Later").click()
    expect(player.page.locator(".new-release")).to_have_count(0)
    assert newness(player) == {}
    assert {path for path, _ in backend.sent if path.startswith("engine/")} == {new_part}

    backend.__exit__()
    reopen(player)
    assert newness(player) == {"page": "new", "script": "new"}
    expect(player.count).to_have_text("33")
    [snapshot] = player.page.evaluate(SNAPSHOTS)
    assert snapshot != old_snapshot
    files = {backend.url + path for path in next_release if "/" in path}
    assert set(player.page.evaluate(KEPT)) == files | {snapshot}


def test_an_open_app_is_offered_a_release_and_a_broken_one_reloads_into_the_next(
    visit, backend, next_release
):
    player = visit().open(secret="cafe")
    player.play("aabb")
    player.page.evaluate(CONTROLLED)
    player.page.evaluate(SNAPSHOTS)
    other_tab = player.page.context.new_page()
    other_tab.goto(f"{backend.url}#/games")

    never_starts = b"onmessage = () => postMessage({ failure: 'No room.' })"
    backend.files = release(page_files() | {"worker.js": never_starts}, engine.parts())
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.page.locator(".new-release")).to_contain_text("A new release is ready")
    player.button("Reload").click()
    for page in (player.page, other_tab):
        expect(page.locator(".trouble")).to_contain_text("does not start")
        expect(page.locator(".trouble")).to_contain_text("No room.")
    other_tab.close()
    kept = {url.removeprefix(backend.url) for url in player.page.evaluate(KEPT)}
    assert kept == {path for path in backend.files if "/" in path}  # And no snapshot.

    with player.page.expect_event("load"):  # With nothing newer, it is only a reload.
        player.button("Reload").click()
    expect(player.page.locator(".trouble")).to_contain_text("No room.")
    backend.files = next_release
    player.button("Reload").click()
    expect(player.count).to_have_text("256")
    assert newness(player) == {"page": "new", "script": "new"}
