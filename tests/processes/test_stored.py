"""What each release stored opens whole in this one, on both databases."""

import gzip
import json
import re
from collections import Counter
from datetime import UTC, datetime
from urllib.parse import urlsplit
from uuid import UUID, uuid4

import pytest

from tests.browser.playing import press, saved
from tests.processes.sites import ROOT, SET_UPS, Site
from tests.processes.visitor import HTMX, Game, Visitor
from tests.services import wait_until
from tests.unfinished import FILES, KNOWN, QUEUED, REMOVED_TASK
from tests.unfinished import SECRET_KEY as KEY

STORED = ROOT / "tests/data/stored"
RELEASES = sorted(folder.name for folder in STORED.iterdir())
# Release 1.1.0 kept its journal in local storage, and later ones keep it in IndexedDB.
PUT_BACK = """({ storage, database }) => new Promise((resolve) => {
  Object.assign(localStorage, storage);
  if (!database) return resolve();
  const opening = indexedDB.open("twofold", 1);
  opening.onupgradeneeded = () => {
    const entries = opening.result.createObjectStore("journal", { keyPath: "key" });
    for (const entry of database) entries.put(entry);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""
PAGES = ["/", "/stats/", "/trophies/", "/dailies/", "/rankings/yours/", "/settings/"]


def as_far_as(then, now):
    """`now`, without the keys that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], value) for key, value in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def load(site, dump):
    site.data.mkdir()
    with site.connect() as database:
        (database.execute if site.postgres else database.executescript)(gzip.decompress(dump.read_bytes()).decode())
        database.commit()


def finds_all_and_plays_on(site, session, answers):
    player = Visitor(site, session)
    for path, then in answers.items():
        assert as_far_as(then, player.get(path).json()) == then, path
    runs = answers["/settings/data.json"]["runs"]
    kinds = [run["kind"] for run in player.get("/settings/data.json").json()["runs"]]
    assert kinds == [run.get("kind", "practice" if run["practice"] else "recorded") for run in runs]
    of_runs = [f"/games/{run['id']}/{'' if run['status'] == 'playing' else 'replay/'}" for run in runs]
    statuses = {path: player.get(path).status for path in PAGES + of_runs}
    assert {path: status for path, status in statuses.items() if status != 200} == {}

    game = Game("relaxed", player.get("/play/relaxed/"))
    assert player.send(game, "Z" * 40).truth["state"][2] == game.state.move_count - 40
    player.play(Game("relaxed", player.get("/play/relaxed/")), 5)


@pytest.mark.parametrize("set_up", SET_UPS)
@pytest.mark.parametrize("release", RELEASES)
def test_stored_data_is_migrated_and_opens_whole(release, set_up):
    known = json.loads((STORED / release / "known.json").read_text())
    with Site(set_up, datetime.fromtimestamp(known["clock"], UTC), SECRET_KEY=KEY) as site:
        load(site, STORED / release / f"{set_up}.sql.gz")
        site.start("web")
        for player in known["players"].values():
            finds_all_and_plays_on(site, **player)

        stranger = Visitor(site)
        assert stranger.get("/api/v1/me/", {"Authorization": f"Bearer {known['token']}"}).json()["streak"] == 2
        assert "Daily #11" in stranger.get(known["link"]).text
        assert [row["username"] for row in stranger.get("/api/v1/rankings/sprint/").json()["results"]] == ["Adá"]
        assert stranger.sign_in("adá").status == 302
        records = site.inside("records")
        assert records["kept"] == records["afresh"]


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_practice_run_of_the_first_release_points_to_its_own_players_run_on_those_tiles(set_up):
    with Site(set_up, SECRET_KEY=KEY) as site:
        load(site, STORED / "1.0.0" / f"{set_up}.sql.gz")
        daily = site.value("SELECT id FROM games_run WHERE puzzle = 11")
        with site.connect() as database:  # The stored one practises a Daily that its player never played.
            database.execute("CREATE TEMPORARY TABLE again AS SELECT * FROM games_run WHERE puzzle = 11")
            database.execute(f"UPDATE again SET id = '{uuid4().hex}', practice = true, unranked = 'practice'")
            database.execute("INSERT INTO games_run SELECT * FROM again")
            database.commit()
        assert site.manage("migrate").returncode == 0
        with site.connect() as database:
            origins = database.execute("SELECT kind, origin_id FROM games_run").fetchall()
    assert Counter(origins) == {("recorded", None): len(origins) - 2, ("practice", None): 1, ("practice", daily): 1}


