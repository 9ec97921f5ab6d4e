import asyncio
import importlib
import json
import re
import runpy
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import pegwise
from pegwise._bots.protocol import Question

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def test_the_bot_in_the_docs_is_the_example():
    code = (EXAMPLES / "bot.py").read_text().split("\n", 2)[2]
    assert code in (ROOT / "docs" / "studying" / "bots.md").read_text()
    assert len([line for line in code.splitlines() if line]) <= 10


def test_the_tuned_weights_beat_the_best_published_one_move_rule(tmp_path):
    weighted = runpy.run_path(EXAMPLES / "weighted.py")["weighted"]
    pegwise.evaluate(pegwise.board(), weighted).tree.save(tmp_path / "tree.json")
    verdict = pegwise.verify(tmp_path / "tree.json")
    assert (verdict.valid, verdict.total, verdict.worst) == (True, 5632, 5)


def test_the_tuner_counts_what_its_weights_lose(monkeypatch, capsys):
    monkeypatch.syspath_prepend(EXAMPLES)
    tuner, rules = importlib.import_module("tune_weights"), pegwise.board("3x3")
    monkeypatch.setattr(tuner, "RULES", rules)
    monkeypatch.setattr(
        tuner, "RESPONSES", sorted({*rules.responses("aab"), *rules.responses("abc")})
    )
    for effort in (0, 3000):
        weights = tuner.tune(effort, 1, numpy.random.default_rng(0))
        lost = sum(map(int, re.findall(r"loses (\d+)", capsys.readouterr().err)))
        assert pegwise.evaluate(rules, partial(tuner.weighted, weights=weights)).total == 73 + lost


@pytest.fixture(scope="module")
def chat_bot():
    return runpy.run_path(EXAMPLES / "chat_bot.py")


@pytest.mark.parametrize(
    ("reply", "guess"),
    [
        ("aabb", "aabb"),
        ("My last guess: abcd failed.\n\n**Guess:** `a a b b`.\nGood luck!", "a a b b"),
        ("<think>Guess: ffff</think>I will try\n```\naabb\n```", "aabb"),
        ("Guess:\n[ab]cdd", "[ab]cdd"),
        ('{\n  "guess": "aabb"\n}', "aabb"),
        ('{"guess":"aabb"}', "aabb"),
        ("FINAL GUESS: ['red', 'red', 'blue'].", "['red', 'red', 'blue']"),
        ("So I will play **[red, red, blue]** next.", "[red, red, blue]"),
        ("Guess:\n```python\n['red', 'blue']\n```", "['red', 'blue']"),
        ('{\n "guess": [\n  "red",\n  "blue"\n ]\n}', '[ "red", "blue" ]'),
        ("Guess: **B.** red blue", "B. red blue"),
        ("", ""),
        ("Guess: aabb\nWhy this guess: it splits well", "aabb"),
        ("aabb\n\n**Why this guess:** it splits well", "aabb"),
        ("So here is my guess: aabb\nA note on this guess: it splits well", "aabb"),
        ("Reasoning: it splits well. So I go with this guess: aabb", "aabb"),
        ("1. Guess: aabb\nOdds of a winning guess: low", "aabb"),
        ('{"guess": "aabb", "why": "my last guess: bad"}', "aabb"),
        (r"Guess: \boxed{aabb}", "aabb"),
        (r"The answer is $\boxed{\text{red}\ \text{blue}}$, surely.", "red blue"),
        ("\\[\n\\boxed{aabb}\n\\]\nGood luck!", "aabb"),
        ("<think>Guess: ffff, or rather", ""),
        ("Guess: aabb\n<think>Guess: ffff", "aabb"),
        ('{"unanswered": "too hard"}', 'unanswered": "too hard'),
    ],
)
def test_the_chat_bot_finds_the_guess_in_a_reply(chat_bot, reply, guess):
    assert chat_bot["guess_in"](reply) == guess


@pytest.mark.parametrize(
    ("board", "choices", "form"),
    [
        ({"name": "lock"}, (), "^[0123456789]{3}$"),
        ({"name": "lock"}, ("123",) * 4, '["A", "B", "C", "D"]'),
        ({"name": "2x2", "weights": {"aa": 2, "ab": 1}}, (), '["red", "blue"]}, "minItems": 2'),
        ({"name": "2x2", "weights": {"aa": 2, "ab": 1}, "lies": 1}, (), '"minItems": 2'),
    ],
)
def test_the_chat_bot_forces_the_form_that_is_asked_for(chat_bot, board, choices, form):
    ask = Question(pegwise.Game(pegwise.board(**board)), 1, 1, choices=choices).line([])
    assert form in json.dumps(chat_bot["guess_schema"](json.loads(ask)))


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return {"choices": [{"message": message, "finish_reason": finish_reason}]}


