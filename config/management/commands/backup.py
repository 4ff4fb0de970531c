import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config import copying
from config.environment import KEY_FILE


class Command(BaseCommand):
    help = "Copy the SQLite database and the generated secret key into a new folder. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="the folder to make")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump, as docs/hosting.md shows.")
        if not (database := Path(connection.settings_dict["NAME"])).is_file():
            raise CommandError(f"There is no database at {database}. Check TWOFOLD_DATA_DIR.")
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise CommandError(f"Cannot make the folder {folder}: {error.strerror}.") from None
        if (key := settings.DATA_DIR / KEY_FILE).exists():
            shutil.copy(key, folder)
        # Named last, so that a backup that was cut short cannot be restored.
        copying.copy_pages(database, draft := folder / "unfinished")
        copying.require_sound(draft)
        draft.rename(folder / copying.DATABASE_FILE)
        self.stdout.write(f"Backed up to {folder}.")
