"""All of these are for their owner's eyes alone."""

import zlib

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import KEY_LENGTH, Game
from fieldpost.club.members.models import Member
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.past.tables import practice_table


class Sandbox(models.Model):
    owner = models.ForeignKey(Member, models.CASCADE, related_name="sandboxes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    entry = models.PositiveIntegerField()
    """The position of the game that it was opened from."""
    origin = models.CharField(max_length=200)
    """The same in words."""
    step = models.PositiveIntegerField(default=0)
    """As a table's, it only ever rises: going back is a step too."""
    last_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    """Of the last request that changed it, which a poor connection may send again."""
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Sandbox of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("sandbox:board", args=[self.pk])

    @property
    def frame(self) -> "Frame":
        return self.frames.latest("pk")

    def table_in(self, frame: "Frame") -> RefereedTable:
        return practice_table(zlib.decompress(frame.packed), self.step)


class Frame(models.Model):
    """A sandbox as it was opened, or after some orders. Going back deletes the latest."""

    sandbox = models.ForeignKey(Sandbox, models.CASCADE, related_name="frames")
    packed = models.BinaryField()
    last_entry = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Frame at entry {self.last_entry}"


class Jotting(models.Model):
    """An entry of a sandbox's own history, numbered from 1."""

    sandbox = models.ForeignKey(Sandbox, models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    body = models.TextField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sandbox", "number"], name="one_jotting_a_number")
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Plan(models.Model):
    """The orders for a turn to come, as text."""

    owner = models.ForeignKey(Member, models.CASCADE, related_name="plans")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    power = models.CharField(max_length=50)
    round = models.PositiveIntegerField()
    text = models.TextField()
    kept_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "game", "power", "round"], name="one_plan_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.power} turn {self.round}"

    def get_absolute_url(self) -> str:
        return reverse("sandbox:plan", args=[self.game_id, self.power, self.round])
