"""A proof in pieces: solving them apart, combining them, and saying what is missing."""

import gzip
import json
import shutil

import pytest

import pegwise

START = pegwise.possible("4x5")
OPTIMUM = 2463
WORDS = "bad bat bed bet cab cat cot tab tot"


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved") / "pieces"
    pegwise.combine(START, folder, solve=True, threads=1)
    return folder


@pytest.fixture
def folder(solved, tmp_path):
    return shutil.copytree(solved, tmp_path / "pieces")


def checked(combined, path):
    combined.save_proof(path)
    verdict = pegwise.verify(path, threads=1)
    assert verdict.valid, verdict.reason
    return verdict.lower


def test_the_pieces_make_the_tree_and_the_proof(solved, tmp_path):
    combined = pegwise.combine(START, solved)
    assert (combined.total, combined.proven, combined.missing) == (OPTIMUM, True, [])
    assert checked(combined, tmp_path / "proof.json") == OPTIMUM
    combined.tree.save(tmp_path / "tree.json")
    assert pegwise.verify(tmp_path / "tree.json").total == OPTIMUM


def test_each_piece_is_checked_by_itself(solved):
    pieces = [piece for piece in pegwise.combine(START, solved).pieces.values() if piece.proof]
    assert [pegwise.verify(each.proof, threads=1).lower for each in pieces[::4]] == [
        each.lower for each in pieces[::4]
    ]
    assert not list(solved.glob("*.checkpoint"))


def test_a_losing_opening_is_only_refuted(solved):
    openings = pegwise.combine(START, solved).openings
    assert any(OPTIMUM <= each.lower < each.total for each in openings if each.total)


def test_a_missing_piece_is_named_and_can_be_solved_elsewhere(folder, tmp_path):
    whole = pegwise.combine(START, folder)
    best = next(each for each in whole.openings if each.guess == whole.tree.root.guess)
    lost = max(best.pieces, key=lambda piece: piece.size)
    lost.proof.unlink()
    partly = pegwise.combine(START, folder)
    assert [(each.piece.turn, each.at_least) for each in partly.missing] == [
        (lost.turn, lost.total)
    ]
    assert checked(partly, tmp_path / "partly.json") == partly.lower < OPTIMUM
    assert pegwise.combine(START, folder, aim=partly.lower).missing == []

    elsewhere = pegwise.solve(START.after(lost.turn), at_least=lost.total)
    pegwise.prove(elsewhere, folder / "any name.json")
    assert pegwise.combine(START, folder).proven


def test_an_aim_asks_for_no_more_than_it_needs(tmp_path):
    combined = pegwise.combine(START, tmp_path / "new", aim=OPTIMUM - 40, solve=True, threads=1)
    assert OPTIMUM - 40 <= checked(combined, tmp_path / "proof.json") < OPTIMUM


def test_an_empty_folder_has_the_counting_bound_and_a_whole_tree_gives_its_parts(tmp_path):
    empty = pegwise.combine(START, tmp_path)
    assert (empty.tree, {each.at_least for each in empty.missing}) == (None, {None})
    assert checked(empty, tmp_path / "proof.json") == empty.lower
    pegwise.solve(START).tree.save(tmp_path / "tree.json")
    assert pegwise.combine(START, tmp_path).total == OPTIMUM


@pytest.mark.parametrize(
    "position",
    [
        pegwise.possible("4x5", ["aaaa=1,0"]),
        pegwise.possible(pegwise.board("3x6", no_repeat=True)),
        pegwise.possible(pegwise.board("3x4", fit_only=True)),
        pegwise.possible(pegwise.board(words=WORDS.split(), hard=True)),
    ],
    ids=["after a turn", "no repeats", "fit only", "hard words"],
)
def test_other_games(position, tmp_path):
    pegwise.combine(position, tmp_path, solve=True, threads=1)
    combined = pegwise.combine(position, tmp_path)
    assert checked(combined, tmp_path / "proof.json") == pegwise.solve(position).total


def test_a_run_that_is_stopped_keeps_its_pieces(tmp_path):
    def stop(task, done, total):
        if len(list(tmp_path.glob("*-proof.json.gz"))) > 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pegwise.combine(START, tmp_path, solve=True, threads=1, progress=stop)
    kept = {path: path.read_bytes() for path in tmp_path.glob("*-proof.json.gz")}
    assert pegwise.combine(START, tmp_path, solve=True, threads=1).total == OPTIMUM
    assert sum(path.read_bytes() == held for path, held in kept.items()) > 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules": pegwise.board("4x6").record()}, "not about 4x5"),
        ({"max_guesses": 4}, "total of every strategy"),
        ({"version": 2}, "earlier release"),
        ({"turns": ["bbbb=0,0"]}, "the openings are aaaa, aaab"),
        ({"turns": ["aaaa=0,0", "bbbb=0,0"]}, "one more turn"),
        ({"lower": 10**6}, "is false"),
        ({"format": "other"}, "no piece"),
    ],
)
def test_a_file_that_is_no_piece_is_named(folder, change, message):
    proof = json.loads(gzip.decompress((folder / "aabc=0,1-proof.json.gz").read_bytes()))
    (folder / "stray.json").write_text(json.dumps(proof | change))
    with pytest.raises(pegwise.InputError, match=message) as error:
        pegwise.combine(START, folder)
    assert "stray.json" in str(error.value)


def test_a_tree_of_another_board_is_no_piece(tmp_path):
    pegwise.solve(pegwise.possible("4x4", ["aabc=0,1"])).tree.save(tmp_path / "tree.json")
    with pytest.raises(pegwise.InputError, match="about 4x4, not 4x5"):
        pegwise.combine(START, tmp_path)


def test_damaged_claims_are_named(folder, tmp_path):
    path = folder / "aabc=0,1-proof.json.gz"
    proof = json.loads(gzip.decompress(path.read_bytes()))
    path.write_bytes(gzip.compress(json.dumps(proof | {"claims": [[7]]}).encode()))
    with pytest.raises(pegwise.InputError, match="aabc=0,1-proof"):
        pegwise.combine(START, folder).save_proof(tmp_path / "proof.json")


@pytest.mark.parametrize(
    ("board", "name", "message"),
    [
        (pegwise.board("4x5"), "absent", "Cannot open the folder"),
        (pegwise.board("3x3", lies=1), ".", "without weights or lies"),
        (pegwise.board("words"), ".", "different openings"),
    ],
)
def test_what_cannot_be_combined(board, name, message, tmp_path):
    with pytest.raises(pegwise.Error, match=message):
        pegwise.combine(pegwise.possible(board), tmp_path / name)


def test_the_command(run, folder, tmp_path):
    arguments = "combine", "--board", "4x5", "--pieces", str(folder)
    (folder / "aabc=0,1-proof.json.gz").unlink()
    assert "aabc=0,1" in run(*arguments).out
    assert [each["turn"] for each in run(*arguments, "--json").json["missing"]] == ["aabc=0,1"]
    files = "--tree", str(tmp_path / "tree.json"), "--proof", str(tmp_path / "proof.json")
    assert "Proven optimal: the least total is 2,463" in run(*arguments, "--solve", *files).out
    assert pegwise.verify(files[1]).total == pegwise.verify(files[3]).lower == OPTIMUM
