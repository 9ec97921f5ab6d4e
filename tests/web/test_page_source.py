"""The page's scripts as source: how they import each other, and the types that they declare."""

import json
import os
import re
import subprocess
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from tools import vendor

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "src/pegwise/_ui/page"
TSC = ROOT / "node_modules/.bin/tsc"
# Any script's path in quotes: static, dynamic and type imports, and the addresses of workers.
SCRIPT_PATH = re.compile(r'"(\.\.?/[^"]+\.js)"')


def imports(folder):
    return {
        (script, (script.parent / path).resolve())
        for script in folder.rglob("*.js")
        for path in SCRIPT_PATH.findall(script.read_text(encoding="utf-8"))
    }


def circle(folder):
    """The names on a circle of imports among the files and folders of any one folder, or None."""
    graph = TopologicalSorter()
    for script, target in imports(folder):
        shared = Path(os.path.commonpath([script, target]))
        if script != target:
            graph.add(*(shared / path.relative_to(shared).parts[0] for path in (script, target)))
    try:
        graph.prepare()
    except CycleError as error:
        return {path.name for path in error.args[1]}
    return None


def test_the_page_has_no_import_circle():
    assert (PAGE / "js/main.js", PAGE / "js/pages/play.js") in imports(PAGE)
    assert circle(PAGE) is None


@pytest.mark.parametrize(
    ("scripts", "names"),
    [
        ({"a/x.js": 'import "./y.js"', "a/y.js": 'await import("./x.js")'}, {"x.js", "y.js"}),
        ({"a/x.js": 'import "../b/y.js"', "b/z.js": '@import {T} from "../a/w.js"'}, {"a", "b"}),
    ],
)
def test_a_circle_of_files_or_of_folders_is_seen(tmp_path, scripts, names):
    for name, text in scripts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert circle(tmp_path.resolve()) == names


def need_the_packages():
    if not TSC.exists():
        give_up = pytest.fail if os.environ.get("PEGWISE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("This test needs the packages of package.json, which `make lint` installs.")


@pytest.mark.slow
def test_the_copy_of_preact_is_the_pinned_one():
    need_the_packages()
    pinned = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    for package in vendor.LICENSED:
        installed = json.loads((vendor.PACKAGES / package / "package.json").read_text("utf-8"))
        assert installed["version"] == pinned[package]
    copies = {path.name: path.read_text("utf-8") for path in vendor.VENDOR.iterdir()}
    assert copies == vendor.files(), "Run `make vendor`."


@pytest.mark.slow
def test_the_declared_types_fit_the_servers_answers(client, post, tmp_path):
    need_the_packages()
    board = {"board": "2x3"}
    position = board | {"turns": ["aa=1,0"]}
    game = post("game/new", **board, either_or=True, secret="ab")["link"]
    questions = [
        ("game/play", {"game": game, "guess": "aa"}),
        ("game/reveal", {"game": game}),
        ("game/challenge", {"game": game, "secret": "ab", "rounds": 1}),
        ("rules", {"board": "words"}),
        ("score", board | {"secret": "ab", "guess": "bc"}),
        ("turn", board | {"guess": "ab", "response": "1,0"}),
        ("outlook", position),
        ("split", position | {"guess": "ab"}),
        ("best", position),
        ("best", position | {"strategy": "optimal"}),
        ("hints", position),
        ("diagnose", board | {"turns": ["aa=1,0", "ab=0,0"]}),
        ("review", board | {"turns": ["aa=1,0", "ab=2,0"], "secret": "ab"}),
        ("evaluate", board),
        ("evaluate", board | {"games": 3}),
        ("bound", board),
        ("puzzle/new", board),
        ("puzzle/sheet", board | {"seed": 1, "count": 1, "title": "", "key": True}),
        ("puzzle/open", position),
        ("puzzle/hint", position | {"told": 0, "crossed": []}),
        ("puzzle/check", position | {"guess": "ab"}),
        ("game/draft", board | {"history": "aa=1,0\nab no luck"}),
        ("puzzle/read", board | {"clues": "aa=1,0"}),
    ]
    exchanges = [(route, body, post(route, **body)) for route, body in questions]
    about = json.dumps(client.get("/api/v1/about").json())
    lines = [
        f"import type {{ Answer, Question, Route }} from {json.dumps(f'{PAGE}/js/lib/routes.js')};",
        # The answer's type is inferred, so it may have keys that the page does not use.
        "declare function fits<R extends Route, A extends Answer<R>>(",
        "  route: R, question: Question<R>, answer: A): void;",
        f'fits("about", undefined, {about});',
        *(f"fits({', '.join(map(json.dumps, exchange))});" for exchange in exchanges),
    ]
    (tmp_path / "answers.ts").write_text("\n".join(lines))
    command = [TSC, "--strict", "--noEmit", "answers.ts"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr
