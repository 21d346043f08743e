"""Games of two sides, through the API alone."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fieldpost import proof
from fieldpost.club.games import play
from fieldpost.club.games.models import Game
from tests.club.api.calling import Program
from tests.club.openings import ATTACK, FIGHT


@pytest.fixture
def allies(soviet):
    return Program(soviet)


@pytest.fixture
def axis(german):
    return Program(german)


def numbers(answer):
    return [game["number"] for game in answer["games"]]


def test_a_game_is_opened_found_and_joined(allies, axis):
    end = allies.post("games/chain")["chain_end"]
    terms = {"edition": "revised", "side": "Allies", "options": ["low-luck"], "chain_end": end}
    opened = allies.post("games", 201, **terms, entropy="ours")
    number = opened["number"]
    assert (opened["stage"], opened["chain_end"]) == ("waiting", end)
    assert allies.post("games", 422, **terms)["rule"] == "chain-used"
    assert numbers(Program().get("games", open=True)) == [number]
    assert numbers(axis.get("games", mine=True)) == []
    assert "has not started" in axis.get(f"games/{number}/view", 409)["message"]

    assert axis.post(f"games/{number}/join", entropy="theirs")["stage"] == "running"
    assert Game.objects.get().entropy_words == {"Axis": "theirs", "Allies": "ours"}
    assert numbers(axis.get("games", open=True)) == []
    assert numbers(axis.get("games", mine=True)) == [number]
    assert numbers(axis.get("games", waiting_for_me=True)) == numbers(axis.get("turns")) == []
    assert numbers(allies.get("games", waiting_for_me=True)) == [number]
    assert numbers(allies.get("turns", wait=25)) == [number]
    Program().get("games", 401, mine=True)

    assert axis.post(f"games/{number}/concede")["winner"] == "Allies"
    assert allies.get(f"games/{number}/choices")["choices"] == []
    assert allies.get(f"games/{number}/view")["over"]
    assert numbers(allies.get("turns")) == []


def test_lists_are_filtered_and_paged(new_game, allies, django_assert_num_queries):
    first, second = new_game().number, new_game().number
    third = allies.post("allied/games", 201, size=3)["number"]
    anyone = Program()
    with django_assert_num_queries(3):
        page = anyone.get("games", offset=1, limit=1)
    assert (page["total"], numbers(page)) == (3, [second])
    assert numbers(anyone.get("games", player="panzer")) == [second, first]
    assert numbers(anyone.get("games", stage="waiting")) == [third]
    assert numbers(anyone.get("games", edition="revised")) == [second, first]


def test_invitations_are_declined_and_withdrawn(allies, axis, onlooker):
    terms = {"edition": "classic", "side": "Allies"}
    assert allies.post("games", 422, **terms, opponent="Nobody")["rule"] == "nickname"
    for leaver in (axis, allies):
        number = allies.post("games", 201, **terms, opponent="Panzer")["number"]
        assert Program(onlooker).post(f"games/{number}/join", 422)["rule"] == "seat-taken"
        Program(onlooker).post(f"games/{number}/decline", 422)
        assert leaver.post(f"games/{number}/decline")["stage"] == "called off"


def test_a_game_against_the_computer_starts_at_once(allies):
    game = allies.post("games/computer", 201, edition="revised", side="Axis")
    assert game["stage"] == "running"
    assert {(p["side"], p["computer"]) for p in game["players"]} == {
        ("Axis", False),
        ("Allies", True),
    }


def test_orders_are_played_once_and_only_by_a_player(game, allies, axis, onlooker):
    path = f"games/{game.number}/orders"
    sent = {"step": game.step, "key": "k", "text": "Purchases: 8 inf"}
    Program().post(path, 401, **sent)
    Program(onlooker).post(path, 403, **sent)
    axis.post(path, 422, **sent)
    refusal = allies.post(path, 422, **sent | {"text": "Purchases:\n9 inf"})
    assert (refusal["kind"], refusal["line"]) == ("illegal", 2)

    verdict = allies.post(path, **sent)
    assert verdict["step"] == Game.objects.get().step > game.step
    assert allies.post(path, **sent | {"step": float(game.step)}) == verdict
    assert allies.post(path, 409, **sent | {"key": "new"})["rule"] == "stale"
    assert Program().get(f"games/{game.number}/view")["powers"][0]["reserve"] == {"inf": 8}
    allies.post("games/999/orders", 404, **sent)


def test_a_move_is_offered_checked_made_and_undone(game, allies, axis):
    path = f"games/{game.number}"
    allies.order(game, "Combat movement:")
    now = allies.get(f"{path}/choices")
    ids = next(m["ids"] for m in now["movable"] if (m["space"], m["unit"]) == ("Russia", "inf"))
    assert axis.get(f"{path}/moves", units=ids)["moves"] == []
    (move,) = allies.get(f"{path}/moves", units=ids)["moves"]
    assert (move["destination"], move["purpose"]) == ("West Russia", "attack")
    assert allies.post(f"{path}/check", text=move["orders"])["faults"] == []
    assert allies.post(f"{path}/check", text="9 inf from Russia to Germany")["faults"]

    step = allies.order(game, move["orders"])["step"]
    assert axis.get(f"{path}/view")["fights"] == ["West Russia"]
    last = axis.get(f"{path}/history")["entries"][-1]
    assert not last["locked"]
    assert "West Russia" in last["lines"][-1]
    undo = allies.get(f"{path}/choices")["undo"][-1]["number"]
    allies.post(f"{path}/undo", step=step, key="back", number=undo)
    assert axis.get(f"{path}/view")["fights"] == []


def test_history_rolls_and_the_record_agree(game, allies):
    allies.order(game, ATTACK)
    allies.order(game, FIGHT)
    anyone, path = Program(), f"games/{game.number}"
    record = anyone.get(f"{path}/record")["text"]
    assert record == anyone.http.get(f"/{path}/record.txt").text
    rolls = anyone.get(f"{path}/rolls")
    assert (rolls["total"], rolls["fault"]) == (len(list(proof.check_rolls(record))), None)
    roll = rolls["rolls"][0]
    line = record.splitlines()[roll["line"] - 1]
    assert f"attacker {' '.join(map(str, roll['attacker']))};" in line
    assert line.endswith(roll["link"])

    whole = anyone.get(f"{path}/history")
    assert [entry["number"] for entry in whole["entries"]] == list(range(1, whole["total"] + 1))
    assert line in [line for entry in whole["entries"] for line in entry["lines"]]
    assert anyone.get(f"{path}/history", after=1, limit=2)["entries"] == whole["entries"][1:3]


def test_an_order_costs_no_query_beyond_the_token(new_game, soviet, allies):
    first, second = new_game(), new_game()
    allies.get("me")
    with CaptureQueriesContext(connection) as plain:
        play.submit(first.number, soviet.member, "Purchases: 8 inf", step=first.step, key="k")
    needed = len(plain)
    with CaptureQueriesContext(connection) as made:
        allies.post(
            f"games/{second.number}/orders", step=second.step, key="k", text="Purchases: 8 inf"
        )
    assert len(made) <= needed + 1
