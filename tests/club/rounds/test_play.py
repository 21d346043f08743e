from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.rounds import jobs
from fieldpost.club.rounds.models import Sitting
from tests.club.letters import letters_to
from tests.club.rounds.table import Table


def test_orders_are_revised_until_the_last_player_is_ready(table, red, blue, green):
    home = table.home("Red")
    table.do(red, text=f"* Mill {home}", ready=True)
    table.do(blue, ready=True)
    draft = table.do(red, text=f"capital {home}\n* barracks {home.lower()}")["draft"]
    assert (draft["ready"], draft["preview"]["faults"]) == (True, [])
    table.do(blue, ready=False)
    table.do(green, ready=True)
    assert table.round == 0
    assert "Your move" in blue.get("/").text
    assert "Your move" not in red.get("/").text

    state = table.do(blue, ready=True)
    assert (state["round"], state["draft"]["text"], state["draft"]["ready"]) == (1, "", False)
    assert table.position.players["Red"].capital == home
    assert table.position.provinces[home].buildings[0] == "barracks"
    assert table.post(red, "orders", round=0, text="late").status_code == 409


def test_a_preview_gives_faults_and_budgets_and_keeps_nothing(under_way, red):
    table = under_way
    text = f"# 2 I to iron duchess\nA {table.home('Red')}-Atlantis\n* Mill {table.home('Red')}"
    preview = table.do(red, "preview", text=text)
    assert [fault["line"] for fault in preview["faults"]][:1] == [2]
    assert preview["reading"].splitlines()[0] == "# 2 I to Blue"
    actions = preview["budgets"][0]
    assert (actions["name"], actions["used"]) == ("Actions", 1)
    assert table.state(red)["draft"]["text"] == ""


def test_who_may_not_play_is_told_why(under_way, red, onlooker, client):
    table = under_way
    assert table.post(onlooker, "orders", text="").status_code == 403
    assert table.post(client, "orders", text="").status_code == 401
    assert table.post(red, "orders", text=5).status_code == 400
    assert table.post(red, "orders", text="x" * 20_001).json()["refusal"]["rule"] == "limit"
    assert table.post(red, "vote", motion="mutiny").status_code == 400
    assert red.get(f"{table.address}rounds/7/state").status_code == 404
    for page in ("", "rounds/state", "rounds/0/", "dice"):
        assert red.get(f"/games/{10**30}/{page}").status_code == 404


def test_when_time_is_up_saved_orders_count_and_the_rest_get_the_default(table, red, blue, green):
    home = table.home("Red")
    table.do(red, text=f"* Mill {home}")
    table.do(blue, ready=True)
    table.wait(35)
    assert not letters_to(red.member.email, "closes soon")
    table.wait(37)
    table.wait(38)
    reminded = [len(letters_to(one.member.email, "closes soon")) for one in table.players]
    assert reminded == [1, 0, 1]

    table.wait(49)
    assert table.round == 1
    position = table.position
    assert "mill" in position.provinces[home].buildings
    assert "barracks" in position.provinces[position.players["Green"].capital].buildings
    assert [one["missed"] for one in table.state(red)["holders"]] == [0, 0, 1]


@pytest.mark.parametrize(("up", "back"), [(0, 47), (0, 100), (40, 49)])
def test_after_an_outage_a_quarter_of_the_round_is_left(table, red, up, back):
    table.wait(up)
    with time_machine.travel(timezone.now() + timedelta(hours=back)):
        jobs.keep_time()
    assert letters_to(red.member.email, "closes soon")
    assert "The club was down" in red.get(f"{table.address}history/").text
    table.wait(back + 11.9)
    assert table.round == 0
    table.wait(back + 12.1)
    assert table.round == 1


def test_a_worker_that_comes_second_does_nothing(table):
    now = timezone.now() - timedelta(seconds=1)
    Sitting.objects.update(deadline=now, due_at=now)
    jobs._attend(table.number)
    jobs._attend(table.number)
    assert (table.round, table.game.log.count()) == (1, 2)


def test_a_majority_pauses_and_the_time_is_kept(under_way, red, blue, green):
    table = under_way
    for agrees in (True, False, True):
        assert not table.do(red, "vote", motion="pause", agrees=agrees)["paused"]
    assert len(letters_to(green.member.email, "a vote to pause")) == 1
    assert table.do(blue, "vote", motion="pause")["paused"]
    assert table.post(green, "vote", motion="pause").status_code == 422
    assert "Your move" not in green.get("/").text
    table.wait(24 * 20)
    table.do(green, "vote", motion="resume")
    assert not table.do(red, "vote", motion="resume")["paused"]
    left = table.game.sitting.deadline - timezone.now()
    assert (table.round, round(left / timedelta(hours=1))) == (1, 48)


def test_a_pause_holds_the_round_and_ends_by_itself(under_way, red, blue):
    table = under_way
    table.do(red, "vote", motion="pause")
    table.do(blue, "vote", motion="pause")
    table.all_ready()
    assert table.round == 1
    table.wait(24 * 30 + 1)
    assert table.round == 2
    assert "resumed after 30 days" in red.get(f"{table.address}history/").text


def test_a_draw_takes_everyone_within_one_round(under_way, red, blue, green):
    table = under_way
    table.do(red, "vote", motion="draw")
    table.all_ready()
    table.do(blue, "vote", motion="draw")
    assert table.do(green, "vote", motion="draw")["stage"] == "running"
    state = table.do(red, "vote", motion="draw")
    assert (state["ending"]["result"], state["draft"]) == ("Drawn", None)
    assert [one["place"] for one in state["holders"]] == [1, 1, 1]
    assert "Draw won" not in red.get("/").text
    assert table.post(red, "orders", ready=True).json()["refusal"]["rule"] == "game-over"


def test_a_game_is_played_to_its_end_and_every_round_can_be_seen(red, blue, green, client):
    table = Table(red, blue, green, settings={"last-round": 2})
    for _ in range(3):
        table.all_ready()
    game = table.game
    assert (game.stage, game.ending, game.sitting.due_at) == ("finished", "played", None)
    first = [seat for seat, place in game.sitting.places.items() if place == 1]
    assert first == sorted(table.position.winners, key=first.index)
    assert len(letters_to(blue.member.email, "is over")) == 1
    assert len(client.get(f"{table.address}rounds/log").json()["entries"]) == 4
    for number in range(3):
        assert f"Round {number}" in client.get(f"{table.address}rounds/{number}/").text
        assert client.get(f"{table.address}rounds/{number}/state").json()["round"] == number


def test_it_can_be_played_without_javascript(table, red):
    fields = {"round": 0, "text": "capital <b>Mars</b>", "ready": "yes"}
    page = red.post(f"{table.address}write", fields, follow=True).text
    assert "You are ready" in page
    assert "Line 1:" in page
    assert "<b>Mars" not in page
    table.all_ready()
    late = red.post(f"{table.address}write", fields | {"text": "my long plan"}).text
    assert "meant for round 0" in late
    assert "my long plan" in late
