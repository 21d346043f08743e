import pytest

from fieldpost import proof
from fieldpost.allied.cards import CARDS
from tests.club.api.calling import Program
from tests.club.rounds.table import Table


@pytest.fixture
def table(german, soviet, new_member):
    return Table(german, soviet, new_member("Malte"), rated=True)


def test_a_game_is_opened_joined_and_played(german, soviet, onlooker):
    red, blue, green = players = [Program(one) for one in (german, soviet, onlooker)]
    assert red.post("allied/games", 422, size=3, settings={"speed": 1})["kind"] == "unreadable"
    number = red.post("allied/games", 201, size=3, invited=["katyusha"])["number"]
    path = f"allied/games/{number}"
    assert [game["number"] for game in blue.get("turns")["games"]] == [number]
    red.get(f"{path}/view", 409)
    blue.post(f"games/{number}/join")
    assert green.post(f"games/{number}/join")["stage"] == "running"
    assert f"/api/{path}/view" in red.get(f"games/{number}/view", 409)["message"]

    capital = next(c for c in red.get(f"{path}/choices")["choices"] if c["action"] == "capital")
    assert red.post(f"{path}/check", text=capital["orders"])["faults"] == []
    desk = red.post(f"{path}/orders", round=0, text=f"{capital['orders']}\nnonsense")
    assert [fault["line"] for fault in desk["review"]["faults"]] == [2]
    assert red.get(f"{path}/orders") == desk
    rounds = [one.post(f"{path}/orders", round=0, ready=True)["round"] for one in players]
    assert rounds == [0, 0, 1]
    red.post(f"{path}/orders", 409, round=0, ready=True)

    view = Program().get(f"{path}/view")
    assert view["fields"][capital["field"]]["capital"] == "Red"
    assert set(view["fields"]) == {field["code"] for field in red.get("allied/board")["fields"]}
    assert red.get(f"{path}/view", round=0)["round"] == 0
    red.get(f"{path}/view", 404, round=2)
    assert red.get(f"games/{number}/history")["total"] == 2
    proof.verify_shuffles(red.get(f"games/{number}/record")["text"])


def test_every_line_on_offer_is_understood(table, german):
    table.all_ready()
    table.rig("Red", hand=list(CARDS))
    red, path = Program(german), f"allied/games/{table.number}"
    choices = red.get(f"{path}/choices")["choices"]
    lines = {(one["action"], one["thing"]): one["orders"] for one in choices}
    assert {"move", "create", "card", "discard"} <= {action for action, _ in lines}
    faults = red.post(f"{path}/check", text="\n".join(lines.values()))["faults"]
    assert [fault for fault in faults if fault["kind"] == "unreadable"] == []


def test_the_last_player_wins_and_is_ranked(table):
    winner, *others = map(Program, table.players)
    table.all_ready()
    for one in others:
        game = one.post(f"games/{table.number}/concede")
    assert game["winner"] == "Red"
    assert winner.get(f"allied/games/{table.number}/choices")["choices"] == []
    first = Program().get("allied/ranking")["players"][0]
    assert (first["place"], first["nickname"], first["wins"]) == (1, "Panzer", 1)


def test_the_computer_takes_the_other_seats(german):
    game = Program(german).post("allied/games/computer", 201, size=4)
    assert game["stage"] == "running"
    assert [player["computer"] for player in game["players"]] == [False, True, True, True]
