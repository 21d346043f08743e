"""A prepared query must give what the ORM gives."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from fieldpost.club.database import prepared
from fieldpost.club.games.models import Game, Player


def waiting(game, since, side):
    rows = Player.objects.select_related("member", "game__dice")
    return rows.filter(game=game, waiting_since__lte=since, ready=True).exclude(side=side)


def test_rows_and_their_relations_are_the_same(game, new_game, django_assert_num_queries):
    ask = prepared.query(waiting)
    for number in (game.number, new_game().number):
        given = number, timezone.now(), "Axis"
        (expected,) = waiting(*given)
        with django_assert_num_queries(1):
            (found,) = ask(*given)
            pairs = (found, expected), (found.member, expected.member), (found.game, expected.game)
            for ours, theirs in pairs:
                names = [field.name for field in ours._meta.concrete_fields]
                assert model_to_dict(ours, names) == model_to_dict(theirs, names)
            assert found.game.dice.chain.end.hex() == expected.game.dice.end
    assert ask(game.number, timezone.now() - timedelta(minutes=1), "Axis") == []
    assert ask(game.number, timezone.now(), "Allies") == []


@pytest.mark.parametrize("number", [10**30, -(10**30)])
def test_a_number_that_no_database_holds_finds_nothing(game, number):
    assert prepared.query(waiting)(number, timezone.now(), "' OR 1=1 --") == []


def test_an_update_changes_only_its_rows(game, new_game):
    other, then = new_game(), timezone.now() - timedelta(days=3)

    @prepared.update
    def move(number, status, at):
        changes = {"status": status, "moved_at": at, "step": F("step") + 1, "started_at": None}
        return Game.objects.filter(number=number), changes

    move(game.number, "100% 'moved'", then)
    fields = Game.objects.values_list("status", "moved_at", "step", "started_at")
    assert fields.get(pk=game.pk) == ("100% 'moved'", then, game.step + 1, None)
    assert fields.get(pk=other.pk)[:3] == (other.status, other.moved_at, other.step)


def test_an_ordinary_order_and_a_look_take_few_queries(game, soviet, django_assert_max_num_queries):
    step = soviet.order(game, "Purchases: 1 inf")["step"]
    body = {"step": step, "key": "second", "text": "1 inf"}
    with django_assert_max_num_queries(26):
        answer = soviet.post(f"/games/{game.pk}/orders?after=9", body, "application/json")
    assert answer.json()["step"] == step + 1
    with django_assert_max_num_queries(6):
        assert soviet.get(f"/games/{game.pk}/state?after=9").status_code == 200
