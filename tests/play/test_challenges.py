import base64
import json
from pathlib import Path

import pytest

import pegwise
from pegwise._play.players import Players

SAMPLE = Path(__file__).parents[1] / "samples" / "match-v1.link"


def sent(game):
    return pegwise.Game.from_link(game.link())


def played(game, *guesses):
    game = sent(game)
    for guess in guesses:
        game.play(guess)
    return sent(game)


def match(rounds=1, rows=3):
    return pegwise.challenge(pegwise.Game(guesses=rows), "abcd", ["Ann", "Bob"], rounds)


def test_a_challenge_says_whose_it_is_and_how_it_went():
    game = pegwise.challenge(pegwise.Game("words"), "CRANE", ["  Ann   Lee "])
    link = game.link()
    assert "crane" not in link
    assert b"crane" not in base64.urlsafe_b64decode(link[2:] + "==")
    assert (sent(game).secret, sent(game).guesses) == (None, None)
    assert pegwise.standing(sent(game)).title == "Ann Lee's challenge"
    back = played(game, "slate", "crane")
    assert pegwise.standing(back).summary == "The codebreaker found the secret in 2 guesses."
    assert pegwise.challenge(back, "slate").players.names == ("", "Ann Lee")
    assert pegwise.standing(pegwise.Game()) is None


def test_a_challenge_tells_of_undo_and_of_a_secret_that_was_seen():
    game = played(pegwise.challenge(pegwise.Game(), "abcd", ["Ann", "Bob"]), "aaaa")
    game.reveal()
    told = pegwise.standing(played(game.rewound(0), "abcd")).summary
    assert told == "Bob found the secret in 1 guess, with undo and a secret met before."
    assert pegwise.standing(game).summary == "Bob gave up after 1 guess."


def test_a_match_by_links_is_scored_as_on_the_box():
    game = played(match(rounds=2), "aaaa", "abcd")
    assert pegwise.standing(game).verdict == "Ann leads, 2 to 0."
    game = played(pegwise.challenge(game, "ffff"), "aaaa", "bbbb", "cccc")  # Never broken.
    assert pegwise.standing(game).verdict == "Bob leads, 4 to 2."
    game = played(pegwise.challenge(game, "eeee"), "aaaa")
    assert pegwise.standing(game).summary == "Ann has set a secret for Bob."
    assert len(pegwise.standing(game).games) == 2
    game.reveal()
    game = played(pegwise.challenge(game, "dddd"), "aaaa", "bbbb", "dddd")  # In the last row.
    end = pegwise.standing(game)
    assert [(each.codemaker, each.points) for each in end.games] == [(0, 2), (1, 4), (0, 4), (1, 3)]
    assert [each.game.status for each in end.games] == ["won", "lost", "revealed", "won"]
    assert (end.verdict, end.goes_on) == ("Bob wins the match, 7 to 6.", False)
    assert pegwise.challenge(game, "aaaa").players == Players(("Ann", "Bob"), 2)


def test_a_match_keeps_its_id_and_says_who_scores_and_why():
    games = [match()]
    games.append(played(games[-1], "aaaa", "abcd"))
    games.append(sent(pegwise.challenge(games[-1], "ffff")))
    games.append(played(games[-1], "aaaa", "bbbb", "cccc"))
    standings = [pegwise.standing(game) for game in games]
    assert [each.scoring for each in standings] == [
        "Ann scores a point for each guess, or 4 if the secret is not found.",
        "Ann scores 2 points: one for each guess that Bob needed.",
        "In the game before, Ann scored 2 points: one for each guess that Bob needed.",
        "Bob scores 4 points for a secret that was not found: one for each row, and one more.",
    ]
    assert [(each.number, each.forfeit) for each in standings] == [(0, 4), (0, 4), (1, 4), (1, 4)]
    [own] = {each.id for each in standings}
    others = [match(), pegwise.challenge(games[-1], "abcd")]
    assert own not in {pegwise.standing(game).id for game in others}


def test_the_stored_match_opens_and_ends_in_a_draw():
    game = played(pegwise.Game.load(SAMPLE), "ffff")
    assert pegwise.standing(game).verdict == "The match is drawn at 2 all."


def test_a_match_has_rows_and_no_way_back():
    assert pegwise.challenge(pegwise.Game(), "abcd", rounds=1).guesses == 10
    game = played(match(), "aaaa")
    with pytest.raises(pegwise.InputError, match="without undo"):
        game.undo()
    with pytest.raises(pegwise.InputError, match="not over"):
        pegwise.challenge(game, "aaaa")
    assert len(game.turns) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"names": ["Ann"]},
        {"names": ["Ann", 3]},
        {"names": ["Ann", "ANN"]},
        {"names": ["\x1b[2J", "Bob"]},
        {"names": ["A" * 31, "Bob"]},
        {"rounds": 11},
        {"rounds": "1"},
        {"earlier": [[]]},
        {"earlier": [["abcz"]]},
        {"earlier": [["abcd"] * 5]},
        {"earlier": [["abcd"], ["abcd"]]},
        {"aids": ["luck"]},
    ],
    ids=json.dumps,
)
def test_damaged_players_are_refused(change):
    record = match().record()
    with pytest.raises(pegwise.InputError):
        pegwise.Game.from_record(record | {"players": record["players"] | change})


@pytest.mark.parametrize(
    "form", ["{}", "https://example.org/peg/#/game/{}", " <http://localhost:8046/#/game/{}>.\n"]
)
def test_a_link_opens_wherever_a_saved_game_does(form, tmp_path):
    game = played(match(), "aaaa")
    text = form.format(game.link())
    (tmp_path / "link.txt").write_text(f"{text[:60]}\r\n{text[60:]}", "utf-8-sig")
    for opened in (pegwise.Game.load(text), pegwise.Game.load(tmp_path / "link.txt")):
        assert opened.record() == game.record()
    with pytest.raises(pegwise.InputError, match="cut short"):
        pegwise.Game.load(text[:-20])
