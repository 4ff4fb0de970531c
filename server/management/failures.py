"""Telling a host why a command failed, where the cause is the disk or the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.core.management import CommandError

from server import disk


@contextmanager
def explained(action: str) -> Iterator[None]:
    """`action` completes "Cannot ...". An error that may be a fault in the code keeps its traceback."""
    try:
        yield
    except (OSError, sqlite3.Error, db.Error) as error:
        if not (reason := _reason(error)):
            raise
        raise CommandError(f"Cannot {action}. {reason}") from None


def _reason(error: Exception) -> str:
    cause = (error.__cause__ or error) if isinstance(error, db.Error) else error  # Django wraps the driver's error.
    if disk.is_full(cause):
        return "The disk is full."
    if getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return f"The database is damaged: {cause}. Move the data folder aside, then restore a backup."
    if isinstance(cause, OSError):
        return str(cause)
    if isinstance(cause, sqlite3.OperationalError):
        return f"SQLite says: {cause}. The site's database is {db.connection.settings_dict['NAME']}."
    if isinstance(error, db.OperationalError):
        return f"The database cannot be used; check DATABASE_URL. {error}"
    return ""
