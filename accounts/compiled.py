"""Queries that every move makes, compiled once.

Building a queryset's SQL takes Django about three times as long as the database takes to answer it. These
keep the queryset as the query's definition, and pay for that only on first use.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import UTC
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.models import BigIntegerField, DateTimeField, Expression, Field, ForeignKey, JSONField, Model, QuerySet
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)
Statement = tuple[str, list[Any]]  # SQL, and its parameters.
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
        with transaction.atomic() if queryset.query.select_for_update else nullcontext():  # Or Django refuses it.
            return queryset.model, *queryset.query.sql_with_params()

    def statement(self, **values: Any) -> Statement:
        (_, sql, parameters), database = self._compiled, connections[DEFAULT_DB_ALIAS]
        return sql, [
            part.output_field.get_db_prep_value(values[part.name], database) if isinstance(part, Slot) else part
            for part in parameters
        ]

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """The rows as the driver gives them, which suits columns of numbers and text."""
        with connection.cursor() as cursor:
            cursor.execute(*self.statement(**values))
            return list(cursor.fetchall())

    def all(self, **values: Any) -> list[M]:
        """For a queryset of whole rows."""
        return [instance(self._compiled[0], row) for row in self.rows(**values)]

    def first(self, **values: Any) -> M | None:
        return next(iter(self.all(**values)), None)

    def get(self, **values: Any) -> M:
        if (found := self.first(**values)) is None:
            raise self._compiled[0].DoesNotExist  # type: ignore[attr-defined]
        return found


@cache
def columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def instance(model: type[M], row: Sequence[Any]) -> M:
    """Make a model from its `columns`, as the driver gives them."""
    values = list(row)
    for index, read in _readers(model):
        if values[index] is not None:
            values[index] = read(values[index])
    return model.from_db(DEFAULT_DB_ALIAS, columns(model), values)


@cache
def _readers(model: type[Model]) -> list[tuple[int, Callable[[Any], Any]]]:
    return [(index, read) for index, field in enumerate(model._meta.concrete_fields) if (read := _reader(field))]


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

    def statement(self, row: M) -> Statement:
        (sql, fields), database = self._compiled, connections[DEFAULT_DB_ALIAS]
        return sql, [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]

    def save(self, row: M) -> None:
        with connection.cursor() as cursor:
            cursor.execute(*self.statement(row))


def update_if(query: Statement, *updates: Statement) -> bool:
    """Make all the updates if the query finds a row, and otherwise none. Each must end with its WHERE clause."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # One statement is a transaction, and takes one round trip.
            parts = (f"update_{n} AS ({sql} AND EXISTS (SELECT FROM found))" for n, (sql, _) in enumerate(updates))
            parameters = [value for _, values in (query, *updates) for value in values]
            cursor.execute(f"WITH found AS ({query[0]}), {', '.join(parts)} SELECT 1 FROM found", parameters)
            return bool(cursor.fetchall())
        with transaction.atomic(savepoint=False):
            cursor.execute(*query)
            if found := bool(cursor.fetchall()):
                for update in updates:
                    cursor.execute(*update)
            return found
