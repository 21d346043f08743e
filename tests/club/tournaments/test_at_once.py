"""Requests that reach a real server together, with its worker running."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest

from tests.club.server import Club, eventually
from tests.club.tournaments.served import appoint

pytestmark = pytest.mark.slow


def together(requests):
    gate = Barrier(len(requests))

    def send(request):
        player, path = request
        gate.wait()
        return player.http.post(path, headers={"X-CSRFToken": player.http.cookies["csrftoken"]})

    with ThreadPoolExecutor(len(requests)) as pool:
        assert all(answer.is_redirect for answer in pool.map(send, requests))


def announce(officer, name, closes_in):
    form = officer.http.get("/tournaments/new/").text
    return officer.submit(
        "/tournaments/new/",
        name=name,
        ladder=re.search(r'value="(\d+)"[^>]*>Revised<', form)[1],
        format="knockout",
        kind="reported",
        rated="on",
        most_entrants=4,
        closes_at=(datetime.now(UTC) + closes_in).isoformat(),
    ).headers["location"]


def test_entries_starts_and_results_at_once_count_once_each(tmp_path):
    with Club(tmp_path / "data") as club:
        officer = appoint(club, "Adjutant")
        players = {name: club.sign_up(name) for name in (f"Player{c}" for c in "ABCDEF")}
        page = announce(officer, "Winter Cup", timedelta(days=1))

        def games():
            return sorted(set(re.findall(r'href="(/games/\d+/)"', officer.http.get(page).text)))

        together([(player, f"{page}enter") for player in players.values()] * 2)
        assert "0 of 4" in officer.http.get(page).text
        together([(officer, f"{page}start")] * 3)
        assert len(games()) == 4

        seated = re.findall(r'href="/members/(Player\w)/"', officer.http.get(page).text)
        winners = [players[seated[place]] for place in (0, 0, 2, 2)]
        together([(w, f"{game}report") for w, game in zip(winners, games(), strict=True)] * 2)
        assert games() == [f"/games/{number}/" for number in range(1, 7)]
        together([(winners[0], f"{game}report") for game in games()[4:]] * 2)
        club.mail_to(winners[0], "You have won Winter Cup")
        assert officer.http.get("/games/7/").status_code == 404

        unwanted = announce(officer, "Spring Cup", timedelta(seconds=5))
        eventually(lambda: "fewer than 2" in officer.http.get(unwanted).text, "the deadline")
    assert "Traceback" not in club.output, club.output
