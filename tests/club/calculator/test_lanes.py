import os
import pickle
import signal
import threading

import pytest

from fieldpost.club.calculator import lanes
from fieldpost.club.calculator.lanes import Lane, NotYet
from fieldpost.club.calculator.process import opened
from fieldpost.refusal import Refusal, Unreadable
from tests.club.calculator import chores
from tests.club.server import eventually

LONG = 600


@pytest.fixture
def lane():
    lane = Lane(places=2, share=1, seconds=LONG, niceness=1)
    yield lane
    lane.stop()


def ask(lane, function, *arguments, asker="Panzer", patience=LONG, key=None):
    question = pickle.dumps((function, arguments))
    return opened(lane.ask(key or question, question, asker, patience))


def delay(lane, *question, **terms):
    with pytest.raises(NotYet) as not_yet:
        ask(lane, *question, patience=0, **terms)
    return not_yet.value.rule


def hold_up(lane, gate):
    ask(lane, abs, 0)
    delay(lane, chores.wait_for, gate)
    eventually(gate.with_suffix(".reached").exists, "the work to begin")


def test_another_process_answers_at_low_priority_once_it_is_warm(lane):
    assert delay(lane, os.getpid) == "warming"
    assert ask(lane, os.getpid) != os.getpid()
    assert ask(lane, os.nice, 0) == min(os.nice(0) + 1, 19)
    with pytest.raises(Unreadable, match="No such unit"):
        ask(lane, chores.refuse)
    with pytest.raises(Refusal, match="could not be worked out"):
        ask(lane, divmod, 1, 0)


def test_one_asker_cannot_fill_the_queue_and_slow_answers_are_kept(lane, tmp_path):
    gate = tmp_path / "gate"
    hold_up(lane, gate)
    assert delay(lane, chores.wait_for, gate) == "working"
    for number in range(10):
        assert delay(lane, os.mkdir, tmp_path / f"Panzer {number}") == "busy"
    delay(lane, os.mkdir, tmp_path / "Katyusha", asker="Katyusha")
    with pytest.raises(NotYet, match="busy"):  # At once, however patient.
        ask(lane, os.mkdir, tmp_path / "Spitfire", asker="Spitfire")

    gate.touch()
    ask(lane, os.mkdir, tmp_path / "Katyusha", asker="Katyusha")
    assert {done.name for done in tmp_path.iterdir() if done.is_dir()} == {"Panzer 9", "Katyusha"}
    assert ask(lane, chores.wait_for, gate, patience=0) == "gate"


def test_a_question_that_nobody_waits_for_is_dropped(lane, tmp_path, monkeypatch):
    hold_up(lane, tmp_path / "gate")
    delay(lane, os.mkdir, tmp_path / "forgotten", asker="Katyusha")
    monkeypatch.setattr(lanes, "SECONDS_UNTIL_ABANDONED", 0)
    (tmp_path / "gate").touch()
    assert ask(lane, abs, -1) == 1
    assert not (tmp_path / "forgotten").exists()


def test_only_so_many_requests_wait(lane, tmp_path, monkeypatch):
    hold_up(lane, tmp_path / "gate")
    monkeypatch.setattr(lanes, "MOST_ONLOOKERS", 0)
    with pytest.raises(NotYet):
        ask(lane, chores.wait_for, tmp_path / "gate")


def test_only_the_latest_answers_are_kept(lane, monkeypatch):
    monkeypatch.setattr(lanes, "KEPT_ANSWERS", 2)
    first = ask(lane, os.urandom, 16)
    ask(lane, abs, 1)
    assert ask(lane, os.urandom, 16) == first
    ask(lane, abs, 2)
    assert ask(lane, os.urandom, 16) != first


def test_a_process_that_crashes_is_killed_or_overruns_is_replaced(lane, tmp_path):
    first = ask(lane, os.getpid, key="first")
    with pytest.raises(Refusal, match="broke down"):
        ask(lane, chores.crash)
    second = ask(lane, os.getpid, key="second")
    os.kill(second, signal.SIGKILL)
    eventually(lambda: second not in chores.living(), "the process to die")
    third = ask(lane, os.getpid, key="third")

    lane.seconds = 0.1
    with pytest.raises(Refusal, match=r"more than 0\.1 seconds"):
        ask(lane, chores.wait_for, tmp_path / "never")
    lane.seconds = LONG
    fourth = ask(lane, os.getpid, key="fourth")
    assert {first, second, third, fourth} & chores.living().keys() == {fourth}
    lane.stop()
    assert fourth not in chores.living()


def test_a_question_that_a_dying_process_never_took_goes_to_the_next(lane):
    first = ask(lane, os.getpid, key="first")
    os.kill(first, signal.SIGSTOP)
    eventually(lambda: chores.is_stopped(first), "the process to stop")
    eventually(lambda: delay(lane, os.getpid) == "working", "the question to be sent")
    threading.Timer(0.05, os.kill, [first, signal.SIGKILL]).start()
    assert ask(lane, os.getpid) != first


def test_an_idle_lane_ends_its_process_until_the_next_question(lane):
    lane.idle_seconds = 0.05
    first = ask(lane, os.getpid, key="first")
    eventually(lambda: first not in chores.living(), "the process to end")
    assert ask(lane, os.getpid, key="second") != first
