from django.db import models
from django.utils import timezone

from fieldpost.club.members.models import Member


class Act(models.Model):
    """Something that an officer did, as members read it. Rows are only ever added."""

    officer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    done_at = models.DateTimeField(default=timezone.now)
    what = models.TextField()
    """A sentence without its subject, such as "corrected the result of game 12"."""
    reason = models.TextField(blank=True)
    link = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.officer} {self.what}"
