"""`serve`, as someone at a terminal meets it."""

import os
import re
import signal
import stat

import pytest
import redis
from playwright.sync_api import expect

from tests.browser.playing import new_game, press, ready, saved
from tests.processes.sites import Site, is_alive
from tests.processes.visitor import Visitor
from tests.services import wait_until


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        # A working folder may hold anything, even files named like our packages.
        for name in ("config", "games"):
            (site.folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
        yield site.start()


def family_of(site):
    return site.process.children(recursive=True)


def test_it_says_where_it_runs_and_on_what(site):
    assert f"Twofold is running at {site.url}/\nIts data folder is {site.data}." in site.log
    assert "Starting web, worker, coach, beat on SQLite and the embedded broker" in site.log
    assert Visitor(site).get("/healthz").text == "ok\n"


def test_a_web_process_keeps_no_stray_copies_of_its_files(site):
    """A copy of a lock's file would hold the lock for good."""
    assert {file.fd for file in site.role("web").open_files() if file.path.endswith("/log")} == {1, 2}


def test_debug_is_off(site):
    answer = Visitor(site).get("/no-such-page/")
    assert answer.status == 404
    assert "Page not found" in answer.text
    assert "URLconf" not in answer.text


def test_chromium_loads_only_hashed_files_and_plays_a_move(site, page):
    loaded, faults = {}, []
    page.on("response", lambda response: loaded.update({response.url.removeprefix(site.url): response}))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.goto(site.url)
    new_game(page)
    ready(page)
    press(page, "LURD")
    expect(page.locator("#board")).not_to_have_attribute("data-move-count", "0")
    saved(page)

    assert site.value("SELECT move_count FROM games_run") == int(page.get_attribute("#board", "data-move-count"))
    static = {path: response for path, response in loaded.items() if path.startswith("/static/")}
    assert any(path.startswith("/static/js/engine/engine.") for path in static)  # Reached only through an import.
    assert [path for path in static if not re.search(r"\.[0-9a-f]{12}\.", path)] == []
    assert all(response.ok and "immutable" in response.headers["cache-control"] for response in static.values())
    assert faults == []


def test_no_script_imports_another_by_an_unhashed_name(site):
    """It would get a second copy of every module behind that one, and perhaps from another release."""
    scripts = [path.read_text() for path in site.data.glob("static/js/**/*.????????????.js")]
    imported = {name for script in scripts for name in re.findall(r"""["'`](\.[^"'`\s]*\.js)["'`]""", script)}
    assert {"../play/sidebar", "../site/share", "./replay-positions"} <= {name.rsplit(".", 2)[0] for name in imported}
    assert [name for name in imported if not re.search(r"\.[0-9a-f]{12}\.js$", name)] == []


@pytest.mark.parametrize("path", ["/admin/login/", "/api/docs/", "/accounts/login/", "/help/bots/"])
def test_every_file_that_a_page_names_was_collected(site, path):
    visitor = Visitor(site)
    files = re.findall(r'"(/static/[^"#]+)', visitor.get(path).text)
    assert {visitor.get(file).status for file in files} == {200}


def test_a_taken_port_is_said_plainly(site):
    second = site.manage("serve", "--port", str(site.port))
    assert second.returncode == 1
    assert second.stderr == f"CommandError: Port {site.port} is already in use. Choose another with --port.\n"


@pytest.mark.parametrize("role", ["web", "worker", "coach", "beat"])
def test_a_process_that_dies_is_started_again(site, role):
    dead = site.role(role)
    orphans = dead.children()
    dead.kill()
    wait_until(lambda: site.roles().get(role, dead) != dead, 60, "a new process")
    assert f"The {role} process ended with code -9; starting it again" in site.log
    wait_until(lambda: not any(map(is_alive, orphans)), what="its children to end")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_leaving_nothing_and_starts_again_with_the_same_key(site, number):
    wait_until(lambda: answers(site), 60, "the web server")
    guest = Visitor(site)
    game, key = guest.play(guest.new_game(), 5), site.data / "secret-key"
    family, secret = family_of(site), key.read_text()

    assert site.stop(number) == 0
    assert site.log.endswith("Twofold has stopped.\n")
    assert "Traceback" not in site.log
    wait_until(lambda: not any(map(is_alive, family)), 5, "every process to be gone")

    site.start()
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode)) == (secret, 0o600)
    assert Visitor(site, guest.cookies["sessionid"]).get(f"/games/{game.id}/").truth["revision"] == 5


def test_its_processes_end_even_if_it_is_killed_outright():
    with Site() as site:
        family = family_of(site.start("web", "worker", "beat"))
        assert len(family) >= 3
        site.process.kill()
        try:
            wait_until(lambda: not any(map(is_alive, family)), 60, "every process to end")
        finally:
            for process in filter(is_alive, family):
                process.kill()


def test_the_two_urls_move_all_state_off_the_disk_and_roles_can_run_apart():
    with Site("hosted", WEB_PROCESSES="2", WEB_THREADS="2") as site:
        site.start("web")
        assert (list(site.roles()), len(site.web_processes())) == (["web"], 2)
        Visitor(site).sign_up("ada").play_out("sprint")
        with redis.from_url(site.redis.url) as server:
            assert server.llen("default") == 1  # The verification, with no worker to take it.
            assert server.keys("*limit:new-runs*")
        assert {path.name for path in site.data.iterdir() if path.suffix != ".lock"} == {"secret-key", "static"}

        opened = "SELECT sessions FROM pg_stat_database WHERE datname = 'twofold'"
        visitor, before = Visitor(site), site.value(opened)
        assert {visitor.get("/healthz").status for _ in range(100)} == {200}
        site.stop()  # PostgreSQL counts a session by the time that it ends.
        assert site.value(opened) - before < 20

        site.start("worker")
        wait_until(lambda: "verified" in site.log, 60, "the verification")
        assert list(site.roles()) == ["worker"]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="It takes two cores.")
def test_two_web_processes_divide_the_cores_and_the_worker_may_use_all():
    with Site(WEB_PROCESSES="2") as site:
        site.start("web", "worker")
        first, second = (process.cpu_affinity() for process in site.web_processes())
        assert sorted(first + second) == site.role("worker").cpu_affinity() == site.process.cpu_affinity()


def answers(site):
    try:
        return Visitor(site).get("/healthz").status == 200
    except OSError:
        return False
