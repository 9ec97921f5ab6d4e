import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._bots.report import report_of
from pegwise._bots.runs import read_game

SMALL = pegwise.board("3x4")
SAMPLE = Path(__file__).parents[1] / "samples" / "bot-run-v1"
EXAMPLE = shlex.join([sys.executable, str(Path(__file__).parents[2] / "examples" / "bot.py")])


def interrupted(folder, bot, after, **options):
    def progress(task, done, total):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pegwise.evaluate_bot(SMALL, bot, folder=folder, progress=progress, **options)


def test_an_interrupted_run_plays_only_the_games_that_are_missing(tmp_path):
    log = tmp_path / "log"
    bot = f"tee -a {log} | {EXAMPLE}"
    interrupted(tmp_path, bot, 3, games=5)
    log.unlink()
    resumed = pegwise.evaluate_bot(SMALL, bot, games=5, folder=tmp_path)
    assert {json.loads(line)["game"] for line in log.read_text().splitlines()} == {4, 5}
    again = pegwise.evaluate_bot(SMALL, bot, games=5, folder=tmp_path)
    assert (resumed.folder.name, again.folder.name) == ("run-1", "run-2")
    assert resumed.played == again.played


def test_several_jobs_play_at_once_and_resume_to_the_results_of_one(tmp_path, clock):
    alone = pegwise.evaluate_bot(SMALL, EXAMPLE, games=7)
    # No copy answers until three have started.
    meet = f"touch {tmp_path}/up-$$; until [ $(ls {tmp_path} | grep -c up) -ge 3 ]"
    bot = f"{meet}; do sleep .01; done; {EXAMPLE}"
    interrupted(tmp_path, bot, 3, games=7, jobs=3)
    assert len(list(tmp_path.glob("run-1/game-*"))) == 3
    together = pegwise.evaluate_bot(SMALL, bot, games=7, folder=tmp_path, jobs=2)
    assert (together.folder.name, together.played) == ("run-1", alone.played)


def test_other_settings_start_another_run(tmp_path):
    interrupted(tmp_path, EXAMPLE, 1, games=2)
    assert (
        pegwise.evaluate_bot(SMALL, EXAMPLE, games=2, seed=1, folder=tmp_path).folder.name
        == "run-2"
    )


def test_a_damaged_game_is_named_and_kept(tmp_path):
    interrupted(tmp_path, EXAMPLE, 1, games=2)
    (tmp_path / "run-1" / "game-1.json").write_text("{")
    with pytest.raises(pegwise.InputError, match=r"game-1\.json.*Delete it"):
        pegwise.evaluate_bot(SMALL, EXAMPLE, games=2, folder=tmp_path)
    assert (tmp_path / "run-1" / "game-1.json").read_text() == "{"


def test_the_stored_sample_resumes_to_its_own_report(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "run-1", ignore=shutil.ignore_patterns("report.json"))
    bot = json.loads((SAMPLE / "run.json").read_text())["bot"]
    assert pegwise.evaluate_bot(SMALL, bot, games=2, folder=tmp_path).folder.name == "run-1"
    stored, made = (
        json.loads((f / "report.json").read_text()) for f in (SAMPLE, tmp_path / "run-1")
    )
    assert made.items() >= (stored | {"folder": made["folder"]}).items()


def test_the_command_line_compares_a_bot_and_review_opens_its_games(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    words = ["evaluate", "--board", "3x4", "--games", 3, "--bot"]
    outcome = run(*words, EXAMPLE, "--strategy", "first", "--json", "--csv", "a.csv")
    bot, first = outcome.json["results"]
    assert bot["histogram"] == first["histogram"]
    assert "first_contradiction" in (tmp_path / "a.csv").read_text()
    review = run("review", "--history", f"{bot['folder']}/game-2.json", "--json").json
    assert [turn["lost"] for turn in review["turns"]] == bot["played"][1]["lost"]

    outcome = run(*words, "read line; echo aab; read line; exit 4", "--plot", "a.svg")
    assert outcome.status == 0
    assert "crashed: 3. In game 1: It exited with status 4." in outcome.out
    assert run("review", "--history", "bot-games/run-2/game-3.json").status == 0


def busy_in(games, folder):
    """A bot that cannot answer in these games, until `folder` holds a file named `calm`."""
    script = folder / "busy.sh"
    script.write_text(f"""
        while read -r line; do
          printf '%s\\n' "$line" >>{folder}/log
          if [ ! -e {folder}/calm ] && echo "$line" | grep -Eq '"game": ({games}),'
          then printf '%s\\n' '{{"unanswered": "Too \\u001b busy."}}'
          else printf '%s\\n' "$line" | {EXAMPLE}; fi
        done""")
    return f"sh {script}"


@pytest.mark.parametrize("mode", ["play", "deduce"])
def test_an_unanswered_game_is_left_out_and_played_on_resuming(tmp_path, run, mode):
    words = ["evaluate", "--board", "3x4", "--games", 3, "--mode", mode, "--save", tmp_path]
    words += ["--bot", busy_in("1|3", tmp_path), "--jobs", 2]
    outcome = run(*words, "--json")
    [result] = outcome.json["results"]
    assert (outcome.status, result["games"], result["won"], result["causes"]) == (2, 1, 1, {})
    assert [each["number"] for each in result["unanswered"]] == [1, 3]
    assert r"2 games: Too \x1b busy." in outcome.err
    shown = run(*words).out
    assert "could not answer: 2" in shown
    assert "game-2.json" in shown

    (tmp_path / "calm").touch()
    (tmp_path / "log").unlink()
    outcome = run(*words, "--json")
    [result] = outcome.json["results"]
    assert (outcome.status, result["won"], result["unanswered"]) == (0, 3, [])
    assert '"game": 2,' not in (tmp_path / "log").read_text()
    assert (tmp_path / "run-1" / "report.json").exists()


def test_a_bot_that_never_can_answer_has_no_score(tmp_path):
    with pytest.raises(pegwise.Error, match=r"no score.*5 games.*busy"):
        pegwise.evaluate_bot(SMALL, busy_in("[0-9]+", tmp_path), games=50)
    assert len((tmp_path / "log").read_text().splitlines()) == 5


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5), st.lists
)


@given(st.data(), JSON)
def test_fuzz_a_saved_game_of_a_run(data, value):
    record = json.loads((SAMPLE / "game-1.json").read_text())
    secret = record["secret"]
    part = data.draw(st.sampled_from([record, record["bot"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        game = read_game(record, 1, SMALL, secret)
    except pegwise.Error:
        return
    report = report_of(SMALL, "bot", [game], None)
    assert json.loads(json.dumps(report.record(), allow_nan=False))["games"] == 1
