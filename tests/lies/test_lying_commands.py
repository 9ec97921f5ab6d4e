import pickle
from pathlib import Path

import pytest

import pegwise
from pegwise._service import handle
from pegwise._ui.cli.app import app

SAMPLE = Path(__file__).parents[1] / "samples" / "lying-game-v1.json"
SLIP = ("aabb=0,0", "aabb=2,0", "ccdd=0,0")


def test_play_shows_the_lie_at_the_end(run):
    game = pegwise.Game.load(SAMPLE)
    typed = "\n".join(turn.guess for turn in game.turns)
    shown = run("play", "--lies", 1, "--secret", game.secret, "--seed", game.seed, input=typed).out
    assert game.false_turns
    assert shown.index("One response may be false") < shown.index(game.remark.split(":")[0])
    assert ":review" in shown


def test_the_assistant_goes_on_past_a_slip_and_stops_at_one_too_many(run):
    assert run("assist", *SLIP, "--json").status == 1
    advice = run("assist", *SLIP, "--json", "--lies", 1).json
    assert (advice["status"], advice["proven"]) == ("fits", False)
    assert advice["count"] == run("possible", *SLIP, "--json", "--lies", 1).json["count"] > 0
    stopped = run("assist", *SLIP, "aabb=1,0", "--json", "--lies", 1)
    assert (stopped.status, [*sorted(s["turn"] for s in stopped.json["suspects"])]) == (
        1,
        [1, 2, 4],
    )


@pytest.mark.parametrize(
    "options",
    [{}, {"name": "words"}, {"name": "daily"}, {"name": "2x3", "weights": {"aa": 1, "bc": 4}}],
)
def test_saves_and_links_keep_the_lies(options):
    rules = pegwise.board(lies=2, **options)
    game = pegwise.Game(rules, seed=5)
    for seed in range(3):
        game.play(next(g for g in map(rules.secret_at, (seed, 7)) if g != game._secret))
    for same in (pegwise.Game.from_link(game.link()), pegwise.Game.from_record(game.record())):
        assert (same.rules, same.turns, same.rules.lies) == (rules, game.turns, 2)
        assert same.rewound(2).play(game.turns[2].guess) == game.turns[2]
    assert pickle.loads(pickle.dumps(rules)) == rules != pegwise.board(lies=1, **options)
    assert pegwise.board(pegwise.board(**options), lies=2) == rules
    assert (rules.wider() or rules).lies == 2


HONOURING = {"review", "play", "assist", "possible", "best", "score", "split", "verify", "web"}
REFUSED = [
    *[
        (c.callback.__name__,)
        for c in app.registered_commands
        if c.callback.__name__ not in {*HONOURING, "combine"}
    ],
    ("combine", "--pieces", "unwritten"),
    ("best", "--strategy", "optimal"),
    ("best", "--strategy", "lookahead"),
    ("solve", "--static"),
    ("solve", "--goal", "value"),
    ("play", "--board", "words", "--hard"),
    ("play", "--board", "10x10"),
    ("solve", "--goal", "worst", "--only-possible"),
    ("solve", "--goal", "worst", "--checkpoint", "unwritten"),
    ("solve", "--goal", "worst", "--board", "5x8"),
]


@pytest.mark.parametrize("arguments", REFUSED, ids=" ".join)
def test_what_cannot_honour_lies_refuses_in_one_line(run, arguments):
    outcome = run(*arguments, "--lies", 1)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "lies" in outcome.err


@pytest.mark.parametrize("lies", [-1, 21, 1.5, True, "1"])
def test_a_bad_number_of_lies_is_refused(lies):
    record = pegwise.Game.load(SAMPLE).record()
    with pytest.raises(pegwise.InputError, match="whole number"):
        pegwise.Game.from_record(record | {"rules": record["rules"] | {"lies": lies}})
    with pytest.raises(pegwise.InputError, match="whole number"):
        pegwise.board(lies=lies)


def test_the_service_tells_of_lies_only_at_the_end():
    game = pegwise.Game.load(SAMPLE)
    ended, playing = (handle("game/open", {"game": g.link()})[1] for g in (game, game.rewound(3)))
    assert (ended["false_turns"], ended["remark"]) == ([*game.false_turns], game.remark)
    assert (playing["false_turns"], playing["remark"]) == ([], "")
    assert playing["rules"]["options"] == {"board": "classic", "lies": 1}
    asked, step = {"game": game.rewound(1).link()}, game.steps[1]
    assert handle("outlook", asked)[1]["likeliest"][0]["code"] in step._from.chances(1)
    parts = handle("split", asked | {"guess": step.turn.guess})[1]["sizes"]
    assert {part["response"]: part["bits"] for part in parts}[
        step.turn.response
    ] == step.information


def test_with_weights_too_the_chances_are_shown_with_what_they_assume(run, tmp_path):
    (tmp_path / "weights.txt").write_text("aa 1\nab 3\n")
    options = "--board", "2x2", "--lies", 1, "--weights", tmp_path / "weights.txt"
    for command in ("possible", "best"):
        shown = run(command, *options).out
        assert "75.0%" in shown and "assume" in shown
