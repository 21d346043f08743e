"""What the club keeps beside a simultaneous game's table. None of it is in the Django admin."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club.games.models import Game, Player, Snapshot
from fieldpost.club.members.models import Member
from fieldpost.tables.simultaneous import SimultaneousTable


class Motion(models.TextChoices):
    PAUSE = "pause", "Pause"
    RESUME = "resume", "Resume"
    DRAW = "draw", "End in a draw"
    COMPUTER = "computer", "Let the computer stand in"

    @property
    def aim(self) -> str:
        """As in "a vote to pause"."""
        return self.label.lower() if self is Motion.COMPUTER else self.value


class Sitting(models.Model):
    """A game's terms and its clock. The game's row is the lock for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="sitting")
    size = models.PositiveSmallIntegerField()
    hours = models.PositiveSmallIntegerField()
    """For each round."""
    rated = models.BooleanField(default=False)
    settings = models.JSONField(default=dict)
    """Those that differ from the standard."""
    vacancies = models.PositiveSmallIntegerField(default=0, db_index=True)
    """How many seats anyone could take."""

    # Copied from the table.
    round = models.PositiveSmallIntegerField(default=0)
    playing = models.JSONField(default=list)

    running_since = models.DateTimeField(null=True)
    """When the round opened, or was resumed."""
    deadline = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the worker has next to remind, to evaluate, or to end a pause."""
    proposed = models.JSONField(default=list)
    """The motions that the players have been written to about since `running_since`."""
    places = models.JSONField(default=dict)
    """Each seat's, from 1, once there is a result."""

    def __str__(self) -> str:
        return str(self.game)

    @property
    def info(self) -> catalogue.SimultaneousInfo:
        return catalogue.SIMULTANEOUS[self.game.edition]

    @property
    def seats(self) -> list[str]:
        return list(self.info.sides)[: self.size]

    @property
    def span(self) -> timedelta:
        return timedelta(hours=self.hours)

    @property
    def setting_titles(self) -> list[str]:
        changed = (one for one in self.info.settings if one.name in self.settings)
        return [f"{one.title}: {self.settings[one.name]}" for one in changed]

    def desks(self) -> list["Desk"]:
        desks = Desk.objects.filter(player__game=self.game_id).select_related("player__member")
        return list(desks.order_by("player__team"))

    def survivors(self) -> list["Desk"]:
        """The players who have orders to give."""
        return [desk for desk in self.desks() if desk.seat in self.playing]

    def voters(self) -> list["Desk"]:
        return [desk for desk in self.survivors() if not desk.member.is_computer]

    def names(self) -> dict[str, str]:
        return dict(self.game.players.values_list("side", "member__nickname"))

    def vacant_seats(self) -> list[str]:
        if self.game.is_over:
            return []
        held = self.names()
        live = self.playing if self.game.has_started else self.seats
        return [seat for seat in live if seat not in held]

    def table(self, round_: int | None = None) -> SimultaneousTable:
        """As it was when a round opened."""
        kept = self.game.snapshots.get(chapter=chapter(self.round if round_ is None else round_))
        return self._load(kept)

    def past(self) -> list[SimultaneousTable]:
        kept = self.game.snapshots.filter(chapter__in=map(chapter, range(self.round)))
        return [self._load(one) for one in kept.order_by("pk")]

    def _load(self, snapshot: Snapshot) -> SimultaneousTable:
        return catalogue.load_simultaneous(snapshot.body.encode())


def chapter(round_: int) -> str:
    return f"Round {round_}"


class Desk(models.Model):
    """A player's part in the present round. It goes with them if they give up their seat."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="desk")
    text = models.TextField(blank=True)
    """Their orders as typed. Secret, like `reading` and `has_sent`."""
    reading = models.TextField(blank=True)
    has_sent = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    missed = models.PositiveSmallIntegerField(default=0)
    """How many of the latest rounds in a row they sent nothing for."""
    votes = models.JSONField(default=list)
    is_substitute = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.member} ({self.seat})"

    @property
    def seat(self) -> str:
        return self.player.side

    @property
    def member(self) -> Member:
        return self.player.member


class Departure(models.Model):
    """Somebody held a seat, and does no longer. They know its secrets, so they get no other."""

    class Cause(models.TextChoices):
        RESIGNED = "resigned", "resigned"
        ABSENT = "absent", "missed too many rounds"
        LEFT = "left", "left the club"
        RULING = "ruling", "was removed by an officer"

    game = models.ForeignKey(Game, models.CASCADE, related_name="departures")
    member = models.ForeignKey(Member, models.PROTECT, related_name="departures")
    seat = models.CharField(max_length=50)
    round = models.PositiveSmallIntegerField()
    cause = models.CharField(max_length=20, choices=Cause)
    was_substitute = models.BooleanField(default=False)
    happened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_departure")]

    def __str__(self) -> str:
        return f"{self.member} ({self.seat}) {self.get_cause_display()} in round {self.round}"
