"""A check that is stopped goes on from its checkpoint."""

import json
import shutil
from pathlib import Path

import pytest

import pegwise
from pegwise._proofs.checker import checker

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "proof.json"
    pegwise.prove(pegwise.solve(pegwise.possible("4x6"), threads=1), path)
    return path


@pytest.fixture
def batches(monkeypatch):
    """Those that are tried, where claims are cut into many shares."""
    tried, fault_in = [], checker.proofs.fault_in

    def noted(board, claims, batch):
        tried.append((*batch.numbers.tolist(), batch.share, batch.shares))
        return fault_in(board, claims, batch)

    monkeypatch.setattr(checker.proofs, "fault_in", noted)
    monkeypatch.setattr(checker.proofs, "PAIRS_IN_A_SHARE", 2**17)
    return tried


def stopped(path, checkpoint, after):
    def progress(task, done, total):
        if done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pegwise.verify(path, checkpoint=checkpoint, threads=1, progress=progress)


@pytest.mark.parametrize("after", [5, 20, 31])
def test_it_goes_on_with_every_claim_that_was_not_finished(proof, batches, tmp_path, after):
    whole = pegwise.verify(proof, threads=1)
    every = batches.copy()
    stopped(proof, tmp_path / "check", after)
    batches.clear()
    resumed = pegwise.verify(proof, checkpoint=tmp_path / "check", threads=1)
    unfinished = after - every[after][-2]  # A claim that was under way begins again.
    assert batches == every[unfinished:]
    assert (resumed.valid, resumed.lower, resumed.claims) == (True, 5625, whole.claims)
    assert ("taken from the checkpoint" in resumed.statement) == (unfinished > 0)


def test_a_false_proof_fails_every_time(proof, batches, tmp_path):
    false = tmp_path / "false.json"
    false.write_text(json.dumps(json.loads(proof.read_text()) | {"lower": 5626}))
    for _ in range(2):
        assert not pegwise.verify(false, checkpoint=tmp_path / "check").valid


def test_it_is_saved_as_it_goes(proof, batches, tmp_path, monkeypatch):
    monkeypatch.setattr("pegwise._files.checkpoints.SAVE_SECONDS", 0)
    path, states = tmp_path / "check", set()
    pegwise.verify(
        proof, checkpoint=path, progress=lambda *_: path.exists() and states.add(path.read_text())
    )
    assert len(states) > 3


def test_a_stored_checkpoint_goes_on(run, tmp_path):
    path = shutil.copy(SAMPLES / "check-v1.json", tmp_path)
    verdict = run("verify", SAMPLES / "proof-v1.json", "--checkpoint", path, "--json").json
    assert verdict["valid"]
    assert verdict["statement"].endswith("Claims taken from the checkpoint: 1.")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"proof": "0"}, "is of another proof"),
        ({"confirmed": "////"}, "is damaged"),
        ({"confirmed": 7}, "cannot be used"),
        ({"version": 2}, "Upgrade pegwise"),
        ({"format": "pegwise-checkpoint"}, "not a pegwise-check file"),
    ],
)
def test_any_other_file_is_refused_and_kept(tmp_path, change, reason):
    text = json.dumps(json.loads((SAMPLES / "check-v1.json").read_text()) | change)
    (tmp_path / "check").write_text(text)
    with pytest.raises(pegwise.InputError, match=reason):
        pegwise.verify(SAMPLES / "proof-v1.json", checkpoint=tmp_path / "check")
    assert (tmp_path / "check").read_text() == text


def test_the_plain_checker_has_none(proof, tmp_path):
    with pytest.raises(pegwise.InputError, match="Leave out --plain or --checkpoint"):
        pegwise.verify(proof, plain=True, checkpoint=tmp_path / "check")


def test_a_proof_with_lies_is_checked_whole_each_time(tmp_path):
    path = tmp_path / "lying.json"
    pegwise.prove(pegwise.solve(pegwise.possible(pegwise.board("2x2", lies=1)), goal="worst"), path)
    for _ in range(2):
        assert pegwise.verify(path, checkpoint=tmp_path / "check") == pegwise.verify(path)
