"""Django's backend, made to hold whatever SQLite holds.

So a club behaves alike on both, and any club can move from the one to the other. Limits on length
and size are the club's own checks, which can say what is wrong.
"""

import json
from collections.abc import Callable
from typing import Any

import psycopg
from django.db import NotSupportedError
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper

INTEGERS = (
    "IntegerField",
    "PositiveIntegerField",
    "PositiveSmallIntegerField",
    "SmallIntegerField",
)
ENCODINGS = ("UTF8", "SQL_ASCII")
"""The second keeps whatever bytes it is given."""


class DatabaseOperations(operations.DatabaseOperations):
    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return 0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """Django finds none for a `planning_cursor`."""
        return super().last_executed_query(cursor, sql, params) or sql

    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> Any:
        return json.dumps(value, cls=encoder)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(INTEGERS, "bigint"),
        "CharField": "varchar",
        "SlugField": "varchar",
        "JSONField": "text",  # jsonb would reorder an object's keys
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_without_nul)

    def init_connection_state(self) -> None:
        encoding = self.connection.info.parameter_status("server_encoding")
        if encoding not in ENCODINGS:
            self.close()
            raise NotSupportedError(
                f"its encoding, {encoding}, lacks letters that members may write. Make another "
                "with `createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0`"
            )
        super().init_connection_state()
        self.connection.prepare_threshold = 0  # Django's own cursors take no notice of it.

    def planning_cursor(self) -> CursorWrapper:
        """For `prepared` queries. PostgreSQL keeps their plans, which cost more than their rows."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = psycopg.Cursor(self.connection)
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)


def _without_nul(execute: Callable[..., Any], sql: str, values: Any, many: bool, call: Any) -> Any:
    """No text in PostgreSQL can hold that one character, or be compared with it."""
    return execute(sql, _storable(list(values) if many else values), many, call)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}") if "\0" in value else value
    if isinstance(value, list):
        return [_storable(one) for one in value]
    return tuple(map(_storable, value)) if isinstance(value, tuple) else value
