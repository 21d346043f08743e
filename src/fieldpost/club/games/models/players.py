"""Who plays in a game, and what they do there besides giving orders."""

from hashlib import sha256

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models.game import Game
from fieldpost.club.members.models import Member

WORDS_LENGTH = 200


class Player(models.Model):
    """A member's part in a game. `Seat` says whose turn it is to play each power."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    member = models.ForeignKey(Member, models.PROTECT, related_name="plays")
    team = models.PositiveSmallIntegerField()
    """0 or 1, unless the game is simultaneous. Someone who plays against themselves is in both."""
    side = models.CharField(max_length=50, blank=True)
    """Empty until the sealed bids are opened."""
    ready = models.BooleanField(default=False)
    """Whether they have done all that the game needs of them before it starts."""
    words = models.CharField(max_length=WORDS_LENGTH, blank=True)
    """Their share in the dice."""
    powers = models.JSONField(default=list)
    """Theirs, alone or with partners. Until the bids are opened, those of either side."""
    waiting_since = models.DateTimeField(null=True, db_index=True)
    """Since when the game has waited for them to report in or to move, if it does."""
    concedes = models.BooleanField(default=False)
    """They would give up, if their partners agree."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "member", "team"], name="once_in_a_team")
        ]

    def __str__(self) -> str:
        return str(self.member)


class Seat(models.Model):
    """A power in a game that has started."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=50)
    side = models.CharField(max_length=50)
    member = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    """Of partners who share it, the one who plays its present or next turn."""
    to_move = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="one_seat_a_name")]

    def __str__(self) -> str:
        return self.name

    def is_held_by(self, member: Member) -> bool:
        return self.member_id == member.pk


class Move(models.Model):
    """A power's finished turn, or a move announced in a reported game. Clocks count them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves")
    member = models.ForeignKey(Member, models.PROTECT, related_name="moves")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Move by {self.member}"


class Bid(models.Model):
    """A team's bid. It is that team's secret until `Game.bid` is set."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="bids")
    team = models.PositiveSmallIntegerField()
    amount = models.PositiveIntegerField()
    words = models.CharField(max_length=WORDS_LENGTH)
    """The bidder's share in the draw."""

    class Meta:
        ordering = ["team"]
        constraints = [models.UniqueConstraint(fields=["game", "team"], name="one_bid_a_team")]

    def __str__(self) -> str:
        return "Sealed bid"


class Draw(models.Model):
    """The secret that settles a tie of bids. It has nothing to do with the game's own dice."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="draw")
    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.seal

    @property
    def seal(self) -> str:
        return sha256(self.secret.encode()).hexdigest()


class Dispute(models.Model):
    """A loser's objection to a reported result. The ruling on it is final."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="dispute")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    words = models.TextField()
    raised_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Dispute of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("games:ruling", args=[self.game_id])
