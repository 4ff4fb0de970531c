"""What each release stored opens whole in this one, on both databases."""

import gzip
import json
from collections import Counter
from datetime import UTC, datetime
from uuid import uuid4

import pytest

from tests.processes.sites import ROOT, SET_UPS, Site
from tests.processes.visitor import Game, Visitor
from tests.services import wait_until

STORED = ROOT / "tests/data/stored"
KEY = "a key that signs only the sessions in this test data"
RELEASES = sorted(folder.name for folder in STORED.iterdir())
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
    assert [path for path in PAGES + of_runs if player.get(path).status != 200] == []

    game = Game("relaxed", player.get("/play/relaxed/"))
    assert player.send(game, "Z" * 40, "undo").truth["state"][2] == game.state.move_count - 40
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
        with browser.new_context(base_url=site.url, service_workers="block", timezone_id="UTC") as context:
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            context.clock.set_system_time(moment)
            (page := context.new_page()).goto("/healthz")
            page.evaluate("(stored) => void Object.assign(localStorage, stored)", journal["storage"])
            page.goto("/help/")
            record = f"/api/v1/games/{journal['run']}/record/"
            wait_until(lambda: page.request.get(record).json().get("moves") == journal["moves"], what="the moves")
        assert site.value("SELECT sound FROM accounts_player WHERE id = 1")
