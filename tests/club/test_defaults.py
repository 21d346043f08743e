"""Standing orders that a member takes into every game."""

import pytest
from django.test import Client

from fieldpost import catalogue
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.games.models import Game
from fieldpost.referee import replay

PAGE = "/standing-orders/"
MINE = {
    "losses": "bmb, cru, inf",
    "submarines": "escape",
    "interceptors": "rise",
    "asking": "waive",
}


def in_force(browser, game):
    return [order["text"] for order in browser.state(game)["view"]["standing"]]


@pytest.mark.parametrize("edition", catalogue.EDITIONS)
def test_they_are_given_in_secret_when_a_game_starts(edition, german, soviet, arranged):
    german.post(PAGE, MINE)
    game = arranged(edition=edition, started=True)
    given = in_force(german, game)
    assert given[0] == f"OOL everywhere = bmb, {'cru, ' * ('aa50' in edition)}inf"
    assert ("Fighters everywhere intercept" in given) is (edition == "europe")
    assert all(line in german.get(PAGE).text for line in given)

    record = soviet.get(f"{game.get_absolute_url()}record.txt").text
    assert "Seal 1: Axis" in record
    assert "everywhere" not in record + str(soviet.state(game))
    assert replay(record).position["winner"] is None
    game = Game.objects.get()
    assert not game.has_begun


def test_each_partner_brings_their_own(german, soviet, onlooker, arranged):
    german.post(PAGE, {"losses": "bmb"})
    onlooker.post(PAGE, {"asking": "attend"})
    game = arranged(first=(german, onlooker), started=True)
    assert in_force(german, game) == ["OOL everywhere = bmb"]
    assert in_force(onlooker, game) == ["Ask me in each battle"]
    assert in_force(soviet, game) == []


def test_defaults_that_cannot_be_given_do_not_stop_a_game(german, new_game, caplog):
    Defaults.objects.create(member=german.member, losses="dragons")
    assert new_game().stage == Game.Stage.RUNNING
    assert "were not given" in caplog.text


@pytest.mark.parametrize("losses", ["inf, dragons", "inf\nResign", "inf\0", "Italy inf"])
def test_a_list_that_cannot_be_read_is_shown_again(german, losses):
    page = german.post(PAGE, {"losses": losses})
    assert page.status_code == 200
    assert "field-error" in page.text
    assert not Defaults.objects.exists()


def test_applying_them_replaces_only_the_orders_for_everywhere(german, game):
    german.order(game, "Subs everywhere submerge\nOOL Germany = ftr")
    german.post(PAGE, {"losses": "bmb"})
    assert german.get(f"{PAGE}apply").status_code == 405
    assert "now hold in game 1" in german.post(f"{PAGE}apply", follow=True).text
    assert in_force(german, game) == ["OOL Germany = ftr", "OOL everywhere = bmb"]


def test_nobody_else_sees_them(german, soviet):
    german.post(PAGE, MINE)
    assert "bmb, cru" not in soviet.get(PAGE).text
    assert Client().get(PAGE).status_code == 302
