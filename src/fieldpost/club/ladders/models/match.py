"""Matches, and what their games put in the ledger."""

from datetime import datetime

from django.db import models
from django.urls import reverse

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models.ladder import Entrant, Ladder, Rules, time_of
from fieldpost.club.members.models import Member


class Match(models.Model):
    """One game or two between the same teams, valued from the ratings when it began."""

    class Stage(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        VOID = "void"
        """Over, and no game has a result."""
        NULLED = "nulled"

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="matches")
    rules = models.ForeignKey(Rules, models.PROTECT, related_name="+")
    began = models.BigIntegerField()
    bonus = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.RUNNING)
    first_strength = models.FloatField(default=0)
    second_strength = models.FloatField(default=0)
    moves_ratings = models.BooleanField(default=True)
    """Not so for an old match whose points are already in its players' opening ratings."""

    class Meta:
        indexes = [models.Index(fields=["ladder", "stage", "-began"])]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("ladders:match", args=[self.pk])

    @property
    def began_at(self) -> datetime:
        return time_of(self.began)

    @property
    def strengths(self) -> tuple[float, float]:
        return self.first_strength, self.second_strength

    @property
    def teams(self) -> list[list[Member]]:
        contenders = self.contenders.all()
        return [[c.entrant.member for c in contenders if c.team == team] for team in (0, 1)]

    @property
    def score(self) -> list[int]:
        winners = [rated.winner for rated in self.games.all()]
        return [winners.count(0), winners.count(1)]

    @property
    def has_started(self) -> bool:
        return any(rated.game.has_started for rated in self.games.all())

    @property
    def has_begun(self) -> bool:
        """Whether somebody has played in either game."""
        return any(rated.game.has_begun or rated.game.counts for rated in self.games.all())


class Contender(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="contenders")
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="contests")
    team = models.PositiveSmallIntegerField()
    """0 for the challengers, or 1."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.entrant)


class RatedGame(models.Model):
    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="rated")
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    moment = models.BigIntegerField(null=True)
    """When it first had a result. A correction keeps that place in the ledger."""
    winner = models.PositiveSmallIntegerField(null=True)
    """The match's team that won it, while it has a result that counts."""

    class Meta:
        ordering = ["game_id"]

    def __str__(self) -> str:
        return f"Game {self.game_id}"


class Posting(models.Model):
    """A `ledger.Posting`. A replay rewrites these."""

    game = models.ForeignKey(RatedGame, models.CASCADE, related_name="postings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="postings")
    moment = models.BigIntegerField()
    won = models.BooleanField()
    points = models.IntegerField()
    bonus = models.IntegerField()
    rating = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "entrant"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.points:+}"

    @property
    def posted_at(self) -> datetime:
        return time_of(self.moment)


class Stars(models.Model):
    """What one player thought of an opponent's pace."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="stars")
    giver = models.ForeignKey(Member, models.PROTECT, related_name="+")
    receiver = models.ForeignKey(Member, models.PROTECT, related_name="stars")
    count = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "giver", "receiver"], name="stars_once")
        ]

    def __str__(self) -> str:
        return f"{self.count} of {self.out_of} stars"
