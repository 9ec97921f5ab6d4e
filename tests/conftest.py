import gc
import json
import os
import sys
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pytest
import typer.testing
from hypothesis import HealthCheck, settings

# Seeded and quick. PEGWISE_FUZZ=100000 pytest -k fuzz tries that many fresh inputs on each parser.
_examples = os.environ.get("PEGWISE_FUZZ")
settings.register_profile(
    "pegwise",
    max_examples=int(_examples or 60),
    derandomize=not _examples,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pegwise")

# Many tests start Python anew, and each would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Typer would build every command anew for each run, which takes longer than most runs.
typer.testing._get_command = cache(typer.main.get_command)

SLOW_FIXTURES = {"playwright", "site_files"}
SLOW_FILES = ("proofs/test_proofs.py", "search/test_cluster.py")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser or Node, or takes many seconds")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or any(map(item.path.match, SLOW_FILES)):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection of garbage would walk through every module and test.


@pytest.fixture(autouse=os.name != "posix", scope="session")
def _skip_at_the_first_bot():
    """Bots are refused on Windows, so a test that makes one is skipped there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pegwise._bots.process.Bot.__init__", lambda *_, **__: pytest.skip("no bots"))
        yield


@dataclass
class Clock:
    """Stands still, but for moving on by `step` each time that it is read."""

    time: float = 0.0
    step: float = 0.0

    def monotonic(self):
        self.time += self.step
        return self.time


@pytest.fixture
def clock(monkeypatch):
    """The library's clock, in the test's hands."""
    fake = Clock()
    monkeypatch.setattr("pegwise._model.limits.time", fake)
    return fake


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run():
    """Run the command line in this process: `run("best", "--json", input="...")`."""
    from pegwise._ui.cli.app import app, with_default_command

    def run(*arguments, input=None):
        words = with_default_command([str(argument) for argument in arguments])
        result = typer.testing.CliRunner().invoke(app, words, input=input, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run
