"""What others can see must be the same whatever a secret says."""

import re

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.games.models import Game
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member
from fieldpost.dice.verifiable import Chain
from fieldpost.referee.live.secrets import Secrets
from tests.club.letters import write_reports
from tests.club.openings import ATTACK, FIGHT

SECRET = "OOL Germany = bmb, ftr, art, inf"


@pytest.fixture
def everything_others_see(game, soviet, onlooker):
    """As the opponent, who is also the administrator, as a member and as a stranger."""
    Member.objects.filter(pk=soviet.member.pk).update(is_staff=True, is_superuser=True)
    routes = ["", "state?after=0", "history?before=999", "offers?units=1", "record.txt", "dice"]
    paths = ["/", "/games/", *(game.get_absolute_url() + route for route in routes)]

    write_reports()

    def look():
        seen = {
            (name, path): browser.get(path).text
            for name, browser in [("foe", soviet), ("member", onlooker), ("stranger", Client())]
            for path in paths
        }
        for model in admin.site._registry:
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
            pages = [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()]
            for path in [reverse(f"{name}_changelist"), *pages]:
                page = soviet.get(path)
                assert page.status_code == 200
                seen["administrator", path] = page.text
        for letter in Letter.objects.all():
            seen["mail", letter.pk] = bytes(letter.message).decode()
        # CSRF tokens are masked anew for each page, and "2 seconds ago" moves on.
        changing = r'\b[A-Za-z0-9]{64}"|>[^<>]*</time>'
        return {where: re.sub(changing, "", text) for where, text in seen.items()}

    return look


def test_a_secret_order_leaves_only_its_seal(game, soviet, german, everything_others_see):
    def seen_after(order):
        with transaction.atomic():
            assert order in german.send(game, text=order).text
            seen = everything_others_see()
            transaction.set_rollback(True)
        digests = r"(Seal 1: Axis|Signature:) [0-9a-f]*"
        return {where: re.sub(digests, r"\1", text) for where, text in seen.items()}

    soviet.order(game, ATTACK)
    seen = seen_after(SECRET)
    assert "Seal 1: Axis" in seen["stranger", f"{game.get_absolute_url()}record.txt"]
    assert seen == seen_after("Subs in SZ 5 submerge if attacked by more than 2 sub")


def test_a_wish_to_be_asked_leaves_no_trace(game, soviet, german, everything_others_see):
    soviet.order(game, ATTACK)
    before = everything_others_see()
    assert "Never ask me" in german.send(game, text="Never ask me").text
    assert everything_others_see() == before


def test_no_secret_comes_out_as_play_goes_on(game, soviet, german, everything_others_see):
    soviet.order(game, "Done")
    german.order(game, f"Purchases: 1 inf\nSpecial instructions:\n{SECRET}")
    german.order(game, "Done")
    soviet.order(game, "Research: 2 dice for rockets")
    assert SECRET in str(german.state(game))

    dice = Game.objects.get().dice
    Correspondent.objects.update(due_at=timezone.now())
    write_reports()
    seen = "\n".join(everything_others_see().values())
    assert dice.chain.link(1).hex() in seen
    for secret in (SECRET, "bmb, ftr, art", bytes(dice.secret).hex(), dice.chain.link(2).hex()):
        assert secret not in seen


def test_the_administrator_cannot_read_a_letter(game, everything_others_see):
    seen = everything_others_see()
    pages = "".join(text for (who, _), text in seen.items() if who == "administrator")
    assert f"{game}: Panzer against Katyusha" in pages
    assert "It is your move" not in pages


@pytest.mark.parametrize(
    ("text", "keeper", "secret"), [(ATTACK + FIGHT, Chain, "link"), ("Done", Secrets, "end_turn")]
)
def test_refused_orders_come_to_no_die_or_seal(game, soviet, monkeypatch, text, keeper, secret):
    """Or the time that a refusal takes would tell, as often as one liked, how a battle would go."""
    soviet.send(game, text="Purchases: 1 inf", key="used")
    uses, use = [], getattr(keeper, secret)
    monkeypatch.setattr(keeper, secret, lambda *given: uses.append(given) or use(*given))
    assert soviet.send(game, text=text, key="used").json()["refusal"]["rule"] == "key-reused"
    assert not uses
    soviet.order(game, text)
    assert len(uses) == 1
