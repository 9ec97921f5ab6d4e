"""Take the manual's pictures of the page and the terminal: `python -m tools.pictures`.

It needs Chromium and tmux.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import pegwise
from tools.site.trial import CHROMIUM_FLAGS, chromium

FOLDER = Path(__file__).parents[1] / "docs" / "images"
PEGWISE = (sys.executable, "-m", "pegwise")
PHONE, DESKTOP = (375, 740), (1366, 860)
GAP = 24


def tap(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def keep(page: Page, game: pegwise.Game, place: str) -> None:
    """Make a game the one in hand. Opening its link would mark it as someone else's."""
    kept = {"id": "shown", "link": game.link(), "page": place, "played": True}
    page.evaluate(
        """(kept) => {
            localStorage["pegwise.2.game.shown"] = JSON.stringify(kept);
            localStorage[`pegwise.2.current.${kept.page}`] = '"shown"';
            localStorage["pegwise.2.guided"] = "true";
            sessionStorage.clear();
            location.hash = `#/${kept.page}`;
        }""",
        kept,
    )
    page.reload()
    page.locator(".board").wait_for()


def played(*guesses: str) -> pegwise.Game:
    game = pegwise.Game(secret="cafe")
    for guess in guesses:
        game.play(guess)
    return game


def third_turn(page: Page) -> None:
    keep(page, played("aabb", "acde"), "play")
    page.keyboard.type("ca")


def guided_game(page: Page) -> None:
    tap(page, "Show me how", "blue b", "red a", "green c", "yellow d", "Guess")


def hint(page: Page) -> None:
    keep(page, played("aabb", "acde"), "play")
    tap(page, "Give me a hint")


def review(page: Page) -> None:
    keep(page, played("aabb", "acde", "caef", "cafe"), "play")
    page.locator(".reviewed").wait_for()
    page.get_by_role("heading", name="Review").evaluate("one => one.scrollIntoView()")
    page.mouse.wheel(0, -24)


def boxed_set(page: Page) -> None:
    keep(page, pegwise.Game("original", ["RRGB=1,1"], codemaker="person"), "assist")


def wrong_response(page: Page) -> None:
    turns = ["RRGB=1,1", "RYYK=0,0", "RGRW=3,0"]
    keep(page, pegwise.Game("original", turns, codemaker="person"), "assist")
    page.locator(".suspects").scroll_into_view_if_needed()


def daily_word(page: Page) -> None:
    keep(page, pegwise.Game("daily", ["slate=.G.Y."], codemaker="person", guesses=6), "assist")


def puzzle(page: Page) -> None:
    page.clock.set_fixed_time("2027-01-31T12:00")
    page.get_by_role("link", name="Puzzles").click()
    page.locator(".pencil").wait_for()


def puzzle_hint(page: Page) -> None:
    puzzle(page)
    tap(page, "Hint")
    page.locator(".told").wait_for()


def setting_a_secret(page: Page) -> None:
    tap(page, "Set a secret for a friend")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Your friend's name").fill("Bob")


def challenged(page: Page) -> None:
    game = pegwise.challenge(pegwise.Game(), "cafe", ["Ann", "Bob"], 1)
    page.evaluate("link => { location.hash = `#/game/${link}` }", game.link())
    page.locator(".contest").wait_for()


SCENES: dict[str, tuple[tuple[int, int], list[Callable[[Page], None]]]] = {
    "web": (DESKTOP, [third_turn]),
    "phone-play": (PHONE, [guided_game, hint, review]),
    "phone-assist": (PHONE, [boxed_set, wrong_response]),
    "phone-daily": (PHONE, [daily_word]),
    "phone-puzzle": (PHONE, [puzzle, puzzle_hint]),
    "phone-friend": (PHONE, [setting_a_secret, challenged]),
}
SESSIONS = {
    "terminal-play": ("play --secret edca", ["aabb", "bbff", ":hint", "acde", "deca", "edca"]),
}


@contextmanager
def serving() -> Iterator[str]:
    command = [*PEGWISE, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            yield next(word for word in words if word.startswith("http://"))
        finally:
            server.terminate()


def shot(browser: Browser, url: str, size: tuple[int, int], scene: Callable[[Page], None]) -> bytes:
    viewport = {"width": size[0], "height": size[1]}
    with browser.new_context(
        viewport=viewport, has_touch=size == PHONE, reduced_motion="reduce"
    ) as context:
        page = context.new_page()
        page.goto(url)
        page.locator(".board").wait_for()
        scene(page)
        page.wait_for_timeout(3000)  # For the panels' answers.
        return page.screenshot()


def typed(command: str, lines: list[str]) -> str:
    """The screen after some lines were typed, with the codes of its colours."""
    with TemporaryDirectory() as folder:

        def tmux(*words: str) -> str:
            own_server = ["tmux", "-u", "-S", f"{folder}/socket"]
            return subprocess.check_output([*own_server, *words], text=True)

        window = ("-x", "80", "-y", "50", "-e", "COLORTERM=truecolor")
        tmux("new-session", "-d", *window, *PEGWISE, *command.split())
        for line in lines:
            time.sleep(6)
            tmux("send-keys", line, "Enter")
        time.sleep(6)
        screen = tmux("capture-pane", "-p", "-e", "-N")
        tmux("kill-server")
    return screen.rstrip()


def drawn(browser: Browser, screen: str) -> bytes:
    console = Console(record=True, width=80, file=StringIO())
    console.print(Text.from_ansi(screen))
    style = "width: 730px; padding: 16px; font: 15px/1.4 monospace"
    form = f"<pre style='{style}; color: {{foreground}}; background: {{background}}'>{{code}}</pre>"
    with browser.new_page() as page:
        page.set_content(console.export_html(theme=MONOKAI, inline_styles=True, code_format=form))
        return page.locator("pre").screenshot()


def save(name: str, shots: list[bytes]) -> None:
    """Side by side, and in few enough colours to make a small file."""
    parts = [Image.open(BytesIO(each)) for each in shots]
    width, height = parts[0].size
    whole = Image.new("RGB", (len(parts) * (width + GAP) - GAP, height), "white")
    for place, part in enumerate(parts):
        whole.paste(part, (place * (width + GAP), 0))
    whole.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def main(names: list[str]) -> None:
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        for name in names or [*SCENES, *SESSIONS]:
            if name in SESSIONS:
                save(name, [drawn(browser, typed(*SESSIONS[name]))])
            else:
                size, scenes = SCENES[name]
                save(name, [shot(browser, url, size, scene) for scene in scenes])


if __name__ == "__main__":
    main(sys.argv[1:])
