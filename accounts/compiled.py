"""Queries that every move makes, compiled once.

Building a queryset's SQL takes Django about three times as long as the database takes to answer it. These
keep the queryset as the query's definition, and pay for that only on first use.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

_STAND_IN = 2_147_483_647


def per_player(build: Callable[[int], QuerySet[Any, Any]]) -> Callable[[int], tuple[str, list[Any]]]:
    """Turn a function from a player's id to a queryset into one from the id to SQL and its parameters."""

    @cache
    def compiled() -> tuple[str, tuple[Any, ...]]:
        return build(_STAND_IN).query.sql_with_params()

    def bind(player_id: int) -> tuple[str, list[Any]]:
        sql, parameters = compiled()
        return sql, [player_id if parameter == _STAND_IN else parameter for parameter in parameters]

    return bind


def rows(query: tuple[str, list[Any]]) -> list[tuple[Any, ...]]:
    """The rows as the driver gives them, which suits columns of numbers and text."""
    with connection.cursor() as cursor:
        cursor.execute(*query)
        return list(cursor.fetchall())
