"""The council's work for the background worker."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.council import inactivity, proposals

logger = logging.getLogger(__name__)

BATCH = 20
REST_AFTER_A_FAULT = timedelta(minutes=10)


@dataclass
class Queue:
    """Rows that fall due. One that fails is set aside, and holds up no other."""

    due: Callable[[], QuerySet[Any]]
    do: Callable[[int], None]
    set_aside: dict[int, datetime] = field(default_factory=dict)

    def work_off_some(self) -> bool:
        now = timezone.now()
        self.set_aside = {pk: until for pk, until in self.set_aside.items() if until > now}
        rows = self.due().exclude(pk__in=self.set_aside)
        batch = list(rows.values_list("pk", flat=True)[:BATCH])
        for pk in batch:
            try:
                self.do(pk)
            except Exception:
                logger.exception("%s %s failed, and will be tried again.", rows.model.__name__, pk)
                self.set_aside[pk] = now + REST_AFTER_A_FAULT
        return bool(batch)


_proposals = Queue(proposals.due, proposals.close)
_inactive = Queue(inactivity.unnoticed, inactivity.notice)


def close_proposals() -> bool:
    return _proposals.work_off_some()


def notice_inactivity() -> bool:
    return _inactive.work_off_some()
