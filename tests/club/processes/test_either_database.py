"""What SQLite swallows, PostgreSQL must hold too, or a club could not move to it."""

import pytest
from django.db import NotSupportedError
from django.db.utils import ConnectionHandler

from fieldpost.club import database, transactions
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from tests.club.openings import ATTACK


def test_long_text_large_numbers_and_the_order_of_keys_are_kept(db):
    values = {"occasion": "Cup " * 100, "step": 2**40, "entropy_words": {"Longer": "\0", "A": 1}}
    Game.objects.create(edition="revised", **values)
    Game.objects.bulk_create([Game(edition="revised", **values) for _ in range(2)])
    assert repr(list(Game.objects.filter(step=2**40).values(*values))) == repr([values] * 3)
    assert not Game.objects.filter(step=2**70).exists()


def test_nul_breaks_no_statement(db):
    Member.objects.bulk_create(Member(nickname=f"A\0{n}") for n in range(2))
    assert Member.objects.filter(nickname__in=["A\0" + "1", "\0"]).count() == 1


def test_orders_with_nul_can_be_sent_again(game, soviet):
    fields = {"text": f"{ATTACK}# \0", "step": game.step, "key": "once"}
    first, again = (soviet.send(game, **fields) for _ in range(2))
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    assert first.json()["refusal"] is None


def test_what_runs_alongside_others_cannot_count_on_being_alone(db):
    with transactions.alone(), transactions.alongside(), transactions.alone():
        pass
    with transactions.alongside(), pytest.raises(RuntimeError), transactions.alone():
        pass


def test_a_database_that_lacks_letters_is_refused(postgres, django_db_blocker, tmp_path):
    url = postgres.new_database("template0", "ENCODING LATIN1 LOCALE 'C' LOCALE_PROVIDER libc")
    narrow = ConnectionHandler({"default": database.settings_for({"DATABASE_URL": url}, tmp_path)})
    with django_db_blocker.unblock(), pytest.raises(NotSupportedError, match=r"LATIN1.*createdb"):
        narrow["default"].ensure_connection()
