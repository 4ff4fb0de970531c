"""Which of the copies from before upgrades are kept."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from server.backups import backup_folder, database_copy, schema, upgrade_copies


@pytest.fixture
def migrate(settings, tmp_path, monkeypatch):
    """Record a migration in a small database, which stands for the site's."""
    settings.DATA_DIR, path = tmp_path, tmp_path / database_copy.DATABASE_FILE
    monkeypatch.setattr(backup_folder, "connection", SimpleNamespace(settings_dict={"NAME": path}))
    monkeypatch.setattr(schema, "applied", lambda: database_copy.migrations_in(path))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("CREATE TABLE accounts_player (id); CREATE TABLE django_migrations (app, name)")
        yield lambda name: database.execute("INSERT INTO django_migrations VALUES ('games', ?)", [name])


def upgrade(migrate, name):
    upgrade_copies.make()
    migrate(name)
    upgrade_copies.note_upgraded()


def kept(folder):
    """How many migrations each copy has, oldest copy first."""
    return [
        len(database_copy.migrations_in(copy / database_copy.DATABASE_FILE))
        for copy in sorted(folder.glob("before-*/*"))
    ]


def test_the_last_two_are_kept(migrate, tmp_path):
    for name in "abcd":
        upgrade(migrate, name)
    assert kept(tmp_path) == [2, 3]


def test_the_newest_is_kept_although_the_clock_was_set_back(migrate, tmp_path):
    upgrade(migrate, "a")
    upgrade(migrate, "b")
    with time_machine.travel(timezone.now() - timedelta(days=365)):
        upgrade(migrate, "c")
    assert kept(tmp_path) == [1, 2]


def test_starts_that_fail_before_any_migration_take_up_one_copy(migrate, tmp_path):
    upgrade(migrate, "a")
    for _ in range(3):
        upgrade_copies.make()
    assert kept(tmp_path) == [0, 1]


def test_starts_that_fail_half_way_keep_the_copy_from_before_the_first(migrate, tmp_path):
    for name in "abc":
        upgrade_copies.make()
        migrate(name)
    assert kept(tmp_path) == [0]


def test_a_copy_whose_process_was_killed_does_not_count(migrate, tmp_path):
    upgrade(migrate, "a")
    (tmp_path / "before-upgrade/002-2026-12-01").mkdir()
    upgrade(migrate, "b")
    assert kept(tmp_path) == [0, 1]
