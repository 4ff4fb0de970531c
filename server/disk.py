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
    return _trial_error() is None


def _trial_error() -> OSError | None:
    try:
        for folder in _folders():
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_ROOM_BYTES))
    except OSError as error:
        return error
    return None


def _folders() -> set[Path]:
    folders = set() if settings.REDIS_URL else {settings.DATA_DIR}
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).resolve().parent)
    return folders


def is_full(error: BaseException) -> bool:
    """Whether this error from the system or a database means that the disk is full."""
    match error:
        case OSError():
            return error.errno in {errno.ENOSPC, errno.EDQUOT}
        case sqlite3.OperationalError():  # With no room for its WAL index, SQLite reports only an I/O error.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                return True
            return (refusal := _trial_error()) is not None and is_full(refusal)
    return getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
