"""Trying typed orders before they are sent."""

from django.test import Client

from tests.club.openings import ATTACK, FIGHT


def check(browser, game, text):
    return browser.post(f"/games/{game.number}/check", {"text": text}, "application/json")


def test_every_fault_is_listed_with_its_rule(game, soviet):
    text = "Purchases: 9 bb\nCombat movement:\n1 inf from Russia to Libya"
    faults = check(soviet, game, text).json()["faults"]
    assert [fault["line"] for fault in faults] == [1, 3]
    assert faults[1]["link"].endswith(f"#{faults[1]['rule']}")
    assert "struck out" in faults[1]["remedy"]


def test_nothing_is_played_and_the_notes_are_those_of_the_play(game, soviet):
    before, text = soviet.state(game), ATTACK.replace("Archangel", "Archangle") + FIGHT
    found = check(soviet, game, text).json()
    assert (found["faults"], soviet.state(game)) == ([], before)
    assert "3 inf from Archangel to West Russia" in found["reading"]
    assert soviet.order(game, text)["notes"] == found["notes"] != []


def test_only_a_player_may_check(game, soviet, onlooker):
    assert check(onlooker, game, ATTACK).status_code == 403
    assert check(Client(), game, ATTACK).status_code == 401
    assert check(soviet, game, 7).status_code == 400
    assert check(soviet, game, "").status_code == 422
