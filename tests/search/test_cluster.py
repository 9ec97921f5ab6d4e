import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Barrier

import pytest

import pegwise
from pegwise._search import cluster, solve

distributed = pytest.importorskip("distributed")

LOCAL = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "silence_logs": 50,
    "threads_per_worker": 1,
}


def test_a_cluster_survives_a_killed_worker(monkeypatch):
    position, killed = pegwise.possible(pegwise.board()), []
    alone = pegwise.solve(position, threads=1)

    def kill_one(task, done, total):
        if done > 5 and not killed and task.startswith("Total"):
            killed.append(workers[0])
            os.kill(workers[0], signal.SIGKILL)

    monkeypatch.setattr(solve, "BRIEF", 0)
    with distributed.LocalCluster(n_workers=2, **LOCAL) as local:
        workers = [nanny.pid for nanny in local.workers.values()]
        solution = pegwise.solve(position, scheduler=local.scheduler_address, progress=kill_one)
    assert killed
    assert (solution.tree, solution.proven) == (alone.tree, True)


def test_an_address_that_makes_no_sense(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.1)
    with pytest.raises(pegwise.InputError, match="No Dask scheduler"):
        pegwise.solve(pegwise.possible(pegwise.board("2x2")), scheduler="nonsense://")


@pytest.fixture
def empty_cluster():
    """The address of a scheduler, and a way to add a worker that finds its modules in a folder."""
    with distributed.LocalCluster(n_workers=0, **LOCAL) as local, ExitStack() as workers:

        def join(folder):
            command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
            command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
            environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
            worker = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            workers.enter_context(worker)
            workers.callback(worker.kill)

        yield local.scheduler_address, join


def test_a_late_worker_with_other_sources_is_refused(empty_cluster, tmp_path):
    address, join = empty_cluster
    ignored = shutil.ignore_patterns("page", "built", "__pycache__")
    copy = shutil.copytree(Path(pegwise.__file__).parent, tmp_path / "pegwise", ignore=ignored)
    with (copy / "_search" / "reference.py").open("a") as file:
        file.write("# Changed.\n")
    joined = []

    def join_late(task, done, total):
        if task.startswith("Total") and not joined:
            joined.append(join(tmp_path))

    start, refusal = pegwise.possible("3x4"), r"worker at tcp://127.0.0.1:\d+ does not run this"
    with pytest.raises(pegwise.InputError, match=refusal):
        pegwise.solve(start, scheduler=address, progress=join_late)
    with pytest.raises(pegwise.InputError, match=refusal):
        cluster.connect(address)


def test_a_worker_with_an_older_release_is_refused(empty_cluster, tmp_path):
    address, join = empty_cluster
    (tmp_path / "pegwise.py").write_text('__version__ = "0.0.1"\n')
    join(tmp_path)
    with pytest.raises(pegwise.InputError, match="does not run this release"):
        pegwise.solve(pegwise.possible("3x4"), scheduler=address)


@pytest.fixture
def in_this_process():
    with distributed.LocalCluster(
        n_workers=1, processes=False, **LOCAL | {"protocol": "tcp"}
    ) as local:
        yield local.scheduler_address


def test_a_worker_with_another_copy_of_the_game_is_refused(in_this_process, monkeypatch):
    digests = iter(["here"])
    monkeypatch.setattr(cluster, "_game_digest", lambda rules: next(digests, "there"))
    with pytest.raises(pegwise.InputError, match="another copy of the game"):
        pegwise.solve(pegwise.possible("3x4"), scheduler=in_this_process)


def test_two_solves_build_their_tables_once_each(in_this_process, monkeypatch):
    built, tables, together = [], cluster.Tables, Barrier(2)

    def noting(start, *rest):
        built.append(start.rules.name)
        return tables(start, *rest)

    def total(board):
        together.wait()
        return pegwise.solve(pegwise.possible(board), scheduler=in_this_process).total

    monkeypatch.setattr(cluster, "Tables", noting)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(total, ["3x4", "3x6"])) == [206, 854]
    assert sorted(built) == ["3x4", "3x6"]
    assert not cluster._hosted


def test_a_lost_delivery_leaves_no_gap_in_the_proof(in_this_process, monkeypatch, tmp_path):
    deliver = cluster._HostedJob.delivery

    def losing_the_first_copy(*arguments):
        deliver(*arguments)
        return deliver(*arguments)

    monkeypatch.setattr(cluster._HostedJob, "delivery", losing_the_first_copy)
    solution = pegwise.solve(pegwise.possible("4x5"), scheduler=in_this_process)
    pegwise.prove(solution, tmp_path / "proof.json")
    verdict = pegwise.verify(tmp_path / "proof.json")
    assert (verdict.lower, verdict.claims > 1) == (solution.total, True)
