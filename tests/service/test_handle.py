"""The entry point on its own, as a browser's worker calls it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._service import ROUTES, Lane, Settings, handle
from tests.service.examples import ADVERSARY, CLASH, EXAMPLES, LINK


def no_room():
    return Settings(slow=Lane("slow requests", 0), searches=Lane("searches", 0))


@pytest.fixture
def deadline_clock(clock, monkeypatch):
    """A clock for the service alone, which the library's readings do not move."""
    own = copy(clock)
    monkeypatch.setattr("pegwise._service.requests.time", own)
    return own


@pytest.mark.parametrize("route", ROUTES)
def test_an_answer_is_plain_json(route):
    status, answer = handle(route, EXAMPLES[route])
    assert status == 200
    assert repr(json.loads(json.dumps(answer, allow_nan=False))) == repr(answer)


def loaded_by(routes):
    """The modules that answering loads in a fresh process, where no thread can start."""
    script = (
        "import json, sys, threading\n"
        "del threading.Thread.start\n"
        "from pegwise._service import Settings, handle\n"
        "for route, body in json.load(sys.stdin).items():\n"
        "    assert handle(route, body, Settings(threads=1))[0] == 200, route\n"
        "print(*sys.modules)"
    )
    asked = json.dumps({route: EXAMPLES[route] for route in routes})
    printed = subprocess.check_output([sys.executable, "-c", script], input=asked, text=True)
    return set(printed.split())


def test_a_move_loads_no_numpy():
    assert "numpy" not in loaded_by(name for name, route in ROUTES.items() if route.pace == "move")


def test_no_route_needs_a_web_framework_or_a_thread():
    assert loaded_by(ROUTES) & {"numpy", "fastapi", "starlette", "pydantic"} == {"numpy"}


@pytest.mark.parametrize(
    ("route", "body", "detail"),
    [
        ("best", None, "`body`: Input should be a valid object."),
        ("best", {"top": True}, "`top`: Input should be a valid integer."),
        ("best", {"top": 1.0}, "`top`: Input should be a valid integer."),
        ("best", {"top": None}, "`top`: Input should be a valid integer."),
        ("best", {"top": 0}, "`top`: Input should be at least 1."),
        ("best", {"top": 101}, "`top`: Input should be at most 100."),
        ("best", {"seed": 2**63}, f"`seed`: Input should be less than {2**63}."),
        ("best", {"time_limit": "1"}, "`time_limit`: Input should be a valid number."),
        ("best", {"hard": 1}, "`hard`: Input should be a valid boolean."),
        ("best", {"turns": "aabb=1,0"}, "`turns`: Input should be a valid array."),
        ("best", {"turns": [{}]}, "`turns`: Input should be a valid string."),
        ("best", {"board": "x" * 1001}, "`board`: Input should have at most 1000 characters."),
        ("best", {"board": "\ud800"}, "`board`: Input should be valid unicode."),
        ("best", {"deadline": 99}, "`deadline`: This route takes no such key."),
        ("turn", {"guess": "aabb", "marks": ["red"]}, "`marks`: Input should be one of ['fit', "),
        ("game/open", {}, "`game`: This key is required."),
    ],
)
def test_a_body_is_held_to_the_signature(route, body, detail):
    status, answer = handle(route, body)
    assert (status, answer["kind"]) == (422, "input")
    assert answer["detail"].startswith(detail)


def test_the_ends_of_a_range_and_a_null_are_taken():
    body = {"top": 100, "seed": 2**63 - 1, "time_limit": 10, "board": None}
    assert handle("best", body)[0] == 200


def test_an_unknown_route_is_refused():
    assert handle("game", {}) == (404, {"detail": "Not Found.", "kind": "input"})


@pytest.mark.parametrize("route", ROUTES)
def test_only_a_question_needs_room(route):
    status, _ = handle(route, EXAMPLES[route], no_room())
    assert status == (429 if ROUTES[route].pace == "question" else 200)


