import json
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import pegwise
from pegwise import Game

SAMPLES = Path(__file__).parents[1] / "samples"


def played(*guesses, **options):
    game = Game(secret="edde", **options)
    for guess in guesses:
        game.play(guess)
    return game


def assisted(*turns, rules=None):
    return Game(rules, turns, codemaker="person")


def test_a_seed_gives_the_same_secret_in_every_release():
    boards = ("classic", "super", "bulls", "20x26")
    assert [Game(pegwise.board(name), seed=7).reveal() for name in boards] == [
        "eded",
        "bageh",
        "7120",
        "zjzvjmmrjocivvqmylxf",
    ]


def test_a_game_from_start_to_win_and_back():
    game = played("aabb", "ccde")
    assert (game.status, game.secret) == ("playing", None)
    step = game.steps[0]
    assert (step.before.value, step.after.value) == (1296, 256)
    assert (step.information, step.entropy) == pytest.approx((2.3399, 2.8851), abs=1e-4)
    game.play("EDDE")
    assert (game.status, game.secret) == ("won", "edde")
    with pytest.raises(pegwise.InputError, match="over"):
        game.play("aaaa")
    assert game.undo() == ("edde", "4,0")
    assert (game.status, game.secret) == ("playing", None)


def test_a_bad_guess_costs_no_turn_and_rows_run_out():
    game = played("aabb", guesses=2)
    with pytest.raises(pegwise.InputError, match="3 pegs where 4"):
        game.play("abc")
    game.play("abcd")
    assert (game.status, game.secret, len(game.turns)) == ("lost", "edde", 2)


def test_rewinding_makes_a_copy_with_the_same_secret():
    game = played("aabb", "ccde", "edde")
    earlier = game.rewound(1)
    assert (earlier.status, earlier.count.value) == ("playing", 256)
    earlier.play("edde")
    assert (earlier.status, len(game.turns), game.steps[1].turn.guess) == ("won", 3, "ccde")


def test_a_warning_names_the_turn():
    game = played("aabb", "ccde")
    assert "turn 1" in game.warning("adde")
    assert game.warning("edde") is None


def test_a_persons_turns_can_clash_and_be_edited():
    game = assisted("aabb=0,0", "abcd=2,2", "ccde=2,0")
    assert (game.count.value, game.steps[1].information) == (0, None)
    with pytest.raises(pegwise.InputError):
        game.edit(2, "abcd=3,1")
    with pytest.raises(pegwise.InputError):
        game.extend(["ffff=0,0", "ffff=9,9"])
    game.edit(2, "abcd=0,1")
    assert "edde" in game.position
    assert game.delete(1) == ("aabb", "0,0")
    assert [str(turn) for turn in game.turns] == ["abcd=0,1", "ccde=2,0"]


def test_a_secret_that_was_told_is_forgotten_on_undo():
    game = assisted("aabb=0,0", "abcd=0,1")
    game.reveal("ffdf")
    game.undo()
    game.play("edde", "4,0")
    assert game.secret == "edde"


def test_only_a_person_may_have_played_a_word_that_the_lists_lack():
    rules = pegwise.board("words", words=["crane", "slate"], allowed=["crate"])
    with pytest.raises(pegwise.InputError, match="not in the word list"):
        Game(rules).play("craze")
    game = assisted("craze=GGG.G", "slant=..G.Y", rules=rules)
    assert (game.count.value, list(game.widened().position)) == (0, ["crate"])


@pytest.mark.parametrize("name", ["classic", "bulls", "words", "jotto", "10x12"])
@pytest.mark.parametrize("codemaker", ["computer", "person"])
def test_saves_and_links_keep_the_game(tmp_path, name, codemaker):
    rules = pegwise.board(name)
    turn = (rules.draw(2), rules.respond(rules.draw(1), rules.draw(2)))
    game = Game(rules, [turn], codemaker=codemaker, seed=1, guesses=9)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").record() == game.record()
    assert Game.from_link(game.link()).record() == game.record()
    assert len(game.link()) < 300
    assert rules.draw(1) not in game.link()


def test_the_samples_of_version_1_still_open():
    link = (SAMPLES / "game-v1.link").read_text()
    fenced = f"```json\n{(SAMPLES / 'game-v1.json').read_text()}```"
    for game in (Game.load(SAMPLES / "game-v1.json"), Game.from_link(link), Game.from_text(fenced)):
        assert [str(turn) for turn in game.turns] == ["aabb=0,0", "ccde=2,0"]
        assert game.reveal() == "edde"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade"),
        ({"version": "1"}, "must be a whole number"),
        ({"secret": "aaaa"}, "Turn 1 has a response that the secret does not give"),
        ({"secret": None}, "missing"),
        ({"turns": [1]}, "must be text"),
        ({"codemaker": "robot"}, "no codemaker"),
        ({"codemaker": "adversary", "secret": None, "turns": ["aabb=0,0", "abcd=2,2"]}, "No code"),
    ],
)
def test_a_damaged_save_is_refused(change, message):
    with pytest.raises(pegwise.InputError, match=message):
        Game.from_text(json.dumps(played("aabb").record() | change))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["person", "aabb=0"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["game", "slots"]), inner),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(list(played().record())), VALUES, max_size=2))
@example({"seed": 1})
def test_fuzz_saved_games(change):
    try:
        game = Game.from_text(json.dumps(played("aabb").record() | change))
    except pegwise.Error:
        return
    assert Game.from_record(game.record()).turns == game.turns


@given(st.integers(0, 200), st.integers(0, 3), st.text(max_size=3))
@example(0, 0, " ")
def test_fuzz_links(place, dropped, added):
    link = played("aabb").link()
    try:
        game = Game.from_link(link[:place] + added + link[place + dropped :])
    except pegwise.Error:
        return
    assert game.reveal() == "edde"


def test_a_name_stands_for_its_rules(tmp_path):
    (tmp_path / "turns").write_text("0123=1A1B")
    rules = pegwise.board("bulls")
    assert Game("bulls").rules == Game.load(tmp_path / "turns", "bulls").rules == rules
    assert pegwise.possible("bulls", ["0123=1A1B"]).count.value == 720


@pytest.mark.parametrize("call", [Game, pegwise.possible, pegwise.advise, pegwise.hints])
@pytest.mark.parametrize("wrong", [46, "4x"])
def test_what_is_neither_rules_nor_a_position_is_refused(call, wrong):
    with pytest.raises(pegwise.InputError):
        call(wrong)


def test_threads_reach_the_adversary_and_counting(monkeypatch):
    link = Game("10x12", codemaker="adversary").link()
    monkeypatch.setattr("pegwise._model.limits.available_cores", lambda: pytest.fail("all cores"))
    game = Game.from_link(link, threads=1).again()
    game.play("aabbccddee")
    assert 0 < game.count.value < 12**10


def test_a_game_reviews_itself_and_keeps_its_secret(clock):
    game = Game("3x3", secret="abc")
    game.play("aaa")
    assert game.review().secret is None
    game.reveal()
    reviewed = game.review()
    assert (reviewed.secret, reviewed.turns[0].guess, reviewed.turns[0].best) == (
        "abc",
        "aaa",
        "aab",
    )
