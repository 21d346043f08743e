"""Spies, fifth columns and house rules' standing lines, as the other side meets them."""

import re

from django.db import transaction
from django.test import Client

from fieldpost import proof
from fieldpost.club.mail.models import Letter
from tests.club.letters import html_of, opened, text_of, write_reports
from tests.club.sandbox.test_sandboxes import Box

OPTIONS = ["tech-trees", "spies", "counter-spies", "na-fifth-column", "italian-surrender"]
TURN = """Declare:
  advantage na-fifth-column
  fifth column in {}
Purchases:
  1 spy on {spy}
  1 counter-spy for {}
Special instructions:
  Spy on {spy} waits for {}
  On Italian surrender take {}
Done"""
ONE = TURN.format("Spain", "sea", "air-rockets", "1 arm in Italy", spy="USA air")
OTHER = TURN.format("Eire", "land", "sea-asw", "2 inf in Balkans", spy="UK sea")
ROUTES = (
    *("", "about", "state?after=0", "history?before=999", "standing?space=Italy", "odds", "dice"),
    *("record.txt", "history/outline", "history/now/state", "luck.json", "plans/", "corrections/"),
)
# Hashes, the tokens of forms, and the time.
VARYING = r'\b[0-9a-f]{64,}|"[\w-]{36,}"|<time.*?</time>'


def seen_by_others(game, foe):
    """The foe is shown all that a spectator is."""
    pages = {route: foe.get(game.get_absolute_url() + route) for route in ROUTES}
    assert {page.status_code for page in pages.values()} == {200}
    seen = {route: page.text for route, page in pages.items()}
    box = Box(foe, game)
    box.order("Done")
    seen["sandbox"] = foe.get(f"{box.address}state?after=0").text
    write_reports()
    letters = [opened(one) for one in Letter.objects.filter(recipient=foe.member.email)]
    seen["mail"] = "".join(text_of(one) + html_of(one) for one in letters)
    return {where: re.sub(VARYING, "", text) for where, text in seen.items()}


def test_others_cannot_tell_secrets_apart_until_the_game_is_over(arranged, german, soviet):
    game = arranged(edition="aa50-1941", options=OPTIONS, started=True)

    def seen_after(turn):
        with transaction.atomic():
            german.order(game, turn)
            seen = seen_by_others(game, soviet)
            transaction.set_rollback(True)
        return seen

    seen = seen_after(ONE)
    assert "a spy on an enemy" in seen["mail"]
    assert game.dice.chain.disclosure() not in soviet.get(f"/games/{game.number}/record.txt").text
    assert seen == seen_after(OTHER)

    assert "fifth column in Spain" in str(german.order(game, ONE))
    soviet.post(f"/games/{game.number}/concede")
    record = Client().get(f"/games/{game.number}/record.txt").text
    assert "Germany: 1 spy on USA air" in record
    proven = proof.verify(record)
    assert (proven.seals, proven.unopened, proven.is_disclosed) == (5, 0, True)
