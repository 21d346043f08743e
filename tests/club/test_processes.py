"""A server's processes, further workers, and a database that goes away."""

import asyncio
import errno
import multiprocessing
import os
import signal
import subprocess
from functools import partial
from threading import Event

import psutil
import pytest

from fieldpost.club import dispatch, processes
from fieldpost.club.dispatch import Dispatcher
from tests.club.postgres import Postgres
from tests.club.server import FIELDPOST, PATIENCE_SECONDS, Club, environment, eventually


def test_a_slow_request_does_not_hold_up_the_next():
    async def both():
        dispatcher, answered = Dispatcher(), Event()
        slow = dispatcher.in_turn(lambda: answered.wait(PATIENCE_SECONDS))
        return await asyncio.gather(slow, dispatcher.in_turn(answered.set))

    assert asyncio.run(both()) == [True, None]


@pytest.mark.costly
def test_a_page_that_only_follows_a_game_gives_way(monkeypatch):
    monkeypatch.setattr(dispatch, "SECONDS_A_TURN", PATIENCE_SECONDS)
    served = []

    async def rush():
        dispatcher = Dispatcher()
        waiting = {"first": 0, "follower": PATIENCE_SECONDS, "order": 0}
        turns = (dispatcher.in_turn(partial(served.append, n), s) for n, s in waiting.items())
        await asyncio.gather(*turns)

    asyncio.run(rush())
    assert served == ["first", "order", "follower"]


@pytest.mark.once
def test_a_process_is_replaced_even_if_at_first_there_is_no_memory_for_it(monkeypatch):
    fork, tries = os.fork, []

    def short_of_memory():
        tries.append(1)
        if len(tries) == 2:
            raise OSError(errno.ENOMEM, "Cannot allocate memory")
        return fork()

    monkeypatch.setattr(os, "fork", short_of_memory)
    monkeypatch.setattr(processes, "multiprocessing", multiprocessing.get_context("fork"))
    monkeypatch.setattr(processes, "SECONDS_UNTIL_REPLACED", 0.01)
    with processes.Kept("short-lived", partial(os._exit, 1)):
        eventually(lambda: len(tries) > 2, "another try")


def listens(process):
    """Any connection will not do: the background process has its own to PostgreSQL."""
    return any(one.status == psutil.CONN_LISTEN for one in process.net_connections())


def test_dead_processes_are_replaced_and_a_worker_stands_in(tmp_path):
    with Club(tmp_path / "data", "--workers", "1") as club:
        server = psutil.Process(club.process.pid)
        first = server.children()
        assert len(first) == 2
        for process in first:
            process.kill()
        eventually(lambda: len({*server.children()} - {*first}) == 2, "new processes")
        (web,) = eventually(lambda: [p for p in server.children() if listens(p)], "a port")
        club.mail_to(club.sign_up("Panzer"), "")
        assert "The background process ended with -9." in club.output

        (background,) = {*server.children()} - {web}
        eventually(lambda: not club.sql("SELECT id FROM mail_letter"), "an idle moment")
        server.suspend()  # so that it starts no other
        background.kill()  # Suspended, it might keep a lock.
        command = [FIELDPOST, "worker", "--data", club.data]
        settings = club.environment | {"FIELDPOST_URL": club.url}
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as worker:
            try:
                assert worker.stdout.readline() == f"Working for {club.url}/\n"
                club.mail_to(club.sign_up("Spitfire"), "")
            finally:
                worker.terminate()
                server.resume()
        assert worker.returncode == 0

        left = server.children(recursive=True)
        assert club.stop(signal.SIGTERM) == 0
        assert psutil.wait_procs(left, PATIENCE_SECONDS)[1] == []

    unaddressed = subprocess.run(command, env=club.environment, capture_output=True, text=True)
    assert (unaddressed.returncode, "FIELDPOST_URL" in unaddressed.stderr) == (1, True)


def test_a_worker_makes_no_club(tmp_path):
    command = [FIELDPOST, "worker", "--data", tmp_path / "none"]
    settings = environment(FIELDPOST_URL="http://localhost")
    run = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert (run.returncode, list(tmp_path.iterdir())) == (1, [])
    assert str(tmp_path / "none") in run.stderr


@pytest.mark.usefixtures("postgres")
def test_an_order_that_meets_an_outage_is_sent_again_and_played_once(tmp_path):
    with (
        Postgres() as own,
        Club(tmp_path / "data", settings={"DATABASE_URL": own.new_database()}) as club,
    ):
        player = club.sign_up("Solitaire")
        game = club.open_game(player, player)
        step = player.order(game, "Purchases: 1 inf")["step"]
        order = {"step": step, "key": "again", "text": "1 inf"}

        own.crash()
        for answer in (
            player.post(f"/games/{game}/orders", **order),
            player.http.get("/"),
            player.http.get(f"/api/games/{game}"),
        ):
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
        assert player.http.get(f"/games/{game}/live").status_code == 503

        own.start()
        for _ in range(2):
            assert player.post(f"/games/{game}/orders", **order).json()["step"] == step + 1
    assert "Requests are turned away" in club.output
    assert "Internal Server Error" not in club.output
