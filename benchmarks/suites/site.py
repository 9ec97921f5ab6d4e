"""The static site in Chromium, from a host on the loopback that gzips text.

A visit is timed from the start of its navigation, and the figure is the median of some rounds, in
turns with the baseline. The page with no engine is the same page, never fetching one. The bare
start is of Pyodide as it is published, in a worker. Of two later visits, one plays a guess as soon
as there is a board, and lasts until its response is in the page. The other waits for Best Guesses.

Questions are timed in the page, from asking to the answer, beside the same service in this process
on one thread. Each figure is the least of some rounds. Memory is the peak resident size of the
tab's process, workers included, less the browser's own code, which all tabs share. Tasks are read
from Chromium's trace.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

import pegwise
from benchmarks.harness import Row, Settings, seconds, timed
from pegwise._coach.deduction.constraints import GRADES
from pegwise._service import Settings as ServiceSettings
from pegwise._service import handle
from tools.site import engine
from tools.site.page import page_files
from tools.site.release import release
from tools.site.trial import ASK, CHROMIUM_FLAGS, SNAPSHOTS, Host, chromium

ROUNDS = 5
LATER_ROUNDS = 9
SETTLE_MS = 500
VIEWPORT = {"width": 1366, "height": 860}
GAMES = 4
PUZZLES = 30
LARGE_BYTES = 100_000
OPENING = "aabbc"
SECRETS = ("cafeh", "deffh")
"""After the opening, the second leaves about the most codes that a review will search exactly."""
BEST_GUESSES = ".best .answer > :not(.stale) button"

# Playwright's own ways to wait would put long tasks on the page's thread.
WATCH = """
globalThis.when = (selector) => new Promise((found) => {
    const look = () => {
        const element = document.querySelector(selector);
        if (element) observer.disconnect(), found(element);
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true });
    look();
});
globalThis.timeOf = (selector) => when(selector).then(() => performance.now() / 1000);
"""
FIRST_PEG = """
when(".palette button").then((button) => button.click());
globalThis.figure = timeOf(".draft .peg");
"""
LATER_VISIT = f"""
if (location.search === "?guess") {{
    when(".draft").then(() => {{
        for (const key of [..."aabb", "Enter"])
            document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
    }});
    globalThis.figure = timeOf(".rows > .row:not(.draft, .empty)");
}} else globalThis.figure = timeOf('{BEST_GUESSES}');
// Each visit begins a game.
for (const key of location.host ? Object.keys(localStorage) : [])
    if (/\\.(game|current|preview)\\./.test(key)) localStorage.removeItem(key);
"""
BYTES_UNTIL = """(time) => performance.getEntries()
    .filter((entry) => entry.startTime < time * 1000)
    .reduce((bytes, entry) => bytes + (entry.encodedBodySize ?? 0), 0)"""
BARE = {
    "index.html": b"""<script>globalThis.figure = new Promise((ready) => {
        new Worker("bare.js", { type: "module" }).onmessage = () => ready(performance.now() / 1000);
    })</script>""",
    "bare.js": b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0)',
}


@contextmanager
def tab(browser: Browser, script: str = "") -> Iterator[Page]:
    """In a profile of its own, so with nothing cached."""
    with browser.new_context(viewport=VIEWPORT) as context:
        context.add_init_script(WATCH + script)
        yield context.new_page()


def visit(page: Page, url: str) -> Any:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    return page.evaluate("globalThis.figure")


def first_peg(browser: Browser, host: Host) -> tuple[float, int]:
    with tab(browser, FIRST_PEG) as page:
        time = visit(page, host.url)
        return time, page.evaluate(BYTES_UNTIL, time)


def first_visit_rows(browser: Browser, host: Host) -> Iterator[Row]:
    without = release(page_files() | {"worker.js": b""}, {})
    with Host(without, compress=True) as plain:
        rounds = [(*first_peg(browser, host), first_peg(browser, plain)[0]) for _ in range(ROUNDS)]
    ours, sizes, theirs = zip(*rounds, strict=True)
    yield within(
        "First visit: the board takes pegs", median(ours), median(theirs), 1.5, "no engine"
    )
    size = max(sizes)
    yield Row("First visit: fetched until then", f"{size / 1e3:.0f} kB", "150 kB", size <= 150e3)


def processor_seconds() -> float:
    """Of all the browser's processes, also those that have ended."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):  # It may have ended meanwhile.
            if "chrom" in process.name():
                total += sum(process.cpu_times()[:4])
    return total


