"""A tournament, its entrants, and who meets whom in which games."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member, Role

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 64
ORGANISERS = (Role.COMMANDER, Role.ADMINISTRATOR)


class Tournament(models.Model):
    class Format(models.TextChoices):
        KNOCKOUT = "knockout", "Knockout"
        ROUND_ROBIN = "round robin", "Round robin"

    class Stage(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CALLED_OFF = "called off"

    name = models.CharField(max_length=80)
    words = models.TextField(blank=True)
    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="tournaments")
    format = models.CharField(max_length=20, choices=Format)
    kind = models.CharField(max_length=20, choices=Game.Kind)
    rated = models.BooleanField()
    most_entrants = models.PositiveSmallIntegerField()
    closes_at = models.DateTimeField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN, db_index=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    ending_note = models.TextField(blank=True)
    """Why it was called off."""
    champion = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    """The last to be proclaimed. They hold the title only while it is finished."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    @classmethod
    def locked(cls, pk: int) -> "Tournament":
        """The first lock to take: then come its games, and then its ladder.

        It leaves the key free, so that someone who holds a game can still add an `Errand`.
        """
        return cls.objects.select_for_update(no_key=True).get(pk=pk)

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def takes_entries(self) -> bool:
        return self.stage == self.Stage.OPEN and timezone.now() < self.closes_at

    @property
    def plays_matches(self) -> bool:
        """Where nobody bids and one loss is the end, each player gets a game on each side."""
        return self.is_knockout and self.ladder.is_war_club

    @property
    def rates_new_games(self) -> bool:
        return self.rated and not self.ladder.closed

    def members(self) -> list[Member]:
        return [entry.member for entry in self.entries.select_related("member")]


class Entry(models.Model):
    class Gone(models.TextChoices):
        WITHDREW = "withdrew", "withdrew"
        LEFT = "left", "is no longer an active member"
        BANNED = "banned", "was banned"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.PROTECT, related_name="tournament_entries")
    seed = models.PositiveSmallIntegerField(default=0)
    rating = models.IntegerField(default=0)
    """At the start, like the seed."""
    gone = models.CharField(max_length=20, choices=Gone, blank=True)
    knocked_out = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)
    """While the tournament is finished. Losers in the same round of a knockout share one."""

    class Meta:
        ordering = ["seed", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="enters_once")]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def is_cheat(self) -> bool:
        return self.gone == self.Gone.BANNED


class Pairing(models.Model):
    """Two entrants' meeting. In a knockout it exists before its players are known."""

    class Outcome(models.TextChoices):
        BYE = "bye", "Bye"
        PLAYED = "played", "Played"
        WALKOVER = "walkover", "Walkover"
        RULED = "ruled", "By ruling"
        NOBODY = "nobody", "No winner"

    class Matter(models.TextChoices):
        VOID = "void", "A game and its replay have both ended without a result."
        CORRECTED = "corrected", "The result has changed since play began in a later round."

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    """From 0, down its round."""
    first = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    winner = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    """Empty until it is settled."""
    matter = models.CharField(max_length=20, choices=Matter, blank=True)
    """Why it waits for an officer, if it does."""
    ruling = models.TextField(blank=True)
    """An officer's reason for naming the winner."""

    class Meta:
        ordering = ["round", "slot"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "slot"], name="paired_once")
        ]

    def __str__(self) -> str:
        return " against ".join(map(str, self.players))

    def get_absolute_url(self) -> str:
        return reverse("tournaments:ruling", args=[self.tournament_id, self.pk])

    @property
    def players(self) -> list[Entry]:
        return [entry for entry in (self.first, self.second) if entry]

    @property
    def losers(self) -> list[Entry]:
        return [entry for entry in self.players if self.outcome and entry != self.winner]

    @property
    def games(self) -> list[Game]:
        return [leg.game for leg in self.legs.all()]

    @property
    def is_disputed(self) -> bool:
        return any(hasattr(game, "dispute") and not game.dispute.settled_at for game in self.games)

    @property
    def has_begun(self) -> bool:
        played = (game.has_begun or game.stage == Game.Stage.FINISHED for game in self.games)
        return any(played) or self.outcome == self.Outcome.RULED

    @property
    def is_open_to_ruling(self) -> bool:
        return bool(self.matter) or self.outcome == self.Outcome.RULED

    def attempts(self, number: int) -> list["Leg"]:
        """A game and its replays."""
        return [leg for leg in self.legs.all() if leg.number == number]

    def winner_of(self, number: int) -> Entry | None:
        for leg in reversed(self.attempts(number)):
            if (game := leg.game).counts:
                member = next(p.member_id for p in game.players.all() if p.side == game.winner)
                return next(entry for entry in self.players if entry.member_id == member)
        return None

    def wins(self, entry: Entry) -> int:
        return sum(self.winner_of(number) == entry for number in Leg.NUMBERS)


class Leg(models.Model):
    """A game of a pairing."""

    NUMBERS = FIRST, RETURN, DECIDER = 1, 2, 3

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="leg")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="legs")
    number = models.PositiveSmallIntegerField()
    """A replay has the number of the game that it stands in for."""

    class Meta:
        ordering = ["game_id"]

    def __str__(self) -> str:
        return f"Game {self.game_id}"


class Errand(models.Model):
    """A reason to look at a tournament: its deadline, or news of a game or a player."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="errands")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Errand for tournament {self.tournament_id}"
