"""All of it follows from the rated games' results, and is written again if one of those changes."""

from django.db import models

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.ratings.skill import Skill


class Ranking(models.Model):
    """A game's ladder. Its row is the lock for its placings."""

    edition = models.CharField(max_length=30, primary_key=True)

    def __str__(self) -> str:
        return self.edition


class Placing(models.Model):
    """What one game did to one player. Their latest is their standing."""

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="placings")
    game = models.ForeignKey(Game, models.CASCADE, related_name="placings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="placings")
    place = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()
    points = models.IntegerField()
    games = models.PositiveIntegerField()
    """So far, with this one. So is `wins`, which leaves out draws."""
    wins = models.PositiveIntegerField()
    is_latest = models.BooleanField(default=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_placing")]

    def __str__(self) -> str:
        return f"{self.member} in {self.game}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)
