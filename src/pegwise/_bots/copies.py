"""Several copies of a bot, each at a game of its own."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Self, TypeVar

from pegwise._bots.process import POLL_SECONDS, Bot, Unanswered
from pegwise._model.errors import Error, InputError, plural

Result = TypeVar("Result")

MAX_JOBS = 64
PATIENCE = 5
"""A run in which so many games go unanswered, before any is answered, is given up."""


class Copies:
    """Use it once, in a `with` block. However that ends, no process is left."""

    def __init__(self, command: str | Sequence[str], jobs: int) -> None:
        if not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"The number of jobs must be from 1 to {MAX_JOBS}.")
        self._cancelled = Event()
        self._bots = [Bot(command, self._cancelled) for _ in range(jobs)]
        self._threads = ThreadPoolExecutor(jobs)
        self.name = self._bots[0].name
        self.unanswered: dict[int, str] = {}
        """The bot's reason for each game in which it could not answer."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cancelled.set()
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(len(self._bots)) as threads:  # Each may take a second to exit.
            list(threads.map(Bot.stop, self._bots))

    def map(
        self, play: Callable[[Bot, int], Result], numbers: Sequence[int], answered: int
    ) -> Iterator[Result]:
        """The results as they come. A copy waits until its last one has been dealt with, so that
        an interruption loses at most one game for each.

        `answered` games were played earlier. Raises `Error` if the run ends without any.
        """
        idle, waiting = list(self._bots), list(reversed(numbers))
        busy: dict[Future[Result], tuple[Bot, int]] = {}
        while True:
            while waiting and idle and (answered or len(self.unanswered) < PATIENCE):
                bot, number = idle.pop(), waiting.pop()
                busy[self._threads.submit(play, bot, number)] = bot, number
            if not busy:
                break
            done = wait(busy, POLL_SECONDS, FIRST_COMPLETED).done
            if oldest := next(filter(done.__contains__, busy), None):
                bot, number = busy.pop(oldest)
                idle.append(bot)
                try:
                    result = oldest.result()
                except Unanswered as reason:
                    self.unanswered[number] = str(reason)
                else:
                    answered += 1
                    yield result
        if not answered:
            first = min(self.unanswered)
            raise Error(
                f"There is no score: the bot was asked in {plural(len(self.unanswered), 'game')}, "
                f"and could finish none. In game {first}: {self.unanswered[first]}"
            )
