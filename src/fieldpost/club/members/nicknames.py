"""Which nicknames can be had."""

import re
from unicodedata import normalize

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.urls import resolve

from fieldpost.club.members.models import NICKNAME_LENGTH, Member, nickname_validator

LIKE_THE_COMPUTER = re.compile(r"(the|easy|strong)*computer(easy|strong)?")
LIKE_THE_ERASED = re.compile(r"former\W*member\W*\d+")


def of_erased(member: Member) -> str:
    return f"Former member {member.pk}"


def clean(typed: str) -> str:
    """The nickname as it is stored, or a `ValidationError`. It may yet be somebody's."""
    nickname = normalize("NFKC", typed)
    nickname_validator(nickname)
    MaxLengthValidator(NICKNAME_LENGTH)(nickname)
    if LIKE_THE_COMPUTER.fullmatch("".join(filter(str.isalpha, nickname.casefold()))):
        raise ValidationError("The club's computer player has this name. Choose another nickname.")
    if LIKE_THE_ERASED.fullmatch(nickname.casefold()):
        raise ValidationError("Erased accounts have names like this. Choose another nickname.")
    if resolve(Member(nickname=nickname).get_absolute_url()).url_name != "member":
        raise ValidationError("One of the club's pages has this name. Choose another nickname.")
    return nickname


def holder(nickname: str) -> Member | None:
    """Whoever has it, in any case. SQLite knows the cases of ASCII letters only."""
    folded = nickname.casefold()
    for pk, taken in Member.objects.values_list("pk", "nickname"):
        if taken.casefold() == folded:
            return Member.objects.get(pk=pk)
    return None
