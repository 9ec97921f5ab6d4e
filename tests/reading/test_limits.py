from dataclasses import replace

import pytest

import pegwise
from pegwise._model.limits import Limits, announce


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_with_progress(threads):
    reports = []
    limits = Limits.within(threads, progress=lambda *report: reports.append(report))
    assert limits.to_the_end("Negating", int.__neg__, range(3)) == [0, -1, -2]
    assert reports == [("Negating", done, 3) for done in (1, 2, 3)]


def test_work_out_of_time_gives_one_result_or_says_so():
    limits = Limits.within(2, time_limit=0)
    assert limits.until_expired("", str, range(5)) == ["0"]
    with pytest.raises(pegwise.LimitError):
        limits.to_the_end("", str, range(5))


def test_a_long_list_is_not_queued_whole():
    assert Limits(2).to_the_end("", int.__neg__, range(500)) == [*range(0, -500, -1)]
    assert Limits.within(2, time_limit=0).until_expired("", str, range(10**12)) == ["0"]


def test_shorter_limits_never_pass_the_deadline(clock):
    limits = Limits.within(time_limit=10)
    clock.time = 2
    shorter = (limits.share(0.25), limits.at_most(3), limits.at_most(30))
    assert [each.deadline for each in shorter] == [4, 5, 10]


def test_untimed_work_keeps_the_deadline(clock):
    step = Limits.within(time_limit=10).untimed()
    assert (step.timed, step.share(0.5).deadline, step.at_most(3).timed) == (False, 10, True)
    clock.time = 10
    assert list(step.in_time("abc")) == ["a"]
    with pytest.raises(pegwise.LimitError):
        list(step.checking("abc"))


def test_a_long_step_repeats_the_last_report(clock):
    reports = []
    limits = Limits.within(progress=lambda *report: reports.append(report))
    limits.report("Grading", 1, 4)
    step = replace(limits, progress=None)
    for time in (0.1, 0.6, 0.7, 1.2):
        clock.time = time
        step.report("Scoring", 1, 2)
        step.check_time()
    assert reports == [("Grading", 1, 4)] * 3


def test_only_work_in_progress_hears_an_announcement():
    heard = []
    limits = Limits.within(progress=lambda task, *_: heard.append(task))
    announce("during")
    del limits
    announce("after")
    assert heard == ["during"]


@pytest.mark.parametrize(
    "limits", [{"threads": 0}, {"threads": 10**6}, {"time_limit": -1}, {"time_limit": float("nan")}]
)
def test_senseless_limits_are_refused(limits):
    with pytest.raises(pegwise.InputError):
        Limits.within(**limits)
