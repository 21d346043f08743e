"""Django's sessions and allauth's backend, with the two queries of every request prepared."""

from datetime import datetime
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.database import prepared
from fieldpost.club.members.models import Member


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _sessions(self.session_key or "", timezone.now())
        return self.decode(found[0].session_data) if found else super().load()


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Member | None:
        return next(filter(self.user_can_authenticate, _members(user_id)), None)


@prepared.query
def _sessions(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@prepared.query
def _members(pk: int) -> QuerySet[Member]:
    return Member.objects.filter(pk=pk)
