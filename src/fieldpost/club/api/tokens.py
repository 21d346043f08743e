"""Making, finding and revoking personal tokens."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.api.models import Token
from fieldpost.club.database import prepared
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

PREFIX = "fieldpost_"
"""So that people and secret scanners know one when they see it."""
MOST_TOKENS = 20
USE_NOTED_EVERY = timedelta(hours=1)


@transactions.alone()
def make(member: Member, name: str, *, read_only: bool = False) -> str:
    """Give the new token's secret, which can never be had again."""
    require_standing(Member.objects.select_for_update(no_key=True).get(pk=member.pk))
    if member.tokens.filter(name=name).exists():
        raise Refusal("token-name", f"You have a token called {name}. Revoke it, or rename this.")
    if member.tokens.count() >= MOST_TOKENS:
        raise Refusal("limit", f"You have {MOST_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    member.tokens.create(name=name, digest=_digest(secret), read_only=read_only)
    return secret


def revoke(member: Member, pk: int) -> bool:
    return bool(member.tokens.filter(pk=pk).delete()[0])


def use(secret: str) -> Token | None:
    """The token with this secret, unless its member is barred."""
    token = next(iter(_with_digest(_digest(secret))), None)
    if not token or token.member.is_barred:
        return None
    now = timezone.now()
    if not token.used_at or now - token.used_at > USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


@prepared.query
def _with_digest(digest: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=digest).select_related("member")


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
