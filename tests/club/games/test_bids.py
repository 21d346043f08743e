import hmac
import re
from hashlib import sha256

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from fieldpost import catalogue
from fieldpost.club.games import results
from fieldpost.club.games.models import Bid, Draw, Game
from fieldpost.club.lobby.arranging import report_in
from fieldpost.club.members.models import Member, Role
from fieldpost.refusal import Refusal
from tests.club.games.looking import complaint, letters_to, now, open_in_lobby, press

BIDS = [(name, side) for name, edition in catalogue.EDITIONS.items() for side in edition.bids]


@pytest.mark.parametrize(("edition", "side"), BIDS)
def test_the_lower_bid_plays_the_side_with_that_bid(arranged, german, soviet, edition, side):
    game = arranged(edition=edition, bid_for=side)
    report_in(game.number, german.member, bid=15)
    game = report_in(game.number, soviet.member, bid=14)
    assert game.options == [f"{side.lower()}-bid-14"]
    assert set(soviet.state(game)["seats"]) == set(game.edition_info.sides[side])
    for player in (german, soviet):
        (letter,) = letters_to(player, "the bids are opened")
        assert "Panzer: 15" in letter
        assert f"The {side} go to Katyusha, with a bid of 14" in letter


def test_a_bid_can_be_changed_until_both_are_in(arranged, german, soviet):
    game = arranged(bid_for="Axis", options=["ladder"], kind="reported")
    press(german, game, "join", bid=9)
    assert "<b>0</b>" in press(german, game, "join", bid=0).text
    press(soviet, game, "join", bid=5)
    assert "already started" in complaint(press(soviet, game, "join", bid=0))
    game = now(game)
    assert (game.stage, game.options) == ("running", ["ladder", "axis-bid-0"])
    assert game.player(german.member).side == "Axis"


@pytest.mark.parametrize(
    ("bid", "reason"),
    [("", "0 or more"), (-1, "greater than"), (10**30, "goes up to"), ("1\0", "whole number")],
)
def test_a_bad_bid_is_refused_at_once_and_the_form_is_kept(arranged, german, bid, reason):
    game = arranged(bid_for="Axis")
    page = press(german, game, "join", bid=bid, entropy="my own words")
    assert reason in complaint(page)
    assert "my own words" in page.text
    assert not game.bids.exists()
    assert not game.player(german.member).ready


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"edition": "classic", "bid_for": "Allies"}, "only go to the Axis"),
        ({"options": ["axis-bid-0"], "bid_for": "Axis"}, "fixed or sealed"),
        ({"edition": "europe", "options": ["no-cash-advance"], "bid_for": "Allies"}, "exclude"),
    ],
)
def test_terms_that_leave_no_room_for_the_bid_are_refused(arranged, terms, reason):
    with pytest.raises(Refusal, match=reason):
        arranged(**terms)


def test_nobody_else_can_find_a_sealed_bid(arranged, german, soviet, new_officer, caplog):

    caplog.set_level("DEBUG")
    officer = new_officer("Brass", *Role)
    Member.objects.filter(pk=officer.member.pk).update(is_staff=True, is_superuser=True)
    game = arranged(bid_for="Axis")
    here = game.get_absolute_url()
    pages = [
        "about",
        "team",
        "concede",
        "report",
        "ruling",
        "state",
        "history",
        "dice",
        "record.txt",
        "rolls/",
    ]
    addresses = ["/", "/games/", "/games/?show=open", here, *(here + page for page in pages)]
    addresses += [german.member.get_absolute_url(), f"/admin/games/game/{game.pk}/change/"]
    for model in admin.site._registry:
        addresses.append(reverse(f"admin:{model._meta.label_lower.replace('.', '_')}_changelist"))
    assert not {Bid, Draw} & set(admin.site._registry)

    def seen(*browsers):
        texts = [one.get(to, follow=True).text for one in browsers for to in addresses]
        texts += [text for one in (german, soviet, officer) for text in letters_to(one)]
        return "\n".join([*texts, caplog.text])

    def holds(text, amount):
        return re.search(rf"(?<![\w.#]){amount}(?!\w)", text)

    press(german, game, "join", bid=739)
    assert holds(seen(german), 739)
    others = seen(soviet, officer, Client())
    assert not holds(others, 739)
    assert game.draw.secret not in others + seen(german)

    press(soviet, game, "join", bid=3)
    assert holds(Client().get(f"{here}about").text, 739)


def test_a_bid_stays_sealed_if_the_other_never_comes(arranged, german, soviet):
    game = arranged(bid_for="Allies")
    report_in(game.number, german.member, bid=739)
    results.award(now(game), 0, Game.Ending.FORFEIT)
    page = soviet.get(game.get_absolute_url()).text
    assert "Forfeited" in page
    assert not re.search(r"\b739\b", page + "".join(letters_to(soviet)))
    assert now(game).winner == now(game).player(german.member).side == "Axis"


def test_a_tie_is_drawn_as_the_page_says_and_can_go_either_way(arranged, german, soviet):
    takers = set()
    for secret in "abcdef":
        game = arranged(bid_for="Axis", kind="reported")
        Draw.objects.filter(game=game).update(secret=secret * 64)
        before = soviet.get(game.get_absolute_url()).text
        press(german, game, "join", bid=8, entropy="mud")
        page = press(soviet, game, "join", bid=8, entropy="snow").text

        shown = re.search(r'id="secret">(\w+)<', page)[1].encode()
        assert sha256(shown).hexdigest() in before
        shares = sha256(b"mud").digest() + sha256(b"snow").digest()
        key = hmac.digest(shown, b"fieldpost draw 1" + shares, "sha256")
        die = next(b for b in hmac.digest(key, b"attacker 0", "sha256") if b < 252) % 6 + 1
        taker = german if die <= 3 else soviet
        assert f"rolled a {die}" in page
        assert now(game).player(taker.member).side == "Axis"
        takers.add(taker)
    assert takers == {german, soviet}


def test_a_draw_uses_none_of_the_games_dice(arranged, german, soviet):
    game = arranged(bid_for="Axis")
    for player in (german, soviet):
        report_in(game.number, player.member, bid=0)
    assert "Roll " not in Client().get(f"/games/{game.number}/record.txt").text
    page = Client().get(f"/games/{game.number}/about").text
    assert game.draw.secret in page
    assert game.dice.chain.link(1).hex() not in page
    assert game.draw.secret != bytes(game.dice.secret).hex()


def test_a_team_has_one_bid_and_a_late_partner_cannot_change_it(arranged, german, soviet, onlooker):
    game = arranged([german, onlooker], [soviet], bid_for="Axis")
    press(german, game, "join", bid=12)
    assert "<b>12</b>" in onlooker.get(game.get_absolute_url()).text
    press(soviet, game, "join", bid=10)
    assert "have been opened" in complaint(press(onlooker, game, "join", bid=9))
    press(onlooker, game, "join")
    assert now(game).options == ["axis-bid-10"]
    assert onlooker.state(game)["seats"] == ["UK"]


def test_a_lobby_game_can_be_bid_for_by_anyone(german, soviet):
    open_in_lobby(german, "europe", side="bid for Allies", opponent="anyone")
    game = Game.objects.get()
    assert game.get_absolute_url() in Client().get("/games/?show=open").text
    assert "0 or more" in complaint(press(soviet, game, "join"))
    assert game.players.count() == 1
    press(soviet, game, "join", bid=20)
    press(german, game, "join", bid=21)
    assert now(game).options == ["allies-bid-20"]
    assert german.state(game)["seats"] == ["Germany"]
