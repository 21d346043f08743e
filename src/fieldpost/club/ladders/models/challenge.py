"""Challenges, and the members that they name."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models.ladder import Ladder
from fieldpost.club.ladders.models.match import Match
from fieldpost.club.members.models import Member


class Challenge(models.Model):
    class Stage(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        DROPPED = "dropped"
        """A player left the club, or the ladder closed."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WAITING)
    to_anybody = models.BooleanField(default=False)
    binding = models.BooleanField(default=False)
    """Whether it must be accepted."""
    answer_by = models.DateTimeField(null=True)
    """When a binding one may be accepted for a silent member."""
    kind = models.CharField(max_length=20, choices=Game.Kind, default=Game.Kind.REFEREED)
    low_luck = models.BooleanField(default=False)
    technology = models.BooleanField(default=True)
    technology_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    """Who decides on it, where the ladder leaves that to a player."""
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="challenge")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["stage", "ladder"])]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("ladders:challenge", args=[self.pk])

    @property
    def teams(self) -> list[list[Member]]:
        parties = self.parties.all()
        return [[party.member for party in parties if party.team == team] for team in (0, 1)]

    @property
    def silent(self) -> list[Member]:
        return [party.member for party in self.parties.all() if not party.agreed]


class Party(models.Model):
    """Someone named in a challenge, its maker included."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="parties")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    team = models.PositiveSmallIntegerField()
    agreed = models.BooleanField(default=False)
    closed_slot = models.BooleanField(default=False)
    """Whether it was this challenge that closed their slot."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["challenge", "member"], name="named_once")]

    def __str__(self) -> str:
        return str(self.member)
