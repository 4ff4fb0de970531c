"""SQLite stores any 64-bit number in any integer column. PostgreSQL does not, and a site may move there."""

from typing import Any

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.http import HttpRequest


def largest(field: "models.IntegerField[Any, Any]") -> int:
    """The most that the column holds on every database."""
    return BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()][1]


class BoundedIntegers:
    """For an admin in which staff type a number."""

    def formfield_for_dbfield(self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.IntegerField):
            kwargs["max_value"] = largest(db_field)
        return super().formfield_for_dbfield(db_field, request, **kwargs)  # type: ignore[misc]
