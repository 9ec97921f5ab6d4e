from unittest.mock import Mock

import pytest

import pegwise

CLASH = ("abde=1,2", "abcf=3,0", "abed=3,0", "eeff=0,0")


def test_score(run):
    assert run("score", "abcd", "aabb", "--json").json == {"response": "1,1", "solved": False}
    assert run("score", "--board", "bulls", "0395", "0123").out == "1,1  (1 bull, 1 cow)\n"
    assert "slot 1 has already matched it" in run("score", "abcd", "aabb", "--explain").out
    assert (
        run("score", "abcd", "aabb", "--explain", "--json").json["matches"][2]["secret_slot"] == 1
    )
    assert run("score", "abcd", "aab").status == 2


def test_possible(run):
    assert run("possible", "aabb=1,1", "--count", "--json").json.keys() == {
        "count",
        "exact",
        "bits",
    }
    listed = run("possible", "--history", "-", "--limit", 2, "--json", input="1. aabb BW\n").json
    assert (listed["count"], listed["codes"]) == (208, ["abcc", "abcd"])
    assert run("possible", "abcd=4,0").out.splitlines()[1:] == ["abcd"]
    assert run("possible", "abcd=3,1").status == 2


@pytest.mark.parametrize("command", ["possible", "best", "review", "assist"])
def test_a_contradiction_gives_the_suspects(run, command):
    outcome = run(command, *CLASH, "--json")
    assert (outcome.status, outcome.json["count"]) == (1, 0)
    first = outcome.json["suspects"][0]
    assert (first["turn"], first["responses"][0]) == (1, "2,1")


def test_a_contradiction_in_words(run):
    outcome = run("possible", *CLASH)
    assert outcome.status == 1
    assert "swapped" in outcome.out
    assert "No code fits" in outcome.err


def test_review(run):
    result = run("review", "aabb=1,1", "abcd=4,0", "--json", "--time-limit", 600).json
    first = result["turns"][0]
    assert (first["before"], first["after"], first["best"], first["exact"]) == (
        1296,
        208,
        "aabc",
        True,
    )
    assert first["entropy"] == pytest.approx(2.8851, abs=1e-4)
    assert "~ marks an estimate" in run("review", "aabb=1,1", "--time-limit", 0).out
    assert run("review", "aabb=1,1", "--secret", "ffff", "--json").json["suspects"][0]["turn"] == 1


def test_assist_once(run):
    advice = run("assist", "--board", "3x3", "aab=1,1", "--json").json
    assert (advice["status"], advice["count"]) == ("fits", 4)
    assert advice["basis"]


def test_words_outside_the_secrets_are_shown_when_only_they_fit(run):
    command = ("possible", "--board", "words", "coats=GG.GG", "lymph=Y....")
    assert "colts" in run(*command, "--json").json["wider"]
    assert "These fit: " in run(*command).out


def test_assist_diagnoses_a_contradiction_once(run, monkeypatch):
    monkeypatch.setattr(pegwise, "diagnose", diagnose := Mock(wraps=pegwise.diagnose))
    assert run("assist", *CLASH, "--json").json["status"] == "clash"
    assert diagnose.call_count == 1


def test_a_secret_that_does_not_fit_leaves_the_count_of_the_turns(run):
    done = run("review", "aabc=1,1", "adae=2,0", "--secret", "ffff", "--json")
    assert (done.status, done.json["count"]) == (1, 17)
    assert "The secret `ffff` does not fit these turns, which leave 17 codes." in done.err
