"""What each platform installs, what its wheel says of itself, and the set-up by run.py."""

import shutil
import subprocess
import sys
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging import markers, tags
from packaging.requirements import Requirement

import hatch_build
import run as launcher
from pegwise._native import stored, targets

ROOT = Path(__file__).parent.parent

MACHINES = {
    "linux": ("linux", "x86_64", "manylinux_2_27_x86_64"),
    "arm linux": ("linux", "aarch64", "manylinux_2_27_aarch64"),
    "alpine": ("linux", "x86_64", "musllinux_1_2_x86_64"),
    "arm alpine": ("linux", "aarch64", "musllinux_1_2_aarch64"),
    "intel mac": ("darwin", "x86_64", "macosx_10_15_x86_64"),
    "arm mac": ("darwin", "arm64", "macosx_12_0_arm64"),
    "windows": ("win32", "AMD64", "win_amd64"),
    "32-bit windows": ("win32", "AMD64", "win32"),
    "arm windows": ("win32", "ARM64", "win_arm64"),
}


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in ("PEGWISE_PLAIN", "PEGWISE_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def applicable(lines):
    """The allowed versions of each package whose marker holds."""
    holding = [
        each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate()
    ]
    return {each.name: each.specifier for each in holding}


def newest_numba(lines):
    allowed = applicable(lines).get("numba", [])
    return next((f"0.{minor}" for minor in range(99, 0, -1) if f"0.{minor}.1" in allowed), None)


@pytest.mark.parametrize(
    ("machine", "python", "numba"),
    [
        ("linux", "3.11", "0.68"),
        ("linux", "3.15", "0.68"),
        ("linux", "3.16", None),
        ("arm linux", "3.14", "0.68"),
        ("alpine", "3.13", None),
        ("arm alpine", "3.13", None),
        ("intel mac", "3.13", "0.62"),
        ("intel mac", "3.14", None),
        ("arm mac", "3.14", "0.68"),
        ("windows", "3.11", "0.68"),
        ("32-bit windows", "3.11", None),
        ("arm windows", "3.11", None),
        ("arm windows", "3.14", "0.68"),
    ],
)
def test_numba_is_required_only_where_it_has_a_wheel(monkeypatch, machine, python, numba):
    system, architecture, tag = MACHINES[machine]
    environment = markers.default_environment() | {
        "sys_platform": system,
        "platform_machine": architecture,
        "python_version": python,
    }
    monkeypatch.setattr(markers, "default_environment", environment.copy)
    monkeypatch.setattr(tags, "platform_tags", lambda: ["of_a_newer_system", tag])

    builder = WheelBuilder(str(ROOT))
    to_run = builder.metadata.core.dependencies
    assert newest_numba(to_run) == newest_numba(builder.config.dependencies) == numba
    assert ("matplotlib" in applicable(to_run)) == (machine != "arm alpine")


@pytest.fixture
def project(tmp_path):
    """A copy with only the smallest unit of kernels."""
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    left_out = shutil.ignore_patterns("__pycache__", "_ui", "_games", "_strategies", "built")
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=left_out)
    for unit in set(stored.UNITS) - {"static"}:
        shutil.rmtree(tmp_path / "src" / "pegwise" / "_native" / unit)
    return tmp_path


def built(project):
    (path,) = WheelBuilder(str(project)).build(directory=str(project), versions=["standard"])
    with zipfile.ZipFile(path) as wheel:
        return Path(path).name, {Path(name).name: wheel.read(name) for name in wheel.namelist()}


def test_a_wheel_holds_the_code_that_its_tag_names(project, monkeypatch):
    monkeypatch.setenv("PEGWISE_PLATFORM", "macosx_12_0_arm64")
    name, files = built(project)
    assert name.endswith("-py3-none-macosx_12_0_arm64.whl")
    assert message_from_bytes(files["WHEEL"]).get_all("Tag") == ["py3-none-macosx_12_0_arm64"]
    (on_a_mac,) = targets.of_system("arm64-apple-darwin24.1.0")
    mach_o_for_arm64 = bytes.fromhex("cffaedfe 0c000001")
    assert stored.checked(files[stored.file_name("static", on_a_mac)]).startswith(mach_o_for_arm64)


def test_the_wheel_for_any_platform_has_no_code_and_needs_no_numba(project, monkeypatch):
    monkeypatch.setenv("PEGWISE_PLATFORM", "any")
    name, files = built(project)
    assert name.endswith("-py3-none-any.whl")
    assert not [file for file in files if file.endswith(".code")]
    assert "numba" not in str(message_from_bytes(files["METADATA"]).get_all("Requires-Dist"))


def test_a_failed_compile_stops_the_build_and_names_the_way_out(project, monkeypatch, capfd):
    monkeypatch.setenv("PEGWISE_PLATFORM", "win_amd64")
    (project / "src" / "numba.py").write_text("raise ImportError('broken')")
    with pytest.raises(SystemExit, match=r"did not compile.*PEGWISE_PLATFORM=any"):
        built(project)
    assert capfd.readouterr().err.strip() == "ImportError: broken"
    assert not list(project.glob("*.whl"))


def test_an_unknown_platform_is_named(monkeypatch):
    monkeypatch.setenv("PEGWISE_PLATFORM", "amiga")
    with pytest.raises(SystemExit, match=r"PEGWISE_PLATFORM is 'amiga'.*win_amd64"):
        hatch_build.chosen_platform([])


def test_a_plot_without_matplotlib_says_so(tmp_path):
    source = "import sys, pegwise; sys.modules['matplotlib'] = None; pegwise.save_plot([], 'a.png')"
    done = subprocess.run([sys.executable, "-c", source], cwd=tmp_path, capture_output=True)
    assert b"LimitError: A plot needs Matplotlib" in done.stderr


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What run.py installs in a checkout that has its environment already."""
    for name in ("pyproject.toml", "requirements.lock", "python"):
        (tmp_path / name).write_text(name)
    for name, path in {"ROOT": "", "PYTHON": "python", "RUNS": "a", "DEVELOPS": "b"}.items():
        monkeypatch.setattr(launcher, name, tmp_path / path)
    monkeypatch.chdir(tmp_path)
    done = []
    monkeypatch.setattr(launcher, "install", lambda what, *_: done.append(what))
    monkeypatch.setattr(launcher, "hand_over", lambda *_: 0)
    return done


def test_run_installs_once_and_again_when_the_dependencies_change(installs):
    for words in ([], ["web"], ["test"], ["test", "-x"], ["develop"], ["solve"]):
        launcher.main(words)
    assert installs == ["pegwise", "pegwise and its development tools"]
    (launcher.ROOT / "requirements.lock").write_text("newer")
    launcher.main([])
    assert installs[2:] == ["pegwise"]
