"""Long games between random players. They are played in memory, which is quicker than in a club."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

import msgspec

from fieldpost.referee.live.stored import Stored
from fieldpost.referee.live.table import RefereedTable
from tools.random_player import RandomGame


@dataclass(frozen=True)
class Moment:
    stored: Stored
    last_entry: int
    orders: int

    @property
    def table(self) -> RefereedTable:
        return RefereedTable(self.stored)


class LongGame:
    def __init__(
        self,
        edition: str,
        options: Sequence[str],
        seed: int,
        rounds: int,
        club_key: str = "00" * 32,
    ) -> None:
        self.edition, self.options = edition, list(options)
        player = RandomGame(edition, options, seed, club_key)
        self.moments = [Moment(player.table._stored, len(player.locked), 0)]
        self._orders: list[tuple[str, int, str]] = []
        self._chapters: dict[str, tuple[Moment, str]] = {}
        for step in player.play(rounds):
            before = self.moments[-1]
            entries = [*player.locked[before.last_entry :], *step.after.open_entries]
            if entries and entries[-1].chapter not in self._chapters:
                self._chapters[entries[-1].chapter] = before, step.before.snapshot().decode()
            self._orders.append((step.seats[0], step.before.step, step.text))
            self.moments.append(Moment(step.after._stored, len(player.locked), len(self._orders)))
        self._log = [msgspec.json.encode(entry).decode() for entry in player.locked]

    def in_round(self, number: int) -> list[Moment]:
        return [one for one in self.moments if one.stored.state.round == number]

    def store(self, game, moment: Moment) -> None:
        """Give a game that has just started the rows that `games.play` would have left by then."""
        from django.utils import timezone

        from fieldpost.club.games.models import LogEntry, Snapshot, Submission

        game.snapshots.all().delete()
        game.log.all().delete()
        kept = self._chapters | {Snapshot.LATEST: (moment, moment.table.snapshot().decode())}
        Snapshot.objects.bulk_create(
            Snapshot(game=game, chapter=chapter, last_entry=start.last_entry, body=body)
            for chapter, (start, body) in kept.items()
            if start is moment or start.orders < moment.orders
        )
        log = enumerate(self._log[: moment.last_entry], 1)
        _insert(LogEntry(game=game, number=0), ("number", "body"), log)
        holders = dict(game.seats.values_list("name", "member"))
        sent = Submission(game=game, step=0, received_at=timezone.now() - timedelta(days=1))
        orders = enumerate(self._orders[: moment.orders])
        rows = ((holders[seat], str(key), step, text) for key, (seat, step, text) in orders)
        _insert(sent, ("member_id", "key", "step", "text"), rows)
        game.step, game.status, game.has_begun = moment.table.step, moment.table.status, True
        game.save()


def _insert(like, columns: Sequence[str], rows: Iterable[tuple]) -> None:
    """Rows that differ from `like` in these columns. The ORM would take minutes for them all."""
    from django.db import connection

    same = {
        field.column: field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in like._meta.concrete_fields
        if not field.primary_key and field.column not in columns
    }
    names = [f'"{name}"' for name in (*columns, *same)]
    table = f"{like._meta.db_table} ({', '.join(names)})"
    whole = [(*row, *same.values()) for row in rows]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in whole:
                    copy.write_row(row)
        else:
            blanks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", whole)
