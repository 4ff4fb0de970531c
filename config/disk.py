"""Knowing when the disk is full."""

import errno
import sqlite3
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection

_POSTGRESQL_DISK_FULL = "53100"
_ROOM_BYTES = 256 * 1024


def has_room() -> bool:
    """Whether each folder that the site writes to takes a file. Free space alone would not show a quota."""
    try:
        for folder in _folders():
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_ROOM_BYTES))
    except OSError:
        return False
    return True


def _folders() -> set[Path]:
    folders = set() if settings.REDIS_URL else {settings.DATA_DIR}
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).parent)
    return folders


def is_full(error: BaseException) -> bool:
    """Whether this is how the system or a database says so."""
    match error:
        case OSError():
            return error.errno in {errno.ENOSPC, errno.EDQUOT}
        case sqlite3.OperationalError():  # With no room for its own index of the log, SQLite names only an I/O error.
            return not has_room() or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
