from django.db import models
from django.utils import timezone

from fieldpost.club.members.models import Member

NAME_LENGTH = 60


class Token(models.Model):
    """It lets a program act as a member. Its secret is not kept, and revoking it deletes it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    """The SHA-256 of its secret, which is too random to need a slow hash."""
    read_only = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    """To within an hour."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
