import gzip
import os

import pytest

import pegwise
from pegwise._files.files import read_text, replacing, write_text
from pegwise._model.records import read_record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_our_own_formats_are_utf_8(tmp_path, encoding):
    (tmp_path / "file").write_bytes("käfig=GY..G\n".encode(encoding))
    assert read_text(tmp_path / "file") == "käfig=GY..G\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "cp1252"])
def test_no_other_encoding_is_guessed_at(tmp_path, encoding):
    (tmp_path / "file").write_bytes("käfig=GY..G\n".encode(encoding))
    with pytest.raises(pegwise.InputError, match="Save it as UTF-8"):
        read_text(tmp_path / "file")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "file").write_text("a" * 1_000_001)
    with pytest.raises(pegwise.LimitError, match="1 MB"):
        read_text(tmp_path / "file")


@pytest.mark.parametrize("name", ["absent", ".", "nul\0", "x" * 5000])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(pegwise.InputError, match="Cannot read"):
        read_text(f"{tmp_path}/{name}")


@pytest.mark.parametrize("name", ["absent/file", ".", "nul\0", "x" * 5000])
def test_an_unwritable_path_is_named(tmp_path, name):
    with pytest.raises(pegwise.InputError, match="Cannot write"):
        write_text(f"{tmp_path}/{name}", "text")


def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link.gz"
    path.touch(0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert gzip.decompress(path.read_bytes()) == b"new"
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\n,", "Line 2"),
        ("[" * 100_000, "too deep"),
        ('{"format": "other", "version": 1}', "not a ours file"),
        ('{"format": "ours", "version": 2}', "Upgrade"),
        ('{"format": "ours", "version": "1"}', '`version` is `"1"`. It must be a whole number'),
        ('{"format": "ours", "version": 1.0}', "`version` is `1.0`. It must be a whole number"),
        ('{"format": "ours"}', "`version` is missing"),
    ],
    ids=["syntax", "depth", "format", "newer", "text", "fraction", "none"],
)
def test_a_record_must_be_ours(text, cause):
    with pytest.raises(pegwise.InputError, match=cause):
        read_record(text, "ours", 1)


def test_what_is_written_gzipped_is_read_back_within_the_limit(tmp_path):
    path = tmp_path / "FILE.GZ"
    write_text(path, "a" * 5000)
    assert path.stat().st_size < 100
    assert read_text(path) == "a" * 5000
    with pytest.raises(pegwise.LimitError):
        read_text(path, 1000)
    path.write_bytes(path.read_bytes()[:20])
    with pytest.raises(pegwise.InputError, match="Cannot read"):
        read_text(path)
