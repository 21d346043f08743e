from django.db import models

from fieldpost.club.members.models import Member

NAME_LENGTH = 60


class Preset(models.Model):
    """A member's own set of house rules. Games and ladders copy it, and never point to it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="presets")
    name = models.CharField(max_length=NAME_LENGTH)
    options = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["member", "name"], name="one_preset_a_name")]

    def __str__(self) -> str:
        return self.name
