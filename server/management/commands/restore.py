import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import Player, User
from server.backups import database_copy, restoring, schema
from server.management import failures
from server.processes import locks, startup


class Command(BaseCommand):
    help = "Load a folder that `backup` made into this site's database, SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="the backup")
        parser.add_argument("--replace", action="store_true", help="overwrite a database that already has players")

    def handle(self, *args: Any, folder: Path, replace: bool, **options: Any) -> None:
        with failures.explained(f"restore from {folder}"), locks.restoring():
            _require_usable(folder)
            if not (replace or restoring.is_unfinished()) and _has_players():
                raise CommandError("This site's database already has players. To overwrite them all, add --replace.")
            if connection.vendor == "postgresql":  # Its tables must exist. SQLite's come with the backup.
                startup.migrate()
            key_is_set = bool(os.environ.get("SECRET_KEY", "").strip())
            restoring.load(folder, with_key=not key_is_set)
        with failures.explained("migrate the restored database"):
            startup.migrate(copy_first=False)
        key = folder / settings.KEY_FILE
        if key_is_set and key.exists() and key.read_text().strip() != settings.SECRET_KEY:
            self.stderr.write(f"SECRET_KEY is not the key in {key}. With a new key, guests lose their runs.")
        self.stdout.write(f"Restored from {folder}. Players: {Player.objects.count():,}.")


def _require_usable(folder: Path) -> None:
    database_copy.require_sound(database := folder / database_copy.DATABASE_FILE)
    if folder.resolve() == settings.DATA_DIR and connection.vendor == "sqlite":
        raise CommandError("That is this site's own data folder, not a backup.")
    schema.require_known(database_copy.migrations_in(database), "The backup", "Restore it with that release.")


def _has_players() -> bool:
    """The database may be empty, or another release's, so no column but the key is read."""
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (Player, User))
