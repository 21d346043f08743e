"""A game's rows. Secrets live in three: `DiceChain`, `Snapshot` and `Submission`."""

from collections.abc import Iterable
from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club.members.models import Member
from fieldpost.dice.verifiable import Chain
from fieldpost.tables import Entry, Table

KEY_LENGTH = 200


class DiceChain(models.Model):
    """The secret behind one game's dice. It is older than the game, and than any entropy."""

    secret = models.BinaryField()
    end = models.CharField(max_length=64, unique=True)
    reserved_for = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    """The member who has been shown its end, until they open a game with it."""

    def __str__(self) -> str:
        return self.end

    @property
    def chain(self) -> Chain:
        return Chain(bytes(self.secret))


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
    opened_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WAITING)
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
    ended_at = models.DateTimeField(null=True)
    """When it first had a result. A correction leaves this alone."""
    nulled = models.BooleanField(default=False)
    """A cheat played in it, so it counts as never played."""

    class Meta:
        indexes = [models.Index(fields=["stage", "-moved_at"])]

    def __str__(self) -> str:
        return f"Game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:game", args=[self.number])

    @property
    def edition_info(self) -> catalogue.EditionInfo:
        return catalogue.EDITIONS[self.edition]

    @property
    def option_titles(self) -> list[str]:
        titles = {option.name: option.title for option in self.edition_info.options}
        for option in self.options:
            name, _, number = option.rpartition("-")
            titles.setdefault(option, f"{titles.get(name, name)} {number}")
        return [titles[option] for option in self.options]

    @property
    def has_started(self) -> bool:
        return self.stage in (self.Stage.RUNNING, self.Stage.FINISHED, self.Stage.VOID)

    @property
    def is_over(self) -> bool:
        return self.stage not in (self.Stage.WAITING, self.Stage.RUNNING)

    @property
    def counts(self) -> bool:
        """Whether it has a result that ladders and tournaments go by."""
        return self.stage == self.Stage.FINISHED and bool(self.winner) and not self.nulled

    def seats_of(self, member: Member | None) -> list[str]:
        return [seat.name for seat in self.seats.all() if member and seat.is_held_by(member)]

    def sides(self) -> list["Side"]:
        seats = self.seats.all()
        names = dict.fromkeys(seat.side for seat in seats)
        return [Side(name, (seat for seat in seats if seat.side == name)) for name in names]


class Player(models.Model):
    """A member's part in a game. Which powers they play is for `Seat` to say."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    member = models.ForeignKey(Member, models.PROTECT, related_name="plays")
    team = models.PositiveSmallIntegerField()
    """0 or 1. Someone who plays against themselves is in both."""
    side = models.CharField(max_length=50, blank=True)
    """Empty until the sealed bids are opened."""
    ready = models.BooleanField(default=False)
    """Whether they have done all that the game needs of them before it starts."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "member", "team"], name="once_in_a_team")
        ]

    def __str__(self) -> str:
        return str(self.member)


class Seat(models.Model):
    """What one member plays in a game, such as a power."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=50)
    side = models.CharField(max_length=50)
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="seats")
    invited = models.BooleanField(default=False)
    """Kept for the member, who has not accepted yet."""
    to_move = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="one_seat_a_name")]

    def __str__(self) -> str:
        return self.name

    def is_held_by(self, member: Member) -> bool:
        return self.member_id == member.pk and not self.invited


class Submission(models.Model):
    """Something that a member sent and the referee accepted. Rows are only ever added."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="submissions")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH)
    step = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    """As typed, secret standing orders included."""
    undoes = models.PositiveIntegerField(null=True)
    refusal = models.JSONField(null=True)
    """Why the text was played only in part."""
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "member", "key"], name="one_submission_a_key")
        ]

    def __str__(self) -> str:
        return f"Submission at step {self.step}"


class LogEntry(models.Model):
    """A locked entry of a game's public history, numbered from 1. Rows are only ever added."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="log")
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField(default=1)
    """Of the form in which `body` is written."""
    body = models.TextField()
    locked_by = models.ForeignKey(Submission, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_a_number")
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @property
    def entry(self) -> Entry:
        return msgspec.json.decode(self.body, type=Entry)


class Snapshot(models.Model):
    """A table as it stood: the latest, from which play goes on, or at the start of a turn."""

    LATEST = ""

    game = models.ForeignKey(Game, models.PROTECT, related_name="snapshots")
    chapter = models.CharField(max_length=100, blank=True)
    last_entry = models.PositiveIntegerField()
    """The log up to this number leads here. Readers stop at it, and so need no lock."""
    body = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "chapter"], name="one_snapshot_a_chapter")
        ]

    def __str__(self) -> str:
        return self.chapter or "Latest"

    @cached_property
    def table(self) -> Table:
        return catalogue.load_table(self.game.edition, self.body.encode())


class Side:
    """A side's seats taken together, as pages and letters name them."""

    def __init__(self, name: str, seats: Iterable[Seat]) -> None:
        self.name = name
        self.seats = list(seats)
        self.players = list(dict.fromkeys(seat.member for seat in self.seats if seat.member))
        self.invited = any(seat.invited for seat in self.seats)
        self.to_move = any(seat.to_move for seat in self.seats)
