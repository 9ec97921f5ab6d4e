"""Where machine code comes from, and what happens when it cannot be had."""

import subprocess
import sys
from textwrap import dedent

import pytest

USE = """
    import sys, numpy as np
    from pegwise import _native
    from pegwise._model.limits import Limits

    limits = Limits.within(progress=lambda task, *_: print(task.split()[0], end=", "))
    if _native.available():
        from pegwise._native.probe.kernels import clear_every

        clear_every(numbers := np.ones(3, np.int32), 2)
        print(numbers)
    else:
        print("plain")
    assert not sys.modules.get("numba")
"""
READY, COMPILED = "[0 1 0]", "Compiling, [0 1 0]"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork or rlimit")


def test_code_in_the_package_needs_neither_numba_nor_a_cache(installed):
    installed.break_import("numba")
    assert installed.run(USE) == READY
    assert not installed.cache.exists()


def test_an_edited_kernel_is_compiled_once(installed):
    source = installed.native / "probe" / "kernels.py"
    source.write_text(source.read_text().replace("numbers[index] = 0", "numbers[index] = 7"))
    assert installed.run(USE, NUMBA_DISABLE_JIT="1") == "Compiling, [7 1 7]"
    assert installed.run(USE) == "[7 1 7]"


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-100], lambda code: code[:500] + code[:499:-1]],
    ids=["empty", "truncated", "garbage"],
)
def test_damaged_code_heals_itself(installed, damage):
    for folder in (installed.built, installed.cache):
        for path in folder.glob("*.code"):
            path.write_bytes(damage(path.read_bytes()))
        assert installed.run(USE) == COMPILED
    assert installed.run(USE) == READY


def test_a_cache_that_cannot_be_made_still_gives_an_answer(unbuilt):
    unbuilt.cache.write_text("A file is in the way.")
    assert unbuilt.run(USE) == COMPILED


@posix_only
def test_a_full_disk_still_gives_an_answer(unbuilt):
    full = "\n    import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert unbuilt.run(full + USE, PYTHONDONTWRITEBYTECODE="1") == COMPILED
    assert [path.name for path in unbuilt.cache.iterdir() if path.suffix != ".lock"] == []


def test_without_llvmlite_the_library_runs_plain(installed):
    installed.break_import("llvmlite")
    assert installed.run(USE) == "plain"


def test_a_failure_is_told_once_and_tried_again_only_when_asked(unbuilt):
    unbuilt.break_import("numba")
    first = unbuilt.run(USE)
    (report,) = unbuilt.cache.glob("failed-*")
    assert first.splitlines() == [
        "pegwise: The engine did not compile, so it runs slowly. ImportError: broken",
        "Installing pegwise again may mend this. It is said only once: to see the whole error or "
        f"to try again, read or delete {report}",
        "Compiling, plain",
    ]
    assert unbuilt.run(USE) == "plain"
    report.unlink()
    assert unbuilt.run(USE) == first


@pytest.mark.parametrize("changed", ["source", "numba"])
def test_a_change_gets_another_try_after_a_failure(unbuilt, changed):
    unbuilt.break_import("numba")
    unbuilt.run(USE)
    if changed == "source":
        (unbuilt.native / "probe" / "more.py").write_text("# An edit.")
    else:
        (release := unbuilt.folder / "numba-99.dist-info").mkdir()
        (release / "METADATA").write_text("Name: numba\nVersion: 99\n")
    assert unbuilt.run(USE).endswith("Compiling, plain")


@posix_only
def test_a_compiler_that_was_stopped_is_tried_again(unbuilt):
    (unbuilt.folder / "numba.py").write_text("import os; os.kill(os.getpid(), 9)")
    for _ in range(2):
        assert unbuilt.run(USE).endswith("The next run tries again.\nCompiling, plain")


def test_a_failure_that_cannot_be_kept_is_still_told(unbuilt):
    unbuilt.break_import("numba")
    unbuilt.cache.write_text("A file is in the way.")
    assert unbuilt.run(USE).endswith("ImportError: broken\nCompiling, plain")


def test_the_kernels_can_be_turned_off(installed):
    assert installed.run(USE, PEGWISE_PLAIN="1") == "plain"


def test_an_unknown_processor_is_named(installed):
    with pytest.raises(AssertionError, match=r"InputError: PEGWISE_CPU is 'z80'.*baseline"):
        installed.run(USE, PEGWISE_CPU="z80")


def test_of_several_processes_only_one_compiles(unbuilt):
    with (unbuilt.native / "probe" / "__init__.py").open("a") as source:
        source.write("\nimport sys\nif 'numba' in sys.modules: open('compiled', 'a').write('x')")
    command = unbuilt.command("-c", dedent(USE))
    options = {"env": unbuilt.environment(), "cwd": unbuilt.folder}
    processes = [subprocess.Popen(command, **options) for _ in range(3)]
    assert [process.wait(240) for process in processes] == [0, 0, 0]
    assert (unbuilt.folder / "compiled").read_text() == "x"


@posix_only
def test_a_fork_while_another_thread_compiles(unbuilt):
    source = """
    import multiprocessing, subprocess, threading, numpy as np
    from pegwise._model.limits import Limits
    from pegwise._native.probe.kernels import clear_every

    def cleared(step):
        clear_every(numbers := np.ones(3, np.int32), step)
        return numbers.tolist()

    compiling = threading.Event()
    limits = Limits.within(progress=lambda *_: compiling.set())
    threading.Thread(target=cleared, args=(1,)).start()
    compiling.wait()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        print(pool.map_async(cleared, [1, 2]).get(200))
    """
    assert unbuilt.run(source) == "[[0, 0, 0], [0, 1, 0]]"
