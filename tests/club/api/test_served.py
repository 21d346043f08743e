"""The API on a real server: the example bot, waiting for a turn, and Schemathesis."""

import importlib.util
import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from fieldpost import catalogue, proof
from fieldpost.club.api.waiting import HOLD
from fieldpost.club.dispatch import THREADS
from tests.club.server import Club, environment

BOT = Path(__file__).parents[3] / "examples" / "bot.py"
SCHEMATHESIS = [
    str(Path(sys.executable).with_name("schemathesis")),
    *("--config-file", str(Path(__file__).with_name("schemathesis.toml")), "run"),
    *("--checks=all", "--seed=1", "--generation-database=none", "--suppress-health-check=all"),
]

_spec = importlib.util.spec_from_file_location("example_bot", BOT)
bot = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(bot)


@pytest.fixture(scope="module")
def own_club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("api") / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


def new_token(club, nickname):
    page = club.sign_up(nickname).submit("/settings/tokens/", name="Bot")
    return re.search(r"fieldpost_[\w-]{43}", page.text)[0]


def play(club, edition, options, rounds, **terms):
    """The bot's script against the same code in this process. Give the record."""
    name = f"{edition}{len(options)}"
    host, token = bot.Club(club.url, new_token(club, f"Host{name}")), new_token(club, f"Bot{name}")
    terms |= {"edition": edition, "options": options, "side": "Axis", "opponent": f"Bot{name}"}
    path = f"games/{host.call('games', terms)['number']}"

    def has_lasted():
        assert guest.poll() is None
        bot.take_turns(host, wait=1)
        game = host.call(path)
        return game["winner"] or game["status"].startswith(f"Round {rounds + 1},")

    # Isolated and without site-packages, it can import nothing but Python's own.
    command = [sys.executable, "-I", "-S", str(BOT), club.url]
    settings = environment(FIELDPOST_TOKEN=token, no_proxy="*")
    with subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True) as guest:
        try:
            assert any(has_lasted() for _ in range(300))
        finally:
            guest.terminate()
        assert guest.stderr.read() == ""
    entries = []
    while more := host.call(f"{path}/history", after=len(entries))["entries"]:
        entries += more
    proof.verify(host.call(f"{path}/record")["text"])
    return entries


def check_deeds(entries, edition):
    for powers in catalogue.EDITIONS[edition].sides.values():
        own = [entry for entry in entries if entry["seat"] in powers]
        told = " ".join(line for entry in own for line in (*entry["lines"], *entry["report"]))
        assert [deed for deed in ("buys", " from ", "places") if deed not in told] == []
    assert any("Roll " in line for entry in entries for line in entry["lines"])


@pytest.mark.once
def test_the_example_bot_plays_a_round(own_club):
    check_deeds(play(own_club, "revised", [], rounds=1, sealed_bid=True), "revised")


@pytest.mark.once
@pytest.mark.parametrize("address", ["127.0.0.1:1", "http://127.0.0.1:1/api/"])
def test_the_example_bot_says_what_an_address_looks_like(monkeypatch, address):
    monkeypatch.setenv("FIELDPOST_TOKEN", "fieldpost_x")
    monkeypatch.setattr(sys, "argv", ["bot.py", address])
    with pytest.raises(SystemExit, match="with no path"):
        bot.main()


@pytest.mark.costly
@pytest.mark.slow
@pytest.mark.parametrize("edition", catalogue.EDITIONS)
def test_the_example_bot_plays_every_edition(own_club, edition):
    check_deeds(play(own_club, edition, ["low-luck"], rounds=2), edition)


@pytest.mark.costly
def test_many_wait_without_holding_up_the_club_until_a_turn_or_its_stop(tmp_path):
    with Club(tmp_path / "data") as club:
        host = bot.Club(club.url, new_token(club, "Caller"))
        sleeper = {"Authorization": f"Bearer {new_token(club, 'Sleeper')}"}

        def ask(headers):
            connection = HTTPConnection("127.0.0.1", club.port, timeout=20)
            connection.request("GET", "/api/turns?wait=25", headers=headers)
            return connection

        def games_from(connection):
            with closing(connection):
                answer = connection.getresponse()
                assert HOLD not in answer.headers
                return json.load(answer)["games"]

        uncalled, waiting = ask(host.headers), [ask(sleeper) for _ in range(THREADS + 1)]
        assert host.call("turns", wait=1) == {"games": []}
        game = host.call("games", {"edition": "revised", "side": "Axis", "opponent": "Sleeper"})
        assert [games_from(one) for one in waiting] == [[game]] * len(waiting)
        assert club.stop() == 0
        assert games_from(uncalled) == []
    assert "Traceback" not in club.output, club.output


def fuzz(club, folder, token, *flags):
    flags += ("--header", f"Authorization: Bearer {token}") if token else ()
    command = [*SCHEMATHESIS, f"{club.url}/api/openapi.json", *flags]
    run = subprocess.run(
        command, cwd=folder, env=environment(no_proxy="*"), capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def furnish(club):
    """A member's token. They have a game of each kind, and a dice book."""
    program = bot.Club(club.url, token := new_token(club, "Fuzzer"))
    program.call("games", {"edition": "revised", "side": "Axis", "opponent": "Fuzzer"})
    program.call("allied/games/computer", {"size": 3})
    program.call("dice/rolls", {"key": "k", "dice": 2, "purpose": "A start"})
    return token


@pytest.mark.costly
def test_schemathesis_finds_nothing_in_a_short_run(own_club, tmp_path, compiled):
    fuzz(own_club, tmp_path, furnish(own_club), "--phases=examples,fuzzing", "--max-examples=1")


@pytest.mark.slow
@pytest.mark.parametrize("signed_in", [True, False])
def test_schemathesis_finds_nothing_in_a_long_run(tmp_path, compiled, signed_in):
    with Club(tmp_path / "data") as club:
        token = furnish(club)
        print(fuzz(club, tmp_path, token * signed_in, "--max-examples=40", "--continue-on-failure"))
    assert "Traceback" not in club.output, club.output
