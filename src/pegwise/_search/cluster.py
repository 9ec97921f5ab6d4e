"""Running tasks on the workers of a Dask cluster, each of which must run this very program."""

import hashlib
import inspect
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, cast

import pegwise
from pegwise._games.positions import replay
from pegwise._model.errors import Error, InputError, quote
from pegwise._model.limits import Limits, now
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Turn
from pegwise._positions.listed import Listed
from pegwise._search.executors import Executor, Worker
from pegwise._search.tables import Tables, searchable
from pegwise._search.tasks import SearchTask, TaskOutcome

CONNECT_SECONDS = 10
ABANDONED_SECONDS = 600
"""A job that has sent no task for so long was killed, and its tables may go."""


def _digest(files: Iterable[Path]) -> str:
    """Read as text, so that the line ends of a system do not count."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_text("utf-8", "replace").encode())
    return digest.hexdigest()


PROGRAM = _digest(sorted(Path(pegwise.__file__).parent.rglob("*.py"), key=Path.as_posix))
"""Taken on import, since a worker goes on with the code that it loaded when its files change."""


def _game_digest(rules: Rules) -> str:
    """Of the modules that a worker imports for a user's game. Dask sends other classes whole."""
    imported = [
        kind
        for kind in type(rules).__mro__
        if issubclass(kind, Rules)
        and kind.__module__.partition(".")[0] not in ("pegwise", "__main__")
        and "<locals>" not in kind.__qualname__
    ]
    return _digest(Path(inspect.getfile(kind)) for kind in imported)


class _Job(NamedTuple):
    """All that a machine needs to build its own tables."""

    name: str
    rules: Rules
    game_digest: str
    turns: tuple[Turn, ...]
    only_possible: bool
    memory: int


class _Delivery(NamedTuple):
    """A task's outcome, with all the claims of its machine that may not have arrived yet. So a
    delivery that is lost leaves no gap in the proof of a later one."""

    outcome: TaskOutcome
    sender: str
    claims: dict[int, bytes]
    """In pieces, which each sender numbers from 0."""


class Cluster(Executor):
    """Dask gives the tasks of a worker that dies to another. Workers may join at any time."""

    def __init__(self, client: Any, tables: Tables, memory: int) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False, retries=2)
        self._received: dict[str, int] = {}
        """How many pieces of claims have come from each sender."""
        start = tables.position
        self._job = _Job(
            name=uuid.uuid4().hex,
            rules=start.rules,
            game_digest=_game_digest(start.rules),
            turns=start.turns,
            only_possible=tables.only_possible,
            memory=memory,
        )

    @property
    def size(self) -> int:
        with _explaining_failure():
            return max(1, sum(self._client.nthreads().values()))

    def submit(self, task: SearchTask, position: Listed, seconds: float) -> Future[TaskOutcome]:
        later = position.turns[len(self._job.turns) :]
        with _explaining_failure():
            call = _guarded(_perform, self._job, task, later, seconds, self._received)
            future: Future[TaskOutcome] = self._executor.submit(call)
        return future

    def outcome(self, future: Future[TaskOutcome]) -> TaskOutcome:
        with _explaining_failure():
            outcome, sender, pieces = cast(_Delivery, future.result())
        received = self._received.get(sender, 0)
        new = [piece for number, piece in pieces.items() if number >= received]
        self._received[sender] = received + len(new)
        return outcome._replace(claims=b"".join(new))

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        with suppress(Exception):  # Tables that stay behind are dropped as abandoned.
            self._client.run(_guarded(_forget, self._job.name), on_error="ignore")


def connect(address: str) -> Any:
    """A Dask client. Workers of another program are refused now, before any table is built."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A scheduler needs Dask. Install `pegwise[cluster]`.") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"No Dask scheduler answers at {quote(address)}. Start one with `dask scheduler`, and "
            "give its address, such as tcp://localhost:8786."
        ) from None
    with ExitStack() as on_failure, _explaining_failure():
        on_failure.callback(client.close)
        for answer in client.run(_guarded(bool), on_error="return").values():
            if isinstance(answer, ImportError):  # Any other failure is left to Dask's retries.
                raise answer
        on_failure.pop_all()
    return client


def _guarded(function: Callable[..., object], *arguments: object) -> Callable[..., Any]:
    """A call that a worker makes only if it runs this program, and else raises `ImportError`.

    Dask sends an inner function whole, and the call stays packed until the worker has passed. So
    the guard works on a worker that has any release, or none.
    """
    from distributed.protocol.pickle import dumps

    packed = dumps((function, arguments))
    home, wanted = __name__, PROGRAM

    def guard(dask_worker: Any = None) -> object:
        from importlib import import_module
        from pickle import loads

        from distributed import get_worker

        address = (dask_worker or get_worker()).address
        try:
            same = wanted == import_module(home).PROGRAM
        except (ImportError, AttributeError):
            same = False
        if not same:
            raise ImportError(f"The worker at {address} does not run this release of pegwise.")
        called, given = loads(packed)
        return called(*given)

    return guard


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except ImportError as error:
        raise InputError(
            f"{str(error).rstrip('.')}. Every worker needs the same sources as this machine, which "
            f"has pegwise {pegwise.__version__}. Install them there, and start the worker again."
        ) from None
    except Exception as error:
        raise InputError(
            f"The cluster failed: {quote(repr(error), 200)}. Check that the scheduler is up, and "
            "that each worker has enough memory."
        ) from error


# The rest runs on a machine of the cluster.


class _HostedJob:
    """The tables and the memo of one solve. Several solves may share a machine."""

    def __init__(self) -> None:
        self.used_at = now()
        self._name = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._numbers = count()
        self._unconfirmed: dict[int, bytes] = {}
        self._worker: Worker | None = None

    def worker(self, job: _Job) -> Worker:
        from distributed import get_worker

        with self._lock:
            if self._worker is None:
                host = get_worker()
                if _game_digest(job.rules) != job.game_digest:
                    raise ImportError(f"The worker at {host.address} has another copy of the game.")
                start = searchable(replay(job.rules, job.turns), job.only_possible)
                tables = Tables(start, job.only_possible, Limits())
                self._worker = Worker(tables, job.memory, host.state.nthreads)
            self.used_at = now()
            return self._worker

    def delivery(self, outcome: TaskOutcome, received: dict[str, int]) -> _Delivery:
        assert self._worker is not None
        confirmed = received.get(self._name, 0)
        with self._lock:
            self._unconfirmed[next(self._numbers)] = self._worker.take_claims()
            self._unconfirmed = {n: each for n, each in self._unconfirmed.items() if n >= confirmed}
            return _Delivery(outcome, self._name, dict(self._unconfirmed))


_hosted: dict[str, _HostedJob] = {}


def _perform(
    job: _Job, task: SearchTask, later: tuple[Turn, ...], seconds: float, received: dict[str, int]
) -> _Delivery:
    if job.name not in _hosted:
        for name, other in list(_hosted.items()):
            if now() - other.used_at > ABANDONED_SECONDS:
                _forget(name)
    hosted = _hosted.setdefault(job.name, _HostedJob())
    worker = hosted.worker(job)
    position = reduce(Listed.after, later, worker.tables.position)
    return hosted.delivery(worker.perform(task, position, seconds), received)


def _forget(name: str) -> None:
    _hosted.pop(name, None)
