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
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet, Value
from django.db.models.base import ModelState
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
        with _cursor() as cursor:
            cursor.execute(sql, _filled(blanks, given))

    return cast(Callable[Given, None], run)


class _Reader:
    def __init__(self, rows: QuerySet[Any]) -> None:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._blanks = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._converters = list(compiler.get_converters(columns).items())
        self._maker = _Maker(compiler.klass_info, columns)

    def read(self, given: Sequence[object]) -> list[Any]:
        with _cursor() as cursor:
            cursor.execute(self._sql, _filled(self._blanks, given))
            rows, database = list(map(list, cursor.fetchall())), cursor.db
        for place, (converters, column) in self._converters:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, database)
        return list(map(self._maker.make, rows))


class _Maker:
    """Makes a model from its columns as unpickling would, without its slow `__init__`."""

    def __init__(self, plan: Mapping[str, Any], columns: Sequence[Any]) -> None:
        self._model, places = plan["model"], plan["select_fields"]
        self._names = [columns[place].target.attname for place in places]
        self._span = slice(places[0], places[-1] + 1)
        self._related = [(one, _Maker(one, columns)) for one in plan.get("related_klass_infos", ())]

    def make(self, row: Sequence[object]) -> Model | None:
        made: Model = object.__new__(self._model)
        vars(made).update(zip(self._names, row[self._span], strict=True), _state=ModelState())
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        if made.pk is None:
            return None  # An outer join found nothing.
        for plan, maker in self._related:
            plan["local_setter"](made, maker.make(row))
        return made


def _cursor() -> CursorWrapper:
    return getattr(connection, "planning_cursor", connection.cursor)()


def _with_blanks(write: Callable[..., Any]) -> Any:
    return write(*(Value(_Blank(place)) for place in range(len(signature(write).parameters))))


def _filled(blanks: Sequence[object], given: Sequence[object]) -> list[Any]:
    return [_fitted(given[one.place]) if isinstance(one, _Blank) else one for one in blanks]


def _fitted(value: object) -> object:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    # An address may hold any number, and a database only so much.
    return max(-LARGEST, min(value, LARGEST)) if type(value) is int else value
