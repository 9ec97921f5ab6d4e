"""The engine in the browser against the same service here, on seeded positions of every game."""

import random
import re
import shlex

import pytest
from playwright.sync_api import expect

import pegwise
from pegwise._service import handle
from tests.conformance.games import BUILT_IN
from tests.service.examples import EXAMPLES
from tools.site.trial import ASK, SNAPSHOTS, Host

FULL_SIZE = {name: pegwise.board(name) for name in pegwise.BOARDS} | {
    "words, in hard mode": pegwise.board("words", hard=True),
    "either-or 4x6": pegwise.board(either_or=True),
}
HUGE = {"8x8": pegwise.board("8x8"), "12x12": pegwise.board("12x12")}
ADVISED = {
    "4x8, off the book": ("4x8", ["aaab=1,0"]),
    "5x8, off the book": ("5x8", ["aaabb=1,0", "acdea=1,2"]),
    "7x3": ("7x3", ["aaaaaab=2,1"]),
    "daily": ("daily", ["crane=..G.G"]),
}
PATIENT = {"time_limit": 10}


@pytest.fixture(scope="module")
def page(whole_browser, site_files):
    """On a later visit, so that its workers have started from a snapshot."""
    with Host(site_files) as host, whole_browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url)
        assert page.evaluate(SNAPSHOTS)
        page.reload()
        page.locator(".board").wait_for()
        yield page


@pytest.fixture(scope="module")
def ask(page):
    return lambda route, body: page.evaluate(ASK, [route, body])


def comparable(value, key=None):
    """Logarithms may differ in their last bit, and two zlibs may pack one game differently."""
    if isinstance(value, dict):
        return {key: comparable(item, key) for key, item in value.items() if key != "seconds"}
    if isinstance(value, list | tuple):
        return [comparable(item) for item in value]
    if key in ("link", "challenge"):
        return pegwise.Game.from_link(value).record()
    if isinstance(value, float) or (isinstance(value, int) and value > 2**53):
        return pytest.approx(value, rel=1e-12, abs=1e-12)
    return value


@pytest.fixture
def both(ask):
    """The browser's answer, which must be the one given here."""

    def both(route, expected_status=200, **body):
        status, answer = handle(route, body)
        reply = ask(route, body)
        assert (reply["status"], status) == (expected_status,) * 2, (route, reply, answer)
        assert comparable(reply["answer"]) == comparable(answer), (route, body)
        return reply["answer"]

    return both


def empty(rules):
    return pegwise.Game(rules, codemaker="person").link()


def play(both, rules, turns, **options):
    """The game after each turn. The links that go back and forth are the browser's."""
    game, dice = both("game/new", game=empty(rules), seed=7, **options), random.Random(7)
    for _ in range(turns):
        if not game["over"]:
            guess = dice.choice(both("outlook", game=game["link"])["codes"])
            both("turn", game=game["link"], guess=guess)
            both("split", game=game["link"], guess=guess)
            game = both("game/play", game=game["link"], guess=guess)
            yield game


@pytest.mark.parametrize("rules", BUILT_IN.values(), ids=BUILT_IN)
def test_every_question_on_a_small_board_of_every_game(both, rules):
    board = empty(rules)
    both("rules", game=board)
    both("bound", game=board, depth=2, **PATIENT)
    both("advise", game=board, **PATIENT)
    both("hints", game=board)
    for strategy in ("entropy", "minimax", "random", "lookahead", "optimal"):
        both("best", game=board, strategy=strategy, seed=3, **PATIENT)
        both("evaluate", game=board, strategy=strategy, seed=3)
    *_, game = play(both, rules, 20)
    both("score", game=board, secret=game["secret"], guess=game["turns"][0]["guess"])
    both("review", game=game["link"], secret=game["secret"], **PATIENT)
    both("diagnose", game=game["link"], secret=game["secret"], **PATIENT)
    assert list(play(both, rules, 20, adversary=True))[-1]["won"]


@pytest.mark.parametrize("route", EXAMPLES)
def test_every_route(ask, both, route):
    """The site leaves out much of Python's library, and must have all that any route needs."""
    seed = {"seed": 1} if route.endswith("/new") else {}
    if route == "game/challenge":  # A match gets a random name, which no seed fixes.
        assert ask(route, EXAMPLES[route])["status"] == 200
    else:
        both(route, **EXAMPLES[route] | seed)


