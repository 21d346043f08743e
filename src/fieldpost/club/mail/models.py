import json
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """A mail that is still to be delivered. Once it has been, its row is deleted."""

    recipient = models.EmailField()
    subject = models.TextField()
    message = models.BinaryField()
    """As it goes out, so that every attempt carries the same Message-ID."""
    topic = models.CharField(max_length=100, blank=True, db_index=True)
    """A name by which it can be withdrawn, should its news grow old before it is sent.
    If it begins with "private ", not even an administrator sees that the letter exists."""
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, null=True, db_index=True)
    """When to try next. Empty once delivery has been given up."""
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.subject} to {self.recipient}"


class Circular(models.Model):
    """One letter for many members, which the worker writes out a batch at a time."""

    readers = models.JSONField()
    """The members who have not been written to yet, by number."""
    kind = models.CharField(max_length=20)
    template = models.CharField(max_length=200)
    packed_context = models.TextField()
    topic = models.CharField(max_length=100, blank=True)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.template} to {len(self.readers)} members"

    @property
    def context(self) -> Mapping[str, object]:
        """Raises `ObjectDoesNotExist` if something that it tells of has been deleted."""
        return dict(json.loads(self.packed_context, object_hook=_unpack))

    @context.setter
    def context(self, context: Mapping[str, object]) -> None:
        self.packed_context = json.dumps(dict(context), default=_pack)


def _pack(value: object) -> dict[str, object]:
    match value:
        case models.Model():
            return {"$model": value._meta.label, "pk": value.pk}
        case datetime():
            return {"$time": value.isoformat()}
        case date():
            return {"$date": value.isoformat()}
    raise TypeError(f"A circular cannot keep a {type(value).__name__} for later.")


def _unpack(packed: dict[str, Any]) -> object:
    match packed:
        case {"$model": label, "pk": pk}:
            return apps.get_model(label)._default_manager.get(pk=pk)
        case {"$time": time}:
            return datetime.fromisoformat(time)
        case {"$date": day}:
            return date.fromisoformat(day)
    return packed
