"""Editions, odds, ladders and the dice server."""

import pytest

from fieldpost import catalogue, odds
from fieldpost.club.calculator import service
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.limits import rates
from fieldpost.dice.audit import audit
from tests.club.api.calling import Program, refusal_in
from tests.club.ladders.season import beat, begin, enrol, games_of
from tests.club.openings import ATTACK


@pytest.fixture
def anyone(db):
    return Program()


def test_every_edition_has_a_board_and_options_that_are_known(anyone):
    editions = {one["name"]: one for one in anyone.get("editions")["editions"]}
    assert set(editions) == {*catalogue.EDITIONS, "allied"}
    for name in catalogue.EDITIONS:
        spaces = {one["name"]: one for one in anyone.get(f"editions/{name}/board")["spaces"]}
        assert {border for one in spaces.values() for border in one["borders"]} <= set(spaces)
    options = {one["name"]: one for one in editions["revised"]["options"]}
    assert options["axis-bid"]["numbered"]
    board = anyone.get("editions/revised/board", options=["axis-bid-9", "low-luck"])
    assert {"kind": "inf", "cost": 3, "attack": 1, "defence": 2}.items() < board["units"][0].items()
    anyone.get("editions/revised/board", 422, options=["spies"])


@pytest.mark.once
def test_odds_are_those_of_the_library(anyone, game, soviet):
    terms = {"edition": "aa50-1941", "options": ["low-luck"], "rounds": 2}
    told = anyone.get("odds/battle", attacker="3 inf, 1 art", defender="2 inf", **terms)
    known = odds.battle_odds("3 inf, 1 art", "2 inf", **terms)
    assert (told["takes"], told["undecided"]) == pytest.approx((known.takes, known.undecided))
    assert sum(left["chance"] for left in told["attacker_survivors"]) == pytest.approx(1)
    raid = anyone.get("odds/raid", attacker="1 bmb", defender="1 aa", value=8)
    assert raid["expected_harm"] == pytest.approx(5 / 6 * 3.5)
    assert anyone.get("odds/battle", 422, attacker="3 elephants", defender="1 inf")["message"]

    Program(soviet).order(game, ATTACK)
    (attack,) = anyone.get(f"games/{game.number}/odds")["attacks"]
    known = odds.battle_odds("9 inf", "3 inf, 1 art, 1 arm")
    assert (attack["space"], attack["takes"]) == (
        "West Russia",
        pytest.approx(known.takes, abs=1e-3),
    )


def test_odds_that_take_long_are_to_be_asked_for_again(anyone, game, soviet, monkeypatch):
    def busy(*_, **__):
        raise NotYet("busy")

    monkeypatch.setattr(service, "ask", busy)
    Program(soviet).order(game, ATTACK)
    for path in ("odds/battle?attacker=1 inf&defender=1 inf", f"games/{game.number}/odds"):
        answer = anyone.http.get(f"/api/{path}")
        assert (answer.status_code, answer["Retry-After"]) == (202, "1")
        assert refusal_in(answer)["rule"] == "busy"


def test_a_ladder_has_standings_and_matches(anyone):
    ladder = Ladder.objects.get(slug="revised")
    first, second, third, fourth = enrol(ladder, 1500, 1500, 900, 900)
    won, running = beat(ladder, second, first), begin(ladder, third, fourth)
    assert "revised" in [one["slug"] for one in anyone.get("ladders")["ladders"]]
    rows = anyone.get("ladders/revised/standings")["entrants"]
    assert (rows[0]["nickname"], rows[0]["won"]) == (second.nickname, len(games_of(won)))
    assert rows[-2]["place"] == rows[-1]["place"] == 3
    assert anyone.get("ladders/revised/standings", offset=3) == {"total": 4, "entrants": rows[3:]}
    assert [m["number"] for m in anyone.get("ladders/revised/matches")["matches"]] == [
        running.pk,
        won.pk,
    ]
    (match,) = anyone.get("ladders/revised/matches", stage="finished")["matches"]
    assert match["teams"] == [[second.nickname], [first.nickname]]
    assert match["score"] == [len(match["games"]), 0]
    anyone.get("ladders/chess/standings", 404)


def test_a_roll_is_made_once_logged_and_signed(anyone, german, soviet):
    roller = Program(german)
    end = roller.get("dice/chain")["chain_end"]
    sent = {"key": "k", "dice": 3, "lines": 2, "purpose": "Karelia", "others": ["Katyusha"]}
    roll = roller.post("dice/rolls", 201, **sent)
    assert [len(row) for row in roll["rows"]] == [3, 3]
    assert roller.post("dice/rolls", 201, **sent) == roll
    assert roller.post("dice/rolls", 201, **sent | {"key": "again"})["repeats"]

    (book,) = anyone.get("dice/books", member="katyusha")["books"]
    assert (book["chain_end"], book["rolls"], book["members"]) == (end, 2, ["Katyusha", "Panzer"])
    assert anyone.get(f"dice/books/{book['number']}/rolls", limit=1)["rolls"] == [roll]
    assert audit(anyone.get(f"dice/books/{book['number']}/record")["text"], None).dice == 12


def test_only_its_players_roll_for_a_game(arranged, german, onlooker):
    sent = {"key": "k", "dice": 1, "purpose": "Egypt", "game": arranged(kind=Game.Kind.REPORTED).pk}
    roller = Program(german)
    assert roller.post("dice/rolls", 422, **sent)["rule"] == "turn"
    Program(onlooker).post("dice/rolls", 403, **sent, turn="Germany 1")
    book = roller.post("dice/rolls", 201, **sent, turn="Germany 1")["book"]
    assert [one["number"] for one in roller.get("dice/books", game=sent["game"])["books"]] == [book]


def test_too_many_rolls_are_429(german, monkeypatch):
    monkeypatch.setitem(rates.ROLLS.most, "a minute", 1)
    roller, sent = Program(german), {"dice": 1, "purpose": "Egypt"}
    roller.post("dice/rolls", 201, key="1", **sent)
    answer = roller.http.post("/api/dice/rolls", sent | {"key": "2"}, "application/json")
    assert answer.status_code == 429
    assert int(answer["Retry-After"]) > 0
