from threading import Thread

import pytest
import uvicorn
from fastapi.testclient import TestClient

from pegwise._ui.web.app import create_app
from pegwise._ui.web.serve import listen, warm_up
from tests.browsing import browser, site_files, visit  # noqa: F401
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


@pytest.fixture(scope="module")
def site(site_files):  # noqa: F811
    with Host(site_files) as host:
        yield host


@pytest.fixture(params=["server", "site"])
def backend(request):
    """A test of the page runs against both, unless it is `server_only`."""
    return request.getfixturevalue(request.param)
