"""The routes give what the library and the command line give."""

import math
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from pydantic import TypeAdapter

import pegwise
from pegwise._model.limits import Limits
from pegwise._service import ROUTES
from pegwise._ui.web.answers import ANSWERS
from pegwise._ui.web.app import create_app
from tests.service.examples import CLASH, EXAMPLES
from tools import answer_types

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("route", "words", "body"),
    [
        ("score", ["abcd", "aabb"], {"secret": "abcd", "guess": "aabb"}),
        ("possible", ["aabb=1,1", "--limit", 7], {"turns": ["aabb=1,1"], "limit": 7}),
        ("best", ["1122=1B", "--strategy", "parts"], {"turns": ["1122=1B"], "strategy": "parts"}),
        ("evaluate", ["--board", "3x4"], {"board": "3x4"}),
        ("bound", ["--board", "3x4"], {"board": "3x4"}),
    ],
)
def test_answers_hold_the_json_of_the_command_line(post, run, route, words, body):
    printed = run(route, *words, "--json").json
    printed.pop("key", None)  # It explains the command's own text.
    answer = post(route, **body)
    assert printed
    assert {key: answer.get(key) for key in printed} == printed


@pytest.mark.parametrize("route", ["best", "advise", "hints", "review", "bound", "evaluate"])
def test_a_request_keeps_to_the_threads_allowed(monkeypatch, route):
    asked, within = set(), Limits.within
    monkeypatch.setattr(Limits, "within", lambda *given: asked.add(given[0]) or within(*given))
    body = {"board": "3x7"} | ({} if route == "evaluate" else {"turns": ["abc=1,1"]})
    assert TestClient(create_app(threads=3)).post(f"/api/v1/{route}", json=body).is_success
    assert 3 in asked


def test_a_game_travels_in_its_link(post):
    game = post("game/new", secret="cafe", guesses=3)
    assert (game["secret"], game["over"], game["guesses"]) == (None, False, 3)
    played = post("game/play", game=game["link"], guess="1345")
    assert played["turns"] == [
        {
            "guess": "acde",
            "response": "1,2",
            "described": "1 fit, 2 misplaced",
            "marks": ["fit", "misplaced", "misplaced", "none"],
        }
    ]
    assert "cafe" not in str(played)
    assert played["challenge"] == game["link"]
    assert post("game/open", game=played["link"]) == played
    assert post("game/reveal", game=played["link"])["secret"] == "cafe"
    won = post("game/play", game=played["link"], guess="cafe")
    assert (won["won"], won["over"], won["secret"]) == (True, True, "cafe")
    assert post("game/rewind", game=won["link"], keep=1) == played


def test_a_remembered_link_is_the_game_that_it_was(post):
    link = post("game/new", secret="cafe")["link"]
    for guess in ("aaaa", "bbbb"):
        played = post("game/play", game=link, guess=guess)
        assert [turn.guess for turn in pegwise.Game.from_link(played["link"]).turns] == [guess]
    post("game/reveal", game=link)
    assert post("game/open", game=link)["secret"] is None


def test_the_first_version_of_a_link_opens(post):
    link = (SAMPLES / "game-v1.link").read_text().strip()
    turns = [turn["guess"] for turn in post("game/open", game=link)["turns"]]
    assert turns == [turn.guess for turn in pegwise.Game.from_link(link).turns] != []


def test_an_assisted_game_can_be_changed_anywhere(post):
    def turns(game):
        return [f"{turn['guess']}={turn['response']}" for turn in game["turns"]]

    game = post("game/new", assisted=True)
    game = post("game/history", game=game["link"], history="1. AABB -> 1B\nacde 2 1\n")
    game = post("game/play", game=game["link"], guess="caff", marks=["none", *["fit"] * 3])
    assert turns(game) == CLASH[:3]
    game = post("game/edit", game=game["link"], turn=2, guess="acde", response="1,2")
    assert turns(post("game/delete", game=game["link"], turn=1)) == ["acde=1,2", "caff=3,0"]


def test_the_bits_of_a_won_game_add_up_to_the_total(post):
    outlook = post("outlook", turns=["aabb=1,0", "acde=1,2", "cafe=4,0"])
    assert [step["after"] for step in outlook["steps"]] == [256, 33, 1]
    assert outlook["steps"][0]["entropy"] == pytest.approx(2.8851, abs=1e-4)
    assert sum(step["information"] for step in outlook["steps"]) == pytest.approx(math.log2(1296))
    assert outlook["total"] == math.log2(1296)
    assert outlook["codes"] == ["cafe"]
    assert outlook["odds"][2]["f"] == 1


