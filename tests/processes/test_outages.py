"""A database that hangs, a pooler in front of it, and a disk that is full."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from tests.processes.sites import Site
from tests.processes.visitor import HTMX, Visitor, confirm
from tests.services import pgbouncer, wait_until


@pytest.fixture(scope="module")
def hosted():
    with Site("hosted") as site:
        yield site.start("web")


def test_a_paused_postgresql_is_told_to_everyone_and_no_move_is_lost(hosted):
    guest = Visitor(hosted)
    game = guest.new_game()
    moves, paths = game.press(3), ["/", "/api/v1/games/", "/healthz"] * 10
    with hosted.postgres.paused(), ThreadPoolExecutor(31) as pool:
        move = pool.submit(guest.send, game, moves)
        answers = list(pool.map(lambda path: Visitor(hosted, guest.cookies["sessionid"]).get(path), paths))
        assert {answer.status for answer in [*answers, move.result()]} == {503}
        assert "Back in a moment" in answers[0].text
        assert Visitor(hosted).get("/static/admin/css/base.css").status == 200
    wait_until(lambda: Visitor(hosted).get("/healthz").status == 200, what="the site to recover")
    confirm(game, moves, guest.send(game, moves))


def connections_made(database):
    database.execute("SELECT pg_stat_clear_snapshot()")
    return database.execute("SELECT sessions FROM pg_stat_database WHERE datname = 'twofold'").fetchone()[0]


def test_a_request_that_waits_long_for_a_database_that_is_well_is_not_given_up(hosted):
    guest = Visitor(hosted)
    game = guest.new_game()
    with hosted.connect() as database, ThreadPoolExecutor() as pool:
        database.execute("LOCK games_run")
        page, before = pool.submit(guest.get, f"/games/{game.id}/"), connections_made(database)
        wait_until(lambda: connections_made(database) >= before + 3, what="the site to probe the database three times")
        database.rollback()
        assert page.result().status == 200


def test_behind_pgbouncer_machines_start_together_and_players_play_and_download():
    with Site("hosted", PREPARED_QUERIES="off") as site, pgbouncer(site.postgres, "twofold") as url, Site() as other:
        site.environment["DATABASE_URL"] = url
        other.environment |= {name: site.environment[name] for name in ("DATABASE_URL", "PREPARED_QUERIES")}
        with ThreadPoolExecutor() as pool:
            list(pool.map(Site.start, [site, other], ["web", "beat"]))
        assert site.value("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == 0

        def visit(_):
            guest = Visitor(site)
            game = guest.new_game()
            for _ in range(10):
                guest.play(game)
            return guest.get("/settings/data.json").json()["runs"][0]["move_count"]

        with ThreadPoolExecutor() as pool:
            assert list(pool.map(visit, range(9))) == [10] * 9
        assert "Traceback" not in site.log + other.log


@contextmanager
def small_disk(folder):
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("Only root can mount a disk that is small enough to fill.")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(site):
    """Nor is there room left inside the write-ahead logs."""
    for path in site.data.rglob("*-wal"):
        with site.connect(path.with_name(path.name.removesuffix("-wal"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with suppress(OSError), (site.data / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(1 << 20))


def test_a_full_disk_is_said_plainly_while_reading_goes_on():
    with Site() as site, small_disk(site.data):
        ada = Visitor(site.start("web")).sign_up("ada")
        finished, game = ada.play_out("sprint"), ada.new_game()
        site.skip(24 * 60 * 60)  # On a new day, pages that only read find things to renew.
        fill(site)

        assert Visitor(site).get("/healthz")[::2] == (503, "The disk is full, or cannot be written.\n")
        pages = ["/", "/stats/", "/trophies/", "/rankings/", "/dailies/", "/settings/", "/api/v1/me/"]
        pages += [f"/games/{game.id}/", f"/games/{finished.id}/", f"/games/{finished.id}/replay/"]
        assert [path for path in pages if ada.get(path).status != 200] == []
        assert len(ada.get("/settings/data.json").json()["runs"]) == 2
        moves = game.press(2)
        writes = [Visitor(site).sign_in("ada"), Visitor(site).post("/play/classic/new/", HTMX)]
        for answer in [*writes, ada.send(game, moves)]:
            assert answer.status == 503
            assert "disk is full" in answer.text

        (site.data / "ballast").unlink()
        assert Visitor(site).get("/healthz").status == 200
        confirm(game, moves, ada.send(game, moves))
        assert Visitor(site).sign_in("ada").status == 302
