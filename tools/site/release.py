"""One release of the site, as files by their paths.

Only `index.html`, the manifest and the service worker keep their paths from one release to the
next. Every other path holds a digest of the content, so that no cache can mix two releases.
"""

import base64
import hashlib
import json
import re
from pathlib import Path
from typing import Any

import pegwise
from pegwise._service import ROUTES, handle
from tools.site.page import ICON_SIZES

Files = dict[str, bytes]

SERVICE_WORKER = Path(__file__).with_name("service-worker.js")
LICENCES = Path(__file__).with_name("licences.txt")
NO_RELEASE = '{ fixed: {}, hashed: {}, snapshot: "" }'
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'"
)


def release(page: Files, engine: Files) -> Files:
    folder = f"page-{_name(repr(page).encode())}/"
    # A host that saw `.gz` might have the browser unpack the part, or might not.
    paths = {name: f"engine/{name}-{_name(content)}.bin" for name, content in engine.items()}
    files = {folder + path: content for path, content in page.items() if path != "index.html"}
    files |= {paths[name]: content for name, content in engine.items()}
    parts = {
        name: {"path": paths[name], "bytes": len(content), "integrity": _integrity(content)}
        for name, content in engine.items()
    }
    name = _name(repr(list(files)).encode())
    snapshot = f"snapshot?{name}"
    site = {"release": name, "parts": parts, "snapshot": snapshot, "warmUp": _warm_up()}
    site |= _first_answers()
    fixed = {
        "index.html": _index(page["index.html"].decode(), folder, site),
        "manifest.json": json.dumps(_manifest(folder), indent=1),
    }
    hashed = {path: _integrity(content) for path, content in files.items()}
    contents = {"fixed": fixed, "hashed": hashed, "snapshot": snapshot}
    script = SERVICE_WORKER.read_text("utf-8").replace(NO_RELEASE, json.dumps(contents))
    texts = fixed | {"service-worker.js": script, "licences.txt": LICENCES.read_text("utf-8")}
    return files | {path: text.encode() for path, text in texts.items()}


def _name(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _first_answers() -> dict[str, Any]:
    """What the page needs to draw a board before the engine runs."""
    games = [handle("game/new", {"board": name, "seed": 0})[1] for name in pegwise.BOARDS]
    return {
        "about": handle("about", {})[1],
        "emptyGames": games,
        "paces": {name: route.pace for name, route in ROUTES.items()},
    }


def _warm_up() -> list[tuple[str, str]]:
    """The questions of a first turn. A snapshot made after them has imported what a game needs."""
    game = {"game": handle("game/new", {"seed": 0})[1]["link"]}
    guess = game | {"guess": "aabb"}
    questions = [
        *((route, game) for route in ("game/new", "game/open", "outlook")),
        ("best", game | {"strategy": "entropy"}),
        *((route, guess) for route in ("turn", "split", "game/play")),
    ]
    return [(route, json.dumps(body)) for route, body in questions]


def _index(html: str, folder: str, site: dict[str, Any]) -> str:
    """The page, with its files' folder, its policy, and what the engine's script reads."""
    html = re.sub(r'(href|src)="(?!#)', rf'\1="{folder}', html)
    data = json.dumps(site, separators=(",", ":")).replace("<", r"\u003c")
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    additions = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{folder}icon-{ICON_SIZES[0]}.png">',
        f'<script type="application/json" id="site">{data}</script>',
    ]
    html = html.replace("<script", "\n    ".join([*additions, "<script"]), 1)
    return html.replace("<title>", f"{policy}\n    <title>", 1)


def _manifest(folder: str) -> dict[str, Any]:
    return {
        "name": "pegwise",
        "description": "Play, understand and solve Mastermind.",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#232c42",
        "theme_color": "#232c42",
        "icons": [
            {"src": f"{folder}icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for size in ICON_SIZES
            for purpose in ("any", "maskable")
        ],
    }
