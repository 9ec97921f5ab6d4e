"""All that the user docs let a program rely on, as lines of text. A release may add lines.

At a release: python -m tests.released.surface > tests/released/VERSION.txt
"""

import dataclasses
import inspect
import json
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import typer
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import pegwise
from pegwise._ui.cli.app import app
from pegwise._ui.web.app import create_app

BOT = [sys.executable, str(Path(__file__).parents[2] / "examples" / "bot.py")]
WON = ["aabb=1,0", "acde=2,1", "cafd=1,2", "adfe=4,0"]
CLASH = ["aabb=1,0", "acde=2,1", "caff=3,0", "cafd=3,0"]
COMMANDS = [
    ["score", "abcd", "aabb"],
    ["score", "abcd", "aabb", "--explain"],
    ["possible", "aabb=1,1"],
    ["possible", *CLASH],
    ["best", "aabb=1,1"],
    ["best", "aabb=1,1", "--strategy", "optimal"],
    ["assist", "aabb=1,1", "--time-limit", "600"],
    ["review", *WON, "--time-limit", "600"],
    ["evaluate", "--board", "3x3"],
    ["bound", "--board", "3x3", "--depth", "1"],
    ["solve", "--board", "3x3", "--tree", "tree.json", "--proof", "proof.json"],
    ["verify", "tree.json"],
    ["verify", "proof.json"],
    ["verify", "tree.json", "--board", "4x4"],
]
MADE_BY_USERS = ("Game", "Turn", "Peg", "Marks")
"""The other classes are results, which only the library makes."""
KEYED_BY_DATA = {"histogram", "known", "odds", "causes"}


def signature(name, function):
    """A parameter that can be given by position is held to its place."""
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name == "self":
            continue
        where = "keyword" if each.kind is each.KEYWORD_ONLY else f"place {place}"
        yield f"{name}({each.name}) {where}"
        if each.default is not each.empty:
            yield f"{name}({each.name}) default {each.default!r}"


def members(name, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    inherited = {key for base in (tuple, Exception) if issubclass(kind, base) for key in dir(base)}
    for member in {*dir(kind), *(field.name for field in fields)} - inherited:
        value = getattr(kind, member, None)
        if not member.startswith("_"):
            method = inspect.isfunction(value) or inspect.ismethod(value)
            yield from signature(f"{name}.{member}", value) if method else [f"{name}.{member}"]


def names():
    for name in pegwise.__all__:
        value = getattr(pegwise, name)
        yield name
        if isinstance(value, type):
            yield from members(name, value)
            bases = [base.__name__ for base in value.__mro__[1:]]
            public = [base for base in bases if base in (*pegwise.__all__, "ValueError", "tuple")]
            yield from (f"{name} is a {base}" for base in public)
        if inspect.isfunction(value) or name in MADE_BY_USERS:
            yield from signature(name, value)
        elif isinstance(value, dict | tuple):
            yield from (f"{name} holds {key}" for key in value)


def parts():
    """The types that results hold."""
    rules = pegwise.board()
    start = pegwise.possible(pegwise.board("3x3"))
    reviewed, bounds = pegwise.review(rules, WON, time_limit=600), pegwise.bound(start)
    suspect = pegwise.diagnose(rules, CLASH).suspects[0]
    held = {
        "BOARDS[]": pegwise.BOARDS["classic"],
        "Rules.wording": rules.wording,
        "Rules.keyboard[]": rules.keyboard()[0][0],
        "Rules.matches[]": rules.matches("abcd", "aabb")[0],
        "Tree.root": pegwise.solve(start).tree.root,
        "Review.turns[]": reviewed.turns[0],
        "Review.optimal_play[]": reviewed.optimal_play[0],
        "Diagnosis.suspects[]": suspect,
        "Suspect.repairs[]": suspect.repairs[0],
        "Explanation.matches[]": pegwise.explain(rules, "abcd", "aabb").matches[0],
        "Bound.bounds[]": bounds.bounds[0],
        "Bound.estimate": bounds.estimate,
        "BotReport.played[]": pegwise.evaluate_bot(start.rules, BOT, games=1).played[0],
    }
    for name, value in held.items():
        yield from members(name, type(value))


def flags():
    for name, command in typer.main.get_command(app).commands.items():
        for each in command.params:
            for flag in (*each.opts, *each.secondary_opts):
                shown = flag if flag.startswith("-") else each.name
                yield f"pegwise {name} {shown} default {each.default}"


def keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in KEYED_BY_DATA:
                yield from keys(f"{path}.{key}", item)


def printed():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for words in COMMANDS:
            done = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False)
            name = f"pegwise {' '.join(words)} --json"
            yield f"{name} exits with {done.exit_code}"
            yield from keys(f"{name} ", json.loads(done.stdout))


def routes():
    played = pegwise.Game(secret="adfe", turns=WON[:1]).link()
    assisted = pegwise.Game(codemaker="person", turns=WON[:1]).link()
    late = {"turns": WON[:2]}
    requests = [
        ("ping", None),
        ("about", None),
        ("rules", {"either_or": True}),
        ("game/new", {"seed": 1}),
        ("game/open", {"game": played}),
        ("game/play", {"game": played, "guess": "abcd"}),
        ("game/rewind", {"game": played, "keep": 1}),
        ("game/reveal", {"game": played}),
        ("game/edit", {"game": assisted, "turn": 1, "guess": "abcd", "response": "1,1"}),
        ("game/delete", {"game": assisted, "turn": 1}),
        ("game/history", {"game": assisted, "history": "aabb 1,0"}),
        ("score", {"secret": "abcd", "guess": "aabb"}),
        ("turn", {"guess": "abcd", "response": "1,1"}),
        ("turn", {"board": "jotto", "guess": "crane"}),
        ("possible", {"turns": CLASH}),
        ("outlook", late),
        ("split", {**late, "guess": "abcd"}),
        ("best", late),
        ("advise", late),
        ("hints", late),
        ("diagnose", {"turns": CLASH}),
        ("review", {"turns": WON}),
        ("evaluate", {"board": "3x3"}),
        ("bound", {"board": "3x3"}),
        ("best", {"turns": CLASH}),
        ("best", {"top": 0}),
        ("best", {"board": "99x99"}),
    ]
    with TestClient(create_app()) as client:
        for route, body in requests:
            method, path = "GET" if body is None else "POST", f"/api/v1/{route}"
            reply = client.request(method, path, json=body)
            name = f"{method} {path} {reply.status_code}"
            yield f"{name} {reply.json()['kind']}" if reply.is_error else name
            yield from keys(f"{name} ", reply.json())
        described = client.get("/api/v1/openapi.json").json()
    for path, methods in described["paths"].items():
        if body := methods.get("post", {}).get("requestBody"):
            schema = body["content"]["application/json"]["schema"]
            if "$ref" in schema:
                schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            yield from (f"POST {path} takes {key}" for key in schema["properties"])
            optional = set(schema["properties"]) - set(schema.get("required", ()))
            yield from (f"POST {path} does without {key}" for key in optional)


def surface():
    return {line for lines in (names, parts, flags, printed, routes) for line in lines()}


def words_shown(root):
    """The names that stand in code in the README and the pages for users."""
    pages = [root / "README.md", *(root / "docs").rglob("*.md")]
    for_users = [page for page in pages if page.parent.name != "developing"]
    text = "\n".join(page.read_text("utf-8") for page in for_users)
    code = re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)
    return set(re.findall(r"--[\w-]+|\w+", " ".join(code)))


def is_shown(line, words):
    """Whether the docs show every name in a line. A value or a place needs no showing."""
    named = re.sub(r" (default|place|holds|is a|exits with) .*| keyword$", "", line)
    named = re.sub(r"^(GET|POST) /api/v1/| \d{3}\b| takes| does without", " ", named)
    named = re.sub(r"^pegwise (\w+) .*--json", r"\1", named)
    return set(re.findall(r"--[\w-]+|\w+", named)) <= words


if __name__ == "__main__":
    shown = words_shown(Path(__file__).parents[2])
    print("\n".join(sorted(line for line in surface() if is_shown(line, shown))))
