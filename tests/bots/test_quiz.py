import json
import shlex
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._bots.protocol import Question
from pegwise._bots.quiz import _choices
from pegwise._bots.runs import read_attempt

SMALL = pegwise.board("3x5")
SAMPLE = Path(__file__).parents[1] / "samples" / "bot-quiz-v1"
EXAMPLE = shlex.join([sys.executable, str(Path(__file__).parents[2] / "examples" / "bot.py")])


def always(answer):
    return f"while read -r line; do echo {answer}; done"


def test_a_bot_written_for_games_solves_the_same_puzzles_in_every_mode():
    modes = ("deduce", "choose", "choose-close")
    reports = [pegwise.quiz_bot(SMALL, EXAMPLE, mode, games=6) for mode in modes]
    assert len({tuple(each.puzzle for each in report.played) for report in reports}) == 1
    for report in reports:
        rows = [(row["grade"], row["games"], row["won"]) for row in report.by_grade()]
        assert rows == [("easy", 2, 2), ("medium", 2, 2), ("hard", 2, 2)]
    record = reports[0].records()[1]
    assert (
        pegwise.puzzle(SMALL, record["grade"], seed=record["seed"]) == reports[0].played[1].puzzle
    )


def test_a_fixed_letter_wins_only_where_the_secret_stands_with_any_number_of_jobs():
    one, three = (
        pegwise.quiz_bot(SMALL, always("B"), "choose", grade="easy", games=20, jobs=jobs)
        for jobs in (1, 3)
    )
    assert one == three
    assert one.won == sum(each.choices[1] == each.puzzle.secret for each in one.played)
    assert one.causes == {"wrong": 20 - one.won}
    assert all("contradicts turn" in each.detail for each in one.played if not each.won)


@pytest.mark.parametrize(("won", "low", "high"), [(0, 0, 0.1611), (5, 0.1119, 0.4687)])
def test_the_interval_is_wilsons(won, low, high):
    report = pegwise.quiz_bot(SMALL, always("zz"), grade="easy", games=1)
    [missed] = report.played
    assert (missed.cause, missed.answer, len(missed.illegal)) == ("nonsense", None, 3)
    solved = type(missed)(1, missed.puzzle, (), missed.puzzle.secret)
    played = [solved] * won + [missed] * (20 - won)
    record = pegwise.QuizReport(SMALL, "bot", "deduce", played).record()
    assert (record["low"], record["high"]) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("rules", "fewest"), [(pegwise.board(), 1), (pegwise.board("4x4", no_repeat=True), 3)]
)
def test_choices_are_legal_and_neither_their_order_nor_their_likeness_tells(rules, fewest):
    places, varying = Counter(), Counter()
    for seed in range(40):
        puzzle = pegwise.puzzle(rules, "easy", seed=seed)
        for close in (False, True):
            choices = _choices(puzzle, close)
            assert (
                len({*map(rules.notation.read_secret, choices)} - {t.guess for t in puzzle.turns})
                == 4
            )
        places[choices.index(puzzle.secret)] += 1
        varying[sum(len(set(slot)) > 1 for slot in zip(*choices, strict=True))] += 1
    assert min(places[place] for place in range(4)) >= 4
    assert varying[fewest] >= 30


@pytest.mark.parametrize(
    ("answer", "chosen"),
    [
        *((answer, "abd") for answer in ("B", "b", "(B)", "B.", "B. red blue yellow", "abd")),
        ("['red', 'blue', 'yellow']", "abd"),
        ("B red blue yellow", "abd"),
        ("a b c", "abc"),
        *((answer, None) for answer in ("E", "", "eee", "A. red blue yellow", "A or B")),
    ],
)
def test_a_choice_is_read_by_its_letter_or_its_code(answer, chosen):
    question = Question(pegwise.Game(SMALL), 1, 1, "choose", ("abc", "abd", "abe", "aba"))
    assert "B. red blue yellow" in json.loads(question.line([]))["prompt"]
    if chosen:
        assert question._chosen(answer) == chosen
    else:
        with pytest.raises(pegwise.InputError, match="not one of the choices"):
            question._chosen(answer)


def test_an_interrupted_quiz_asks_only_what_is_missing(tmp_path):
    def progress(task, done, total):
        if (task, done) == ("Asking the bot", 2):
            raise KeyboardInterrupt

    log = tmp_path / "log"
    words, options = (SMALL, f"tee -a {log} | {always('A')}", "choose"), {"folder": tmp_path}
    with pytest.raises(KeyboardInterrupt):
        pegwise.quiz_bot(*words, games=3, progress=progress, **options)
    resumed = pegwise.quiz_bot(*words, games=3, **options)
    assert [json.loads(line)["game"] for line in log.read_text().splitlines()] == [1, 2, 3]
    assert resumed.played == pegwise.quiz_bot(*words, games=3).played


def test_the_stored_sample_resumes_to_its_own_report(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "run-1", ignore=shutil.ignore_patterns("report.json"))
    stored = json.loads((SAMPLE / "report.json").read_text())
    pegwise.quiz_bot(SMALL, stored["strategy"], "choose", games=2, folder=tmp_path)
    made = json.loads((tmp_path / "run-1" / "report.json").read_text())
    assert made == made | stored | {"folder": made["folder"]}


@given(st.data(), st.recursive(st.none() | st.integers() | st.text(max_size=5), st.lists))
def test_fuzz_a_saved_puzzle(data, value):
    record = json.loads((SAMPLE / "game-1.json").read_text())
    part = data.draw(st.sampled_from([record, record["bot"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        attempt = read_attempt(record, 1, SMALL)
    except pegwise.Error:
        return
    assert json.dumps(pegwise.QuizReport(SMALL, "bot", "choose", [attempt]).record())


def test_the_command_line_scores_by_grade_and_explains_a_miss(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    words = ["evaluate", "--board", "3x5", "--games", 3, "--mode", "deduce", "--bot"]
    out = run(*words, always("aaa"), "--jobs", 2).out
    assert "medium" in out
    assert "red red red contradicts turn" in out
    assert run(*out.partition("Try: pegwise ")[2].split(), "--json").json["steps"]
    assert run(*words, "exit 1", "--json").json["results"][0]["causes"] == {"crashed": 3}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--mode deduce", "Add --bot"),
        ("--jobs 2", "Add --bot"),
        ("--bot cat --grade easy", "Add --mode"),
        ("--bot cat --mode deduct", "Did you mean `deduce`"),
        ("--bot cat --mode deduce --grade tough", "no grade"),
        ("--bot cat --mode deduce --guesses 0 --strategy first", "--strategy, --guesses"),
        ("--bot cat --mode deduce --games 0", "from 1 to"),
        ("--bot cat --mode deduce --board words", "no puzzles"),
        ("--bot cat --mode deduce --board 8x12", "too large"),
        ("--bot cat --mode choose --board 1x2 --grade easy", "too few codes"),
    ],
)
def test_what_cannot_be_asked_is_refused_before_a_run_is_made(tmp_path, run, words, message):
    outcome = run("evaluate", *words.split(), "--save", tmp_path / "runs")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert not (tmp_path / "runs").exists()
