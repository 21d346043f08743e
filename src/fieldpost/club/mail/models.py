from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """A mail that is still to be delivered. Once it has been, its row is deleted."""

    recipient = models.EmailField()
    subject = models.TextField()
    message = models.BinaryField()
    """As it goes out, so that every attempt carries the same Message-ID."""
    topic = models.CharField(max_length=100, blank=True, db_index=True)
    """A name by which it can be withdrawn, should its news grow old before it is sent."""
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, null=True, db_index=True)
    """When to try next. Empty once delivery has been given up."""
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.subject} to {self.recipient}"
