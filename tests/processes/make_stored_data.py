"""Makes a release's stored data for test_stored.py, by living in a real site for two days.

    DJANGO_SETTINGS_MODULE=tests.settings .venv/bin/python -m tests.processes.make_stored_data NAME

Add a folder when a release stores something new. Never make an old one again.
"""
# ruff: noqa: E402

import gzip
import json
import re
import subprocess
import sys

import django
from playwright.sync_api import sync_playwright

django.setup()

from tests.browser.conftest import chromium_path
from tests.browser.playing import click, on_screen, press, stocked, stored_entries
from tests.helpers import legal_moves
from tests.processes.audit import wait_for_verdicts
from tests.processes.sites import NOON, Site
from tests.processes.test_stored import STORED
from tests.processes.visitor import HTMX, Game, Visitor, confirm
from tests.services import postgres_program, wait_until
from tests.unfinished import SECRET_KEY as KEY

DAY = 24 * 60 * 60


class Patient(Visitor):
    """It may wait for longer than the server keeps an idle connection."""

    def request(self, *arguments, **options):
        self.connection.close()
        return super().request(*arguments, **options)


def undo(visitor, game):
    before = game.state
    visitor.play(game)
    game.state = before
    confirm(game, "Z", visitor.send(game, "Z"))


def live(site):
    """Store some of all that players and staff can. Returns the visitors, a token and a public link."""
    ada, guest = Patient(site).sign_up("Adá", email="ada@example.com"), Patient(site)
    ada.post("/settings/", theme="karakusa", appearance="dark", ask_before_undo="on")
    ada.play_out("daily")
    site.skip(DAY)
    wait_until(lambda: ada.get("/api/v1/dailies/today/").json()["number"] == 11, what="the next day")
    daily = ada.play_out("daily")
    link = re.search(r"/shared/[\w-]+/", ada.submit(f"/games/{daily.id}/link/").text)[0]
    sprint = ada.play_out("sprint")
    ada.submit(f"/games/{sprint.id}/review/new/")
    ada.play(ada.new_game("classic"), 20)
    undo(ada, assisted := ada.new_game("classic"))
    ada.submit(f"/games/{ada.play(assisted, 1000).id}/finish/")
    undo(ada, ada.play(ada.new_game("relaxed"), 150))
    ada.submit("/dailies/1/practice/")
    token = re.search(r'id="secret" value="([^"]+)"', ada.submit("/settings/tokens/", name="A bot").text)[1]
    guest.play(guest.new_game("relaxed"), 70)
    guest.post("/settings/time-zone/", time_zone="Pacific/Kiritimati")
    wait_for_verdicts(site)
    wait_until(lambda: site.value("SELECT count(*) FROM training_accuracy"), 300, "the review")
    meet_friends(site, ada, guest, sprint)
    study(site, ada)
    learn(site, ada, sprint)
    play_a_round(site, ada, guest)
    site.inside("set_up_as_host")
    return {"ada": ada, "guest": guest}, token, link


def meet_friends(site, ada, guest, sprint):
    bea = Patient(site).sign_up("bea")
    club = json.loads(ada.post("/api/v1/clubs/", name="Commuters").text)
    assert bea.post("/api/v1/clubs/join/", invite=club["invite"]).status in {200, 201}
    assert bea.post("/report/?name=Ad%C3%A1", about="name", note="A test of the form.").status == 302
    challenge = ada.post("/api/v1/challenges/", run=sprint.id).json()
    attempt = guest.post(f"/api/v1/challenges/{challenge['id']}/play/").json()
    guest.play(Game("sprint", guest.get(f"/games/{attempt['id']}/")), 1000)


def study(site, ada):
    """A drill, a hint, another size, and the losing line of a conflict."""
    drill = re.search(r"/training/[\w-]+/", ada.get("/training/").text)[0]
    for direction in "UDLR":
        ada.post(drill, move=direction)
    practice = Game("daily", ada.submit("/dailies/2/practice/"))
    ada.post(f"/games/{practice.id}/hint/", HTMX)
    wait_until(lambda: site.value("SELECT count(advice) FROM training_hint"), 60, "the hint")
    huge = ada.new_game("huge")
    for order in ("LRUD", "UDLR"):
        ada.post(f"/games/{huge.id}/moves/", HTMX, version=2, revision=0, moves=legal_moves(huge, 30, order))


