from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member

URL_LENGTH = 500


class Webhook(models.Model):
    class Form(models.TextChoices):
        DISCORD = "discord"
        SLACK = "slack"

    member = models.OneToOneField(Member, models.CASCADE, related_name="webhook")
    url = models.CharField(max_length=URL_LENGTH)
    """Whoever knows it can write in the channel, so it is never shown or logged."""
    form = models.CharField(max_length=10, choices=Form)
    added_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=200, blank=True)
    """Why the last try failed, if it did."""

    def __str__(self) -> str:
        return f"{self.get_form_display()} webhook at {self.host}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc


class Notice(models.Model):
    """Of one wait in one game, or a test. It outlasts its sending, so that it is sent once."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    since = models.DateTimeField()
    """When the game came to wait, or the test was asked for."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When to try next. Empty once it has been sent, dropped or given up."""
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "game", "since"], name="one_notice_a_wait")
        ]

    def __str__(self) -> str:
        return f"{self.game or 'A test'} for {self.webhook}"
