from django.db import models


class Tally(models.Model):
    """How often somebody has done one thing, in a period that began when they first did."""

    key = models.CharField(max_length=64, primary_key=True)
    """A keyed hash, so that no address is stored."""
    used = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
