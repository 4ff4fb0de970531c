import os
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import Player, User
from config import copying, preparing
from config.environment import KEY_FILE


class Command(BaseCommand):
    help = "Load a folder that `backup` made into this site's database, SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="the backup")
        parser.add_argument("--replace", action="store_true", help="overwrite a database that already has players")

    def handle(self, *args: Any, folder: Path, replace: bool, **options: Any) -> None:
        copying.require_sound(source := folder / copying.DATABASE_FILE)
        if folder.resolve() == settings.DATA_DIR and connection.vendor == "sqlite":
            raise CommandError("That is this site's own data folder, not a backup.")
        preparing.migrate()
        if not replace and (Player.objects.exists() or User.objects.exists()):
            raise CommandError("This site's database already has players. To overwrite them all, add --replace.")
        if connection.vendor == "sqlite":
            connection.close()
            copying.restore_pages(source, Path(connection.settings_dict["NAME"]))
        else:
            copying.copy_rows(source)
        self._restore_key(folder / KEY_FILE)
        preparing.migrate()
        self.stdout.write(f"Restored from {folder}. Players: {Player.objects.count():,}.")

    def _restore_key(self, key: Path) -> None:
        if not key.exists() or key.read_text().strip() == settings.SECRET_KEY:
            return
        if os.environ.get("SECRET_KEY", "").strip():
            self.stderr.write(f"SECRET_KEY is not the key in {key}. With a new key, guests lose their runs.")
        else:
            (own := settings.DATA_DIR / KEY_FILE).touch(mode=0o600)
            shutil.copyfile(key, own)  # Without its mode, which on a read-only medium may be open to all.
