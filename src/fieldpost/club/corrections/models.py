from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.tables import Correction

MAX_WORDS = 1_000


class Case(models.Model):
    """A correction that somebody wants, and what became of it. Changes hold the game's row."""

    class Stage(models.TextChoices):
        OPEN = "open", "Waiting for the players"
        REFUSED = "refused", "Refused"
        LAPSED = "lapsed", "Lapsed"
        WITHDRAWN = "withdrawn", "Withdrawn"
        REFERRED = "referred", "With the Director of Rules"
        REJECTED = "rejected", "Rejected"
        MADE = "made", "Made"

    game = models.ForeignKey(Game, models.PROTECT, related_name="corrections")
    proposer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    """Empty once it has been erased."""
    entry = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    edit = models.TextField(blank=True)

    step = models.PositiveIntegerField()
    """Of the position to which the next two apply."""
    summary = models.TextField()
    differences = models.JSONField()

    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN, db_index=True)
    agreed = models.ManyToManyField(Member, related_name="+")
    objector = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    objection = models.TextField(blank=True)
    director = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    ruling = models.TextField(blank=True)
    made_as = models.PositiveIntegerField(null=True)
    """Its entry in the game's log."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("corrections:case", args=[self.game_id, self.pk])

    @property
    def correction(self) -> Correction:
        return Correction(self.entry, self.round, self.edit)

    @property
    def kind(self) -> str:
        return "Re-roll" if self.round else "Take-back" if self.entry else "Edit"

    @property
    def is_pending(self) -> bool:
        return self.stage in PENDING

    @property
    def may_be_referred(self) -> bool:
        unagreed = self.stage in (self.Stage.OPEN, self.Stage.REFUSED, self.Stage.LAPSED)
        return unagreed and not self.game.is_over

    def awaited(self) -> list[Member]:
        """The players who have yet to agree. One who is no longer in the club has no say."""
        agreed = set(self.agreed.all())
        return [one for one in self.game.members() if one.in_good_standing and one not in agreed]


PENDING = (Case.Stage.OPEN, Case.Stage.REFERRED)