@pytest.fixture
def endpoint(monkeypatch):
    """A chat endpoint that guesses red, and then blue, once it has given each of its `faults`:
    a status and a body."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    requests, faults = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            guess = ["blue" if "1. red:" in requests[-1]["messages"][-1]["content"] else "red"]
            good = 200, completion(json.dumps({"guess": guess}))
            status, body = faults.pop(0) if faults else good
            if status is None:  # The connection drops.
                return
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        bot = [sys.executable, EXAMPLES / "chat_bot.py", "tiny", "--base-url", url, "--structured"]
        yield SimpleNamespace(bot=bot, requests=requests, faults=faults)
        server.shutdown()


def test_the_chat_bot_plays_through_the_official_client(endpoint):
    endpoint.faults += [(None, None), (200, {"error": "busy"}), (503, {}), (429, {})]
    report = pegwise.evaluate_bot(pegwise.board("1x2"), endpoint.bot, games=6, move_time=120)
    assert (report.won, report.worst, report.illegal) == (6, 2, 0)
    assert len(endpoint.requests) == report.guesses + 4
    assert endpoint.requests[0]["model"] == "tiny"
    assert '"enum": ["red", "blue"]' in json.dumps(endpoint.requests[0]["response_format"])


def test_a_fault_of_the_network_is_no_fault_of_the_model(endpoint, tmp_path):
    endpoint.faults += [(429, {"error": {"message": "Slow down."}})] * 8
    endpoint.faults += [(200, completion("Guess: re", "length")), (401, {})]
    settings = {"games": 5, "move_time": 120, "folder": tmp_path}
    report = pegwise.evaluate_bot("1x2", endpoint.bot, **settings)
    assert (report.games, report.won, report.illegal) == (2, 2, 0)
    assert re.search("429.*Slow down", report.unanswered[1])
    assert "--max-tokens" in report.unanswered[2]
    assert "401" in report.unanswered[3]
    assert len(endpoint.requests) == 10 + report.guesses
    resumed = pegwise.evaluate_bot("1x2", endpoint.bot, **settings)
    assert (resumed.folder, resumed.won, resumed.unanswered) == (report.folder, 5, {})


def test_the_chat_bot_gives_up_before_its_time_does(chat_bot):
    async def silence(**request):
        await asyncio.Event().wait()

    client = SimpleNamespace(chat=SimpleNamespace(completions=SimpleNamespace(create=silence)))
    with pytest.raises(chat_bot["NoAnswerError"], match="--move-time"):
        asyncio.run(chat_bot["reply_to"]({}, client, 0))


@pytest.fixture(scope="module")
def make():
    runpy.run_path(EXAMPLES / "environment.py")
    return partial(gymnasium.make, "Pegwise-v0")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"board": "bulls"},
        {"fit_only": True},
        {"lies": 1},
        {"lies": 1, "weights": {"aabb": 2, "abcd": 1}},
    ],
)
def test_the_environment_passes_the_check_of_gymnasium(make, options):
    check_env(make(**options).unwrapped)


def test_the_observations_are_enough_to_win_and_a_forbidden_guess_costs_a_step(make):
    env, rules = make(board="3x4", no_repeat=True, guesses=6), pegwise.board("3x4", no_repeat=True)
    env.reset(seed=1)
    rows, _, won, _, info = env.step([0, 0, 1])
    assert not rows.any()
    assert "more than once" in info["illegal"]
    while not won:
        turns = [("".join("abcd"[c] for c in r[1:4]), f"{r[4]},{r[5]}") for r in rows if r[0]]
        guess = next(iter(pegwise.possible(rules, turns)))
        rows, reward, won, out_of_guesses, _ = env.step(["abcd".index(c) for c in guess])
        assert (reward, out_of_guesses) == (-1, False)
    assert env.unwrapped.game.secret == guess
    env.reset()
    assert [env.step([0, 0, 0])[3] for _ in range(6)] == [False] * 5 + [True]
