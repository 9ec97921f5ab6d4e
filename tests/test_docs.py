"""The examples in the manual run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.released.surface import flags, is_shown, words_shown

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def links(page):
    """Each as a file, and a heading in it or nothing."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / target).resolve() if target else page, heading


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=name_of)


@pytest.fixture
def scratch_folder(page, tmp_path, monkeypatch):
    for folder in ("examples", "records"):
        if any(folder in block for kind in ("pycon", "console") for block in blocks(page, kind)):
            shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page, scratch_folder):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(
        text, {"__name__": "__main__"}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(examples).failed == 0


@pages_with("console")
def test_command_examples(page, scratch_folder, run):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "pegwise"
        outcome = run(*arguments)
        assert outcome.status == (1 if "# exit 1" in command else 0), (command, outcome.err)
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, outcome.out, FLAGS), outcome.out


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    for path, heading in links(page):
        assert path.exists(), path
        assert not heading or heading in anchors(path), (path, heading)


def test_every_page_is_listed_in_its_part_and_every_picture_is_shown():
    for part in (ROOT / "docs").glob("*/README.md"):
        listed = {path for path, _ in links(part)}
        assert set(part.parent.glob("*.md")) - listed == {part}
    shown = {path for page in PAGES for path, _ in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) - shown == set()


def test_what_a_release_promised_is_still_in_the_manual_or_the_help():
    in_help = set(re.findall(r"--[\w-]+|\w+", " ".join(flags())))
    shown = words_shown(ROOT) | in_help
    releases = (ROOT / "tests" / "released").glob("*.txt")
    promised = [line for path in releases for line in path.read_text("utf-8").splitlines()]
    assert promised
    assert [line for line in promised if not is_shown(line, shown)] == []
