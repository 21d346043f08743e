"""What is kept of a refereed game's table."""

from functools import lru_cache

import msgspec
from django.db import models
from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club.games.models.game import Game
from fieldpost.club.members.models import Member
from fieldpost.tables import Entry, Table

KEY_LENGTH = 200


class Submission(models.Model):
    """Something that a member sent and the referee accepted. Rows are only ever added."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="submissions")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH)
    step = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    """As typed, secret standing orders included."""
    undoes = models.PositiveIntegerField(null=True)
    refusal = models.JSONField(null=True)
    """Why the text was played only in part."""
    by_letter = models.BooleanField(default=False)
    notes = models.JSONField(default=list)
    """The referee's remarks, each with its `line` and `message`."""
    remainder = models.JSONField(null=True)
    """What was not played: its `text`, and what it was `stopped_by` unless it is kept."""
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "member", "key"], name="one_submission_a_key")
        ]

    def __str__(self) -> str:
        return f"Submission at step {self.step}"


class LogEntry(models.Model):
    """A locked entry of a game's public history, numbered from 1.

    Rows are only ever added. Nothing in one changes but a correction's unsigned remarks.
    """

    game = models.ForeignKey(Game, models.PROTECT, related_name="log")
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField(default=1)
    """Of the form in which `body` is written."""
    body = models.TextField()
    locked_by = models.ForeignKey(Submission, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_a_number")
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @property
    def entry(self) -> Entry:
        return msgspec.json.decode(self.body, type=Entry)


class Snapshot(models.Model):
    """A table as it stood: the latest, at the start of a turn, or just after a correction."""

    LATEST = ""

    game = models.ForeignKey(Game, models.PROTECT, related_name="snapshots")
    chapter = models.CharField(max_length=100, blank=True)
    last_entry = models.PositiveIntegerField()
    """The log up to this number leads here. Readers stop at it, and so need no lock."""
    body = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "chapter"], name="one_snapshot_a_chapter")
        ]

    def __str__(self) -> str:
        return self.chapter or "Latest"

    @property
    def table(self) -> Table:
        kept = _kept(self.game_id, self.chapter)
        body, table = kept[0]
        if table is None or body != self.body:
            table = catalogue.load_table(self.game.edition, self.body.encode())
            kept[0] = self.body, table
        return table

    @table.setter
    def table(self, table: Table) -> None:
        self.body = table.snapshot().decode()
        _kept(self.game_id, self.chapter)[0] = self.body, table


@lru_cache(maxsize=256)
def _kept(game: int, chapter: str) -> list[tuple[str, Table | None]]:
    """A place for the table that this process saw last. Its pages and its next order want it."""
    return [("", None)]
