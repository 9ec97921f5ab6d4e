"""The tasks that have been handed out, and how one is divided among threads that are idle."""

from dataclasses import dataclass, field

from pegwise._search.tasks import Task

MOST_WAYS = 8
"""Into how many shards a task is cut at once. Each must open the position anew."""

SHARDS_A_THREAD = 4
"""A task that goes on after it has been cut so finely is down to one guess."""


@dataclass
class Batch:
    """The tasks since all threads were last idle. Each is known by its place."""

    tasks: list[Task] = field(default_factory=list)
    lowers: dict[int, int] = field(default_factory=dict)
    """For each task that is done: the bound that it proved."""
    round_start: int = 0
    """The tasks before this place are of earlier rounds."""

    def unfinished(self, start: int = 0) -> list[int]:
        """The next one is last."""
        return [at for at in reversed(range(start, len(self.tasks))) if at not in self.lowers]

    def is_divisible(self, place: int, threads: int) -> bool:
        task = self.tasks[place]
        return task.plan_for is None and task.shards < SHARDS_A_THREAD * threads

    def divide(self, paused: list[int], idle: int, threads: int) -> list[int]:
        """Share out what is left of the paused tasks, and return the new places. Each shard takes
        the stack, and so skips the guesses that are done."""
        start = len(self.tasks)
        paused = [at for at in paused if self.tasks[at].stack and self.is_divisible(at, threads)]
        for turn, place in enumerate(paused):
            task, helpers = self.tasks[place], (idle + turn) // len(paused)
            shards = task.shards * min(1 + helpers, MOST_WAYS)
            self.tasks[place], *others = (
                task._replace(shard=shard, shards=shards)
                for shard in range(task.shard, shards, task.shards)
            )
            self.tasks += others
        return self.unfinished(start)

    def lower_of(self, task: Task) -> int | None:
        """The bound that all the shards of a task have proved, once they are done."""
        whole = task.problem, task.params, task.lower, task.plan_for
        lowers = [
            self.lowers.get(place, -1)
            for place, other in enumerate(self.tasks)
            if (other.problem, other.params, other.lower, other.plan_for) == whole
        ]
        return None if -1 in lowers else min(lowers)
