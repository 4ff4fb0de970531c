"""SQLite, with transactions that queue for the write lock and wait for the disk only after releasing it.

SQLite's own waiters sleep and try again, so under load the lock stands free while they wait. The kernel hands a file
lock on at once, and drops it if its holder dies. A commit still returns only once it is on the disk.
"""

import fcntl
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    _lock: IO[bytes] | None = None

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # SQLite follows symbolic links, and keeps its log beside the file that they lead to.
        self._file = Path(self.settings_dict["NAME"]).resolve()

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        try:
            if not autocommit:
                self._take_lock()
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self._release_lock()
            raise

    def commit(self) -> None:
        super().commit()
        self._release_lock()
        # SQLite keeps no lock on its log, so closing a descriptor of it drops none. With no log, all is in the file.
        with suppress(FileNotFoundError), open(f"{self._file}-wal", "rb", buffering=0) as log:  # noqa: PTH123
            getattr(os, "fdatasync", os.fsync)(log)

    def rollback(self) -> None:
        super().rollback()
        self._release_lock()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release_lock()

    def _take_lock(self) -> None:
        self.ensure_connection()
        self._lock = open(f"{self._file}-turn", "ab", buffering=0)  # noqa: PTH123, SIM115
        self.connection.execute("PRAGMA synchronous=NORMAL")
        fcntl.flock(self._lock, fcntl.LOCK_EX)

    def _release_lock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(sqlite3.Error, AttributeError):  # The connection may be closed, or gone.
                self.connection.execute("PRAGMA synchronous=FULL")  # For a write outside any transaction.
