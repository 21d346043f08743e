"""Dice books and their rolls. The only secrets are `Book.secret` and `Salt`."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import KEY_LENGTH, Game
from fieldpost.club.members.models import Member
from fieldpost.dice.book import Shape, request_lines, roll_line, row_names
from fieldpost.dice.renewal import Renewal
from fieldpost.dice.verifiable import Chain

TURN_LENGTH = 40
PURPOSE_LENGTH = 200
ENTROPY_LENGTH = 100


class Book(models.Model):
    """The rolls of one reported game, or of one circle of members who name no game."""

    kept_for = models.CharField(max_length=250, db_index=True)
    """`game 12`, or `members 3 7`."""
    volume = models.PositiveIntegerField(default=1)
    """A full book is continued in another."""
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="dice_books")
    members = models.ManyToManyField(Member, related_name="dice_books")
    opened_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    secret = models.BinaryField()
    """Of the chain that is in use."""
    chain_end = models.CharField(max_length=64, unique=True)
    """As its head has it."""
    renewal_lines = models.JSONField(default=list)

    length = models.PositiveIntegerField(default=0)
    """The number of its last roll."""
    size = models.PositiveIntegerField(default=0)
    """Of its text, in bytes."""
    digest = models.CharField(max_length=64)
    """Of all its lines so far."""
    rolled_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kept_for", "volume"], name="one_book_a_volume")
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}" if self.game_id else f"Dice book {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("rolls:book", args=[self.pk])

    @property
    def renewals(self) -> list[Renewal]:
        return [Renewal.read(line) for line in self.renewal_lines]

    @property
    def present_chain_end(self) -> str:
        return self.renewals[-1].chain_end if self.renewal_lines else self.chain_end

    def next_link(self) -> bytes:
        earlier = self.renewals[-1].after if self.renewal_lines else 0
        return Chain(bytes(self.secret)).link(self.length + 1 - earlier)


class Salt(models.Model):
    """Drawn at a restore, for books that are yet to be opened. There is one at most."""

    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "Salt"


class Battle(models.Model):
    """A battle of the battle roller. Whoever sets it up attacks."""

    PLACE_LENGTH = 100

    book = models.ForeignKey(Book, models.PROTECT, related_name="battles")
    attacker = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH)
    turn = models.CharField(max_length=TURN_LENGTH, blank=True)
    place = models.CharField(max_length=PLACE_LENGTH)
    plan = models.JSONField()
    """The armies and the rules, as entered."""
    defenders = models.ManyToManyField(Member, related_name="+")
    """Who answers for the defence. If nobody, the attacker enters those answers too."""
    copied_to = models.ManyToManyField(Member, related_name="+")
    state = models.TextField()
    """Where it stands. It goes on from here, so a later fix to a rule cannot spoil it."""
    step = models.PositiveIntegerField(default=0)
    report = models.JSONField(default=list)
    waits_for = models.CharField(max_length=10, blank=True)
    """`attacker` or `defender`, until it is over."""
    set_up_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attacker", "key"], name="one_battle_a_key")]

    def __str__(self) -> str:
        return f"Battle in {self.place}"

    def get_absolute_url(self) -> str:
        return reverse("rolls:battle", args=[self.pk])


class Roll(models.Model):
    """One request and its dice. Rows are only ever added, and only `mail_at` changes."""

    class Source(models.TextChoices):
        PLAIN = "plain", "Plain roller"
        BATTLE = "battle", "Battle roller"
        TRIPLEA = "triplea", "TripleA"

    book = models.ForeignKey(Book, models.PROTECT, related_name="rolls")
    number = models.PositiveIntegerField()
    source = models.CharField(max_length=10, choices=Source)
    roller = models.ForeignKey(Member, models.PROTECT, related_name="+")
    """For TripleA, the owner of the first address: it does not say who is playing."""
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="rolls")
    copied_to = models.ManyToManyField(Member, related_name="+")
    """Who is mailed, beside the book's members."""

    turn = models.CharField(max_length=TURN_LENGTH, blank=True)
    purpose = models.CharField(max_length=PURPOSE_LENGTH, blank=True)
    forces = models.TextField(blank=True)
    orders = models.TextField(blank=True)
    entropy = models.CharField(max_length=ENTROPY_LENGTH, blank=True)
    sides = models.PositiveIntegerField(default=6)
    rows = models.JSONField(default=list)
    link = models.CharField(max_length=64)
    digest_before = models.CharField(max_length=64)

    matter = models.CharField(max_length=64, blank=True)
    """A hash of what it is for. Rolls with the same one repeat each other."""
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    rolled_at = models.DateTimeField(default=timezone.now)
    mail_at = models.DateTimeField(null=True, db_index=True)
    """When it is to be mailed. Empty once its letters are in the outbox."""

    class Meta:
        ordering = ["book_id", "number"]
        indexes = [
            models.Index(fields=["roller", "rolled_at"]),
            models.Index(fields=["book", "rolled_at"]),
            models.Index(fields=["matter"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["book", "number"], name="one_roll_a_number"),
            models.UniqueConstraint(
                fields=["roller", "source", "key"],
                condition=~models.Q(key=""),
                name="one_roll_a_key",
            ),
        ]

    def __str__(self) -> str:
        return f"Roll {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("rolls:roll", args=[self.book_id, self.number])

    @property
    def is_test(self) -> bool:
        """From TripleA's button Test Server."""
        return self.source == self.Source.TRIPLEA and self.purpose == "Test"

    @property
    def shape(self) -> Shape | None:
        if self.source == self.Source.BATTLE:
            return None
        return Shape(len(self.rows[0]), len(self.rows), self.sides)

    @property
    def named_rows(self) -> list[tuple[str, list[int]]]:
        rows = zip(row_names(self.shape), self.rows, strict=True)
        return [(name, row) for name, row in rows if row]

    @property
    def renewals(self) -> list[Renewal]:
        """Those of its book that came before it. Its link is of the last one's chain."""
        return [renewal for renewal in self.book.renewals if renewal.after < self.number]

    def request_lines(self, shape: Shape | None) -> list[str]:
        details = {
            "By": f"member {self.roller_id} with {self.source}",
            "Turn": self.turn,
            "Purpose": self.purpose,
            "Forces": self.forces,
            "Orders": self.orders,
            "Entropy": self.entropy,
        }
        return request_lines(self.number, shape, details)

    def lines(self) -> list[str]:
        return [*self.request_lines(self.shape), roll_line(self.number, self.rows, self.link)]


class WrongAddress(models.Model):
    """A time when a member named an address that is no member's. The address is not kept."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    named_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Named by {self.member}"
