"""SQLite, with transactions that queue for their turn.

SQLite's own waiters sleep and try again, for longer each time, so under load some wait seconds while the lock stands
free. The kernel hands a file lock on at once, and drops it if its holder dies.

A transaction waits for the disk after its turn, not during it. Its caller still goes on only once it is durable.
"""

import fcntl
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: IO[str] | None = None

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # SQLite follows symbolic links, and keeps its log beside the file that they lead to.
        self._file = Path(self.settings_dict["NAME"]).resolve()

    def _start_transaction_under_autocommit(self) -> None:
        self._turn = Path(f"{self._file}-turn").open("a")  # noqa: SIM115 - held until the end
        try:
            self.connection.execute("PRAGMA synchronous=NORMAL")
            fcntl.flock(self._turn, fcntl.LOCK_EX)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django calls this after a commit or a rollback, and before the `on_commit` callbacks.
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._turn:
            self._turn.close()
            self._turn = None
            self._make_durable()

    def _make_durable(self) -> None:
        # SQLite keeps no lock on its log, so closing a descriptor of it drops none. With no log, all is in the file.
        with suppress(FileNotFoundError), Path(f"{self._file}-wal").open("rb", buffering=0) as log:
            getattr(os, "fdatasync", os.fsync)(log)
        with suppress(sqlite3.Error):  # It may be closed.
            self.connection.execute("PRAGMA synchronous=FULL")
