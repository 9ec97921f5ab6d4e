"""Each kind of processor that this one can stand in for gives the same results."""

import ast
import os
import subprocess
import sys
from itertools import product

import pytest

from pegwise._native import stored, targets

RESULTS = """
import pegwise
from pegwise import _native

assert _native.available()
for board in ("4x6", "6x3", "9x2"):
    tree = pegwise.evaluate(pegwise.board(board), "entropy", threads=1).tree
    print(tree.record())
for board in ("4x5", "6x2"):
    solved = pegwise.solve(pegwise.possible(pegwise.board(board)), threads=1)
    print(solved.total, solved.tree.record())
game = pegwise.Game(pegwise.board("10x10"), seed=1)
for _ in range(5):
    game.play(pegwise.best(game.position, threads=1).guess)
print(game.turns, game.count)
"""


@pytest.mark.parametrize("target", [target.name for target in targets.runnable()])
def test_each_instruction_does_what_numpy_does(installed, target):
    source = "from pegwise._native.probe.check import count_checked; print(count_checked())"
    assert installed.run(source, PEGWISE_CPU=target) == "512"
    assert not installed.cache.exists()


@pytest.mark.parametrize(
    "triples",
    [
        ["aarch64-darwin", "arm64-apple-darwin23.6.0", "arm64-apple-darwin25.1.0"],
        ["x86_64-darwin", "x86_64-apple-darwin19.6.0", "x86_64-apple-darwin24.0.0"],
        ["x86_64-linux", "x86_64-unknown-linux-gnu", "x86_64-conda-linux-gnu"],
        ["aarch64-windows", "aarch64-pc-windows-msvc"],
    ],
    ids=lambda triples: triples[0],
)
def test_code_is_named_for_its_system_and_not_for_the_release(triples):
    def name(triple):
        return stored.file_name("static", targets.of_system(triple)[0])

    assert len(set(map(name, triples))) == 1
    assert name(triples[0]) not in map(name, ["aarch64-linux", "x86_64-windows"])


def test_the_kernels_give_the_same_results_on_each(tmp_path):
    def python(*arguments, **variables):
        variables |= {"NUMBA_CACHE_DIR": str(tmp_path), "PEGWISE_PLAIN": ""}
        return subprocess.check_output([sys.executable, *arguments], env=os.environ | variables)

    wanted = product(stored.UNITS, targets.runnable())
    if not all(stored.read(stored.BUILT / stored.file_name(*each)) for each in wanted):
        python("-m", "pegwise._native.build", "native", tmp_path)
    results = {python("-c", RESULTS, PEGWISE_CPU=target.name) for target in targets.runnable()}
    assert len(results) == 1


@pytest.mark.parametrize("unit", stored.UNITS)
def test_a_unit_imports_only_what_its_digest_covers(unit):
    covered = {
        ".".join(path.relative_to(stored.SOURCE.parents[1]).with_suffix("").parts)
        for path in stored.sources(unit)
    }
    imported = {
        node.module
        for path in (stored.SOURCE / unit).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pegwise")
    }
    assert imported
    assert imported - covered <= {"pegwise._native", f"pegwise._native.{unit}"}
