from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member


class Import(models.Model):
    """An officer's files and answers. It is only a draft until `done_at`."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="imports")
    officer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    answers = models.JSONField(default=dict)
    referred = models.BooleanField(default=False)
    """Whether another officer has been asked to confirm it."""
    done_at = models.DateTimeField(null=True)
    summary = models.TextField(blank=True)
    aliases = models.JSONField(default=dict)
    """The id of each member whom the files call something else, by that name, for later files."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("imports:preview", args=[self.pk])


class Upload(models.Model):
    draft = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    """Emptied once it is imported, since it may hold addresses."""
    digest = models.CharField(max_length=64)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
