"""The backups that `serve` makes of a SQLite database before it migrates it."""

import logging
import shutil
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from server.backups import backup_folder, database_copy, schema

KEPT = 2
_UPGRADING = "upgrade-unfinished"
logger = logging.getLogger(__name__)


def make() -> None:
    """Starting again after a failed upgrade never pushes out the copy from before it."""
    for killed in [folder for folder in _folders() if not (folder / database_copy.DATABASE_FILE).exists()]:
        shutil.rmtree(killed)
    earlier = _folders()
    is_retry = bool(earlier) and (earlier[-1] / _UPGRADING).exists()
    if is_retry and database_copy.migrations_in(earlier[-1] / database_copy.DATABASE_FILE) != schema.applied():
        return  # The database is half migrated.
    # Numbered, since a wrong clock would put dates out of order.
    copy = _home() / f"{int(earlier[-1].name[:3]) + 1 if earlier else 1:03d}-{timezone.now():%Y-%m-%d}"
    backup_folder.make(copy)
    (copy / _UPGRADING).touch()
    if is_retry:
        shutil.rmtree(earlier[-1])
    for old in _folders()[:-KEPT]:
        shutil.rmtree(old)
    logger.info("Backed up to %s before migrating", copy)


def note_upgraded() -> None:
    for folder in _folders():
        (folder / _UPGRADING).unlink(missing_ok=True)


def _home() -> Path:
    return Path(settings.DATA_DIR, "before-upgrade")


def _folders() -> list[Path]:
    """Oldest first."""
    return sorted(_home().glob("[0-9][0-9][0-9]-????-??-??"))
