"""A table's rows as lines of JSON, the same whichever database they come from or go to."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import connection, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.duration import duration_iso_string

if TYPE_CHECKING:
    Field = models.Field[Any, Any]

Model = type[models.Model]

AT_A_TIME = 100
"""A row can be a letter with a map in it."""


def fields(model: Model) -> list["Field"]:
    """The primary key comes first."""
    stored = [field for field in model._meta.local_concrete_fields if not field.generated]
    return sorted(stored, key=lambda field: (not field.primary_key, field.column))


def columns(model: Model) -> list[str]:
    return [str(field.column) for field in fields(model)]


def dump(model: Model) -> Iterator[bytes]:
    names = [field.attname for field in fields(model)]
    rest = every = model._base_manager.order_by(names[0]).values_list(*names)
    while batch := list(rest[:AT_A_TIME]):
        for row in batch:
            yield json.dumps(row, default=_spelt, separators=(",", ":")).encode() + b"\n"
        rest = every.filter(**{f"{names[0]}__gt": batch[-1][0]})


def _spelt(value: object) -> str:
    match value:
        case bytes() | memoryview():
            return b64encode(value).decode()
        case datetime() | date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup has no form for a {type(value).__name__}.")


def load(model: Model, lines: Iterable[bytes]) -> None:
    stored, database = fields(model), connections["default"]
    quote = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns(model)))}) "
        f"VALUES ({', '.join(['%s'] * len(stored))})"
    )
    rows: Iterator[Sequence[Any]] = (
        [
            _read(field, value, database)
            for field, value in zip(stored, json.loads(line), strict=True)
        ]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, AT_A_TIME)):
            cursor.executemany(insert, batch)


def _read(field: "Field", value: Any, database: BaseDatabaseWrapper) -> Any:
    if value is None:
        is_json = isinstance(field, models.JSONField) and not field.null
        return database.ops.adapt_json_value(None, None) if is_json else None
    if isinstance(field, models.BinaryField):
        return b64decode(value)
    return field.get_db_prep_save(field.to_python(value), database)


def last_id(model: Model) -> int | None:
    """The highest number that the table has given out, if it numbers its rows."""
    if not (field := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [connection.ops.quote_name(table), field.column],
            )
        counted = cursor.fetchone()
    highest = model._base_manager.aggregate(highest=models.Max("pk"))["highest"]
    return int(max((counted and counted[0]) or 0, highest or 0))


def number_after(model: Model, last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), model._meta.pk.column, last],
            )
