"""How a database's migrations compare with this release's."""

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migrations = set[tuple[str, str]]  # Each is an app's label and a name.


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> Migrations:
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *(squashed for migration in on_disk.values() for squashed in migration.replaces)}


def require_known(migrations: Migrations, holder: str, remedy: str) -> None:
    """Refuse data that a newer release has migrated, on which this one's queries would fail or do harm."""
    if unknown := migrations - known():
        example = ".".join(min(unknown))
        raise CommandError(f"{holder} is from a newer release of Twofold: it has the migration {example}. {remedy}")
