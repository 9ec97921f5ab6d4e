"""The builder's own promises."""

import re
import sys

import pytest

from tools.site import fetch
from tools.site.__main__ import write
from tools.site.page import page_files
from tools.site.release import release

ENGINE = {"python": b"one", "pegwise": b"two"}


@pytest.mark.slow
def test_a_path_that_two_releases_share_has_the_same_content():
    page = page_files()
    old = release(page, ENGINE)
    new = release(page | {"page.css": b""}, ENGINE | {"pegwise": b"three"})
    assert {path for path in old.keys() & new.keys() if old[path] != new[path]} == {
        "index.html",
        "manifest.json",
        "service-worker.js",
    }
    assert release(page, ENGINE) == old


@pytest.mark.slow
def test_the_page_names_only_files_of_the_site():
    files = release(page_files(), ENGINE)
    named = set(re.findall(r'(?:href|src)="([^#"]+)"', files["index.html"].decode()))
    assert "manifest.json" in named
    assert named <= files.keys()


def test_only_an_earlier_site_is_replaced(tmp_path):
    site = tmp_path / "site"
    write({"service-worker.js": b"", "engine/old": b""}, site)
    write({"service-worker.js": b"", "engine/new": b""}, site)
    assert [path.name for path in (site / "engine").iterdir()] == ["new"]
    with pytest.raises(fetch.BuildError, match="holds other files"):
        write({"index.html": b""}, tmp_path)
    assert site.exists()


def test_a_package_with_another_hash_is_refused(tmp_path):
    package = tmp_path / "pyodide.tgz"
    package.write_bytes(b"something else")
    with pytest.raises(fetch.BuildError, match="SHA-256"):
        fetch.PYODIDE.unpack(package, tmp_path)


def test_a_missing_or_failing_tool_is_named():
    with pytest.raises(fetch.BuildError, match="`no-such-tool` on PATH"):
        fetch.run("no-such-tool")
    with pytest.raises(fetch.BuildError, match="failed:\nthe cause"):
        fetch.run(sys.executable, "-c", "raise SystemExit('the cause')")
