"""Queries that are put into SQL once, for the few that every order and every live page need.

Django takes several times as long to write a query as the database takes to answer it. A function
that is decorated here is called only once, with blanks. So it may hand its arguments to the ORM,
and do nothing else with them. They may be numbers, text, truth values and times, but not None.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from inspect import signature
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet, Value
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery

Given = ParamSpec("Given")
Row = TypeVar("Row", bound=Model)
Change = tuple[QuerySet[Any], Mapping[str, object]]
"""Rows, and what `update` is to make of them."""

LARGEST = 2**63 - 1


@dataclass(frozen=True)
class _Blank:
    place: int


def query(write: Callable[Given, QuerySet[Row]]) -> Callable[Given, list[Row]]:
    """For whole rows, with or without `select_related`."""
    reader = cache(lambda: _Reader(_with_blanks(write)))
    return cast(Callable[Given, list[Row]], lambda *given: reader().read(given))


def update(write: Callable[Given, Change]) -> Callable[Given, None]:
    @cache
    def statement() -> tuple[str, Sequence[object]]:
        rows, values = _with_blanks(write)
        change = cast(UpdateQuery, rows.query.chain(UpdateQuery))
        change.add_update_values(dict(values))
        sql, blanks = change.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, blanks

    def run(*given: object) -> None:
        sql, blanks = statement()
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(blanks, given))

    return cast(Callable[Given, None], run)


class _Reader:
    def __init__(self, rows: QuerySet[Any]) -> None:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._blanks = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._model = rows.model
        self._names = [columns[n].target.attname for n in compiler.klass_info["select_fields"]]
        self._converters = list(compiler.get_converters(columns).items())
        self._related = get_related_populators(
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def read(self, given: Sequence[object]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, _filled(self._blanks, given))
            return [self._made(list(row), cursor.db) for row in cursor.fetchall()]

    def _made(self, row: list[object], database: object) -> Model:
        for place, (converters, column) in self._converters:
            for convert in converters:
                row[place] = convert(row[place], column, database)
        made: Model = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, made)
        return made


def _with_blanks(write: Callable[..., Any]) -> Any:
    return write(*(Value(_Blank(place)) for place in range(len(signature(write).parameters))))


def _filled(blanks: Sequence[object], given: Sequence[object]) -> list[Any]:
    return [_fitted(given[one.place]) if isinstance(one, _Blank) else one for one in blanks]


def _fitted(value: object) -> object:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    # An address may hold any number, and a database only so much.
    return max(-LARGEST, min(value, LARGEST)) if type(value) is int else value
