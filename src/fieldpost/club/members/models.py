from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from fieldpost.club import transactions

NICKNAME_LENGTH = 30
nickname_validator = RegexValidator(
    r"\A\w[\w.'-]*( [\w.'-]+)*\Z",
    "A nickname starts with a letter or digit, and may also hold single spaces and . ' - _",
)


class Standing(models.TextChoices):
    """Those who have left or were retired can sign in and come back. The last two cannot."""

    ACTIVE = "active"
    LEFT = "left"
    RETIRED = "retired"
    DISMISSED = "dismissed"
    BANNED = "banned"


BARRED = (Standing.DISMISSED, Standing.BANNED)


class Role(models.TextChoices):
    ADMINISTRATOR = "administrator", "Administrator"
    MODERATOR = "moderator", "Moderator"
    COMMANDER = "commander", "Commander of Games"
    DIRECTOR = "director", "Director of Rules"


class Level(models.TextChoices):
    EASY = "easy"
    STRONG = "strong"


class Members(BaseUserManager["Member"]):
    """People only. So no list, form or sign-in can find the computer, which has rows here too."""

    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().filter(level="")

    def invitable(self) -> models.QuerySet["Member"]:
        # Where addresses must be confirmed, nobody signs in before theirs is.
        return self.filter(is_active=True, standing=Standing.ACTIVE, last_login__isnull=False)

    def confirmed(self) -> models.QuerySet["Member"]:
        """Those whose address is confirmed. In a club that cannot confirm any, everyone."""
        if not settings.MAIL_SERVER:
            return self.all()
        return self.filter(emailaddress__verified=True, emailaddress__email=models.F("email"))

    def unclaimed(self) -> models.QuerySet["Member"]:
        """Those who came with an old ladder, and have not set a password yet."""
        return self.filter(last_login=None, password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def officers(self, *roles: Role) -> models.QuerySet["Member"]:
        return self.invitable().filter(offices__role__in=roles or Role.values).distinct()


class Member(AbstractBaseUser, PermissionsMixin):
    nickname = models.CharField(
        max_length=NICKNAME_LENGTH,
        unique=True,
        validators=[nickname_validator],
        error_messages={"unique": "Another member has this nickname."},
    )
    email = models.EmailField("e-mail address", db_index=True)
    """Empty for someone who came with an old ladder and whose address is not known."""
    is_active = models.BooleanField("may sign in", default=True)
    is_staff = models.BooleanField("may open the admin pages", default=False)
    holds_office = models.BooleanField(default=False)
    """Copied from their offices, so that pages ask nothing more about those who hold none."""
    joined_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    """Their last visit, move or roll, to within an hour."""
    standing = models.CharField(max_length=20, choices=Standing, default=Standing.ACTIVE)
    muted_until = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    unwanted_mail = models.JSONField(default=list)
    """The kinds of letter that they have switched off."""
    uses_dice_server = models.BooleanField(default=False)
    """Whether TripleA may roll in their name, which it does with no password."""
    level = models.CharField(max_length=20, choices=Level, blank=True, default="")
    """Empty for a person. See `computers`."""
    erased_at = models.DateTimeField(null=True)
    """Since then the row only holds a place in other members' games."""

    objects: ClassVar[Members] = Members()
    with_computers: ClassVar[models.Manager["Member"]] = models.Manager()

    USERNAME_FIELD = "nickname"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("nickname"), name="nickname_in_any_case"),
            models.UniqueConstraint(
                fields=["email"], condition=~models.Q(email=""), name="one_member_an_address"
            ),
        ]

    def __str__(self) -> str:
        return self.nickname

    def get_absolute_url(self) -> str:
        if self.is_computer:
            return reverse("computer:new")
        return reverse("ladders:member", args=[self.nickname])

    @property
    def is_computer(self) -> bool:
        return bool(self.level)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def in_good_standing(self) -> bool:
        return self.is_active and self.standing == Standing.ACTIVE

    @property
    def is_barred(self) -> bool:
        return not self.is_active or self.standing in BARRED

    @property
    def is_confirmed(self) -> bool:
        return not settings.MAIL_SERVER or Member.objects.confirmed().filter(pk=self.pk).exists()

    @property
    def is_unclaimed(self) -> bool:
        return self.last_login is None and not self.has_usable_password()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @cached_property
    def roles(self) -> frozenset[Role]:
        held = self.offices.all() if self.in_good_standing else ()
        return frozenset(Role(office.role) for office in held)

    def note_activity(self) -> None:
        now = timezone.now()
        if now - self.active_at <= timedelta(hours=1):
            return
        # It never waits, so it may come anywhere in the order of locks. Their next visit will do.
        row = Member.with_computers.select_for_update(no_key=True, skip_locked=True)
        with transactions.alongside():
            if row.filter(pk=self.pk).exists():
                self.active_at = now
                self.save(update_fields=["active_at"])


class Office(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="offices")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "role"], name="one_office_a_role")]

    def __str__(self) -> str:
        return self.get_role_display()


@receiver([post_save, post_delete], sender=Office)
def _keep_staff_in_step(instance: Office, **_: Any) -> None:
    """The masthead and Django's admin go by flags. They follow the offices, and nothing else."""
    instance.member.holds_office = Office.objects.filter(member=instance.member_id).exists()
    instance.member.save(update_fields=["holds_office"])
    if instance.role == Role.ADMINISTRATOR:
        held = Office.objects.filter(member=instance.member_id, role=instance.role).exists()
        Member.objects.filter(pk=instance.member_id).update(is_staff=held, is_superuser=held)
        instance.member.is_staff = instance.member.is_superuser = held


class FormerAddress(models.Model):
    """Kept so that changing an address does not hide a second account."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="former_addresses")
    email = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "email"], name="former_once")]

    def __str__(self) -> str:
        return self.email


class AddressMark(models.Model):
    """A keyed hash of an erased member's address, so that erasing is no way out of a ban."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="address_marks")
    digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"An address of {self.member}"
