"""What a game keeps of each time that the club was restored from a backup."""

from django.db import models
from django.utils import timezone

from fieldpost.club.games.models.game import Game


class Renewal(models.Model):
    """The game's secrets were replaced, and its step leapt over any that had been lost."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="renewals")
    made_at = models.DateTimeField(default=timezone.now)
    old_secret = models.BinaryField(null=True)
    """Of the chain that it put an end to. A reported game has none."""
    old_step = models.PositiveIntegerField()
    step = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Renewal of game {self.game_id}"
