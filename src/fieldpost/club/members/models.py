from typing import ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

NICKNAME_LENGTH = 30
nickname_validator = RegexValidator(
    r"\A\w[\w.'-]*( [\w.'-]+)*\Z",
    "A nickname starts with a letter or digit, and may also hold single spaces and . ' - _",
)


class Members(BaseUserManager["Member"]):
    def invitable(self) -> models.QuerySet["Member"]:
        # Where addresses must be confirmed, nobody signs in before theirs is.
        return self.filter(is_active=True, last_login__isnull=False)


class Member(AbstractBaseUser, PermissionsMixin):
    nickname = models.CharField(
        max_length=NICKNAME_LENGTH,
        unique=True,
        validators=[nickname_validator],
        error_messages={"unique": "Another member has this nickname."},
    )
    email = models.EmailField("e-mail address", unique=True)
    is_active = models.BooleanField("may sign in", default=True)
    is_staff = models.BooleanField("may open the admin pages", default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[Members] = Members()

    USERNAME_FIELD = "nickname"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("nickname"), name="nickname_in_any_case")]

    def __str__(self) -> str:
        return self.nickname
