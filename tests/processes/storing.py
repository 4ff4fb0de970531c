"""Makes a release's stored data for test_stored.py, by living in a real site for two days.

    DJANGO_SETTINGS_MODULE=tests.settings .venv/bin/python -m tests.processes.storing NAME

Add a folder when a release stores something new. Never make an old one again.
"""

import gzip
import json
import re
import subprocess
import sys

from tests.processes.audit import wait_for_verdicts
from tests.processes.sites import NOON, ROOT, Site
from tests.processes.visitor import Visitor, confirm
from tests.services import postgres_program, wait_until

STORED = ROOT / "tests/data/stored"
KEY = "a key that signs only the sessions in this test data"
DAY = 24 * 60 * 60


def undo(visitor, game):
    before = game.state
    visitor.play(game)
    game.state = before
    confirm(game, "Z", visitor.send(game, "Z", f"undo-{game.revision}"))


def live(site):
    """Leave at least one row in every table of ours. Returns the visitors, a token and a public link."""
    ada, guest = Visitor(site).sign_up("Adá", email="ada@example.com"), Visitor(site)
    ada.post("/settings/", theme="karakusa", appearance="dark", ask_before_undo="on")
    ada.play_out("daily")
    site.skip(DAY)
    wait_until(lambda: ada.get("/api/v1/dailies/today/").json()["number"] == 11, what="the next day")
    daily = ada.play_out("daily")
    link = re.search(r"/shared/[\w-]+/", ada.submit(f"/games/{daily.id}/link/").text)[0]
    ada.submit(f"/games/{ada.play_out('sprint').id}/review/new/")
    ada.play(ada.new_game("classic"), 20)
    undo(ada, assisted := ada.new_game("classic"))
    ada.submit(f"/games/{ada.play(assisted, 1000).id}/finish/")
    undo(ada, ada.play(ada.new_game("relaxed"), 150))
    ada.submit("/dailies/1/practice/")
    token = re.search(r'id="secret" value="([^"]+)"', ada.submit("/settings/tokens/", name="A bot").text)[1]
    guest.play(guest.new_game("relaxed"), 70)
    guest.post("/settings/time-zone/", time_zone="Pacific/Kiritimati")
    wait_for_verdicts(site)
    wait_until(lambda: site.value("SELECT count(report) FROM games_review"), 300, "the review")
    return {"ada": ada, "guest": guest}, token, link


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
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    store(STORED / sys.argv[1])
