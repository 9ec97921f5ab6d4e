"""The cache of the checker's kernels, damaged and on a disk that takes nothing."""

import errno
import importlib.util
import os
import sys

import pytest

from pegwise._proofs.checker import checker

numba = pytest.importorskip("numba")


@pytest.fixture
def run_again(tmp_path, monkeypatch):
    """Calls a kernel as a new process would, and says whether it came from the cache."""
    from pegwise._native.checker_cache import cache_kernels

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "kernels" / "__init__.py"
    source.parent.mkdir()
    source.write_text("import numba\n@numba.njit\ndef double(n):\n    return 2 * n\n")

    def run():
        spec = importlib.util.spec_from_file_location("kernels", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "kernels", module)
        spec.loader.exec_module(module)
        cache_kernels(module)
        assert module.double(21) == 42
        return bool(module.double.stats.cache_hits)

    return run


def test_the_library_gives_the_checker_this_cache():
    assert type(checker.confirming.first_fault._cache).__name__ == "_HealingCache"


def test_a_change_to_any_file_of_the_package_compiles_again(run_again, tmp_path):
    assert [run_again(), run_again()] == [False, True]
    (tmp_path / "kernels" / "called.py").write_text("CHANGED = True\n")
    assert [run_again(), run_again()] == [False, True]


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_heals(run_again, tmp_path, pattern, kept):
    assert [run_again(), run_again()] == [False, True]
    [file] = tmp_path.rglob(pattern)
    file.write_bytes(file.read_bytes()[:kept])
    assert [run_again(), run_again()] == [False, True]


@pytest.mark.parametrize("suffix", [".nbc", ".nbi"])
def test_a_full_disk_still_gives_an_answer(run_again, tmp_path, monkeypatch, suffix):
    def replace(draft, target, really=os.replace):
        if str(target).endswith(suffix):
            raise OSError(errno.ENOSPC, "No space left on device")
        really(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    assert [run_again(), run_again()] == [False, False]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_read_only_disk_still_gives_an_answer(run_again, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "makedirs", refuse)
    assert [run_again(), run_again()] == [False, False]
