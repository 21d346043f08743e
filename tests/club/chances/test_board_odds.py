"""The route that gives the board its odds."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from fieldpost.club.calculator import service
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.odds import battle_odds
from fieldpost.odds.wording import percent

MOVE = "3 inf, 1 arm from Archangel to West Russia"
MORE = "3 inf, 1 art from Russia to West Russia"
GARRISON = "3 inf, 1 art, 1 arm"


def odds(game, browser=None, **query):
    return (browser or Client()).get(f"/games/{game.number}/odds", query)


def test_the_odds_follow_the_moves_and_name_their_step(game, soviet):
    assert odds(game).json()["attacks"] == []
    for move, army in (
        (f"Combat movement:\n{MOVE}", "3 inf, 1 arm"),
        (MORE, "6 inf, 1 art, 1 arm"),
    ):
        step = soviet.order(game, move)["step"]
        answer = odds(game).json()
        (attack,) = answer["attacks"]
        assert (answer["step"], attack["space"], attack["margin"]) == (step, "West Russia", 0)
        assert attack["takes"] == pytest.approx(battle_odds(army, GARRISON).takes)


def test_the_link_fills_in_the_calculator(new_game, soviet):
    game = new_game(["low-luck"])
    soviet.order(game, f"Combat movement:\n{MOVE}\n2 inf from Russia to West Russia")
    (attack,) = odds(game).json()["attacks"]
    link = urlsplit(attack["link"])
    terms = parse_qs(link.query)
    assert (link.path, terms["attacker"]) == ("/odds/", ["USSR 5 inf, 1 arm"])
    assert terms["defender"] == [f"Germany {GARRISON}"]
    assert "low-luck" in terms["options"]
    assert 0.01 < attack["takes"] < 0.99
    page = Client().get(link.geturl())
    assert percent(attack["takes"]) in page.text


def test_a_preview_is_what_the_move_would_give_and_changes_nothing(game, soviet):
    soviet.order(game, f"Combat movement:\n{MOVE}\n1 inf from Caucasus to Ukraine")
    before = soviet.state(game)
    (preview,) = odds(game, soviet, moves=MORE).json()["attacks"]
    assert soviet.state(game) == before
    soviet.order(game, MORE)
    assert preview in odds(game).json()["attacks"]


@pytest.mark.parametrize(
    "moves",
    [
        "End phase",
        "Combat:",
        "OOL Russia = inf",
        "\0",
        " ",
        "x" * 3000,
        "9 bb from Russia to Japan",
    ],
)
def test_only_legal_moves_are_previewed(game, soviet, moves):
    soviet.order(game, "Combat movement:")
    answer = odds(game, soviet, moves=moves)
    assert answer.status_code in (400, 422)
    assert answer.json()["refusal"]["message"]


def test_a_preview_that_its_own_order_has_overtaken_is_no_fault(game, soviet):
    step = soviet.order(game, "Combat movement:")["step"]
    move = "3 inf from Karelia to West Russia"
    assert odds(game, soviet, moves=move, step=step).json()["attacks"]
    soviet.order(game, move)
    assert odds(game, soviet, moves=move, step=step).json()["attacks"] == []


@pytest.mark.parametrize("phase", ["", "Combat:"])
def test_standing_orders_change_not_a_byte(game, soviet, german, phase):
    soviet.order(game, f"Combat movement:\n{MOVE}\n1 ftr from Karelia to SZ 5\n{phase}")
    queries = [{}] if phase else [{}, {"moves": MORE}]

    def seen():
        return [
            odds(game, one, **query).content for one in (soviet, german, None) for query in queries
        ]

    before = seen()
    assert all(b'"takes"' in answer for answer in before)
    for secret in (
        "OOL West Russia = arm, art, inf",
        "OOL SZ 5 = des, sub, trn",
        "Subs in SZ 5 submerge",
    ):
        assert len(german.order(game, secret)["view"]["standing"]) > 0
        assert seen() == before


def test_a_solver_that_is_not_ready_is_no_error(game, soviet, monkeypatch):
    def not_yet(*_, **__):
        raise NotYet("warming")

    soviet.order(game, f"Combat movement:\n{MOVE}")
    monkeypatch.setattr(service, "ask", not_yet)
    answer = odds(game).json()
    assert (answer["attacks"], answer["delay"]) == ([], NotYet("warming").message)


def test_a_game_that_is_over_has_no_attacks(game, soviet):
    soviet.order(game, f"Combat movement:\n{MOVE}")
    soviet.order(game, "Resign")
    assert odds(game).json()["attacks"] == []
    assert Client().get("/games/999/odds").status_code == 404
