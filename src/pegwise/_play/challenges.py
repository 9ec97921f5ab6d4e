"""One person sets a secret for another: once, or by turns in a match, scored as on the box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import SystemRandom
from typing import NamedTuple

from pegwise._model.errors import InputError, plural
from pegwise._model.vocabulary import Code, Turn
from pegwise._play.game import Game
from pegwise._play.players import AIDS, Players

BOX_ROWS = 10


class ScoredGame(NamedTuple):
    game: Game
    codemaker: int
    """The player, 0 or 1, who gets the points."""
    points: int


@dataclass(frozen=True)
class Standing:
    """How a challenge or a match stands, in figures and in words."""

    id: str
    """The same in every link of one challenge or match."""
    number: int
    """How many games of the match came before this one."""
    title: str
    summary: str
    """Who has set the secret, or how the game ended."""
    names: tuple[str, str]
    codemaker: int
    """The player, 0 or 1, who has set this game's secret."""
    games: tuple[ScoredGame, ...] = ()
    """The finished games of a match."""
    scores: tuple[int, int] = (0, 0)
    scoring: str = ""
    """Who has scored last, and why. Before that, how points are scored."""
    forfeit: int = 0
    """The points that the codemaker gets if this game is given up."""
    verdict: str = ""
    """Who leads the match, or has won it. Empty for a single challenge."""
    goes_on: bool = False
    """Whether the match has a game after this one."""


def challenge(
    game: Game, secret: str, names: Sequence[str] | None = None, rounds: int | None = None
) -> Game:
    """A new game with the rules and rows of `game`, against a secret that a person has set.

    `names` are the codemaker's and the codebreaker's, and `rounds` begins a match. With neither,
    the codebreaker of `game` sets this secret, and if their match is not over, it goes on.
    """
    before = game.players
    seed = SystemRandom().getrandbits(48)  # So that no two challenges have the same link.
    if names is not None or rounds is not None or before is None:
        named = [" ".join(name.split()) for name in names or ()]
        players = Players((*named, *[""] * (2 - len(named))), rounds or 0)
    elif before.rounds and game.secret is None:
        raise InputError("This game of the match is not over. Finish it, or give it up.")
    elif len(before.earlier) + 1 < before.games:
        seeds = (*before.seeds, game.seed or 0) if game.rules.lies else ()
        players = replace(before, earlier=(*before.earlier, _codes(game)), seeds=seeds)
        seed = (game.seed or 0) + 1  # The seeds of a match count up, which gives it its `id`.
    elif before.rounds:  # Whoever began the match has just broken its last code.
        players = Players(before.names, before.rounds)
    else:
        players = Players(before.names[::-1])
    rows = game.guesses
    if players.rounds and not rows:  # A score needs a last row. Larger boards get one for each bit.
        rows = max(BOX_ROWS, int(math.log2(game.rules.size)))
    new = Game(game.rules, secret=secret, seed=seed, guesses=rows, threads=game.threads)
    new.players = players
    return new


def _codes(game: Game) -> tuple[Code, ...]:
    return (game.secret or "", *(turn.guess for turn in game.turns))


def standing(game: Game) -> Standing | None:
    """None unless the game comes from `challenge`."""
    players = game.players
    if players is None:
        return None
    number = len(players.earlier)
    names = (players.called(0), players.called(1))
    single = Standing(
        id=f"{(game.seed or 0) - number:x}",
        number=number,
        title=f"{names[0]}'s challenge",
        summary=_summary(game, players),
        names=names,
        codemaker=number % 2,
    )
    if not players.rounds:
        return single
    games = _finished(game, players)
    first, second = (sum(each.points for each in games[player::2]) for player in (0, 1))
    return replace(
        single,
        title=f"{names[0]} against {names[1]}, round {number // 2 + 1} of {players.rounds}",
        games=games,
        scores=(first, second),
        scoring=_scoring(game, games, names),
        forfeit=_forfeit(game),
        verdict=_verdict(first, second, names, over=len(games) == players.games),
        goes_on=number + 1 < players.games,
    )


def _finished(game: Game, players: Players) -> tuple[ScoredGame, ...]:
    finished = list(zip_longest(players.earlier, players.seeds))
    if game.secret is not None:
        finished.append((_codes(game), game.seed if game.rules.lies else None))
    return tuple(_scored(game, *each, index % 2) for index, each in enumerate(finished))


def _forfeit(game: Game) -> int:
    return (game.guesses or 0) + 1


def _scored(like: Game, codes: Sequence[Code], seed: int | None, codemaker: int) -> ScoredGame:
    """The codemaker gets a point for each guess. An unbroken code earns every row and one more."""
    secret, *guesses = codes
    turns: list[Turn] = []
    for guess in guesses:
        turns.append(Turn(guess, like.rules.codemaker.respond(secret, guess, turns, seed)))
    game = Game(like.rules, turns, secret=secret, seed=seed, guesses=like.guesses)
    if game.status == "playing":
        game.reveal()
    points = len(turns) if game.status == "won" else _forfeit(like)
    return ScoredGame(game, codemaker, points)


def _scoring(game: Game, finished: Sequence[ScoredGame], names: tuple[str, str]) -> str:
    if not finished:
        otherwise = f"{_forfeit(game)} if the secret is not found"
        return f"{names[0]} scores a point for each guess, or {otherwise}."
    last = finished[-1]
    codemaker, codebreaker = names[last.codemaker], names[1 - last.codemaker]
    points = plural(last.points, "point")
    if game.status == "playing":
        scored = f"In the game before, {codemaker} scored {points}"
    else:
        scored = f"{codemaker} scores {points}"
    if last.game.status == "won":
        return f"{scored}: one for each guess that {codebreaker} needed."
    return f"{scored} for a secret that was not found: one for each row, and one more."


def _verdict(first: int, second: int, names: tuple[str, str], *, over: bool) -> str:
    if first == second:
        return f"{'The match is drawn' if over else 'The score is level'} at {first} all."
    lead = f"{names[second > first]} {'wins the match' if over else 'leads'}"
    return f"{lead}, {max(first, second)} to {min(first, second)}."


def _summary(game: Game, players: Players) -> str:
    maker = len(players.earlier) % 2
    codemaker, codebreaker = players.called(maker), players.called(1 - maker)
    guesses = plural(len(game.turns), "guess", "guesses")
    named = players.rounds or players.names[1]
    told = {
        "playing": f"{codemaker} has set a secret{f' for {codebreaker}' if named else ''}",
        "won": f"{codebreaker} found the secret in {guesses}",
        "lost": f"{codebreaker} ran out of rows after {guesses}",
        "revealed": f"{codebreaker} gave up after {guesses}",
    }
    aids = " and ".join(AIDS[aid] for aid in players.aids if game.status != "playing")
    return f"{told[game.status]}{f', with {aids}' if aids else ''}."
