import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

import pegwise
from pegwise._bots.process import Bot, Forfeit

ONE_PEG = pegwise.board("1x2")
HONEST = 'while read -r line; do case "$line" in *a=0*) echo b;; *) echo a;; esac; done'


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("fault", "cause", "words"),
    [
        ("echo 'out of cheese' >&2; exit 3", "crashed", "status 3. Its standard error ends with"),
        ("exit 0", "crashed", "status 0"),
        ("kill -9 $$", "crashed", "status 137"),
        ("sleep 600 & exit 1", "crashed", "status 1"),
        ("yes a", "flooded", "more than one line"),
        ("cat /dev/zero", "flooded", "over 10,000 bytes"),
        (r"for i in 1 2 3; do read -r l; printf '\377\033[2J\n'; done", "nonsense", r"\x1b[2J"),
        ("for i in 1 2 3; do read -r l; echo; done", "nonsense", "3 illegal answers"),
    ],
)
def test_a_fault_loses_that_game_alone(tmp_path, fault, cause, words):
    bot = f"if mkdir {tmp_path}/once 2>/dev/null; then {fault}; fi; {HONEST}"
    report = pegwise.evaluate_bot(ONE_PEG, bot, games=3)
    assert [game.cause for game in report.played] == [cause, None, None]
    assert words in report.played[0].detail
    assert report.played[0].detail.isprintable()
    assert (report.games, report.won) == (3, 2)


def test_a_bot_that_hangs_loses_and_the_run_goes_on(clock):
    clock.step = 1
    report = pegwise.evaluate_bot(ONE_PEG, "sleep 600", games=2, move_time=0.5)
    assert report.causes == {"hung": 2}


def test_half_a_line_gets_the_advice_to_flush(clock, tmp_path):
    late = tmp_path / "late"
    clock.monotonic = lambda: 100 * late.exists()
    bot = f"printf a; touch {late}; printf ' '; sleep 600"
    [game] = pegwise.evaluate_bot("1x2", bot, games=1, move_time=50).played
    assert (game.cause, game.turns) == ("hung", ())
    assert "flush" in game.detail


def test_a_bot_may_log_freely_and_end_its_lines_as_windows_does():
    bot = Bot(r"while read -r line; do head -c 300000 /dev/zero >&2; printf ' a\r\n'; done")
    try:
        assert [bot.ask("x" * 200_000, 30), bot.ask("", 30)] == ["a", "a"]
    finally:
        bot.stop()


def test_a_late_line_is_not_taken_for_the_next_answer(tmp_path):
    go, said = tmp_path / "go", tmp_path / "said"
    bot = Bot(f"read l; echo a; until [ -e {go} ]; do sleep .01; done; echo b; touch {said}; cat")
    assert bot.ask("first", 30) == "a"
    go.touch()
    assert eventually(said.exists)
    with pytest.raises(Forfeit) as forfeit:
        bot.ask("second", 30)
    assert forfeit.value.cause == "flooded"


def test_a_bot_that_never_reads_cannot_block_a_long_question(clock):
    clock.step = 0.02
    with pytest.raises(Forfeit) as forfeit:
        Bot("sleep 600").ask("x" * 1_000_000, 0.1)
    assert forfeit.value.cause == "hung"


def breeding(pids):
    """A bot that ignores signals, with one child in its own group and one that has left it."""
    escape = "setsid" if sys.platform == "linux" else ""
    return (
        f"trap '' TERM INT HUP; sleep 600 & a=$!; {escape} sleep 600 & "
        f"echo $$ $a $! >{pids}.part; mv {pids}.part {pids}"
    )


@pytest.mark.parametrize("then", [HONEST, "exit 1"])
@pytest.mark.skipif(os.name != "posix", reason="needs file descriptors")
def test_no_process_outlives_a_run(tmp_path, then):
    before = psutil.Process().num_fds()
    pegwise.evaluate_bot(ONE_PEG, f"{breeding(tmp_path / 'pids')}; {then}", games=1)
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    assert [running(pid) for pid in pids] == [False] * 3
    assert psutil.Process().num_fds() <= before


def test_an_interruption_ends_the_copies_that_are_still_thinking(tmp_path):
    def progress(task, done, total):
        if done and eventually(lambda: len(list(tmp_path.glob("*.pids"))) == 3):
            raise KeyboardInterrupt

    only_the_first = """read -r line; case "$line" in *'"game": 1,'*) echo a;; esac; sleep 600"""
    bot = f"{breeding(tmp_path / '$$.pids')}; {only_the_first}"
    with pytest.raises(KeyboardInterrupt):
        pegwise.evaluate_bot(ONE_PEG, bot, guesses=1, move_time=600, jobs=3, progress=progress)
    pids = [int(pid) for path in tmp_path.glob("*.pids") for pid in path.read_text().split()]
    assert [running(pid) for pid in pids] == [False] * 9


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (9, -9)])
def test_no_process_outlives_pegwise(tmp_path, number, status):
    pids = tmp_path / "pids"
    words = shlex.split("-m pegwise evaluate --move-time 600 --bot")
    with subprocess.Popen(
        [sys.executable, *words, f"{breeding(pids)}; sleep 600"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as bench:
        assert eventually(pids.exists)
        os.kill(bench.pid, number)
        assert (bench.wait(60), bench.stderr.read()) == (status, b"")
    assert eventually(lambda: not any(running(int(pid)) for pid in pids.read_text().split()))
    assert not list(tmp_path.glob("bot-games/*/game-*"))