def learn(site, ada, sprint):
    """Lessons, a guided game, a timed run, verdicts, an import and a studied position."""
    assert ada.post("/settings/switch/", HTMX, lessons_done="12", home_corner="UR").status == 204
    ada.play(Game("classic", ada.submit("/learn/guided/", tile=256, corner="UR")), 10)
    timed = ada.new_game("large")
    fields = {"version": 2, "revision": 0, "moves": timed.press(300), "time": 90_000, "splits": "256:80000"}
    assert ada.post(f"/games/{timed.id}/moves/", HTMX, **fields).status == 200
    assert ada.get("/stats/").status == 200
    saved = ada.get(f"/games/{sprint.id}/replay.vrs").text.encode()
    assert ada.request("POST", "/api/v1/imports/", saved, {"Content-Type": "text/plain"}).status == 201
    ada.get("/study/1100230045006789/")


def play_a_round(site, ada, guest):
    """A room that is left with its round in play."""
    room = f"/api/v1/rooms/{ada.post('/api/v1/rooms/', round='timed', seconds=60).json()['code']}/"
    for nickname, player in {"Adá": ada, "Sam": guest}.items():
        assert player.post(f"{room}join/", nickname=nickname).status == 200
    ada.post(f"{room}start/")
    wait_until(lambda: ada.get(room).json()["state"] == "playing", what="the round")
    for player in (ada, guest):
        run = player.get(room).json()["run"]
        moves = f"/api/v1/games/{run['id']}/moves/"
        assert player.post(moves, revision=0, moves="LDRU" * 5).status == 200


def leave_unsaved(site, session):
    """A browser's storage, with a Mini begun from a ticket and a setting, neither of which has reached the server."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_context(base_url=site.url, service_workers="block", timezone_id="UTC").new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.clock.set_system_time(NOON.timestamp() + DAY + 600)
        page.goto("/play/mini/")
        click(page, "New game")
        stocked(page)
        page.context.set_offline(True)
        click(page, "New game")
        press(page, moves := legal_moves(run := on_screen(page), 8))
        click(page, "Mute")
        wait_until(lambda: stored_entries(page, "change"), what="the setting to be stored")
        return {"database": stored_entries(page), "run": run.pk, "moves": moves}


def knowledge_of(visitor):
    """All that a player can see of their own data."""
    answers = {path: visitor.get(path).json() for path in ("/settings/data.json", "/api/v1/me/", "/api/v1/games/")}
    return {"session": visitor.cookies["sessionid"], "answers": answers}


def dump_postgresql(source):
    with Site("hosted", SECRET_KEY=KEY) as site:
        source.manage("backup", site.folder / "backup").check_returncode()
        site.manage("restore", "backup").check_returncode()
        command = [postgres_program("pg_dump"), "--no-owner", "--inserts", site.environment["DATABASE_URL"]]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return "\n".join(line for line in lines if not line.startswith("\\"))  # Those are for psql alone.


def store(folder):
    with Site(quiet=True, SECRET_KEY=KEY) as site:
        visitors, token, link = live(site.start())
        journal = leave_unsaved(site, visitors["ada"].cookies["sessionid"])
        site.role("beat").suspend()
        players = {name: knowledge_of(visitor) for name, visitor in visitors.items()}
        site.kill()
        with site.connect() as database:
            dumps = {"embedded": "\n".join(database.iterdump())}
        dumps["hosted"] = dump_postgresql(site)
    folder.mkdir(parents=True)
    for set_up, dump in dumps.items():
        (folder / f"{set_up}.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    known = {"clock": NOON.timestamp() + DAY + 3600, "token": token, "link": link, "players": players}
    (folder / "journal.json").write_text(json.dumps(journal, ensure_ascii=False) + "\n")
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    store(STORED / sys.argv[1])
