"""A game, from the moment that it gets its number."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club.members.models import Member
from fieldpost.dice.verifiable import Chain

if TYPE_CHECKING:
    from fieldpost.club.games.models.players import Player

TEAMS = (0, 1)
DRAW = "Draw"
"""Stands for the winner, where several share the first place."""


class DiceChain(models.Model):
    """The secret behind one game's dice. Unless it is renewed, it is older than any entropy."""

    secret = models.BinaryField()
    milestones = models.BinaryField(default=b"")
    """Kept so that no process has to hash the whole chain for a game's first roll there."""
    end = models.CharField(max_length=64, unique=True)
    reserved_for = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    """The member who has been shown its end, until they open a game with it."""

    def __str__(self) -> str:
        return self.end

    @property
    def chain(self) -> Chain:
        return Chain(bytes(self.secret), bytes(self.milestones))


class Game(models.Model):
    class Stage(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"
        CALLED_OFF = "called off"
        VOID = "void"
        """Started, and ended with no result."""

    class Kind(models.TextChoices):
        REFEREED = "refereed"
        REPORTED = "reported"
        """Played face to face or in another program."""

    class Ending(models.TextChoices):
        PLAYED = "played", "Played to the end"
        REPORTED = "reported", "Reported by the winner"
        CONCEDED = "conceded", "Conceded"
        FORFEIT = "forfeit", "Forfeited"
        LEFT = "left", "A player left the club"
        RULING = "ruling", "Decided by an officer"
        IMPORTED = "imported", "Brought over from an old ladder"
        STOPPED = "stopped", "Stopped"

    number = models.BigAutoField(primary_key=True)
    edition = models.CharField(max_length=30)
    options = models.JSONField(default=list)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.REFEREED)
    opened_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    """Nobody, for a game that a ladder or a tournament arranged."""
    occasion = models.CharField(max_length=150, blank=True)
    """The match or tournament that it belongs to, in words."""
    occasion_link = models.CharField(max_length=200, blank=True)
    bid_for = models.CharField(max_length=50, blank=True)
    """The side that goes to the lower of two sealed bids. Empty if the sides were given."""
    bid = models.PositiveIntegerField(null=True)
    """The lower bid, once both are opened."""
    opened_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WAITING)
    started_at = models.DateTimeField(null=True)
    """When everyone had reported in. A game can be forfeited without ever getting that far."""
    has_begun = models.BooleanField(default=False)
    """Somebody has played: an order, or a move announced in a reported game."""
    dice = models.OneToOneField(DiceChain, models.PROTECT, null=True)
    """A reported game has none: its rolls are the dice server's."""
    entropy_words = models.JSONField(default=dict)
    """What each side gave for the dice."""

    # Copied from the table, so that lists and live pages need not load it.
    step = models.PositiveIntegerField(default=0)
    status = models.TextField(blank=True)
    winner = models.CharField(max_length=50, blank=True)
    moved_at = models.DateTimeField(default=timezone.now)

    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ending_note = models.TextField(blank=True)
    """Public words on why it ended so, such as an officer's reason."""
    ended_at = models.DateTimeField(null=True)
    """When it first had a result. A correction leaves this alone."""
    nulled = models.BooleanField(default=False)
    """A cheat played in it, so it counts as never played."""

    held_players: list["Player"] | None = None
    """With their members. While they are held, `parts` does not read them again."""

    class Meta:
        indexes = [models.Index(fields=["stage", "-moved_at"])]

    def __str__(self) -> str:
        return f"Game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:game", args=[self.number])

    @property
    def edition_info(self) -> catalogue.EditionInfo:
        return catalogue.SIMULTANEOUS.get(self.edition) or catalogue.EDITIONS[self.edition]

    @property
    def is_simultaneous(self) -> bool:
        """Each player is a team of their own, and the app `rounds` runs the game."""
        return self.edition in catalogue.SIMULTANEOUS

    @property
    def option_titles(self) -> list[str]:
        return self.edition_info.in_brief(self.options)

    @property
    def house(self) -> catalogue.House:
        return self.edition_info.house(self.options)

    @property
    def house_words(self) -> dict[str, dict[str, str]]:
        """For the board, whose view gives only the rules' names."""
        return {
            rule.name: {"title": rule.title, "description": rule.description, "group": rule.group}
            for rule in self.house.rules
        }

    @property
    def has_started(self) -> bool:
        return self.stage in (self.Stage.RUNNING, self.Stage.FINISHED, self.Stage.VOID)

    @property
    def has_board(self) -> bool:
        """Whether two sides take turns at a `Table` here."""
        refereed = self.kind == self.Kind.REFEREED and not self.is_simultaneous
        return refereed and self.started_at is not None

    @property
    def bids_are_sealed(self) -> bool:
        return bool(self.bid_for) and self.bid is None

    @property
    def result(self) -> str:
        """In a few words. Empty until the game is over."""
        if self.nulled:
            return "Nulled"
        if self.stage == self.Stage.FINISHED and self.is_simultaneous:
            return "Drawn" if self.winner == DRAW else f"Won by {self.winner}"
        if self.stage == self.Stage.FINISHED:
            return f"Won by the {self.winner}" if self.winner else "Over"
        return self.stage.capitalize() if self.is_over else ""

    @property
    def how_it_ended(self) -> str:
        if self.nulled:
            return "It counts as never played"
        return self.get_ending_display()

    @property
    def is_over(self) -> bool:
        return self.stage not in (self.Stage.WAITING, self.Stage.RUNNING)

    @property
    def counts(self) -> bool:
        """Whether it has a result that ladders and tournaments go by."""
        return self.stage == self.Stage.FINISHED and bool(self.winner) and not self.nulled

    def chains(self) -> list[Chain]:
        """The one that it was numbered with, and one for each renewal. The last is in use."""
        assert self.dice, "a refereed game gets its dice with its number"
        old = (Chain(bytes(one.old_secret)) for one in self.renewals.all() if one.old_secret)
        return [*old, self.dice.chain]

    def parts(self) -> list["Player"]:
        """Lists should prefetch `players__member`."""
        return self.held_players or list(self.players.all())

    def seats_of(self, member: Member | None) -> list[str]:
        return [seat.name for seat in self.seats.all() if member and seat.is_held_by(member)]

    def player(self, member: Member | None) -> "Player | None":
        return next((p for p in self.parts() if member and p.member_id == member.pk), None)

    def members(self) -> list[Member]:
        """The people who play in it. The computer is not written to, and has no say."""
        everyone = dict.fromkeys(player.member for player in self.parts())
        return [member for member in everyone if not member.is_computer]

    @property
    def has_computer(self) -> bool:
        if self.held_players:
            return any(part.member.is_computer for part in self.held_players)
        return self.players.exclude(member__level="").exists()

    @property
    def is_practice(self) -> bool:
        """The computer plays, and at most one person, for whom nobody is waiting."""
        return self.has_computer and len(self.members()) < 2

    def ever_seated(self) -> list[Member]:
        """Its members, and those who have given up a seat in it."""
        gone = Member.objects.filter(departures__game=self) if self.is_simultaneous else ()
        return [*self.members(), *gone]

    def parties(self) -> list[Member]:
        """Those with a stake in its result: all who played in it, or entered its tournament."""
        rivals = Member.objects.filter(tournament_entries__tournament__pairings__legs__game=self)
        return list(dict.fromkeys([*self.ever_seated(), *rivals]))

    @classmethod
    def concerning(cls, member: Member) -> models.Q:
        """For rows with a `game`: those to which the member is one of the `parties`."""
        entered = cls.objects.filter(leg__pairing__tournament__entries__member=member)
        return models.Q(game__in=member.plays.values("game")) | models.Q(game__in=entered)

    def side(self, team: int) -> "Side":
        parts = [player for player in self.parts() if player.team == team]
        given = "" if self.bid_for else list(self.edition_info.sides)[team]
        return Side(parts[0].side if parts else given, team, parts)

    def sides(self) -> list["Side"]:
        """In the edition's order, once it is known who plays which."""
        if self.is_simultaneous:
            return [self.side(team) for team in sorted(p.team for p in self.players.all())]
        sides = [self.side(team) for team in TEAMS]
        return sides[::-1] if sides[1].name == next(iter(self.edition_info.sides)) else sides


@dataclass(frozen=True)
class Side:
    """A team, as pages and letters name it."""

    name: str
    """Empty until the sealed bids are opened."""
    team: int
    parts: list["Player"]

    @property
    def players(self) -> list[Member]:
        return [part.member for part in self.parts]

    @property
    def nicknames(self) -> str:
        return " and ".join(map(str, self.players))

    @property
    def is_awaited(self) -> bool:
        return any(part.waiting_since for part in self.parts)
