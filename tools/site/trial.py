"""What the tests and the benchmark try the site with: a plain web host, and Chromium."""

import gzip
import shutil
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Event, Thread
from typing import Any

TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    # Each new window would otherwise start more processes, to draw its own unseen toolbar.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
]
ASK = """async ([route, body]) => {
    const { backend } = await import(document.querySelector("script[type=module]").src);
    const began = performance.now();
    const reply = await backend.send(route, body);
    return { ...reply, seconds: (performance.now() - began) / 1000 };
}"""
"""For `page.evaluate`: what the site's engine replies to a question, and how soon."""
SNAPSHOTS = """async () => {
    const cache = await caches.open(`pegwise ${new URL("./", location.href)}`);
    const { snapshot } = JSON.parse(document.querySelector("#site").textContent);
    for (let waits = 0; waits < 2400 && !(await cache.match(snapshot)); waits++)
        await new Promise((resume) => setTimeout(resume, 100));
    return (await cache.keys(snapshot, { ignoreSearch: true })).map(({ url }) => url);
}"""
"""For `page.evaluate`: waits until this release's snapshot is kept, and lists all that are."""


def chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Host:
    """Serves files from the loopback, under a sub-path, with only the headers that any host has."""

    PATH = "/some/sub%20path/"

    def __init__(self, files: dict[str, bytes], *, compress: bool = False) -> None:
        self.files, self.compress, self.port = files, compress, 0
        self.sent: list[tuple[str, int]] = []
        """The path and the bytes of each file that was asked for."""
        self.cuts: Counter[str] = Counter()
        """How many more times each path breaks off halfway."""
        self.engine_open = Event()
        """While this is clear, the engine's parts stall halfway."""
        self.engine_open.set()

    def __enter__(self) -> "Host":
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler, False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self._server.host = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{self.PATH}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.engine_open.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        host: Host = self.server.host
        path = self.path.partition("?")[0].removeprefix(host.PATH) or "index.html"
        if path not in host.files:
            return self.send_error(404)
        content, kind = host.files[path], TYPES.get(PurePosixPath(path).suffix)
        self.send_response(200)
        self.send_header("Content-Type", kind or "application/octet-stream")
        if host.compress and kind:
            content = gzip.compress(content, 6)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        host.sent.append((path, len(content)))
        half = len(content) // 2
        with suppress(ConnectionError):
            self.wfile.write(content[:half])
            if host.cuts[path] > 0:
                host.cuts[path] -= 1
                return None
            if path.startswith("engine/"):
                host.engine_open.wait()
            self.wfile.write(content[half:])
        return None

    def log_message(self, *_: Any) -> None:
        pass
