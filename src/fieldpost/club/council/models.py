"""Reports, sanctions and proposals. None is in the Django admin: reporters and votes are secret."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.talk.models import Topic


class Offence(models.TextChoices):
    LANGUAGE = "language", "Offensive language"
    HARASSMENT = "harassment", "Harassment"
    DISRUPTION = "disruption", "Disruption"
    ACCOUNTS = "accounts", "More than one account"
    CHEATING = "cheating", "Cheating"


class Deed(models.TextChoices):
    """What an officer can decide. The first two only close a report."""

    REJECT = "reject", "Report dismissed"
    SETTLE = "settle", "Already dealt with"
    WARN = "warn", "Warned"
    MUTE = "mute", "Muted"
    DISMISS = "dismiss", "Dismissed from the club"
    BAN = "ban", "Banned for cheating"
    RETIRE = "retire", "Retired"
    UNMUTE = "unmute", "Mute lifted"
    REINSTATE = "reinstate", "Reinstated"
    UNBAN = "unban", "Ban lifted"


class Report(models.Model):
    reporter = models.ForeignKey(Member, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    offence = models.CharField(max_length=20, choices=Offence)
    words = models.TextField()
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    quotation = models.TextField(blank=True)
    """The reported post or remark as it stood, since it may be edited."""
    quotation_link = models.CharField(max_length=200, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    outcome = models.CharField(max_length=20, choices=Deed, blank=True, db_index=True)
    reason = models.TextField(blank=True)
    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("council:report", args=[self.pk])

    @property
    def parties(self) -> list[Member]:
        return [self.reporter, self.member, *(self.game.ever_seated() if self.game else ())]

    @property
    def mail_topic(self) -> str:
        """It keeps the letters out of the administrators' list, which would name the reporter."""
        return f"private report {self.pk}"


class Sanction(models.Model):
    """A line of a member's record: a sanction, or the lifting of one."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="sanctions")
    officer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    deed = models.CharField(max_length=20, choices=Deed)
    reason = models.TextField()
    until = models.DateTimeField(null=True)
    """The end of a mute."""
    standing_before = models.CharField(max_length=20, choices=Standing)
    passed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.member}: {self.get_deed_display()}"


class Lull(models.Model):
    """A long spell without activity that has been noticed. It lasts until `active_at` moves."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="lulls", db_index=False)
    since = models.DateTimeField()
    noticed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "since"], name="noticed_once")]

    def __str__(self) -> str:
        return f"{self.member}, inactive since {self.since:%d %B %Y}"


class Proposal(models.Model):
    """Its title and wording are its topic's, so that what a moderator hides is hidden here too."""

    class Stage(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"
        LAPSED = "lapsed"
        """It had a majority, but its value no longer fitted the ladder's other settings."""
        WITHDRAWN = "withdrawn"
        STRUCK = "struck"

    proposer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    topic = models.OneToOneField(Topic, models.PROTECT, related_name="+")
    ladder = models.ForeignKey(Ladder, models.PROTECT, null=True, related_name="+")
    setting = models.CharField(max_length=60, blank=True)
    value = models.TextField(blank=True)
    opened_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN)
    ayes = models.PositiveIntegerField(null=True)
    noes = models.PositiveIntegerField(null=True)
    """Both are counted at the close."""
    note = models.TextField(blank=True)
    """Why it lapsed or was struck."""

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["stage", "closes_at"])]

    def __str__(self) -> str:
        return f"Proposal {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("council:proposal", args=[self.pk])

    @property
    def takes_votes(self) -> bool:
        return self.stage == self.Stage.OPEN and timezone.now() < self.closes_at

    @property
    def change(self) -> str:
        if not self.ladder:
            return ""
        setting = self.ladder.settings.get(self.setting)
        label = setting.label if setting else self.setting
        return f"“{label}” on the ladder “{self.ladder}” becomes {self.value}"

    @property
    def mail_topic(self) -> str:
        return f"opening of proposal {self.pk}"


class Vote(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="votes", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    in_favour = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "member"], name="one_vote")]

    def __str__(self) -> str:
        return "Secret vote"
