"""What must be in place before the site can run."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from server.backups import schema, upgrade_copies
from server.processes import locks

_MIGRATION_LOCK = 4096  # Not 2048, which Twofold 1.0 may have left held in a pooler.
_UNUSED_STATIC = ["redoc", "htmax*", "htmx-4*", "rest_framework", "ext", "swagger-ui-es-*"]


def migrate(copy_first: bool = True) -> None:
    """Bring the database up to this release. Several processes or machines may ask at once."""
    with migrating(copy_first):
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def migrating(copy_first: bool = True) -> Iterator[None]:
    """Wait for others who migrate, refuse a newer release's database, and back up an older one on SQLite."""
    on_sqlite = connection.vendor == "sqlite"
    try:
        with _alone_on_sqlite() if on_sqlite else _alone_on_postgresql():
            applied = schema.applied()
            schema.require_known(applied, "The database", "Install that release again, or restore an earlier backup.")
            if copy_first and on_sqlite and applied != schema.known() and _can_hold_players():
                upgrade_copies.make()
            yield
            if schema.applied() == schema.known():
                upgrade_copies.note_upgraded()
    finally:
        disconnect()


def disconnect() -> None:
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):  # `serve` forks next, which threads make unsafe.
        close_pool()


def _can_hold_players() -> bool:
    """A new database cannot, nor one whose first start was cut short early."""
    return "accounts_player" in connection.introspection.table_names()


def _alone_on_sqlite() -> AbstractContextManager[None]:
    if not (file := Path(connection.settings_dict["NAME"]).resolve()).parent.is_dir():
        raise CommandError(f"The database cannot be used; check DATABASE_URL. There is no folder {file.parent}.")
    return locks.one_at_a_time(Path(f"{file}-migrating"))


@contextmanager
def _alone_on_postgresql() -> Iterator[None]:
    """The lock lasts for a transaction, which is all that a pooler keeps whole."""
    with closing(connections.create_connection("default")) as holder:
        holder.set_autocommit(False)
        while not _takes_lock(holder):
            holder.rollback()  # Waiting in the database would take the pooler's connections from whoever migrates.
            time.sleep(0.2)
        try:
            yield
        finally:
            holder.rollback()


def _takes_lock(holder: BaseDatabaseWrapper) -> bool:
    with holder.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        return bool(cursor.fetchone()[0])


def collect_static() -> None:
    """Collect static files, unless those collected last time are still the same."""
    digest = sha256()
    for name, storage in sorted((pair for f in finders.get_finders() for pair in f.list([])), key=lambda p: p[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, ".sources")
    with locks.one_at_a_time(settings.DATA_DIR / "static.lock"):
        if not (stamp.exists() and stamp.read_text() == digest.hexdigest()):
            call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED_STATIC)
            stamp.write_text(digest.hexdigest())
