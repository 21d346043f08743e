"""Dice books in a club that has been restored."""

import re

import pytest
from django.conf import settings

from fieldpost import proof
from fieldpost.club.games.models import Game
from fieldpost.club.renewals.renewing import renew_all
from fieldpost.club.rolls import books, rolling
from fieldpost.club.rolls.models import Battle, Book, Roll
from fieldpost.dice.audit import audit
from fieldpost.dice.book import Shape
from fieldpost.refusal import Refusal
from tests.club.renewals.notices import notice_to
from tests.club.rolls.test_battles import ARMIES, answer
from tests.club.rounds.test_proof import run

pytestmark = pytest.mark.once


def roll(by, **request):
    return rolling.roll(rolling.Request(by.member, Shape(5), **request))


def test_books_that_were_opened_only_in_the_lost_play_get_other_chains(arranged, german, lost):
    game = arranged(kind=Game.Kind.REPORTED)
    with lost():
        seen = {roll(german, game=game.number).link, roll(german).link}
    with lost():
        renew_all()
        seen |= {roll(german, game=game.number).link, roll(german).link}
    renew_all()
    first = roll(german, game=game.number)
    assert len({*seen, first.link, roll(german).link}) == 6
    assert first.book.chain_end in notice_to(german)


def test_an_open_book_announces_its_new_chain_and_cannot_be_altered(german, lost):
    roll(german)
    with lost():
        seen = roll(german).link
    renew_all()
    end = Book.objects.get().present_chain_end
    assert end in notice_to(german)
    assert end in german.get(Book.objects.get().get_absolute_url()).text
    assert roll(german).link != seen
    roll(german)
    renew_all()
    renew_all()
    roll(german)
    renew_all()

    text = books.signed_book(Book.objects.get())
    assert [one.after for one in audit(text).renewals.values()] == [1, 3, 3, 4]
    assert f"Renewal 1: after roll 1; chain {end}" in run("verify", text).output
    slips = [books.signed_slip(one) for one in Roll.objects.all()]
    assert [len(audit(slip).renewals) for slip in slips] == [0, 1, 1, 3]
    page = german.get(Roll.objects.get(number=3).get_absolute_url()).text
    assert f"<dd><code>{end}</code>" in page
    assert "Checked" in page

    for honest, pattern, forged in (
        (text, "Renewal 1: .*", ""),
        (text, "Renewal 2: .*", ""),
        (text, "Renewal 1: after roll 1", "Renewal 1: after roll 0"),
        (text, "Renewal 4: after roll 4", "Renewal 4: after roll 5"),
        (text, r"(Renewal 2: .* chain )\w+", rf"\g<1>{'0' * 64}"),
        (text, r"(Renewal 4: .* chain )\w+", rf"\g<1>{end}"),
        (slips[2], "Renewal 1: .*", ""),
        (slips[2], "after roll 1", "after roll 2"),
        (slips[2], "after roll 1", "after roll 3"),
    ):
        changed = re.sub(pattern, forged, honest.partition("Signature:")[0])
        with pytest.raises(Refusal) as refused:
            audit(proof.sign(changed, settings.SIGNING_KEY))
        assert refused.value.rule in ("proof-link", "proof-dice"), pattern


def test_a_battle_that_was_only_set_up_goes_on_but_not_from_a_lost_page(german):
    form = {"place": "Karelia", "key": "k", "edition": "europe", "ground": "land"} | ARMIES
    german.post("/dice/battles/new/", form)
    step = Battle.objects.get().step
    renew_all()
    answer(german, "Roll the first round", step=step)
    assert not Roll.objects.exists()
    answer(german, "Roll the first round")
    for text in (books.signed_slip(Roll.objects.get()), books.signed_book(Book.objects.get())):
        assert (audit(text).dice, len(audit(text).renewals)) == (100, 1)
