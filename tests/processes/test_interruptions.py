"""`serve`, `backup` and `restore` when they meet each other, a full disk or a kill."""

import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.processes.sites import ROOT, Site
from tests.processes.test_outages import fill, small_disk
from tests.processes.test_stored import STORED, load
from tests.processes.test_upgrading import NEWER, copies, execute
from tests.services import free_port, wait_until

CATALOGUE = "locale/fr/LC_MESSAGES/django.po"
KILLED_BEFORE_THE_KEY = """
import os, shutil, signal
from config import cli

shutil.move = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
cli.main()
"""


@pytest.fixture(scope="module")
def stopped():
    """A stopped site with players, a language of its own and a backup."""
    with Site() as site:
        load(site, STORED / "1.1.0/embedded.sql.gz")
        site.manage("migrate")
        (site.data / CATALOGUE).parent.mkdir(parents=True)
        (site.data / CATALOGUE).write_text("# The host's French")
        site.backup = site.folder / "backup"
        assert site.manage("backup", site.backup).returncode == 0
        yield site


@pytest.fixture
def site():
    with Site() as site:
        yield site


def key_of(site):
    return (site.data / "secret-key").read_text()


def start_two(site, held, *ports):
    """Two `serve`s at once on the site's folder. Returns what each printed by the time it ran or ended."""
    logs = [site.folder / f"log-{number}" for number in range(len(ports))]
    for port, log in zip(ports, logs, strict=True):
        command = [*site.command, "serve", "--only", "web", "--port", str(port)]
        output = held.enter_context(log.open("w"))
        process = held.enter_context(subprocess.Popen(command, env=site.environment, stdout=output, stderr=output))
        held.callback(process.terminate)
    for log in logs:
        wait_until(lambda log=log: "running at" in log.read_text() or "Error" in log.read_text(), 180, "serve")
    return [log.read_text() for log in logs]


def test_two_serves_on_one_new_folder_both_start(site):
    with ExitStack() as held:
        outputs = start_two(site, held, 0, 0)
    assert [output for output in outputs if "running at" not in output] == []
    assert copies(site) == []


def test_of_two_serves_that_start_on_one_port_one_says_that_it_is_taken(site):
    with ExitStack() as held:
        outputs = start_two(site, held, port := free_port(), port)
    assert outputs.count(f"CommandError: Port {port} is already in use. Choose another with --port.\n") == 1


def test_a_restore_brings_back_the_hosts_languages(stopped, site):
    site.manage("restore", stopped.backup)
    assert (site.data / CATALOGUE).read_text() == "# The host's French"


def test_a_restore_is_refused_while_the_site_runs(stopped):
    stopped.start("beat")
    done = stopped.manage("restore", stopped.backup, "--replace")
    stopped.stop()
    assert done.stderr == "CommandError: The site is running, or is being restored. Stop it first.\n"


def test_a_backup_from_a_newer_release_is_refused_before_anything_changes(stopped, site):
    shutil.copytree(stopped.backup, site.data)
    execute(site, NEWER)
    done = stopped.manage("restore", site.data, "--replace")
    assert "The backup is from a newer release of Twofold" in done.stderr
    assert not stopped.value("SELECT count(*) FROM django_migrations WHERE name LIKE '9999%'")


def test_after_a_killed_restore_the_site_waits_for_that_restore_to_be_run_again(stopped, site):
    killed = site.run([sys.executable, "-c", KILLED_BEFORE_THE_KEY, "restore", stopped.backup], ROOT)
    assert killed.returncode == -signal.SIGKILL
    assert site.value("SELECT count(*) FROM accounts_player") > 0
    assert "A restore was cut short" in site.manage("serve", "--port", "0").stderr

    assert site.manage("restore", stopped.backup).returncode == 0
    assert key_of(site) == key_of(stopped)
    site.start("beat")


def test_a_first_start_on_a_full_disk_says_so(site):
    with small_disk(site.data):
        fill(site)
        assert site.manage("serve", "--port", "0").stderr == "Twofold cannot start. The disk is full.\n"


@pytest.mark.parametrize("room", [0, 100_000], ids=["no room", "too little for the copy"])
def test_an_upgrade_on_a_full_disk_says_so_and_changes_nothing(site, room):
    load(site, STORED / "1.1.0/embedded.sql.gz")
    site.manage("check")
    before, migrations = site.data.rename(site.folder / "before"), "SELECT count(*) FROM django_migrations"
    with small_disk(site.data):
        shutil.copytree(before, site.data, dirs_exist_ok=True)
        applied = site.value(migrations)
        fill_but_for(site, room)
        assert site.manage("serve", "--only", "beat").stderr == "CommandError: Cannot start. The disk is full.\n"
        (site.data / "ballast").unlink()
        assert site.value(migrations) == applied
        assert copies(site) == []


def test_a_backup_to_a_full_disk_says_so_and_leaves_no_folder(stopped, site):
    with small_disk(site.data):
        fill_but_for(site, 100_000)
        done = stopped.manage("backup", backup := site.data / "backup")
        assert done.stderr == f"CommandError: Cannot back up to {backup}. The disk is full.\n"
        assert not backup.exists()


def test_a_restore_on_a_full_disk_says_so_and_leaves_the_site_as_it_was(stopped, site):
    with small_disk(site.data):
        site.manage("migrate", "contenttypes")
        key = key_of(site)
        fill_but_for(site, 100_000)
        done = site.manage("restore", stopped.backup)
        assert done.stderr == f"CommandError: Cannot restore from {stopped.backup}. The disk is full.\n"
        (site.data / "ballast").unlink()
        site.start("beat").stop()
        assert key_of(site) == key
        assert site.value("SELECT count(*) FROM accounts_player") == 0


def fill_but_for(site, room):
    (spare := site.data / "spare").write_bytes(bytes(room))
    fill(site)
    spare.unlink()
