"""Backups, restores and the move to PostgreSQL, by the very commands that docs/hosting.md gives."""

import os
import re
import shlex
import shutil
import stat
from pathlib import Path

import pytest

from tests.processes.audit import wait_for_verdicts
from tests.processes.crowd import Crowd
from tests.processes.faults import wait_for_play
from tests.processes.sites import ROOT, SET_UPS, Site
from tests.processes.visitor import Visitor
from tests.services import postgres_program


def follow(site, heading, cwd=None, **variables):
    """Run the commands under one heading of the manual."""
    commands = re.search(rf"### {heading}\n.*?```sh\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    twofold = f'twofold() {{ {shlex.join(map(str, site.command))} "$@"; }}\n'
    path = f"{Path(postgres_program('pg_dump')).parent}:{site.environment['PATH']}"
    done = site.run(["sh", "-ec", twofold + commands], cwd, PATH=path, **variables)
    assert (done.returncode, done.stderr) == (0, "")


class Past:
    """A stopped SQLite site that has been lived in: a ranked member with a streak, a guest, and a deleted guest."""

    def __init__(self, site):
        self.site, self.ada, self.guest = site, Visitor(site.start("web", "worker")).sign_up("Adá"), Visitor(site)
        self.ada.play_out("daily")
        self.sprint = self.ada.play_out("sprint")
        self.ada.submit("/settings/tokens/", name="a bot")
        self.ada.submit(f"/games/{self.sprint.id}/review/new/")
        self.game = self.guest.play(self.guest.new_game("relaxed"), 100)
        wait_for_verdicts(site)
        site.stop()
        with site.connect() as database:
            database.execute("UPDATE trophies_trophy SET name = 'Renamed by staff' WHERE id = 1")
            database.execute("DELETE FROM trophies_trophy WHERE measure = 'collection'")
            database.execute("UPDATE sqlite_sequence SET seq = 40 WHERE name = 'accounts_player'")
            database.commit()
        self.rows = site.inside("every_row")

    def goes_on_at(self, site):
        assert site.inside("every_row") == self.rows
        site.start("web")
        assert Visitor(site, self.ada.cookies["sessionid"]).get("/api/v1/me/").json()["streak"] == 1
        guest = Visitor(site, self.guest.cookies["sessionid"])
        assert guest.send(self.game, "LURD").truth["revision"] > 100
        Visitor(site).sign_up("bea").play_out("sprint")
        assert site.value("SELECT max(id) FROM accounts_player") == 41


@pytest.fixture(scope="module")
def past():
    with Site() as site:
        past = Past(site)
        follow(site, "Back up SQLite")
        yield past


def test_a_sqlite_backup_restores_on_another_machine_and_never_over_players_unasked(past):
    backup = past.site.folder / "twofold-backup"
    with Site() as site:
        follow(site, "Restore SQLite", past.site.folder)
        past.goes_on_at(site)
        site.kill()  # Which leaves a write-ahead log behind.

        assert "already has players" in site.manage("restore", backup).stderr
        assert site.value("SELECT count(*) FROM accounts_user") == 2
        assert site.manage("restore", backup, "--replace").stdout == f"Restored from {backup}. Players: 2.\n"
        assert site.inside("every_row") == past.rows


def test_a_site_moves_to_postgresql_and_its_dump_restores(past):
    key = (past.site.data / "secret-key").read_text()
    with Site("hosted", SECRET_KEY=key) as site:
        follow(past.site, "Move from SQLite to PostgreSQL", NEW_DATABASE_URL=site.environment["DATABASE_URL"])
        follow(site, "Back up PostgreSQL")
        assert "pg_dump" in site.manage("backup", "here").stderr
        past.goes_on_at(site)
        site.stop()

        site.environment["DATABASE_URL"] = site.postgres.create("restored")
        follow(site, "Restore PostgreSQL")
        past.goes_on_at(site)


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_backup_restores_from_a_folder_that_cannot_be_written(past, set_up):
    with Site(set_up) as site:
        backup = shutil.copytree(past.site.folder / "twofold-backup", site.folder / "backup")
        for path in [*backup.iterdir(), backup]:
            path.chmod(0o555)
        if os.geteuid() == 0:  # Root would write there all the same.
            site.command = ["setpriv", "--bounding-set", "-dac_override", *site.command]
        done = site.manage("restore", backup)
        backup.chmod(0o755)
        assert (done.stdout, done.stderr) == (f"Restored from {backup}. Players: 2.\n", "")
        assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600


def test_a_backup_made_in_mid_play_is_one_whole_moment():
    with Site() as site, Site() as restored:
        crowd = Crowd(site.start("web"), 4, pace=40)
        with crowd.playing():
            wait_for_play(crowd)
            confirmed = {game.id: game.moves for game in crowd.all("games")}
            follow(site, "Back up SQLite")
        follow(restored, "Restore SQLite", site.folder)
        runs, records = restored.inside("runs"), restored.inside("records")
    assert all(runs[run_id]["actions"].startswith(moves) for run_id, moves in confirmed.items())
    assert records["kept"] == records["afresh"]


def test_a_backup_that_is_damaged_missing_or_in_the_way_is_refused(past):
    site = past.site
    damaged = shutil.copytree(site.folder / "twofold-backup", site.folder / "damaged") / "twofold.sqlite3"
    damaged.write_bytes(damaged.read_bytes()[:100_000])
    assert "is not a sound Twofold database" in site.manage("restore", "damaged", "--replace").stderr
    assert "There is no twofold.sqlite3 in nowhere" in site.manage("restore", "nowhere", "--replace").stderr
    assert "Cannot make the folder damaged: File exists." in site.manage("backup", "damaged").stderr
    assert site.value("SELECT count(*) FROM games_run") == 3
