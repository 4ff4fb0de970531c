"""Queries that every move makes, compiled once.

Building a queryset's SQL takes Django about three times as long as the database takes to answer it. These
keep the queryset as the query's definition, and pay for that only on first use.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet

M = TypeVar("M", bound=Model)


class Slot(Expression):
    """Stands in a filter for the value that is given, under this name, each time the query runs."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


PLAYER = Slot("player", BigIntegerField())


class Query(Generic[M]):
    def __init__(self, build: Callable[[], QuerySet[M, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        queryset = self._build()
        return queryset.model, *queryset.query.sql_with_params()

    def _bound(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        _, sql, parameters = self._compiled
        return sql, [
            part.output_field.get_db_prep_value(values[part.name], connection) if isinstance(part, Slot) else part
            for part in parameters
        ]

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """The rows as the driver gives them, which suits columns of numbers and text."""
        with connection.cursor() as cursor:
            cursor.execute(*self._bound(values))
            return list(cursor.fetchall())

    def get(self, **values: Any) -> M:
        model = self._compiled[0]
        for found in model._default_manager.raw(*self._bound(values)):
            return found
        raise model.DoesNotExist  # type: ignore[attr-defined]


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
