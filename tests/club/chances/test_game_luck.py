"""A game's luck, on the board and on its page. The dice are real: these hold for any of them."""

from collections import Counter

import pytest
from django.test import Client

from fieldpost.club.chances import wording
from fieldpost.club.games.models import Game
from fieldpost.odds.chronicle import BattleLuck
from fieldpost.referee.events import Shots
from tests.club.openings import ATTACK


def test_before_any_die_the_page_says_what_will_come(game, arranged):
    assert "No die has been cast yet" in Client().get(f"/games/{game.number}/luck/").text
    assert f"/games/{game.number}/luck/" in Client().get(f"/games/{game.number}/dice").text
    for boardless in (arranged(), arranged(kind=Game.Kind.REPORTED)):
        assert Client().get(f"/games/{boardless.number}/luck/").status_code == 404


def test_the_page_and_the_board_count_the_dice_of_the_history(game, soviet):
    soviet.order(game, ATTACK + "West Russia: fight to the end")
    entries = soviet.state(game)["entries"]
    volleys = [event for entry in entries for event in entry["events"] if event["event"] == "Fired"]
    page = Client().get(f"/games/{game.number}/luck/")
    (report,) = Client().get(f"/games/{game.number}/luck.json").json()["reports"]
    sheets = {sheet.side.name: sheet for sheet in page.context["sheets"]}
    ends = {series.name: series.points[-1] for series in page.context["chart"].series}
    for side, hand, line in zip(
        ("Allies", "Axis"), ("attacker", "defender"), report["tallies"], strict=True
    ):
        shots = [one for volley in volleys if volley["hand"] == hand for one in volley["shots"]]
        hits = sum(one["hits"] for one in shots)
        expected = sum(len(one["faces"]) * one["value"] / 6 for one in shots)
        faces = Counter(face for one in shots for face in one["faces"])
        assert [face.count for face in sheets[side].faces] == [faces[n] for n in range(1, 7)]
        assert ends[side] == pytest.approx((0.2, hits - expected))
        assert line.startswith(f"{hand.capitalize()}: {hits} hit")
        assert line.endswith(f"{expected:.1f} expected")

    (last,) = (e["number"] for e in entries if "BattleEnded" in str(e["events"]))
    assert report["entry"] == last
    assert Client().get(f"/games/{game.number}/luck.json?after={last}").json() == {"reports": []}
    assert Client().get(f"/games/{game.number}/luck.json?after=x").status_code == 400


@pytest.mark.parametrize(
    ("hits", "verdict", "words"),
    [
        (8, "Very lucky for the attacker", "attacker's dice were better than in over 99%"),
        (6, "Lucky for the attacker", "attacker's dice were better than in 91%"),
        (3, "Ordinary dice", "defender's dice were better than in 75%"),
        (1, "Very lucky for the defender", "defender's dice were better than in 98%"),
    ],
)
def test_a_battles_luck_in_words(hits, verdict, words):
    battle = BattleLuck("Egypt", "Germany", 1)
    battle.hits["attacker"].add_shots(Shots("arm", 8, 3, [1] * hits + [6] * (8 - hits), hits))
    report = wording.of_battle(battle)
    assert report.verdict == verdict
    assert words in report.sentence


@pytest.mark.parametrize(
    ("counts", "word"),
    [
        ([9, 0, 0, 0, 0, 0], "Too few"),
        ([12, 8, 10, 9, 11, 10], "Nothing unusual"),
        ([5, 8, 9, 8, 10, 20], "Unusual, but"),
        ([40, 4, 4, 4, 4, 4], "Very unusual"),
    ],
)
def test_the_counts_by_face_in_words(counts, word):
    assert wording.of_faces(counts).startswith(word)
