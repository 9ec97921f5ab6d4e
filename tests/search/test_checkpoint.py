import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._model.limits import Limits
from pegwise._search import checkpoint, root_search
from pegwise._search.searcher import searchers
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.tables import Tables
from pegwise._search.tasks import SearchParams, SearchTask

SAMPLE = Path(__file__).parents[1] / "samples" / "checkpoint-v1.json"
CLASSIC = pegwise.possible(pegwise.board())


@pytest.mark.parametrize(
    "params",
    [SearchParams(), SearchParams(5), SearchParams(width=3), SearchParams(4, any_strategy=True)],
)
def test_a_saved_stack_is_all_that_a_fresh_searcher_needs(params, monkeypatch):
    position = pegwise.possible(pegwise.board(), ["aaaa=1,0"])
    new_searcher = searchers(Tables(position, False, Limits()))
    whole = new_searcher(10**6)
    expected = whole.search(SearchTask(params), position, bool)

    monkeypatch.setattr(
        "pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=whole.effort // 40)
    )
    new_searcher = searchers(Tables(position, False, Limits()))
    stack = found = None
    for _ in range(400):
        outcome = new_searcher(10**6).search(
            SearchTask(params, stack=stack), position, lambda: True
        )
        found = outcome.found or found
        if outcome.done:
            break
        stack = json.loads(json.dumps(outcome.stack))
    assert stack
    assert outcome._replace(found=found) == expected


@pytest.mark.parametrize("goal", ["average", "worst"])
def test_a_search_killed_at_any_moment_resumes_to_the_same_tree(goal, tmp_path, monkeypatch):
    """Files are replaced whole, so a kill leaves one of the states that were saved."""
    path, states = tmp_path / "search", []
    with monkeypatch.context() as patch:
        patch.setattr("pegwise._files.checkpoints.SAVE_SECONDS", 0)
        patch.setattr(root_search, "LONGEST_SLICE", 0)
        patch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=200_000))
        patch.setattr("pegwise._search.checkpoint.write_text", lambda _, text: states.append(text))
        whole = pegwise.solve(CLASSIC, goal=goal, checkpoint=path, threads=2)
    midway = [state for state in states if '"stack": [' in state]
    for state in [states[0], *midway[:: len(midway) // 3 + 1], states[-1]]:
        path.write_text(state)
        resumed = pegwise.solve(CLASSIC, goal=goal, checkpoint=path, threads=1)
        assert (resumed.tree, resumed.proven) == (whole.tree, True)
    assert midway
    assert resumed.nodes == whole.nodes


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_resumes(tmp_path, version):
    path = shutil.copy(SAMPLE.with_name(f"checkpoint-v{version}.json"), tmp_path)
    assert pegwise.solve(CLASSIC, checkpoint=path).total == 5625


def version_1(path, change):
    """The released sample with a strategy of 5665, changed and sealed again."""
    record = json.loads(SAMPLE.with_name("checkpoint-v1-average.json").read_text())
    del record["sha256"]
    change(record["search"])
    path.write_text(json.dumps(record | {"sha256": checkpoint._digest(record)}))
    return path


def test_a_bound_of_version_1_proves_nothing(tmp_path):
    def wrongly_finished(search):
        search["agenda"]["over"] = True
        for problem in search["problems"]:
            problem["lower"] = problem["upper"]

    path = version_1(tmp_path / "search", wrongly_finished)
    at_once = pegwise.solve(CLASSIC, checkpoint=path, time_limit=0)
    assert (at_once.total, at_once.lower, at_once.proven) == (5665, 5032, False)  # By counting.
    assert pegwise.solve(CLASSIC, checkpoint=path).total == 5625


def test_a_total_that_the_beam_cannot_reach_again_is_dropped(tmp_path, monkeypatch):
    def by_the_narrowest_beam(search):
        search["kept"] = None
        for problem in search["problems"]:
            problem["terms"][1] = 1

    path = version_1(tmp_path / "search", by_the_narrowest_beam)
    monkeypatch.setattr(root_search, "BRIEF", 0)
    assert pegwise.solve(CLASSIC, checkpoint=path, threads=1).total == 5625


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        (str, {"position": pegwise.possible(pegwise.board("4x5"))}, "other rules"),
        (str, {"position": CLASSIC, "max_guesses": 5}, "other rules"),
        (lambda text: text.replace('"lower": ', '"lower": 1', 1), {"position": CLASSIC}, "damaged"),
        (lambda text: text[:500], {"position": CLASSIC}, "not valid JSON"),
        (lambda text: "", {"position": CLASSIC}, "not valid JSON"),
    ],
)
def test_another_file_is_refused_and_left_alone(tmp_path, change, options, reason):
    path, text = tmp_path / "search", change(SAMPLE.read_text())
    path.write_text(text)
    with pytest.raises(pegwise.InputError, match=reason):
        pegwise.solve(**options, checkpoint=path)
    assert path.read_text() == text


@given(st.integers(0, 10**4), st.integers(1, 9), st.binary(max_size=9))
def test_fuzz_checkpoint(tmp_path_factory, place, length, insert):
    path, data = tmp_path_factory.getbasetemp() / "fuzzed", SAMPLE.read_bytes()
    path.write_bytes(data[:place] + insert + data[place + length :])
    try:
        solution = pegwise.solve(CLASSIC, checkpoint=path, threads=1)
    except pegwise.Error:
        return
    assert solution.total == 5625
