"""A ladder, the versions of its rules, and who is on it."""

from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost import catalogue, ratings
from fieldpost.club.ladders import rule_sets
from fieldpost.club.ladders.rule_sets import RuleSet, Setting
from fieldpost.club.members.models import Member, Standing
from fieldpost.ratings.ledger import Terms

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment_of(time: datetime) -> int:
    """The ledger counts time in microseconds."""
    return (time - _EPOCH) // timedelta(microseconds=1)


def time_of(moment: int) -> datetime:
    return _EPOCH + timedelta(microseconds=moment)


class Ladder(models.Model):
    name = models.CharField(max_length=60, unique=True)
    slug = models.SlugField(max_length=80, unique=True)
    edition = models.CharField(max_length=30)
    rule_set = models.CharField(max_length=20, choices=RuleSet)
    closed = models.BooleanField(default=False)
    """No match begins on it. Those under way are still rated."""
    clock = models.BigIntegerField(default=0)
    """The latest moment in its ledger."""

    class Meta:
        ordering = ["closed", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladders:standings", args=[self.slug])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("rules", None)
        super().refresh_from_db(*args, **kwargs)

    @classmethod
    def locked(cls, pk: int) -> "Ladder":
        return cls.objects.select_for_update(no_key=True).get(pk=pk)

    def tick(self) -> int:
        """A moment later than any in the ledger, even if the computer's clock has stepped back."""
        self.clock = max(self.clock + 1, moment_of(timezone.now()))
        self.save(update_fields=["clock"])
        return self.clock

    @property
    def edition_info(self) -> catalogue.EditionInfo:
        return catalogue.EDITIONS[self.edition]

    @property
    def is_war_club(self) -> bool:
        return self.rule_set == RuleSet.WAR

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return rule_sets.settings_of(self.rule_set, self.edition)

    @property
    def asks_technology(self) -> bool:
        return self.rules.asks_technology

    @cached_property
    def rules(self) -> "Rules":
        """Those in force."""
        return list(self.versions.all())[-1]


class Rules(models.Model):
    """One version of a ladder's settings, read as `rules["base"]`. Rows are only ever added."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="versions")
    version = models.PositiveIntegerField(default=1)
    values = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)
    changes = models.TextField(blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["ladder", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def match_games(self) -> int:
        return int(self.values.get("games", 1))

    @property
    def option_titles(self) -> list[str]:
        return self.ladder.edition_info.in_brief(self["options"])

    @property
    def house(self) -> catalogue.House:
        return self.ladder.edition_info.house(self["options"])

    @property
    def preset(self) -> str:
        """What the preset that its house rules were copied from was called then."""
        return str(self.values.get("preset", ""))

    @property
    def asks_technology(self) -> bool:
        edition, options = self.ladder.edition, self["options"]
        return self.ladder.is_war_club and rule_sets.allows(
            edition, options, rule_sets.NO_TECHNOLOGY
        )

    @cached_property
    def terms(self) -> Terms:
        if self.ladder.is_war_club:
            numbers = {name: self[name] for name in ("base", "swing", "scale")}
            return Terms(partial(ratings.war_club_value, **numbers))
        numbers = {name: self[name] for name in ("base", "divisor", "least", "most")}
        floors = [self[setting.name] for setting in rule_sets.TITLE_FLOORS]
        return Terms(partial(ratings.members_club_value, **numbers), floors)

    def title(self, entrant: "Entrant", *, leader: bool) -> str:
        if self.ladder.is_war_club:
            ceilings = [self[setting.name] for setting in rule_sets.RANK_CEILINGS]
            return ratings.war_club_rank(entrant.rating, ceilings=ceilings)
        floors = self.terms.title_floors
        return ratings.members_club_title(
            entrant.rating, entrant.best, leader=leader, floors=floors, earned=entrant.earned
        )


class Entrants(models.Manager["Entrant"]):
    def listed(self) -> models.QuerySet["Entrant"]:
        """Those in the standings, from the top. Of equal ratings, the older comes first."""
        active = self.filter(member__is_active=True, member__standing=Standing.ACTIVE)
        return active.order_by("-rating", "since", "pk")


class Entrant(models.Model):
    """A member on a ladder."""

    class Dice(models.TextChoices):
        BOTH = "both", "Standard or low luck"
        STANDARD = "standard", "Standard only"
        LOW_LUCK = "low luck", "Low luck only"

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(Member, models.PROTECT, related_name="entries")
    opening = models.IntegerField()
    """The ladder's starting rating when they joined, or one from an old ladder."""
    slot_open = models.BooleanField(default=True)
    dice = models.CharField(max_length=20, choices=Dice, default=Dice.BOTH)

    # Their `ledger.Account`, which only the ledger writes.
    rating = models.IntegerField()
    best = models.IntegerField()
    earned = models.PositiveSmallIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    since = models.BigIntegerField(default=0)

    objects: ClassVar[Entrants] = Entrants()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "member"], name="once_a_ladder")]
        indexes = [models.Index(fields=["ladder", "-rating", "since", "id", "member"])]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def takes_challenges(self) -> bool:
        return self.slot_open and self.member.last_login is not None

    def plays(self, *, low_luck: bool) -> bool:
        return self.dice != (self.Dice.STANDARD if low_luck else self.Dice.LOW_LUCK)
