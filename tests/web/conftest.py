import shutil
from threading import Thread
from unittest.mock import patch

import pytest
import uvicorn
from fastapi.testclient import TestClient

from pegwise._ui.web.app import PAGE, create_app
from pegwise._ui.web.serve import listen, warm_up
from tests.browsing import browser, need, playwright, site_files, visit  # noqa: F401
from tools.site import fetch
from tools.site.__main__ import write
from tools.site.cache import cached
from tools.site.page import bundler, page_files
from tools.site.trial import Host


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app()) as client:
        yield client


@pytest.fixture(scope="session")
def post(client):
    """The answer to a request that must succeed: `post("best", top=1)`."""

    def post(route, **body):
        reply = client.post(f"/api/v1/{route}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return post


class Server:
    """The real server on a loopback port of its own. It can be stopped, and started afresh."""

    port = 0

    def start(self, rules=None, address=None):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._server = uvicorn.Server(
            uvicorn.Config(create_app(rules, address=address), log_level="warning")
        )
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture(scope="module")
def server():
    warm_up()
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def joined_page(tmp_path_factory):
    """A folder with the page's scripts in one file, and its style sheets in another."""

    def join(folder):
        options = ["--bundle", "--format=esm", f"--outdir={folder}"]
        fetch.run("node", bundler() / "bin" / "esbuild", PAGE / "js" / "main.js", *options)

    need(shutil.which("npm"), "npm")
    script = cached("script", PAGE.rglob("*.js"), join) / "main.js"
    folder = tmp_path_factory.mktemp("joined") / "page"
    write(page_files() | {"start.js": script.read_bytes()}, folder)
    return folder


@pytest.fixture(scope="module")
def quick_server(joined_page):
    """A browser spends as long on the page's hundred files as on the rest of a short test."""
    server = Server()
    with patch("pegwise._ui.web.app.PAGE", joined_page):
        server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def site(site_files):  # noqa: F811
    with Host(site_files) as host:
        yield host


@pytest.fixture
def backend(request):
    """The site for a test that is `on_the_site`, and `server` for one that asks for it."""
    usual = "server" if "server" in request.fixturenames else "quick_server"
    return request.getfixturevalue(getattr(request, "param", usual))
