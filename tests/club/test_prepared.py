"""A prepared query must give what the ORM gives."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from fieldpost.club.database import prepared
from fieldpost.club.games import play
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


@pytest.mark.postgresql
def test_postgresql_keeps_the_plan_of_these_queries_and_of_no_others(game):
    def plans():
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            return {text for (text,) in cursor.fetchall()}

    before = plans()
    assert Game.objects.filter(status__startswith="").exists()
    assert plans() == before
    assert prepared.query(lambda step: Game.objects.filter(step__gte=step))(0) == [game]
    assert len(plans() - before) == 1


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


def test_a_run_of_orders_takes_few_queries_and_still_keeps_the_clock(
    game, soviet, django_assert_max_num_queries
):
    start = timezone.now().replace(second=0) + timedelta(minutes=1)

    def buy(seconds, most):
        body = {"step": Game.objects.get().step, "key": str(seconds), "text": "Purchases: 1 inf"}
        with (
            time_machine.travel(start + timedelta(seconds=seconds), tick=False),
            django_assert_max_num_queries(most),
        ):
            answer = soviet.post(f"/games/{game.pk}/orders?after=9", body, "application/json")
        assert answer.json()["step"] == body["step"] + 1
        return (game.waits.get().silent_since - start).seconds

    assert [buy(0, 40), buy(10, 20), buy(40, 28)] == [0, 0, 40]
    with django_assert_max_num_queries(6):
        assert soviet.get(f"/games/{game.pk}/state?after=9").status_code == 200


def test_work_done_ahead_is_not_used_once_the_table_has_changed(game, german, soviet, monkeypatch):
    """A secret order leaves the step alone, so only the snapshot shows that it has come."""
    work_ahead = play.work_ahead

    def overtaken(*given):
        work_ahead(*given)
        monkeypatch.undo()
        german.order(game, "OOL Ukraine = ftr, inf")

    monkeypatch.setattr(play, "work_ahead", overtaken)
    soviet.order(game, "Purchases: 1 inf")
    assert len(german.state(game)["view"]["standing"]) == 1
