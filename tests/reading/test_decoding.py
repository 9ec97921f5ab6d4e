# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._files.decoding import decode

LISTS = {
    "cp1250": ["żółty łódka świat", "tráva příze kočka"],
    "cp1251": ["слово", "книга масло", "слово=GY..G"],
    "cp1252": ["käfig kamel", "élève crème forêt garçon", "blåbær søster", "ação irmão"],
    "cp1253": ["λόγος κήπος"],
    "cp1254": ["gizli yavuz sezen aşağı bulut"],
    "cp1255": ["מחברת תלמיד ארוחה משפחה עבודה"],
}
UNICODE = [
    "aafb=⚫\r\nbcde=⚪⚪\r\n",
    "crane=🟩🟨⬛⬜🟩\n",
    "книга\nмасло\n",
    "aabb=1,0",
]


@pytest.mark.parametrize(("page", "words"), [(p, words) for p in LISTS for words in LISTS[p]])
@pytest.mark.parametrize("copies", [1, 300])
def test_a_code_page_is_found_and_named(page, words, copies):
    text = (words.replace(" ", "\r\n") + "\r\n") * copies
    found = decode(text.encode(page), "file")
    assert found.text == text
    assert found.notes[0].startswith("Read `file` as ")


@pytest.mark.parametrize("text", UNICODE)
@pytest.mark.parametrize(
    "form", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_with_or_without_a_mark(text, form):
    found = decode(text.encode(form), "file")
    assert (found.text, bool(found.notes)) == (text, "8" not in form)


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"abc", "klingon", "There is no encoding `klingon`"),
        (b"abc", "base64", "There is no encoding `base64`"),
        (b"abc", "idna", "There is no encoding `idna`"),
        ("käfig".encode("cp1252"), "utf-8", "is not in utf-8"),
        (b"\x81", "cp1252", "is not in cp1252"),
        (b"\xff" + bytes(50), None, "is not"),
    ],
)
def test_a_wrong_encoding_is_refused(data, encoding, cause):
    with pytest.raises(pegwise.InputError, match=cause):
        decode(data, "file", encoding)


def test_emoji_in_utf_16_need_a_mark_or_a_name():
    text = "🔴🔴🔵🔵=1,0\n"
    assert decode(text.encode("utf-16"), "file").text == text
    assert decode(text.encode("utf-16-le"), "file", "utf-16-le").text == text
    with pytest.raises(pegwise.InputError, match="--encoding"):
        decode(text.encode("utf-16-le"), "file")


@pytest.mark.parametrize("part", [" ", "\n", "\r\n"])
def test_a_turkish_list(tmp_path, part):
    words = ["gizli", "yavuz", "sezen", "aşağı", "bulut"]
    (tmp_path / "list").write_bytes(part.join(words).encode("cp1254"))
    assert pegwise.board(words=tmp_path / "list").secrets() == tuple(sorted(words))


def test_a_history_from_a_terminal_may_have_its_colours(tmp_path):
    (tmp_path / "turns").write_text("\x1b[1;31maafb\x1b[0m=1,0")
    assert pegwise.Game.load(tmp_path / "turns").turns == (("aafb", "1,0"),)


def test_a_saved_game_is_utf_8_with_or_without_a_mark(tmp_path):
    path = tmp_path / "game.json"
    pegwise.Game(pegwise.board(words=["käfig"])).save(path)
    text = path.read_text("utf-8")
    path.write_text(text, "utf-8-sig")
    assert pegwise.Game.load(path).rules.secrets() == ("käfig",)
    path.write_text(text, "cp1252")
    with pytest.raises(pegwise.InputError, match="is not in utf-8"):
        pegwise.Game.load(path)


def test_the_note_shows_a_wrong_guess_for_what_it_is():
    czech = "tráva\npříze\n".encode("cp1250")
    assert "cp1252, with the characters `áíø`" in decode(czech, "file", "cp1252").notes[0]


def test_a_few_accents_in_a_long_list_stay_western():
    text = "\n".join([*pegwise.board("words").guesses(), "naïve", "crème"])
    assert decode(text.encode("cp1252"), "file").text == text


def test_utf_8_stays_utf_8_beside_a_file_that_is_not():
    found = decode("слово".encode(), "file", "cp1251")
    assert found == ("слово", ())
    assert decode(b"aabb", "file", "cp1251") == ("aabb", ())


def test_the_command_line_takes_an_encoding_for_lists_and_histories(run, tmp_path):
    (tmp_path / "list").write_text("λόγος\nκήπος\n", "cp1253")
    (tmp_path / "turns").write_text("κήπος=...GG\n", "cp1253")
    files = ["--words", tmp_path / "list", "--history", tmp_path / "turns"]
    outcome = run("possible", *files, "--encoding", "cp1253", "--json")
    assert outcome.json["codes"] == ["λόγοσ"]
    assert outcome.err.count("as cp1253") == 2
    assert "as utf-16" in run("possible", "--history", "-", input="aabb=1,0".encode("utf-16")).err
    assert run("possible", "--history", "-", "--encoding", "x", input="aabb=1,0").status == 2


@given(st.binary(max_size=40), st.sampled_from([None, "cp1251", "utf-16", "shift_jis"]))
def test_fuzz_nothing_but_utf_8_is_read_in_silence(data, encoding):
    try:
        found = decode(data, "file", encoding)
    except pegwise.InputError:
        return
    assert found.notes or found.text == data.decode("utf-8-sig")
