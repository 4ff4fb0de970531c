"""Copying a whole database: SQLite to SQLite by pages, and SQLite to PostgreSQL by rows."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import AutoField, IntegerField, Model

from accounts.integers import largest
from server.backups import schema

DATABASE_FILE = "twofold.sqlite3"
_SOURCE = "source"
_BATCH = 1000
logger = logging.getLogger(__name__)


def _for_reading(path: Path) -> str:
    """A URI for a file that is not in use. In WAL mode, SQLite would otherwise have to make files beside it."""
    has_log = path.with_name(f"{path.name}-wal").exists()
    return f"{path.resolve().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"


def require_sound(path: Path) -> None:
    if not path.is_file():
        raise CommandError(f"There is no {path.name} in {path.parent}.")
    try:
        with closing(sqlite3.connect(_for_reading(path), uri=True)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            database.execute("SELECT 1 FROM accounts_player LIMIT 1")
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{path} is not a sound Twofold database: {verdict}")


def migrations_in(backup: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(_for_reading(backup), uri=True)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


def copy_pages(source: Path, target: Path, *, in_use: bool) -> None:
    """Copy a consistent snapshot. Copying the file itself would miss the write-ahead log."""
    uri = source.resolve().as_uri() if in_use else _for_reading(source)
    with (
        closing(sqlite3.connect(uri, timeout=30, uri=True)) as old,
        closing(sqlite3.connect(target, timeout=30)) as new,
    ):
        old.backup(new)


def copy_rows(source: Path) -> None:
    """Replace every row in PostgreSQL, those made by migrations too, with the source's: all or none."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with _attached(source), transaction.atomic():
        if migrations_in(source) != schema.applied():
            raise CommandError("The backup is from another version of Twofold. Restore it on SQLite, and back that up.")
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models]))
        for model in models:  # In any order, since foreign keys are checked at the commit.
            _copy_table(model)
            _copy_sequence(model)


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": _for_reading(path)}
    connections.settings[_SOURCE] = connections.configure_settings({"default": database})["default"]
    try:
        with transaction.atomic(_SOURCE):
            yield
    finally:
        connections[_SOURCE].close()
        del connections[_SOURCE], connections.settings[_SOURCE]


def _copy_table(model: type[Model]) -> None:
    # Not `dumpdata`, which cuts times to the millisecond: ties on the boards are broken by the microsecond.
    rows = model._base_manager.using(_SOURCE).iterator(_BATCH)
    while batch := list(islice(rows, _BATCH)):
        _lower_oversized_numbers(model, batch)
        model._base_manager.using("default").bulk_create(batch)


def _lower_oversized_numbers(model: type[Model], rows: list[Model]) -> None:
    """Earlier releases let staff type numbers that only SQLite can hold, such as billions of places."""
    for field in model._meta.concrete_fields:
        if isinstance(field, IntegerField) and not field.primary_key:
            most = largest(field)
            for row in rows:
                if (getattr(row, field.attname) or 0) > most:
                    logger.warning("%s of row %s is too large for PostgreSQL, and is now %d", field, row.pk, most)
                    setattr(row, field.attname, most)


def _copy_sequence(model: type[Model]) -> None:
    """Continue from the last id issued, not the highest that remains: a session may still name a deleted guest."""
    if not isinstance(key := model._meta.pk, AutoField):
        return
    table = model._meta.db_table
    with connections[_SOURCE].cursor() as old, connection.cursor() as new:
        old.execute("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
        new.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)", [table, key.column, *old.fetchone()])
