"""Games that were stored before a game had players apart from its seats."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member

BEFORE = ("games", "0002_club")


@pytest.mark.slow
@pytest.mark.once  # No club on PostgreSQL is that old.
def test_stored_games_get_their_players(transactional_db):
    host, guest = (Member.objects.create(nickname=name) for name in ("Host", "Guest"))
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate([BEFORE]).apps.get_model("games", "Game").objects
    try:
        for stage, ally in [
            ("running", {"member_id": guest.pk, "to_move": True}),
            ("waiting", {"member_id": guest.pk, "invited": True}),
            ("waiting", {}),
        ]:
            game = old.create(edition="europe", stage=stage, entropy_words={"Axis": "mud"})
            game.seats.create(name="Germany", side="Axis", member_id=host.pk)
            for power in ("USSR", "UK", "USA"):
                game.seats.create(name=power, side="Allies", **ally)
    finally:
        MigrationExecutor(connection).migrate(latest)

    running, invited, open_to_all = Game.objects.order_by("number")
    assert running.has_board
    assert running.player(guest).powers == running.seats_of(guest) == ["USSR", "UK", "USA"]
    assert [side.is_awaited for side in running.sides()] == [False, True]
    assert [(p.ready, p.words) for p in invited.players.all()] == [(True, "mud"), (False, "")]
    assert [side.players for side in open_to_all.sides()] == [[host], []]
