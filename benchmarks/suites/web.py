"""The server: what it adds to a turn, and whether it bears a crowd.

`pegwise web` runs in a process of its own, on the loopback. A turn is the two requests that bring
a response and the Best Guesses after it, over a connection that is kept alive. Its target is five
times an empty route's time, plus the time of the same two calls of the library. The three are
measured in rotation, over the turns of seeded games, and the figure is the mean of each turn's
least time in some rounds.

The crowd is 50 players, each of whom plays whole games without a pause and makes all the requests
that the page makes for a turn. Memory is the server's resident size, after the first quarter of
the run and at its end.
"""

import http.client
import json
import random
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from statistics import mean
from typing import Any

import psutil

import pegwise
from benchmarks.harness import PEGWISE, Row, Settings, seconds, timed

GAMES = 20
ROUNDS = 5
TOP = 6
PLAYERS = 50
CROWD_SECONDS = 60
FLAT = 1.1


class Client(http.client.HTTPConnection):
    def ask(self, route: str, **body: Any) -> Any:
        if body:
            headers = {"Content-Type": "application/json"}
            self.request("POST", f"/api/v1/{route}", json.dumps(body).encode(), headers)
        else:
            self.request("GET", f"/api/v1/{route}")
        reply = self.getresponse()
        answer = reply.read()
        if reply.status != 200:
            raise http.client.HTTPException(f"{route}: {reply.status} {answer!r}")
        return json.loads(answer)


@contextmanager
def running_server() -> Iterator[tuple[psutil.Process, int]]:
    command = [*PEGWISE, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            process = psutil.Process(server.pid)
            while process.cpu_percent(1) > 5:  # It is loading NumPy.
                pass
            yield process, port
        finally:
            server.terminate()


def turn_by_server(client: Client, link: str, guess: str) -> None:
    game = client.ask("game/play", game=link, guess=guess)
    client.ask("best", game=game["link"], top=TOP, advice=False)  # The table as it first shows.


def turn_by_library(game: pegwise.Game, guess: str) -> None:
    game.play(guess)
    pegwise.best(game.position, top=TOP)
    game.undo()


def turn_row(board: str, port: int) -> Row:
    turns = []
    for seed in range(GAMES):
        game = pegwise.Game(pegwise.board(board), seed=seed)
        while game.status == "playing":
            guess = pegwise.best(game.position).guess
            turns.append((game.rewound(len(game.turns)), guess))
            game.play(guess)
    with closing(Client("127.0.0.1", port)) as client:
        rounds = [
            [
                (
                    timed(partial(client.ask, "ping"), 1)[0],
                    timed(partial(turn_by_library, game, guess), 1)[0],
                    timed(partial(turn_by_server, client, game.link(), guess), 1)[0],
                )
                for game, guess in turns
            ]
            for _ in range(ROUNDS)
        ]
    least = [map(min, zip(*turn, strict=True)) for turn in zip(*rounds, strict=True)]
    empty, engine, served = map(mean, zip(*least, strict=True))
    return Row(
        f"{board}: a turn and its Best Guesses",
        f"{seconds(served)}; empty route {seconds(empty)}, engine {seconds(engine)}",
        f"5x empty + engine = {seconds(5 * empty + engine)}",
        served <= 5 * empty + engine,
    )


def play_a_game(client: Client, dice: random.Random, end: float) -> int:
    game, turns = client.ask("game/new", board="5x8", seed=dice.getrandbits(32)), 0
    while not game["over"] and time.monotonic() < end:
        link = game["link"]
        client.ask("outlook", game=link)
        guess = dice.choice(client.ask("best", game=link, top=TOP)["guesses"])["guess"]
        for route in ("turn", "split", "game/play"):
            game = client.ask(route, game=link, guess=guess)
        turns += 1
    return turns


def play_until(end: float, port: int, seed: int) -> tuple[int, int]:
    """The turns that one player played, and the errors that they met."""
    dice, turns, errors = random.Random(seed), 0, 0
    while time.monotonic() < end:
        with closing(Client("127.0.0.1", port, timeout=30)) as client:
            try:
                turns += play_a_game(client, dice, end)
            except (OSError, http.client.HTTPException):
                errors += 1
    return turns, errors


def crowd_row(server: psutil.Process, port: int) -> Row:
    end = time.monotonic() + CROWD_SECONDS
    with ThreadPoolExecutor(PLAYERS) as pool:
        players = pool.map(partial(play_until, end, port), range(PLAYERS))
        time.sleep(CROWD_SECONDS / 4)
        early = server.memory_info().rss / 2**20
        turns, errors = map(sum, zip(*players, strict=True))
    late = server.memory_info().rss / 2**20
    return Row(
        f"5x8: {PLAYERS} players for {CROWD_SECONDS} s",
        f"{turns:,} turns, {errors} errors; memory {early:.0f} MB, then {late:.0f} MB",
        f"no error; memory within {FLAT - 1:.0%}",
        not errors and late <= FLAT * early,
    )


def rows(settings: Settings) -> Iterator[Row]:
    with running_server() as (server, port):
        yield turn_row("4x6", port)
        yield turn_row("5x8", port)
        yield crowd_row(server, port)
