"""Requests that reach a real server together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest


def together(*posts):
    barrier = Barrier(len(posts))

    def send(player, address, fields):
        token = {"csrfmiddlewaretoken": player.http.cookies["csrftoken"]}
        barrier.wait()
        return player.http.post(address, data=token | fields).status_code

    with ThreadPoolExecutor(len(posts)) as pool:
        assert set(pool.map(lambda post: send(*post), posts)) == {302}


def invite(host, guest, **fields):
    opened = host.submit("/games/new/", opponent="member", nickname=guest.nickname, **fields)
    return opened.headers["location"]


def stored(club, address, columns):
    return club.sql(f"SELECT {columns} FROM games_game WHERE number = ?", address.split("/")[2])[0]


def copies(club, address, news, reader, other):
    """Letters go out in order, so a later one shows that all copies have arrived."""
    subject = f"Game {address.split('/')[2]}{news}"
    later = invite(other, reader, side="Axis")
    club.mail_to(reader, f"Game {later.split('/')[2]}: ")
    other.submit(later, f"{later}withdraw")
    letters = (path.read_text() for path in (club.data / "mail").glob("*.eml"))
    return sum(f"Subject: {subject}" in text and reader.email in text for text in letters)


def test_two_bids_are_opened_once(club, axis, allies):
    game = invite(axis, allies, side="bid for Axis")
    together((axis, f"{game}join", {"bid": 8}), (allies, f"{game}join", {"bid": 7}))
    assert stored(club, game, "stage, CAST(options AS text)") == ("running", '["axis-bid-7"]')
    assert copies(club, game, ": the bids are opened", allies, axis) == 1


@pytest.mark.parametrize("answer", ["report", "concede"])
def test_two_reports_count_once(club, axis, allies, answer):
    game = invite(axis, allies, side="Axis", kind="reported")
    allies.submit(game, f"{game}join")
    together((axis, f"{game}report", {}), (allies, game + answer, {}))
    assert stored(club, game, "stage") == ("finished",)
    assert copies(club, game, " is over", allies, axis) == 1