@pytest.mark.parametrize(
    ("route", "body", "lane"),
    [
        ("best", {"strategy": " Optimal"}, "searches"),
        ("evaluate", {"strategy": "lookahead"}, "searches"),
        ("outlook", {"board": "20x26"}, "slow"),
        ("possible", {"turns": CLASH}, "slow"),
        ("game/play", {"game": ADVERSARY, "guess": "aabb"}, "slow"),
    ],
)
def test_a_long_request_on_a_quick_route_needs_room(route, body, lane):
    status, answer = handle(route, body, no_room())
    assert (status, answer["kind"]) == (429, "busy")
    assert lane in answer["detail"]


def test_work_that_is_dropped_or_refused_gives_its_room_back():
    def drop(*_):
        raise ConnectionError

    settings = Settings(slow=Lane("slow requests", 1))
    with pytest.raises(ConnectionError):
        handle("evaluate", {"board": "3x4", "strategy": "first", "seed": 77}, settings, drop)
    assert handle("review", {"turns": CLASH}, settings)[0] == 409
    assert handle("hints", EXAMPLES["hints"], settings)[0] == 200


@pytest.mark.parametrize(("spent", "left"), [(0, 5), (7, 3), (60, 0)])
def test_a_step_has_only_the_time_that_the_earlier_ones_left(
    deadline_clock, monkeypatch, spent, left
):
    given, board, diagnose = [], pegwise.board, pegwise.diagnose

    def slow_board(*arguments, **options):
        deadline_clock.time = spent
        return board(*arguments, **options)

    def watched(*arguments, time_limit, **options):
        given.append(time_limit)
        return diagnose(*arguments, **options)

    monkeypatch.setattr(pegwise, "board", slow_board)
    monkeypatch.setattr(pegwise, "diagnose", watched)
    assert handle("possible", {"turns": CLASH})[1]["suspects"]
    assert given == [left]


def test_loops_end_at_the_deadline(deadline_clock):
    deadline_clock.step = 4
    assert handle("possible", {})[1]["codes"] == ["aaaa", "aaab", "aaac"]
    assert handle("outlook", {"turns": ["aabb=1,0"] * 2})[0] == 200
    assert handle("outlook", {"turns": ["aabb=1,0"] * 3})[0] == 429


def test_an_evaluation_is_remembered_for_its_rules(monkeypatch):
    first = handle("evaluate", {"seed": 5})
    monkeypatch.setattr(pegwise, "evaluate", None)
    assert handle("evaluate", {"seed": 5, "game": LINK}, Settings(threads=1)) == first


@pytest.mark.parametrize("threads", [1, 3])
def test_the_adversary_keeps_to_the_threads_allowed(monkeypatch, threads):
    """On a huge board, where it counts the codes with threads."""
    used, each = set(), Limits.map
    monkeypatch.setattr("pegwise._model.limits.available_cores", lambda: 7)
    monkeypatch.setattr(Limits, "map", lambda *given: used.add(given[0].threads) or each(*given))
    settings = Settings(threads=threads)
    _, game = handle("game/new", {"board": "10x10", "adversary": True, "seed": 1}, settings)
    for guess in ("aabbccddee", "abcdefghij", "ffgghhiijj"):
        _, game = handle("game/play", {"game": game["link"], "guess": guess}, settings)
    assert len(game["turns"]) == 3
    assert max(used) == threads


def test_a_search_keeps_to_the_memory_allowed(monkeypatch):
    from pegwise._search import solver

    given, searchers = [], solver.searchers

    def watched(tables):
        return lambda memory: given.append(memory) or searchers(tables)(memory)

    monkeypatch.setattr(solver, "searchers", watched)
    body = {"turns": ["aabb=1,1"], "strategy": "optimal", "time_limit": 10, "advice": False}
    assert handle("best", body, Settings(memory=5_000_000))[0] == 200
    assert given == [5_000_000]


def test_the_adviser_works_on_its_own_threads_and_a_bare_table_needs_none():
    with ThreadPoolExecutor(1) as pool:
        settings = Settings(advisers=pool)
        assert handle("best", {}, settings)[1]["advice"]["guess"] == "aabc"
    assert handle("best", {"advice": False}, settings)[0] == 200
    for body in {}, {"strategy": "auto", "advice": False}:
        with pytest.raises(RuntimeError, match="after shutdown"):
            handle("best", body, settings)
