"""Programs written against a release keep working, and what it stored keeps opening."""

import json
import shutil
from pathlib import Path

import pytest

import pegwise
from tests.released.surface import surface

SAMPLES = Path(__file__).parents[1] / "samples"
LINKS = [json.loads(line) for line in (SAMPLES / "links-v1.jsonl").read_text("utf-8").splitlines()]


def test_no_name_signature_flag_key_or_route_is_lost():
    releases = Path(__file__).parent.glob("*.txt")
    promised = {line for path in releases for line in path.read_text("utf-8").splitlines()}
    assert promised
    assert sorted(promised - surface()) == []


@pytest.mark.parametrize("row", LINKS, ids=lambda row: f"{row['rules']}, {row['codemaker']}")
def test_a_link_opens_and_plays_on_as_it_did(row):
    game = pegwise.Game.from_link(row["link"])
    assert (game.rules.name, game.codemaker) == (row["rules"], row["codemaker"])
    assert list(map(str, game.turns)) == row["turns"]
    if "next" in row:
        assert str(game.play(row["next"].partition("=")[0])) == row["next"]


@pytest.mark.parametrize(
    ("sample", "board", "goal", "kept", "optimum"),
    [
        ("average", {}, "average", 5665, 5625),
        ("worst", {}, "worst", 6350, 5),
        ("either-or", {"name": "3x5", "either_or": True}, "average", 441, 438),
    ],
)
def test_an_unfinished_checkpoint_resumes(tmp_path, sample, board, goal, kept, optimum):
    path = shutil.copy(SAMPLES / f"checkpoint-v1-{sample}.json", tmp_path)
    start = pegwise.possible(pegwise.board(**board))
    assert pegwise.solve(start, goal=goal, checkpoint=path, time_limit=0).total == kept
    resumed = pegwise.solve(start, goal=goal, checkpoint=path)
    assert (resumed.lower, resumed.proven) == (optimum, True)


@pytest.mark.parametrize(
    ("board", "options", "nodes"),
    [
        ({"name": "4x6"}, {}, 540),
        ({"name": "4x6"}, {"goal": "worst"}, 661),
        ({"name": "4x6"}, {"max_guesses": 5}, 1400),
        ({"name": "4x6"}, {"only_possible": True}, 628),
        ({"name": "4x6"}, {"width": 4}, 826),
        ({"name": "4x7"}, {}, 2941),
        ({"name": "5x4"}, {}, 399),
        ({"name": "4x8", "no_repeat": True}, {}, 562),
        ({"name": "3x5", "either_or": True}, {}, 171),
    ],
    ids=str,
)
def test_the_search_visits_as_many_nodes_as_it_did(clock, board, options, nodes):
    """A change to these counts is a change of method, and must be meant."""
    start = pegwise.possible(pegwise.board(**board))
    assert pegwise.solve(start, threads=1, **options).nodes == nodes