@pytest.mark.parametrize("release", [path.parent.name for path in sorted(STORED.glob("*/journal.json"))])
def test_what_a_browser_held_unsaved_is_still_saved(release, browser):
    known, journal = (json.loads((STORED / release / f"{name}.json").read_text()) for name in ("known", "journal"))
    moment, session = datetime.fromtimestamp(known["clock"], UTC), known["players"]["ada"]["session"]
    with Site("embedded", moment, SECRET_KEY=KEY) as site:
        load(site, STORED / release / "embedded.sql.gz")
        site.start("web")
        before = site.value(sound := "SELECT sound FROM accounts_player WHERE id = 1")
        with browser.new_context(base_url=site.url, service_workers="block", timezone_id="UTC") as context:
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            context.clock.set_system_time(moment)
            (page := context.new_page()).goto("/healthz")
            page.evaluate(PUT_BACK, journal)
            page.goto("/help/")
            record = f"/api/v1/games/{journal['run']}/record/"
            wait_until(lambda: page.request.get(record).json().get("moves") == journal["moves"], what="the moves")
        assert site.value(sound) != before


@pytest.fixture(scope="module")
def upgraded():
    """The unfinished site of release 1.1.0, under this one. It has no beat, so only what was queued gets done."""
    with Site("embedded", datetime.fromtimestamp(KNOWN["clock"], UTC), SECRET_KEY=KEY) as site:
        for name, message in QUEUED.items():
            (site.data / name).parent.mkdir(parents=True, exist_ok=True)
            (site.data / name).write_bytes(message)
        with site.connect() as database:
            database.executescript(FILES["database.sql"].decode())
        yield site.start("web", "worker", "coach")


def test_a_ticket_issued_before_the_upgrade_starts_a_ranked_run(upgraded):
    ticket, player = KNOWN["tickets"][0], Visitor(upgraded, KNOWN["cookies"]["sessionid"])
    start = {"ticket": ticket["signed"], "mode": "sprint", "seed": ticket["seed"], "length": 4}
    assert player.post(f"/games/{ticket['id']}/moves/", HTMX, revision=0, moves="LURD", **start).status == 200
    assert upgraded.value(f"SELECT unranked FROM games_run WHERE seed = {ticket['seed']}") == ""


def test_slips_made_before_the_upgrade_can_be_printed(upgraded):
    assert upgraded.inside("slips", KNOWN["sheet"]) == KNOWN["slips"]


def test_a_page_left_open_through_the_upgrade_still_saves_its_moves(upgraded, browser):
    def released_script(route):
        route.fulfill(body=FILES[urlsplit(route.request.url).path[1:]], content_type="text/javascript")

    with browser.new_context(base_url=upgraded.url, service_workers="block", timezone_id="UTC") as context:
        context.add_cookies(
            [{"name": name, "value": value, "url": upgraded.url} for name, value in KNOWN["cookies"].items()]
        )
        context.clock.set_system_time(KNOWN["clock"])
        context.route(
            "**/play/relaxed/", lambda route: route.fulfill(body=FILES["page.html"], content_type="text/html")
        )
        context.route("**/static/js/*", released_script)
        (page := context.new_page()).goto("/play/relaxed/")
        record = f"/api/v1/games/{KNOWN['open']}/record/"
        before = page.request.get(record).json()["moves"]
        press(page, KNOWN["next_moves"])
        saved(page)
        assert page.request.get(record).json()["moves"] == before + KNOWN["next_moves"]


def test_a_score_queued_before_the_upgrade_is_verified(upgraded):
    status = f"SELECT status FROM rankings_entry WHERE run_id = '{UUID(KNOWN['ranked']).hex}'"
    wait_until(lambda: upgraded.value(status) == "verified", 120, "the verdict")


def test_a_review_queued_before_the_upgrade_is_made_and_filed(upgraded):
    filed = f"SELECT filed FROM games_review WHERE run_id = '{UUID(KNOWN['reviewed']).hex}'"
    wait_until(lambda: upgraded.value(filed), 300, "the review")


def test_of_the_messages_queued_before_the_upgrade_only_a_prepared_downloads_is_dropped(upgraded):
    wait_until(lambda: not any((upgraded.data / name).exists() for name in QUEUED), 300, "the queues to empty")
    assert re.findall(r"unregistered task of type '(.+?)'", upgraded.log) == [REMOVED_TASK]
    assert "raised unexpected" not in upgraded.log


def test_renamed_models_keep_their_content_types_and_permissions(upgraded):
    joined = "SELECT model FROM auth_permission JOIN django_content_type ON django_content_type.id = content_type_id"
    assert upgraded.value(f"{joined} WHERE codename = 'change_setback'") == "taskretry"
    assert upgraded.value("SELECT count(*) FROM django_content_type WHERE model IN ('setback', 'yardstick')") == 0
    assert upgraded.value("SELECT count(*) FROM auth_permission WHERE codename LIKE '%yardstick'") == 0


def test_prepared_downloads_leave_no_permission_or_retry_behind(upgraded):
    assert upgraded.value("SELECT count(*) FROM auth_permission WHERE codename LIKE '%export%'") == 0
    assert upgraded.value(f"SELECT count(*) FROM games_setback WHERE task = '{REMOVED_TASK}'") == 0
