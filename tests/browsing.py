"""Fixtures for tests in a real browser. `visit` goes to the `backend` of the test's folder."""

import json
import os
import re
import shutil
from contextlib import contextmanager

import pytest

from pegwise._service import handle
from tools.site import engine
from tools.site.page import page_files
from tools.site.release import release
from tools.site.trial import chromium

SIZES = {"phone": (360, 640), "narrow": (320, 640), "desktop": (1366, 860)}
PATIENCE_MS = 90_000

# A visit of seconds ends before a browser's optimising compiler of WebAssembly has paid for itself.
SHORT_VISITS = "--js-flags=--liftoff-only"

on_the_site = pytest.mark.parametrize("backend", ["site"], indirect=True)


def need(path, program):
    """The program's path. Without one the test is skipped, or in CI fails."""
    if path is None:
        give_up = pytest.fail if os.environ.get("PEGWISE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"This test needs `{program}` on PATH.")
    return path


@pytest.fixture(scope="session")
def site_files():
    need(shutil.which("npm"), "npm")
    return release(page_files(), engine.parts())


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session, since no other test can use asyncio while it runs."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


def launch(playwright, path, *flags):
    """Pass no `--disable-features`: it replaces Playwright's list, which avoids Chromium's bugs."""
    browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])
    # Playwright says only that a tab has crashed. This tells a fault from a kill, by its signal.
    devtools = browser.new_browser_cdp_session()
    devtools.on("Target.targetCrashed", lambda how: print("A tab's process has ended:", how))
    devtools.send("Target.setDiscoverTargets", {"discover": True})
    return browser


@pytest.fixture(scope="module")
def browser(playwright):
    """Chromium without its windows, which take a quarter of a test's time."""
    path = need(shutil.which("chromium-headless-shell") or chromium(), "chromium-headless-shell")
    return launch(playwright, path, SHORT_VISITS)


@pytest.fixture(scope="module")
def whole_browser(playwright):
    """Chromium as a visitor has it: it can install a site, and optimises the engine's code."""
    return launch(playwright, need(chromium(), "chromium"))


class Visitor:
    """Someone at the page, with a browser profile of their own."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.rows = page.locator(".rows > .row:not(.draft, .empty)")
        self.draft = page.locator(".draft")
        self.status = page.locator(".tray .status")
        self.count = page.locator(".possible .count")

    def open(self, place="play", **game):
        """Go to a page. Options of a new game are put where the browser keeps that page's game."""
        if game:
            link = handle("game/new", game)[1]["link"]
            self.keep({f"pegwise.1.game.{place}": json.dumps(link)})
        self.page.goto(f"{self.url}#/{place}")
        self.page.locator(".board, .article, .trouble").wait_for()
        return self

    def without_help(self):
        """Come with the Help switch off. A move then costs the browser half as much."""
        self.page.context.add_init_script("try { localStorage['pegwise.2.help'] = false } catch {}")
        return self

    def keep(self, entries):
        """Put entries in the browser's storage."""
        self.page.goto(f"{self.url}no-such-page")
        self.page.evaluate("entries => { Object.assign(localStorage, entries) }", entries)

    def go(self, place):
        """Go to a page with no reload, and wait until it is drawn."""
        self.page.evaluate(
            """place => new Promise((drawn) => {
                 addEventListener("hashchange", () => drawn(), { once: true });
                 if (location.hash === place) drawn();
                 location.hash = place;
               })""",
            f"#/{place}",
        )
        self.page.locator(".board, .article, .trouble").wait_for()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def type(self, *guesses):
        for guess in guesses:
            self.page.keyboard.type(guess + "\n")

    def play(self, *guesses):
        """Type guesses, and wait for their rows."""
        before = self.rows.count()
        self.type(*guesses)
        self.rows.nth(before + len(guesses) - 1).wait_for()

    def expect_guesses(self, *guesses):
        from playwright.sync_api import expect

        expect(self.page.locator(".board")).to_be_visible()
        expect(self.rows.locator(".code")).to_have_text(list(guesses))

    def choose(self, *titles):
        """Open the chooser if it is closed, and pick a kind of board, a board, and so on."""
        if not self.page.locator("dialog[open]").count():
            # It may lie where Start just was, and a real click so soon would count as a slip.
            self.page.get_by_role("button", name="Board: ", disabled=False).dispatch_event("click")
        for title in titles:
            self.page.get_by_role("radio", name=re.compile(f"^{title}")).click()

    def unfold_the_rules(self):
        self.page.get_by_text("Change the rules").click()

    def paste(self, history):
        self.button("Paste").click()
        self.page.get_by_role("textbox", name="Turns").fill(history)
        self.button("Use these turns").click()

    def settle(self):
        """Wait until no answer is awaited."""
        self.page.locator(".waiting:visible, .stale:visible").first.wait_for(state="hidden")

    @contextmanager
    def holding(self, *routes):
        """Requests to these routes are answered only after the block, which awaits the first."""
        held = []
        pattern = re.compile(f"/api/v1/({'|'.join(routes)})$")
        self.page.route(pattern, lambda route: held.append(route))
        with self.page.expect_request(pattern):
            yield
        self.page.evaluate("0")  # Lets the handler run.
        for route in held:
            route.continue_()
        self.page.unroute(pattern)

    def fail_once(self, route):
        failure = {"detail": "It failed.", "kind": "failure"}
        self.page.route(
            f"**/api/v1/{route}", lambda asked: asked.fulfill(status=424, json=failure), times=1
        )


@pytest.fixture
def visit(browser, backend):
    """Makes visitors. None may meet a script error, a broken policy or another site."""
    contexts, faults = [], []
    own = (backend.url, "blob:", "data:")

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(size="desktop", **options):
        width, height = SIZES[size]
        context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=size != "desktop",
            **{"reduced_motion": "reduce", **options},
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", on_console)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("response", lambda reply: reply.status < 500 or faults.append(reply.url))
        return Visitor(page, backend.url)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