def test_puzzles_and_pasted_text(both):
    for grade in ("easy", "medium", "hard"):
        both("puzzle/new", grade=grade, seed=20270131)
    for history in (
        "aabb 1 black 1 white\nccdd yksi musta\nShould I try eeff?",
        "guess,W,B\naabb,0,1\nAny ideas?",
        "Wordle 900 3/6\n\n⬛⬛⬛⬛⬛ crane\n⬛🟨🟨⬛🟩 moist",
    ):
        both("game/draft", game=empty(pegwise.board()), history=history)


def test_a_word_that_the_daily_list_lacks(both):
    turns = "rower=.GGGG blimp=..... shirt=...Y. caved=...G. junky=....."
    game = both("game/history", game=empty(pegwise.board("daily")), history=turns)
    both("diagnose", game=game["link"], **PATIENT)
    both("advise", game=both("game/add", game=game["link"], word="zower")["link"], **PATIENT)


def test_a_game_with_lies(both):
    for game in play(both, pegwise.board("3x3", lies=1), 2):
        both("advise", game=game["link"], **PATIENT)


@pytest.mark.parametrize("rules", FULL_SIZE.values(), ids=FULL_SIZE)
def test_seeded_games_on_the_named_boards(both, rules):
    for game in play(both, rules, 3):
        if not game["over"]:
            both("possible", game=game["link"])
            both("best", game=game["link"], **PATIENT)
    assert len(list(play(both, rules, 2, adversary=True))) == 2


@pytest.mark.parametrize("rules", HUGE.values(), ids=HUGE)
def test_seeded_samples_and_the_adversary_on_huge_boards(both, rules):
    *_, game = play(both, rules, 2)
    both("best", game=game["link"], strategy="random", seed=5, **PATIENT)
    assert len(list(play(both, rules, 2, adversary=True))) == 2


def test_the_exact_search_on_the_classic_board(both):
    assert both("evaluate", strategy="optimal")["results"][0]["total"] == 5625
    turns = ["aaaa=1,0", "acde=1,2", "cafe=4,0"]
    assert both("review", turns=turns, secret="cafe", **PATIENT)["exact"]


def test_a_review_with_either_or_pegs_fits_in_the_memory(both):
    game = pegwise.Game(pegwise.board(either_or=True), secret="cafe")
    for guess in ("aabb", "acde", "caff", "cafe"):
        game.play(guess)
    both("review", game=game.link(), secret="cafe")


@pytest.mark.parametrize(("board", "turns"), ADVISED.values(), ids=ADVISED)
def test_advice_is_the_same_here_and_costs_no_worker(page, both, board, turns):
    page.evaluate(ASK, ["bound", {"board": "2x2"}])  # Awaits any worker that is being replaced.
    workers = page.workers
    both("advise", board=board, turns=turns)
    page.evaluate(ASK, ["bound", {"board": "2x2"}])
    assert page.workers == workers


def test_refusals(both):
    both("game/open", 422, game="1.damaged")
    both("turn", 422, guess="zzzz")
    both("turn", 422, guess="\ud83d")
    both("split", 409, turns=["aaaa=3,0", "bbbb=3,0"], guess="abcd")
    both("possible", turns=["aabb=1,0", "acde=2,1", "caff=3,0"])


def test_a_question_too_large_names_its_command(ask):
    reply = ask("evaluate", {"board": "super", "no_repeat": True, "time_limit": 0})["answer"]
    assert reply["kind"] == "limit"
    assert "too large for a browser" in reply["detail"]
    [command] = re.findall("`(pegwise .*?)`", reply["detail"])
    assert shlex.split(command)[:2] == ["pegwise", "evaluate"]
    assert "--no-repeat" in command


def test_a_question_past_the_memory_of_a_browser_is_refused_and_the_next_answered(ask):
    reply = ask("best", {"board": "super", "strategy": "optimal"})["answer"]
    assert "The memory ran out" in reply["detail"]
    assert "`pegwise best --board 5x8 --strategy optimal`" in reply["detail"]
    assert ask("best", {})["answer"]["guesses"][0]["guess"] == "abcd"


def test_chromium_finds_the_site_fit_to_install(page):
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], page.url.split("#")[0])
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_shared_link_keeps_the_sites_path_and_opens_here(visit, backend):
    player = visit().open(adversary=True, seed=4)
    player.type("aabb", "ccdd")
    expect(player.rows).to_have_count(2)
    player.button("Share").click()
    address, link = player.page.get_by_label("This game", exact=True).input_value().split("#/game/")
    assert address == backend.url
    here = pegwise.Game(pegwise.board(), codemaker="adversary", seed=4)
    for guess in ("aabb", "ccdd"):
        here.play(guess)
    opened = pegwise.Game.from_link(link)
    assert (opened.codemaker, opened.turns) == ("adversary", here.turns)
