"""Replacing a site's data with a backup's.

The database and the key cannot be replaced in one step. So the backup's files wait in a folder until the database is
in place, and the site does not start while that folder exists.
"""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from server.backups import backup_folder, database_copy


def is_unfinished() -> bool:
    return _staging_folder().exists()


def require_finished() -> None:
    if is_unfinished():
        raise CommandError("A restore was cut short, so the site's data may not be whole. Run that restore again.")


def load(backup: Path, with_key: bool) -> None:
    was_unfinished = is_unfinished()
    try:
        _stage_files(backup, with_key)
        _load_database(backup / database_copy.DATABASE_FILE)
    except Exception:
        if not was_unfinished:  # The database rolled back, so the site is as it was.
            shutil.rmtree(_staging_folder(), ignore_errors=True)
        raise
    for name in backup_folder.files_in(_staging_folder()):
        (own := settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(_staging_folder() / name, own)
    shutil.rmtree(_staging_folder())


def _staging_folder() -> Path:
    return Path(settings.DATA_DIR, "unfinished-restore")


def _stage_files(backup: Path, with_key: bool) -> None:
    _staging_folder().mkdir(mode=0o700, exist_ok=True)
    for left_over in backup_folder.files_in(_staging_folder()):
        (_staging_folder() / left_over).unlink()
    backup_folder.copy_files(backup, _staging_folder())
    if not with_key:
        (_staging_folder() / settings.KEY_FILE).unlink(missing_ok=True)


def _load_database(source: Path) -> None:
    if connection.vendor == "sqlite":
        connection.close()
        database_copy.copy_pages(source, Path(connection.settings_dict["NAME"]), in_use=False)
    else:
        database_copy.copy_rows(source)
