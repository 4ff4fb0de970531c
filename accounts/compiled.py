"""Queries that every move makes, compiled once.

Building a queryset's SQL takes Django about three times as long as the database takes to answer it. These
keep the queryset as the query's definition, and pay for that only on first use.
"""

import json
from collections.abc import Callable
from datetime import UTC
from functools import cached_property
from itertools import product
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import BigIntegerField, DateTimeField, Expression, Field, ForeignKey, JSONField, Model, QuerySet

M = TypeVar("M", bound=Model)
_PLAIN = (models.BooleanField, models.CharField, models.IntegerField, models.TextField)


class Slot(Expression):
    """A placeholder in a filter. Its value is passed, under this name, each time the query runs."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


PLAYER = Slot("player", BigIntegerField())
RUN = Slot("run", models.UUIDField())


class Query(Generic[M]):
    def __init__(self, build: Callable[[], QuerySet[M, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        queryset = self._build()
        return queryset.model, *queryset.query.sql_with_params()

    def _bound(self, values: dict[str, Any], database: Any) -> tuple[str, list[Any]]:
        _, sql, parameters = self._compiled
        return sql, [
            part.output_field.get_db_prep_value(values[part.name], database) if isinstance(part, Slot) else part
            for part in parameters
        ]

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """The rows as the driver gives them, which suits columns of numbers and text."""
        with connection.cursor() as cursor:
            cursor.execute(*self._bound(values, cursor.db))
            return list(cursor.fetchall())

    @cached_property
    def _fields(self) -> tuple[list[str], list[tuple[int, Callable[[Any], Any]]]]:
        fields = self._compiled[0]._meta.concrete_fields
        readers = [(index, read) for index, field in enumerate(fields) if (read := _reader(field))]
        return [field.attname for field in fields], readers

    def all(self, **values: Any) -> list[M]:
        """For a queryset of whole rows."""
        (names, readers), rows = self._fields, list(map(list, self.rows(**values)))
        for row, (index, read) in product(rows, readers):
            row[index] = None if row[index] is None else read(row[index])
        return [self._compiled[0].from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

    def first(self, **values: Any) -> M | None:
        return next(iter(self.all(**values)), None)

    def get(self, **values: Any) -> M:
        if (found := self.first(**values)) is None:
            raise self._compiled[0].DoesNotExist  # type: ignore[attr-defined]
        return found


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    """The function that converts the driver's value to the field's, or None if none is needed."""
    match field:
        case ForeignKey():
            return _reader(field.target_field)
        case JSONField():
            return json.loads
        case DateTimeField():
            return lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None if isinstance(field, _PLAIN) else field.to_python


class Update(Generic[M]):
    """Writes the same fields of a row each time, as `save(update_fields=…)` would."""

    def __init__(self, model: type[M], *names: str) -> None:
        self._model, self._names = model, names

    @cached_property
    def _compiled(self) -> tuple[str, list["Field[Any, Any]"]]:
        options, quote = self._model._meta, connection.ops.quote_name
        fields = [field for field in options.concrete_fields if field.name in self._names]
        *assignments, key = (f"{quote(str(field.column))} = %s" for field in [*fields, options.pk])
        return f"UPDATE {quote(options.db_table)} SET {', '.join(assignments)} WHERE {key}", [*fields, options.pk]

    def save(self, row: M) -> None:
        sql, fields = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields])
