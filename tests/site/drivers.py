"""Firefox and WebKit as the system has them. Playwright drives only its own builds."""

import json
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from shutil import which

import psutil

from tests.browsing import PATIENCE_MS, need

PREFERENCES = {
    "marionette.port": 0,
    # The site's address needs no look-up, and Firefox should ask for no other.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "javascript.options.wasm_optimizingjit": False,  # See `SHORT_VISITS`.
}
TIMEOUTS = {"implicit": PATIENCE_MS, "script": 3 * PATIENCE_MS}
"""A script may wait for a snapshot, which on a busy machine takes WebKit minutes."""
PATIENCE_SECONDS = 4 * PATIENCE_MS / 1000


class Marionette:
    """Firefox's protocol. A message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._do("NewSession", timeouts=TIMEOUTS)

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))

    def _do(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert error is None, error
        return result.get("value", result)

    def go(self, url):
        self._do("Navigate", url=url)

    def run(self, script, *arguments):
        return self._do("ExecuteScript", script=script, args=arguments)

    def find(self, selector):
        return self._do("FindElement", using="css selector", value=selector)

    def type(self, selector, text):
        [element] = self.find(selector).values()
        self._do("ElementSendKeys", id=element, text=text)


class WebDriver:
    """The W3C's protocol, over HTTP."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        session = self._do("", capabilities={"alwaysMatch": {"timeouts": TIMEOUTS}})
        self._session += f"/{session['sessionId']}"

    def _do(self, path, method="POST", **parameters):
        with closing(HTTPConnection("127.0.0.1", self._port, PATIENCE_SECONDS)) as connection:
            connection.request(method, self._session + path, json.dumps(parameters))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def go(self, url):
        self._do("/url", url=url)

    def run(self, script, *arguments):
        return self._do("/execute/sync", script=script, args=arguments)

    def find(self, selector):
        return self._do("/element", using="css selector", value=selector)

    def type(self, selector, text):
        [element] = self.find(selector).values()
        self._do(f"/element/{element}/value", text=text)

    def close(self):
        self._do("", "DELETE")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(ready, process):
    while not ready():
        assert process.poll() is None
        time.sleep(0.1)


@contextmanager
def firefox(home):
    program = need(which("firefox-esr") or which("firefox"), "firefox")
    lines = (f'user_pref("{key}", {json.dumps(value)});\n' for key, value in PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    with running(command, env=os.environ | {"HOME": str(home)}) as process:
        port = home / "MarionetteActivePort"
        wait_until(lambda: port.exists() and port.read_text(), process)
        address = ("127.0.0.1", int(port.read_text()))
        with socket.create_connection(address, PATIENCE_SECONDS) as connection:
            yield Marionette(connection.makefile("rwb"))


def listening_ports(process):
    connections = psutil.Process(process.pid).net_connections("tcp")
    return [one.laddr.port for one in connections if one.status == psutil.CONN_LISTEN]


@contextmanager
def webkit(home):
    """It has no headless mode, so it gets a screen of its own."""
    program, xvfb = (need(which(name), name) for name in ("WebKitWebDriver", "Xvfb"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        environment = os.environ | {
            "HOME": str(home),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "JSC_useOMGJIT": "0",  # See `SHORT_VISITS`.
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with running([program, f"--port={port}"], env=environment) as process:
            wait_until(lambda: port in listening_ports(process), process)
            with closing(WebDriver(port)) as driver:
                yield driver
