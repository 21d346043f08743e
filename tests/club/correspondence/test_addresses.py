"""Whose message it is, and which messages get no answer."""

import pytest
from django.test import Client

from fieldpost.club.correspondence import addresses, desk
from fieldpost.club.games.models import Game
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Standing
from tests.club.correspondence.postbox import REPLY_ADDRESS, reply
from tests.club.correspondence.turns import TURN
from tests.club.letters import html_of, text_of, write_reports


def is_ignored(game, recipients, message):
    desk.receive(recipients, message.as_bytes())
    write_reports()
    return not Letter.objects.exists() and Game.objects.get(pk=game.pk).step == game.step


def test_the_address_decides_and_the_answer_goes_to_the_member(europe, axis):
    address = axis.latest["Reply-To"]
    assert axis.send("Done", From="work@example.com", To=address.upper()).startswith("Your orders")
    assert axis.latest["To"] == axis.address
    assert not Letter.objects.filter(recipient="work@example.com").exists()


def test_the_from_line_alone_is_nobody(europe, axis, allies):
    ours, theirs = axis.latest["Reply-To"], allies.latest["Reply-To"]
    borrowed = f"{ours.rpartition('-')[0]}-{theirs.rpartition('-')[2]}"
    for address in (REPLY_ADDRESS, borrowed, ours.replace("+", "+9"), "play+\0@x", ""):
        assert not desk.is_ours(address)
        assert is_ignored(europe, [address], reply(axis.latest, "Done", axis.address))


def test_no_one_else_is_shown_an_address(europe, axis, allies, onlooker):
    address = axis.latest["Reply-To"]
    secret = address.partition("@")[0].rpartition("-")[2]
    axis.send(f"Sent to {address}")
    axis.send(TURN)
    allies.collect()
    assert not any(secret in text_of(one) + html_of(one) for one in axis.letters)
    assert not any(secret.encode() in one.as_bytes() for one in allies.letters)
    page = f"/games/{europe.number}/about"
    assert address in axis.browser.get(page).text
    assert not any(secret in one.get(page).text for one in (allies.browser, onlooker, Client()))


def test_an_address_cannot_get_into_the_record_as_a_share_in_the_dice(arranged, axis):
    game = arranged()
    axis.send(f"Dice: {axis.latest['Reply-To']}")
    assert game.players.get(ready=True).words == "play+secret@club.example.org"


@pytest.mark.parametrize("way", ["mail", "page"])
def test_an_address_can_be_replaced(europe, axis, allies, onlooker, way):
    old, theirs, page = axis.latest, allies.latest, f"/games/{europe.number}/new-address"
    onlooker.post(page)
    if way == "mail":
        axis.send("New address")
    else:
        axis.browser.post(page)
    assert is_ignored(europe, [], reply(old, "Done", axis.address))
    assert desk.is_ours(theirs["Reply-To"])
    new = addresses.address_of(europe, axis.browser.member)
    assert axis.send("Done", To=new).startswith("Your orders were played")


def test_a_copy_to_others_brings_a_warning(europe, axis, allies):
    assert "exposed" not in axis.send(
        "help", Cc=axis.address, **{"Delivered-To": "box@example.net"}
    )
    assert "exposed" in axis.send("help", Cc=allies.address)
    assert "from another player" in axis.send("Resign", From=allies.address)
    assert not Game.objects.get().is_over


def test_machines_get_no_answer(europe, axis):
    letter = axis.latest
    away = reply(letter, "Done", axis.address, **{"Auto-Submitted": "auto-replied"})
    assert is_ignored(europe, [], away)
    assert is_ignored(europe, [letter["Reply-To"]], letter)
    del letter["Auto-Submitted"]
    assert is_ignored(europe, [letter["Reply-To"]], letter)


def test_a_machine_that_answers_every_answer_runs_dry(europe, axis, monkeypatch):
    monkeypatch.setattr(desk, "IDLE_ANSWERS_AN_HOUR", 4)
    counts = [
        len(axis.post(reply(axis.latest, "Ticket 7 is open", axis.address))) for _ in range(6)
    ]
    assert counts == [1, 1, 1, 1, 0, 0]
    assert "answers no more" in text_of(axis.latest)
    assert axis.send("Done").startswith("Your orders were played")


def test_a_message_without_words_is_answered(europe, axis):
    assert axis.send("").startswith("Nothing was done")


def test_a_banned_member_is_not_heard(europe, axis, german):
    message = reply(axis.latest, "Done", axis.address)
    german.member.standing = Standing.BANNED
    german.member.save()
    assert is_ignored(europe, [], message)
