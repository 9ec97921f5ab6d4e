"""What every suite shares: the settings of a run, a row of results, and the clock."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

PEGWISE = (sys.executable, "-m", "pegwise")


@dataclass(frozen=True)
class Settings:
    paths: dict[str, Path] = field(default_factory=dict)
    """Peers that are already built, and data, by name. A suite skips what is absent."""
    long: bool = False
    """Whether to run the rows that take more than a minute or two."""


class Row(NamedTuple):
    work: str
    measured: str
    """Our figure, and the baseline's beside it."""
    target: str = ""
    met: bool | None = None
    """None where there is no target, or its peer is absent."""


def timed(
    work: Callable[[], Any], repeats: int = 3, clock: Callable[[], float] = time.perf_counter
) -> tuple[float, Any]:
    """The least time of some runs, and the last result."""
    best = float("inf")
    for _ in range(repeats):
        start = clock()
        result = work()
        best = min(best, clock() - start)
    return best, result


def one_thread_and_two(measure: Callable[[int], Any], rounds: int) -> tuple[Any, Any]:
    """The least result of each. They take turns, so that a change in the machine's speed falls
    on both."""
    one, two = zip(*((measure(1), measure(2)) for _ in range(rounds)), strict=True)
    return min(one), min(two)


def run(*command: object, **options: Any) -> str:
    """A command's standard output."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


def run_watched(*command: object) -> tuple[str, float]:
    """Its output, and its peak memory in MB. That is measured from a small parent, because a
    child starts with its parent's peak."""
    watch = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, end='')"
    )
    output, _, peak = run(sys.executable, "-c", watch, *command).rpartition("\n")
    return output, int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def seconds(duration: float) -> str:
    if duration < 1:
        return f"{duration * 1000:.3g} ms"
    return f"{duration:.3g} s" if duration < 999 else f"{duration:,.0f} s"


def race(work: str, ours: float, peer: str, theirs: float | None, times: float) -> Row:
    """A row whose target is to be so many times as fast as a peer."""
    target = f"{times:,g}x {peer}"
    if theirs is None:
        return Row(work, f"{seconds(ours)}; {peer} skipped", target)
    measured = f"{seconds(ours)} against {seconds(theirs)}: {_ratio(theirs / ours)}x"
    return Row(work, measured, target, theirs / ours >= times)


def _ratio(ratio: float) -> str:
    return f"{ratio:.1f}" if ratio < 100 else f"{float(f'{ratio:.3g}'):,.0f}"
