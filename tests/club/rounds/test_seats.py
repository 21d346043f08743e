"""Players who go, those who replace them, and what the ladder makes of it."""

import pytest
from openskill.models import PlackettLuce

from fieldpost.club.council import bans, membership
from fieldpost.club.members.models import Role, Standing
from fieldpost.club.rankings import standings
from fieldpost.club.rankings.models import Placing
from tests.club.letters import letters_to
from tests.club.rounds.table import Table, open_game


def ladder():
    return [
        (row.member.nickname, row.rating, row.games, row.wins) for row in standings.of("allied")
    ]


def won_by_first(*players):
    table = Table(*players, rated=True)
    table.all_ready()
    for one in players[1:]:
        table.do(one, "resign")
    return table


def test_a_resigned_seat_is_not_waited_for_and_can_be_taken_over(under_way, red, green, onlooker):
    table, hand = under_way, under_way.position.players["Green"].hand
    table.do(green, text="# 1 I to Red")
    assert table.do(green, "resign")["seat"] is None
    assert table.address in onlooker.get("/games/?show=open").text
    assert table.post(green, "take", seat="Green").status_code == 422
    assert table.post(red, "take", seat="Green").status_code == 422
    assert table.post(onlooker, "take", seat="Red").status_code == 422
    table.all_ready()
    assert table.round == 2

    state = table.do(onlooker, "take", seat="Green")
    assert (state["seat"], state["draft"]["text"]) == ("Green", "")
    assert hand[0] in [card["name"] for card in state["view"]["hand"]]
    assert table.address not in green.get("/games/?show=open").text
    assert "Your move" in onlooker.get("/").text


def test_one_who_keeps_missing_rounds_loses_the_seat_and_may_come_back(table, red, blue, green):
    for _ in range(3):
        assert "Green" in table.game.sitting.names()
        table.do(red, ready=True)
        table.do(blue, text="")
        table.run_out()
    assert letters_to(green.member.email, "lost your seat")
    assert table.state(green)["may_take"] == ["Green"]
    green.post(f"{table.address}seats/take", {"seat": "Green"})
    assert not table.game.departures.exists()
    assert not table.game.player(green.member).desk.is_substitute


def test_the_eliminated_watch_and_come_last(under_way, red, blue, green, onlooker):
    table = under_way
    table.rig("Green", landless=True, points=50)
    table.all_ready()
    state = table.state(green)
    assert (state["seat"], state["draft"], state["view"]["offers"]) == ("Green", None, {})
    assert table.post(green, "resign").json()["refusal"]["rule"] == "eliminated"
    assert "Your move" not in green.get("/").text
    membership.leave(green.member)
    assert table.state(onlooker)["may_take"] == []
    table.do(red, "vote", motion="draw")
    assert [one["place"] for one in table.do(blue, "vote", motion="draw")["holders"]] == [1, 1, 3]


def test_a_game_that_everyone_abandons_is_void(table):
    for _ in range(3):
        table.run_out()
    assert (table.game.stage, table.game.sitting.due_at, ladder()) == ("void", None, [])


def test_leaving_the_club_frees_a_seat_and_ends_no_game(under_way, red, blue, onlooker):
    waiting = open_game(onlooker, invited=[blue.member])
    own = open_game(blue)
    assert "The others play on" in blue.get("/settings/leave/").text
    membership.leave(blue.member)
    assert under_way.game.stage == "running"
    assert under_way.state(onlooker)["may_take"] == ["Blue"]
    for game in (waiting, own):
        game.refresh_from_db()
    assert (waiting.members(), own.stage) == ([onlooker.member], "called off")


def test_the_ladder_is_openskills(red, blue, green, client):
    assert won_by_first(red, blue, green).game.result == "Won by Red"
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])
    for placing, (rated,) in zip(Placing.objects.all(), expected, strict=True):
        assert placing.skill == pytest.approx((rated.mu, rated.sigma))
        assert placing.rating == round(1000 + 40 * rated.ordinal())
    assert ladder()[0] == ("Jonny", Placing.objects.first().rating, 1, 1)
    for page in ("/rankings/allied/", "/ladders/", "/members/Jonny/"):
        assert str(ladder()[0][1]) in client.get(page).text


def test_a_substitute_and_a_friendly_game_are_not_rated(under_way, red, blue, green, onlooker):
    under_way.do(green, "resign")
    under_way.do(onlooker, "take", seat="Green")
    for one in (red, blue, onlooker):
        under_way.do(one, "vote", motion="draw")
    places = {placing.member.nickname: placing.place for placing in Placing.objects.all()}
    assert places == {"Jonny": 1, "Iron Duchess": 1, "Malte": 3}
    before, friendly = ladder(), Table(red, blue, green)
    for one in friendly.players:
        friendly.do(one, "vote", motion="draw")
    assert ladder() == before


def test_a_cheats_games_leave_the_ladder_and_can_return(red, blue, green, onlooker):
    won_by_first(red, blue, onlooker)
    won_by_first(blue, red, green)
    both = ladder()
    bans.ban(onlooker.member)
    assert [(games, wins) for _, _, games, wins in ladder()] == [(1, 1), (1, 0), (1, 0)]
    bans.lift(onlooker.member, Standing.ACTIVE)
    assert ladder() == both


def test_the_commander_removes_a_player_ends_the_game_and_voids_it(under_way, red, new_officer):
    table, officer = under_way, new_officer("Chief", Role.COMMANDER)
    address = f"{table.address}ruling"
    assert red.get(address).status_code == 403
    assert "Remove Malte" in officer.get(address).text
    assert "does not fit" in officer.post(address, {"verdict": "0", "reason": "Why not."}).text
    officer.post(address, {"verdict": "Green", "reason": "Abuse."})
    assert "Green" not in table.game.sitting.names()
    officer.post(address, {"verdict": "end", "reason": "It has stalled."})
    assert (table.game.ending, len(ladder())) == ("ruling", 3)
    officer.post(address, {"verdict": "void", "reason": "On reflection."})
    assert (table.game.stage, ladder()) == ("void", [])
    assert "removed Malte from game" in officer.get("/officers/log/").text
