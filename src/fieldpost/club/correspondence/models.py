from django.db import models
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member


class Correspondent(models.Model):
    """What a player of one game has been told by mail, and when they are to hear more."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="correspondents")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    replacements = models.PositiveIntegerField(default=0)
    """How often their reply address has been replaced."""
    told_step = models.PositiveIntegerField(default=0)
    told_entry = models.PositiveIntegerField(default=0)
    called = models.BooleanField(default=False)
    """The game has begun to wait for them since their last letter."""
    due_at = models.DateTimeField(null=True, db_index=True)
    untold_since = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0)
    """Rises with every change, so that a letter which was overtaken is written afresh."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "member"], name="one_correspondent_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.game}"


class Receipt(models.Model):
    """A message that has been dealt with, and so is never dealt with again."""

    correspondent = models.ForeignKey(Correspondent, models.CASCADE, related_name="receipts")
    digest = models.CharField(max_length=128)
    received_at = models.DateTimeField(default=timezone.now)
    moved = models.BooleanField(default=False)
    """Whether it changed the position."""
    answer = models.JSONField(null=True)
    """Until its letter has been written. It may hold secret orders."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["correspondent", "digest"], name="one_receipt_a_message"
            )
        ]

    def __str__(self) -> str:
        return f"Message of {self.correspondent}"
