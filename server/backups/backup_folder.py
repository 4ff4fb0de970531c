"""A backup is a folder: the SQLite database, and the host's files from the data folder."""

import os
import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from server.backups import database_copy

LOCALE = "locale"


def make(folder: Path) -> None:
    """Make a whole backup, or leave no folder. The site may be running."""
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise CommandError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    try:
        copy_files(settings.DATA_DIR, folder)
        # Named last, so that a backup whose process was killed cannot be restored.
        database_copy.copy_pages(Path(connection.settings_dict["NAME"]), draft := folder / "unfinished", in_use=True)
        database_copy.require_sound(draft)
        draft.rename(folder / database_copy.DATABASE_FILE)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def files_in(folder: Path) -> list[Path]:
    """The generated key and the host's own languages, where there are any, relative to the folder."""
    languages = [
        Path(parent, name) for parent, _, names in os.walk(folder / LOCALE, followlinks=True) for name in names
    ]
    return [path.relative_to(folder) for path in [folder / settings.KEY_FILE, *languages] if path.is_file()]


def copy_files(source: Path, target: Path) -> None:
    for name in files_in(source):
        (copy := target / name).parent.mkdir(parents=True, exist_ok=True)
        copy.touch(mode=0o600)  # Not the source's mode, which on a read-only medium may be open to all.
        with copy.open("wb") as file:
            file.write((source / name).read_bytes())
            file.flush()
            os.fsync(file)