def timed_visit(page: Page, url: str) -> tuple[float, float]:
    """The page's figure, and the processor time until then. The page is left, and falls idle."""
    before = processor_seconds()
    page.goto(url, wait_until="commit")
    figure = page.evaluate("globalThis.figure")
    spent = processor_seconds() - before
    page.goto("about:blank")
    page.wait_for_timeout(SETTLE_MS)
    return figure, spent


@contextmanager
def lasting_tab(chromium_type: BrowserType) -> Iterator[Page]:
    """In a profile on disk. The others keep their caches in memory, as a private window does."""
    with (
        TemporaryDirectory() as profile,
        chromium_type.launch_persistent_context(
            profile, executable_path=chromium(), args=CHROMIUM_FLAGS, viewport=VIEWPORT
        ) as context,
    ):
        context.add_init_script(WATCH + LATER_VISIT)
        yield context.new_page()


def later_visit_rows(browser: Browser, host: Host) -> Iterator[Row]:
    published = {path.name: path.read_bytes() for path in engine.pyodide_folder().glob("*.*")}
    with lasting_tab(browser.browser_type) as page, Host(published | BARE) as bare:
        host.sent.clear()
        visit(page, host.url)
        page.evaluate(SNAPSHOTS)
        page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
        whole = sum(size for _, size in host.sent)
        yield Row("The whole download", f"{whole / 1e6:.2f} MB", "10 MB", whole <= 10e6)
        stored = page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)")
        yield Row("Kept by the browser", f"{stored / 1e6:.0f} MB")

        host.sent.clear()
        visit(page, bare.url)
        page.goto("about:blank")
        urls = [f"{host.url}?guess", bare.url, host.url]
        rounds = [[timed_visit(page, url) for url in urls] for _ in range(LATER_ROUNDS)]
    again = sum(size for _, size in host.sent) / (2 * LATER_ROUNDS)
    yield Row(
        "A later visit fetches", f"{again / 1e3:.0f} kB", "nothing large", again < LARGE_BYTES
    )
    response, baseline, best = (
        [median(figures) for figures in zip(*visits, strict=True)]
        for visits in zip(*rounds, strict=True)
    )
    for work, ours, times in [("the first response", response, 0.3), ("Best Guesses", best, 0.6)]:
        yield within(f"A later visit: {work}", ours[0], baseline[0], times, "bare Pyodide")
        yield Row("The same in processor time, of all threads", against(ours[1], baseline[1]))


def against(ours: float, theirs: float) -> str:
    return f"{seconds(ours)} against {seconds(theirs)}: {ours / theirs:.2f}x"


def within(work: str, ours: float, theirs: float, times: float, baseline: str) -> Row:
    return Row(work, against(ours, theirs), f"within {times}x {baseline}", ours <= times * theirs)


def ask(page: Page, route: str, body: dict[str, Any]) -> Any:
    reply = page.evaluate(ASK, [route, body])
    if reply["status"] != 200:
        raise RuntimeError(f"{route} was refused: {reply['answer']}")
    return reply


def both(page: Page, route: str, bodies: list[dict[str, Any]]) -> tuple[float, float, Any]:
    """The least time in the browser and here, and the browser's last answer."""
    times = []
    for body in bodies:
        reply = ask(page, route, body)
        native, (status, answer) = timed(
            partial(handle, route, body, ServiceSettings(threads=1)), 1
        )
        if status != 200:
            raise RuntimeError(f"{route} was refused here: {answer}")
        times.append((reply["seconds"], native))
    ours, theirs = map(min, zip(*times, strict=True))
    return ours, theirs, reply["answer"]


def best_guesses_row(page: Page, board: str) -> Row:
    turns = []
    for seed in range(GAMES):
        game = pegwise.Game(pegwise.board(board), seed=seed)
        while game.status == "playing":
            body = {"game": game.link(), "top": 6, "time_limit": 10, "advice": False}
            ours, theirs, ranking = both(page, "best", [body] * ROUNDS)
            turns.append((ours / max(5 * theirs, 0.05), ours, theirs))
            game.play(ranking["guesses"][0]["guess"])
    share, ours, theirs = max(turns)
    return Row(
        f"{board}: Best Guesses, the worst of {len(turns)} turns",
        against(ours, theirs),
        "within 5x native, or 50 ms",
        share <= 1,
    )


