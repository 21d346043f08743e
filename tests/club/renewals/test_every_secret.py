"""A secret that a restore does not renew would let players replay what they have seen."""

import re

from django.apps import apps
from django.db import models

from fieldpost.club.lobby import seating
from fieldpost.club.renewals.renewing import renew_all
from tests.club.renewals.test_books import roll

RENEWED = {
    "games.DiceChain.secret",
    "games.DiceChain.milestones",
    "games.Draw.secret",
    "rolls.Book.secret",
    "rolls.Salt.secret",
}
DECIDE_NOTHING = {
    "games.Renewal.old_secret": "of a chain that is no longer used",
    "rolls.Book.chain_end": "public",
    "sandbox.Frame.packed": "practice dice are shaken anew for every order",
    "tournaments.Entry.seed": "a place in the draw, by rating",
    "imports.Upload.content": "a spreadsheet",
    "mail.Letter.message": "a letter",
}
SUSPECT = re.compile("secret|seed|salt|chain|nonce|random|shuffle|deck")


def values(name):
    model, _, field = name.rpartition(".")
    found = apps.get_model(model).objects.values_list(field, flat=True)
    return {one if isinstance(one, str) else bytes(one) for one in found}


def test_every_field_that_may_hold_a_secret_is_known():
    suspects = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if model.__module__.startswith("fieldpost.")
        if isinstance(field, models.BinaryField)
        or SUSPECT.search(field.name)
        or (SUSPECT.search(model.__name__.lower()) and isinstance(field, models.TextField))
    }
    assert suspects == RENEWED | set(DECIDE_NOTHING), "Renew it in `renewals`, or say why not."


def test_none_that_can_still_decide_anything_is_kept(game, arranged, german):
    arranged(bid_for="Axis")
    roll(german)
    renew_all()
    seating.reserved_chain(german.member)
    before = {name: values(name) for name in RENEWED}
    renew_all()
    for name, old in before.items():
        assert old, name
        assert values(name), name
        assert old.isdisjoint(values(name)), name
