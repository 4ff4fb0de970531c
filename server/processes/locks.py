"""Locks between the commands that run on one machine. The system drops a lock when its holder dies."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def serving() -> AbstractContextManager[None]:
    return _data_folder(fcntl.LOCK_SH, "A restore is under way. Start the site when it has finished.")


def restoring() -> AbstractContextManager[None]:
    return _data_folder(fcntl.LOCK_EX, "The site is running, or is being restored. Stop it first.")


@contextmanager
def _data_folder(mode: int, refusal: str) -> Iterator[None]:
    with (settings.DATA_DIR / "in-use.lock").open("a+") as file:
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(refusal) from None
        yield