def puzzle_row(page: Page) -> Row:
    times = [
        ask(page, "puzzle/new", {"board": "5x8", "grade": grade, "seed": seed})["seconds"]
        for grade in GRADES
        for seed in range(PUZZLES)
    ]
    measured = f"median {seconds(median(times))}, slowest {seconds(max(times))}"
    return Row(f"5x8: setting each of {len(times)} puzzles", measured, "0.5 s", max(times) < 0.5)


def question_rows(browser: Browser, host: Host) -> Iterator[Row]:
    with tab(browser, f"globalThis.figure = timeOf('{BEST_GUESSES}')") as page:
        visit(page, host.url)
        for board in ("4x6", "5x8", "words"):
            yield best_guesses_row(page, board)
        # The service remembers its evaluations, so each has a seed of its own.
        plans = [{"strategy": "optimal", "seed": seed} for seed in range(ROUNDS)]
        yield within("Solving 4x6", *both(page, "evaluate", plans)[:2], 6, "native")
        game = {"turns": ["aaaa=1,0", "acde=1,2", "caff=3,0", "cafe=4,0"], "secret": "cafe"}
        ours, theirs, review = both(page, "review", [game | {"time_limit": 10}] * ROUNDS)
        row = within("An exact review of 4x6", ours, theirs, 6, "native")
        yield row._replace(met=row.met and review["exact"])
        yield puzzle_row(page)


def play_and_review(page: Page, url: str, secret: str = SECRETS[0]) -> None:
    game = pegwise.Game(pegwise.board("5x8"), secret=secret)
    page.goto(f"{url}#/game/{game.link()}", wait_until="commit")
    while game.status == "playing":
        if game.position.count.value > 1:  # The last code would be a spoiler, and is not shown.
            page.evaluate("selector => timeOf(selector)", BEST_GUESSES)
        guess = pegwise.best(game.position).guess if game.turns else OPENING
        game.play(guess)
        page.keyboard.type(guess + "\n", delay=50)
        row = f".rows > .row:nth-child({len(game.turns)}):not(.draft, .empty)"
        page.evaluate("selector => timeOf(selector)", row)
    page.evaluate("timeOf('.reviewed')")


def peak_memory() -> tuple[float, float]:
    """In MB, of the largest open tab: its peak resident size, and the files mapped in it."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):  # It may have ended meanwhile.
            if "--type=renderer" in " ".join(process.cmdline()):
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak, files = re.findall(r"(?:VmHWM|RssFile):\s*(\d+)", status)
                sizes.append((int(peak) * 1024 / 1e6, int(files) * 1024 / 1e6))
    return max(sizes)


def memory_row(browser: Browser, host: Host, secret: str) -> Row:
    work = f"5x8: the tab's memory, in a game against {secret} and its review"
    if sys.platform != "linux":
        return Row(work, "skipped: it is read on Linux only", "400 MB")
    with tab(browser) as page:
        play_and_review(page, host.url, secret)
        peak, shared = peak_memory()
    measured = f"{peak - shared:.0f} MB; {peak:.0f} MB with Chromium's own shared code"
    return Row(work, measured, "400 MB", peak - shared < 400)


def whole_game_rows(browser: Browser, host: Host) -> Iterator[Row]:
    for secret in SECRETS:
        yield memory_row(browser, host, secret)
    with tab(browser) as page:
        browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        play_and_review(page, host.url)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    pages = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in pages]
    longest, busy = (max(task.get(key, 0) for task in tasks) / 1e6 for key in ("dur", "tdur"))
    yield Row(
        "5x8: the page's longest task, from a first visit to the review",
        f"{seconds(longest)}; {seconds(busy)} of processor time",
        "50 ms",
        longest < 0.05,
    )


def rows(settings: Settings) -> Iterator[Row]:
    if not chromium():
        yield Row("The site", "skipped: there is no `chromium` on PATH")
        return
    files = release(page_files(), engine.parts())
    with Host(files, compress=True) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        for measure in (first_visit_rows, later_visit_rows, question_rows, whole_game_rows):
            yield from measure(browser, host)
