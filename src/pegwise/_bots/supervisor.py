"""Runs a bot, and ends every process that it started: `supervisor.py PIPE PROGRAM ARGUMENT...`.

It is a process of its own, so that it can still clean up when pegwise is killed. It acts once
the bot exits, or the pipe with the descriptor PIPE is written to or closed.
"""

import ctypes
import os
import selectors
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36
CANNOT_RUN = 127


def supervise(stop_pipe: int, command: list[str]) -> int:
    """Returns the bot's exit status, as a shell would give it."""
    if sys.platform == "linux":  # Inherit the orphans, also those that left the bot's group.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    try:
        bot = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        print(error.strerror, file=sys.stderr)
        return CANNOT_RUN
    for stream in (0, 1, 2):  # Only the bot may hold them, or their end would not be seen.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    selector = selectors.DefaultSelector()
    for pipe in (stop_pipe, signals):
        selector.register(pipe, selectors.EVENT_READ)
    while bot.poll() is None:
        ready = [key.fd for key, _ in selector.select()]
        if stop_pipe in ready or os.read(signals, 1)[0] != signal.SIGCHLD:
            break
    with suppress(OSError):
        os.killpg(bot.pid, signal.SIGKILL)
    status = bot.wait()
    while orphans := psutil.Process().children():
        for orphan in orphans:
            with suppress(psutil.Error):
                orphan.kill()
            orphan.wait()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(supervise(int(sys.argv[1]), sys.argv[2:]))