def test_the_survivors_of_a_sample_stay_on_view(post):
    rules = pegwise.board("super")
    before = post("outlook", board="super")["codes"]
    after = post("outlook", board="super", turns=["aabcd=0,2"], keep=before)["codes"]
    survivors = {code for code in before if rules.respond(code, "aabcd") == "0,2"}
    assert set() < survivors < set(after)
    assert {rules.respond(code, "aabcd") for code in after} == {"0,2"}


def test_entropy_is_the_mean_of_the_bits_of_the_parts(post):
    split = post("split", guess="1234")
    assert sorted(part["size"] for part in split["sizes"])[-3:] == [152, 252, 312]
    mean = sum(part["chance"] * part["bits"] for part in split["sizes"])
    assert mean == pytest.approx(split["entropy"]) == pytest.approx(3.0567, abs=1e-4)


def test_a_clash_has_suspects_and_no_advice(client, post):
    found = post("possible", turns=CLASH)
    assert (found["count"], found["codes"]) == (0, [])
    assert [(each["turn"], each["responses"][0]) for each in found["suspects"]] == [(2, "1,2")]
    assert len(post("outlook", turns=CLASH)["steps"]) == 2
    for route, more in [("best", {}), ("split", {"guess": "aaaa"}), ("review", {})]:
        reply = client.post(f"/api/v1/{route}", json={"turns": CLASH, **more})
        assert (reply.status_code, reply.json()["kind"]) == (409, "contradiction")


def test_a_rare_word_is_found_among_the_legal_guesses(post):
    rules = pegwise.board("words")
    rare = next(word for word in rules.guesses() if not rules.is_secret(word))
    turns = [f"{word}={rules.respond(rare, word)}" for word in ("crane", "moist", rare[::-1])]
    turns.append(f"{rare[:4]}q=GGGG.")
    assert post("diagnose", board="words", turns=turns)["status"] == "wider"
    assert rare in post("outlook", board="words", turns=turns)["codes"]


def test_only_a_game_played_elsewhere_takes_an_unlisted_word(client, post):
    own, assisted = (post("game/new", board="words", assisted=flag) for flag in (False, True))
    assert post("turn", game=assisted["link"], guess="XYZZQ")["guess"] == "xyzzq"
    assert client.post("/api/v1/turn", json={"game": own["link"], "guess": "xyzzq"}).is_client_error


@pytest.mark.parametrize(
    "board",
    [
        *({"board": name} for name in pegwise.BOARDS),
        {"either_or": True},
        {"fit_only": True},
        {"board": "words", "hard": True},
        {"board": "20x26"},
    ],
    ids=str,
)
def test_every_game_is_played_from_what_its_view_says(post, board):
    game = post("game/new", seed=5, **board)
    rules = game["rules"]
    symbols = {peg["symbol"] for peg in rules["palette"] if not peg["either"]}
    assert {symbol for row in rules["keyboard"] for symbol in row} == symbols
    [turn] = post("game/play", game=game["link"], guess=rules["example"].split("=")[0])["turns"]
    entered = {"marks": turn["marks"]} if rules["marks"] else {"response": turn["response"]}
    reading = post("turn", guess=turn["guess"], **entered, **board)
    assert reading["response"]["response"] == turn["response"]
    assert bool(reading["choices"]) != bool(rules["marks"])
    secret = post("game/reveal", game=game["link"])["secret"]
    assert post("game/play", game=game["link"], guess=secret)["won"]


def test_every_route_is_described_with_its_types(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {"/api/v1/best", "/api/v1/game/play", "/api/v1/review"} <= set(paths)
    for path, methods in paths.items():
        [operation] = methods.values()
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        assert path.startswith("/api/v1/")
        assert operation["description"]
        assert "$ref" in schema or path.endswith("ping")


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_takes_and_gives_what_is_published(client, route):
    path = f"/api/v1/{route}"
    [(method, operation)] = client.get("/api/v1/openapi.json").json()["paths"][path].items()
    if method == "post":
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        assert set(schema.get("required", ())) <= set(EXAMPLES[route]) <= set(schema["properties"])
    reply = client.request(method, path, json=EXAMPLES[route] or None)
    assert reply.status_code == 200
    model = TypeAdapter(ANSWERS[route])
    read = model.validate_json(reply.content, strict=True)
    declared = model.dump_python(read, mode="json", exclude_unset=True)
    assert declared == reply.json(), "Declare each key in `_ui/web/answers.py`."


def test_the_pages_types_of_the_answers_are_current():
    assert answer_types.TYPES.read_text("utf-8") == answer_types.text(), "Run `make types`."
