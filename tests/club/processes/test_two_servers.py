"""Two `fieldpost serve`, each with its workers, on one database and one data folder."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest

from fieldpost import proof
from fieldpost.club.transactions import CLUB_LOCK
from tests.club.letters import link_in
from tests.club.openings import ATTACK, FIGHT
from tests.club.server import Club, eventually
from tests.club.test_serve import live


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    """Three members, each of whom has a window on either server."""
    with Club(tmp_path_factory.mktemp("two") / "data") as one, Club(one.data) as other:
        here = [one.sign_up(name) for name in ("Ann", "Ben", "Cid")]
        there = [other.visitor(player.nickname) for player in here]
        for player, twin in zip(here, there, strict=True):
            twin.http.cookies.update(dict(player.http.cookies))
        yield SimpleNamespace(one=one, other=other, here=here, there=there)
    assert "Traceback" not in one.output + other.output, one.output + other.output


def at_once(send, senders):
    gate = Barrier(len(senders))

    def go(sender):
        gate.wait()
        return send(sender)

    with ThreadPoolExecutor(len(senders)) as threads:
        return list(threads.map(go, senders))


def test_a_live_page_hears_of_the_start_and_of_moves_made_through_the_other(two):
    axis, allies, _ = two.here
    address = axis.submit("/games/new/", side="Axis", opponent="anyone").headers["location"]
    game = int(address.split("/")[2])
    with live(two.other, game) as events:
        assert next(events)["stage"] == "waiting"
        allies.submit(address, f"{address}join")
        assert next(events)["stage"] == "running"
        step = allies.order(game, "Purchases: 8 inf")["step"]
        assert next(events) == {"step": step, "stage": "running"}
    assert axis.http.get("/games/999999/live").status_code == 404


@pytest.mark.parametrize("same_key", [True, False])
def test_of_orders_sent_to_both_one_is_played(two, same_key):
    axis, allies, _ = two.here
    game = two.one.open_game(axis, allies)
    step = allies.order(game, ATTACK)["step"]

    def fight(window):
        key = "the same" if same_key else uuid4().hex
        return window.post(f"/games/{game}/orders", step=step, key=key, text=FIGHT)

    answers = at_once(fight, [allies, two.there[1]] * 4)
    played = [answer.json() for answer in answers if answer.status_code != 409]
    assert played == [allies.state(game)] * (8 if same_key else 1)
    assert proof.verify(allies.http.get(f"/games/{game}/record.txt").text).rolls == 1


def test_rolls_through_both_are_numbered_once_and_mailed_once(two):
    ann = two.here[0]
    assert ann.submit(link_in(two.one.mail_to(ann, "onfirm"))).is_redirect

    def roll(window):
        form = {"dice": 2, "lines": 1, "purpose": f"Raid {uuid4().hex}", "key": uuid4().hex}
        token = {"X-CSRFToken": window.http.cookies["csrftoken"]}
        return window.http.post("/dice/roll/", data=form, headers=token).headers["location"]

    pages = at_once(roll, [ann, two.there[0]] * 4)
    assert sorted(pages) == [f"/dice/books/1/{number}/" for number in range(1, 9)]
    eventually(lambda: not two.one.sql("SELECT 1 FROM mail_letter"), "the outbox to be empty")
    letters = [path.read_text() for path in (two.one.data / "mail").glob("*.eml")]
    assert [sum(page in letter for letter in letters) for page in pages] == [1] * 8


@pytest.mark.postgresql
def test_a_deadline_that_both_have_found_is_evaluated_once(two):
    host, *guests = two.here
    address = host.submit("/games/new/allied/", size=3, hours=48).headers["location"]
    for guest in guests:
        assert guest.submit(address, f"{address}seats/join").is_redirect

    def round_():
        return two.one.sql("SELECT round FROM rounds_sitting")[0][0]

    def queue():
        return two.one.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'")

    start = round_()
    with psycopg.connect(two.one.database_url) as holder:
        holder.execute("SELECT FROM games_game FOR NO KEY UPDATE")
        two.one.sql("UPDATE rounds_sitting SET deadline = now(), due_at = now()")
        eventually(lambda: len(queue()) >= 2, "both workers")
    two.one.sql("SELECT pg_advisory_xact_lock(?)", CLUB_LOCK)  # after both have had their turn
    assert round_() == start + 1
