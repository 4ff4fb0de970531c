from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from server.backups import backup_folder, restoring
from server.management import failures


class Command(BaseCommand):
    help = "Copy the SQLite database, the generated key and locale/ into a new folder. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="the folder to make")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump, as docs/hosting.md shows.")
        if not (database := Path(connection.settings_dict["NAME"])).is_file():
            raise CommandError(f"There is no database at {database}. Check TWOFOLD_DATA_DIR.")
        restoring.require_finished()
        with failures.explained(f"back up to {folder}"):
            backup_folder.make(folder)
        self.stdout.write(f"Backed up to {folder}.")
