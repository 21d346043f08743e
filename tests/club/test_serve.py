"""`fieldpost serve` as a process: starting, stopping, dying, and what stands before Django."""

import json
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from fieldpost import proof
from tests.club.openings import ATTACK, FIGHT
from tests.club.server import FIELDPOST, PATIENCE_SECONDS, Club, environment, eventually, free_port


@contextmanager
def live(club, game):
    with club.visitor().http.stream("GET", f"/games/{game}/live") as stream:
        assert stream.headers["content-type"] == "text/event-stream"
        lines = stream.iter_lines()
        yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def failed_start(data, port, **settings):
    command = [FIELDPOST, "serve", "--data", data, "--port", str(port)]
    run = subprocess.run(
        command, env=environment(**settings), capture_output=True, timeout=PATIENCE_SECONDS
    )
    assert run.returncode == 1
    assert b"Traceback" not in run.stderr
    return run.stderr.decode()


@pytest.mark.costly
def test_a_club_that_cannot_start_says_why(club, tmp_path):
    assert f"Port {club.port} is taken" in failed_start(tmp_path, club.port)
    assert "FIELDPOST_URL must" in failed_start(tmp_path, free_port(), FIELDPOST_URL="nowhere")
    (tmp_path / "file").touch()
    assert "it is a file" in failed_start(tmp_path / "file", free_port())


@pytest.mark.once
def test_nobody_else_can_read_the_data_folder(club):
    paths = [club.data, *club.data.iterdir()]
    assert club.data / "club.sqlite3-wal" in paths
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.costly
def test_the_demo_is_made_once_and_the_server_stops_cleanly_with_a_live_page_open(tmp_path):
    with Club(tmp_path / "data", "--demo") as club:
        greeting = club.output
        germany = club.visitor("demo1")
        germany.sign_in(re.search(r"demo1@example.org +password (\S+)", greeting)[1])
        state = germany.state(1)
        assert (state["waiting_for"], state["seats"]) == (["Germany"], ["Germany", "Japan"])
        assert germany.http.get(re.search(r"http\S+/administrator/\S+", greeting)[0]).is_success

        for how in (signal.SIGINT, signal.SIGTERM):
            with live(club, 1) as events:
                next(events)
                assert club.stop(how) == 0
                assert list(events) == []  # a stream that was cut off would raise
            assert club.output.endswith("INFO Fieldpost has stopped.\n")
            assert not re.search("WARNING|ERROR|Traceback", club.output)
            club.start()
        assert germany.state(1) == state


@pytest.mark.costly
def test_killed_in_mid_battle_the_game_goes_on_with_the_same_dice(tmp_path):
    with Club(tmp_path / "killed") as club:
        player = club.sign_up("Solitaire")
        game = club.open_game(player, player, ["low-luck"])
        player.order(game, ATTACK)
        club.stop()
        club.copy(tmp_path / "spared")

        club.start()
        first_round = {"step": player.state(game)["step"], "key": "first round", "text": FIGHT}
        before = player.post(f"/games/{game}/orders", **first_round).json()
        assert before["view"]["battle"]
        club.stop(signal.SIGKILL)
        eventually(lambda: is_closed(club.port), "the port to be let go")

        club.start()
        assert player.state(game) == before
        assert player.post(f"/games/{game}/orders", **first_round).json() == before
        player.order(game, "Done")
        record = player.http.get(f"/games/{game}/record.txt").text

    with Club(tmp_path / "spared") as spared:
        twin = spared.visitor("Solitaire")
        twin.sign_in()
        twin.order(game, FIGHT)
        twin.order(game, "Done")
        assert twin.http.get(f"/games/{game}/record.txt").text == record
    assert proof.verify(record).rolls > 1


@pytest.mark.once
def test_a_body_that_is_too_large_is_refused_before_it_has_been_sent(club):
    declared = b"Content-Length: 1000000000\r\n\r\n"
    endless = b"Transfer-Encoding: chunked\r\n\r\n40001\r\n" + b"x" * 0x40001 + b"\r\n"
    for rest in (declared, endless):
        with socket.create_connection(("127.0.0.1", club.port), PATIENCE_SECONDS) as line:
            line.sendall(b"POST /games/1/orders HTTP/1.1\r\nHost: localhost\r\n" + rest)
            answer = line.makefile("rb").read()
        assert answer.startswith(b"HTTP/1.1 413")
        assert b"at most 256 KB" in answer


@pytest.mark.parametrize(
    "path", ["/static/club/base.css", "/maps/revised.svg", "/maps/revised.json", "/maps/units.svg"]
)
@pytest.mark.once
def test_files_are_compressed_and_fetched_only_once(club, path):
    http = club.visitor().http
    first = http.get(path)
    assert first.headers["content-encoding"] == "gzip"
    assert http.get(path, headers={"Accept-Encoding": "identity"}).content == first.content
    assert http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304


@pytest.mark.once
def test_a_name_that_is_not_the_clubs_is_told_about_the_setting(club):
    answer = httpx.get(club.url, headers={"Host": "other.example.org"}, trust_env=False)
    assert answer.status_code == 400
    assert "FIELDPOST_URL" in answer.text
