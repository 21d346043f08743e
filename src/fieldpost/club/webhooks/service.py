"""Notices have a worker of their own, so that a slow host holds up nothing else."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings

from fieldpost.club.webhooks import notices
from fieldpost.club.worker import Job, Worker


def running() -> AbstractContextManager[None]:
    if not settings.WEBHOOK_ORIGINS:
        return nullcontext()
    return Worker([Job(notices.queue_new_waits, every=2), Job(notices.send_next, every=1)])
