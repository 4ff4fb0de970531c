"""What `serve` does with a database of another release."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.processes.sites import Site
from tests.processes.test_stored import STORED, load

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_from_the_future', '2030-01-01')"


def execute(site, statement):
    with site.connect() as database:
        database.execute(statement)
        database.commit()


def copies(site):
    return sorted(site.data.glob("before-upgrade/*"))


@pytest.fixture(scope="module")
def upgraded():
    """A site of release 1.1.0, after its first start under this one."""
    known = json.loads((STORED / "1.1.0/known.json").read_text())
    with Site(clock=datetime.fromtimestamp(known["clock"], UTC)) as site:
        load(site, STORED / "1.1.0/embedded.sql.gz")
        site.old_migrations = site.value("SELECT count(*) FROM django_migrations")
        site.start("beat").stop()
        yield site


def test_the_database_is_copied_before_it_is_migrated(upgraded):
    (copy,) = copies(upgraded)
    with closing(sqlite3.connect(copy / "twofold.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM django_migrations").fetchone() == (upgraded.old_migrations,)
    assert upgraded.value("SELECT count(*) FROM django_migrations") > upgraded.old_migrations
    assert f"Backed up to {copy} before migrating" in upgraded.log


def test_a_start_with_nothing_to_migrate_makes_no_copy(upgraded):
    upgraded.start("beat").stop()
    assert len(copies(upgraded)) == 1


def test_a_newer_database_can_be_replaced_by_the_copy(upgraded):
    players = upgraded.value("SELECT count(*) FROM accounts_player")
    execute(upgraded, NEWER)
    (copy,) = copies(upgraded)
    assert upgraded.manage("restore", copy, "--replace").stdout == f"Restored from {copy}. Players: {players}.\n"
    assert copies(upgraded) == [copy]


def test_migrating_by_hand_in_two_steps_keeps_the_copy_from_before_the_first():
    with Site() as site:
        load(site, STORED / "1.1.0/embedded.sql.gz")
        old_migrations = site.value("SELECT count(*) FROM django_migrations")
        assert site.manage("migrate", "accounts").returncode == 0
        assert site.manage("migrate").returncode == 0
        (copy,) = copies(site)
        with closing(sqlite3.connect(copy / "twofold.sqlite3")) as database:
            assert database.execute("SELECT count(*) FROM django_migrations").fetchone() == (old_migrations,)


@pytest.mark.parametrize("command", ["serve --port 0", "migrate"])
def test_an_older_release_refuses_a_newer_database(set_up, command):
    with Site(set_up) as site:
        site.manage("migrate", "contenttypes")
        execute(site, NEWER)
        done = site.manage(*command.split())
    assert done.returncode == 1
    assert done.stderr == (
        "CommandError: The database is from a newer release of Twofold: it has the migration "
        "games.9999_from_the_future. Install that release again, or restore an earlier backup.\n"
    )


def test_a_first_start_that_was_cut_short_goes_on_without_a_copy():
    with Site() as site:
        site.manage("migrate", "contenttypes")
        site.start("beat", prepared=False)
        assert copies(site) == []
