"""The queue in front of SQLite's transactions."""

import fcntl
import os
from contextlib import suppress

import pytest
from django.db import connections, transaction

from server.backends.sqlite.base import DatabaseWrapper


@pytest.fixture
def database(tmp_path, django_db_blocker):
    options = {"NAME": tmp_path / "queued.sqlite3", "OPTIONS": {"transaction_mode": "IMMEDIATE"}}
    connections["queued"] = DatabaseWrapper({**connections["default"].settings_dict, **options}, "queued")
    with django_db_blocker.unblock():
        yield connections["queued"]
        connections["queued"].close()
    del connections["queued"]


def is_taken(database):
    with open(f"{database.settings_dict['NAME']}-turn") as turn:  # noqa: PTH123
        try:
            fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_the_write_lock_lasts_to_the_outer_commit_and_ends_before_its_callbacks(database):
    seen = []
    with transaction.atomic("queued"):
        with transaction.atomic("queued"):
            transaction.on_commit(lambda: seen.append(is_taken(database)), "queued")
        seen.append(is_taken(database))
    taken_before_commit, taken_in_callback = seen
    assert taken_before_commit is True
    assert taken_in_callback is False


def test_a_rollback_releases_the_write_lock(database):
    with suppress(ZeroDivisionError), transaction.atomic("queued"):
        raise ZeroDivisionError
    assert not is_taken(database)


def test_closing_in_mid_transaction_releases_the_write_lock(database):
    with transaction.atomic("queued"):
        database.close()
        assert not is_taken(database)


def test_behind_a_symbolic_link_a_commit_syncs_the_real_log(database, tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "queued.sqlite3").symlink_to(tmp_path / "elsewhere/real.sqlite3")
    synced = []
    monkeypatch.setattr(os, "fdatasync", lambda log: synced.append(log.name))
    database.cursor().execute("PRAGMA journal_mode=WAL")
    with transaction.atomic("queued"):
        database.cursor().execute("CREATE TABLE moves (direction)")
    assert synced == [str(tmp_path / "elsewhere/real.sqlite3-wal")]


def test_a_write_outside_a_transaction_still_waits_for_the_disk(database):
    with transaction.atomic("queued"):
        pass
    assert database.cursor().execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
