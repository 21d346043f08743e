from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Match
from fieldpost.club.members.models import Member

NOTE_LENGTH = 300


class Absence(models.Model):
    """Ending one early moves its end. A cancelled one ends as it starts."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="absences")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    announced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return f"Absence of {self.member}"

    @property
    def has_begun(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_cancelled(self) -> bool:
        return self.starts_at == self.ends_at

    @property
    def is_over(self) -> bool:
        return self.is_cancelled or self.ends_at <= timezone.now()

    @property
    def last_minute(self) -> datetime:
        """People read "until Monday, 00:00" as a day more than it is."""
        return self.ends_at - timedelta(microseconds=1)


class Wait(models.Model):
    """A time for which a game waits, or waited, for a team. They go when the game is over."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="waits")
    team = models.PositiveSmallIntegerField()
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    silent_since = models.DateTimeField()
    """Its beginning, or the team's last sign of life since."""
    reminded_at = models.DateTimeField(null=True)
    """Of this silence."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the worker is to look. It is never later than the reminder, and may be earlier."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "team"], condition=models.Q(ended_at=None), name="one_wait_a_team"
            )
        ]

    def __str__(self) -> str:
        return f"Wait in game {self.game_id}"


class Claim(models.Model):
    """A request to the Commander of Games, to declare a silent team's game forfeit."""

    class Stage(models.TextChoices):
        OPEN = "open", "Waits for the Commander of Games"
        WON = "won", "Upheld: the game is forfeit"
        VOID = "void", "Upheld: the game is void"
        DISMISSED = "turned down", "Turned down"
        WITHDRAWN = "withdrawn", "Withdrawn"
        MOVED = "lapsed", "Lapsed, since play went on"
        OVERTAKEN = "game over", "The game ended in another way"

    game = models.ForeignKey(Game, models.CASCADE, related_name="claims")
    team = models.PositiveSmallIntegerField()
    """The game's team that was silent."""
    claimant = models.ForeignKey(Member, models.PROTECT, related_name="+")
    words = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    silent_since = models.DateTimeField()
    reminded_at = models.DateTimeField(null=True)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN, db_index=True)
    closed_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(stage="open"), name="one_open_claim"
            )
        ]

    def __str__(self) -> str:
        return f"Forfeit claim in game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("clocks:claim", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.stage == self.Stage.OPEN

    @property
    def silent(self) -> list[Member]:
        return self.game.side(self.team).players


class Answer(models.Model):
    """What a silent player says to a claim."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    words = models.TextField()
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["claim", "member"], name="one_answer_each")]

    def __str__(self) -> str:
        return f"Answer of {self.member}"


class SlowPlayWarning(models.Model):
    class Stage(models.TextChoices):
        OPEN = "open", "Stands"
        MOVED = "moved", "Cleared by a move"
        CLEARED = "cleared", "Cleared without a move"
        WITHDRAWN = "withdrawn", "Withdrawn"
        LAPSED = "lapsed", "Lapsed when a game ended"
        CLAIMED = "claimed", "The match was claimed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="warnings")
    team = models.PositiveSmallIntegerField()
    """The match's team that is warned."""
    sender = models.ForeignKey(Member, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    letters = models.PositiveSmallIntegerField(default=0)
    """How many of its three have been written."""
    counts_from = models.DateTimeField(default=timezone.now)
    """The time to the next step is counted from here: as a rule, from the last letter."""
    grace = models.DurationField(default=timedelta)
    """Between the last letter and the claim. There is none unless that letter was late."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the worker is to look. It is never later than the next letter, and may be earlier."""
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN, db_index=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    moved_at = models.DateTimeField(null=True)
    """The team's first move after it."""

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "team"], condition=models.Q(stage="open"), name="one_open_warning"
            )
        ]

    def __str__(self) -> str:
        return f"Slow-play warning in match {self.match_id}"

    def get_absolute_url(self) -> str:
        return reverse("ladders:match", args=[self.match_id]) + "#clock"

    @property
    def is_open(self) -> bool:
        return self.stage == self.Stage.OPEN

    @property
    def warned(self) -> list[Member]:
        return self.match.teams[self.team]

    @property
    def opponents(self) -> list[Member]:
        return self.match.teams[1 - self.team]
