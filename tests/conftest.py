import json
import os
from dataclasses import dataclass
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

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
        result = CliRunner().invoke(app, words, input=input, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run
