"""A player with 20,000 runs and 3,000 Dailies: what they cost beside one with 20 runs, and cost a bystander.

Costs are compared as medians of interleaved rounds. The bystander moves while the player leaves the rankings, joins
them, downloads their data and deletes their account.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from threading import Event

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.test import Client

from play import ranking_choice, tasks
from rankings.models import Relisting
from tests.benchmarks.timing import Browser, medians
from tests.helpers import PASSWORD, make_member, play_out, start
from tests.large_histories import give_past
from tests.processes.sites import SET_UPS, Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

LATER = datetime(2035, 3, 15, 12, 1, tzinfo=UTC)  # Daily #3057.
PAGES = {"title": "/", "stats": "/stats/", "calendar": "/dailies/", "me/": "/api/v1/me/"}
PENDING = """SELECT (SELECT count(*) FROM rankings_relisting) + (SELECT count(queued_at) FROM accounts_player)
    + (SELECT count(*) FROM rankings_entry WHERE status = 'pending')"""
FETCH = """import sys, urllib.request as web
print(len(web.urlopen(web.Request(sys.argv[1], headers={"Cookie": sys.argv[2]})).read()))"""


def expect(status, request, *arguments):
    assert request(*arguments).status_code == status


def page(path, player):
    browser = Browser(player)
    return lambda: partial(browser.request, path)


def opting(opt_in, player):
    """No worker runs, so each round begins with all the old rows in place."""
    (client := Client()).force_login(player.user)

    def prepare():
        cache.clear()
        ranking_choice.set_opt_in(player.pk, not opt_in)
        Relisting.objects.all().delete()
        return partial(expect, 200, client.patch, "/api/v1/me/", {"rankings_opt_in": opt_in}, "application/json")

    return prepare


def signing_in(player):
    """With a guest of one run. The tests' password hash is quick, so that the merge is what is timed."""

    def prepare():
        (client := Client()).post("/play/relaxed/new/")
        run = client.get("/play/relaxed/").context["run"]
        client.post(f"/games/{run.pk}/moves/", {"revision": 0, "moves": "LURD"})
        return partial(expect, 302, client.post, "/accounts/login/", {"login": str(player), "password": PASSWORD})

    return prepare


def verifying(player):
    return lambda: partial(tasks.verify, play_out(start(player, "sprint", seed=1)).pk)


def starting(player):
    return lambda: partial(start, player)


def test_a_large_history_at_most_doubles_each_cost(as_deployed, settings):
    settings.ALLOWED_HOSTS += ["testserver"]
    actions = {name: partial(page, path) for name, path in PAGES.items()}
    actions |= {"opt-out": partial(opting, False), "opt-in": partial(opting, True)}
    actions |= {"sign-in": signing_in, "verification": verifying, "new game": starting}
    with time_machine.travel(LATER):
        new = give_past(make_member("newcomer", ranked=True), runs=20, dailies=3)
        old = give_past(make_member("veteran", ranked=True), runs=20_000, dailies=3000)
        if connection.vendor == "postgresql":  # As autovacuum would have by now.
            connection.cursor().execute("ANALYZE")
        print(f"\n{connection.vendor}")
        ratios = {}
        for name, job in actions.items():
            ms = medians({"new": job(new), "old": job(old)}, 20)
            ratios[name] = ms["old"] / ms["new"]
            print(f"  {name}: {ms['new']:.1f} ms, then {ms['old']:.1f} ms: {ratios[name]:.2f} times")
    assert max(ratios.values()) <= 2, ratios


def slowest_move_during(site, action):
    """A bystander moves 20 times a second until the action, and all that it leaves to the worker, is done."""
    bystander, done, waits = Visitor(site), Event(), []
    game = bystander.play(bystander.new_game("huge"))

    def keep_moving():
        while not done.wait(0.05 * bool(waits)) or not waits:
            began = time.monotonic()
            bystander.play(game)
            waits.append(time.monotonic() - began)

    with ThreadPoolExecutor() as pool:
        moving, began = pool.submit(keep_moving), time.monotonic()
        try:
            action()
            answered = time.monotonic()
            wait_until(lambda: time.sleep(0.2) or not site.value(PENDING), 300, "the worker")
        finally:
            done.set()
        moving.result()
    return max(waits), answered - began, time.monotonic() - began


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_bystander_never_waits_a_quarter_of_a_second(set_up):
    """With one web process, so that the two share an interpreter as well as the database."""
    with Site(set_up, clock=LATER, durable=True, quiet=True) as site:
        veteran = Visitor(site.start("web", "worker")).sign_up("veteran")
        veteran.play_out("sprint")
        site.inside("give_past", "veteran", 20_000, 3000)
        guest, sizes = Visitor(site), []
        guest.play(guest.new_game())

        def post(path, **fields):
            assert veteran.post(path, **fields).status == 302

        def download(path):
            """Read in a process of its own, which keeps its bulk from delaying the bystander's thread."""
            command = [sys.executable, "-c", FETCH, site.url + path, f"sessionid={veteran.cookies['sessionid']}"]
            sizes.append(int(site.run(command).stdout))

        actions = {
            "pages": lambda: [veteran.get(path) for path in PAGES.values()],
            "sign-in": lambda: guest.sign_in("veteran"),
            "verification": lambda: veteran.play_out("sprint"),
            "opt-out": lambda: post("/settings/rankings/", rankings="leave"),
            "opt-in": lambda: post("/settings/rankings/", rankings="join"),
            "download": lambda: download("/settings/data.json"),
            "deletion": lambda: post("/settings/delete-account/", confirmed="yes", password=PASSWORD),
        }
        print(f"\n{set_up}")
        waits = {}
        for name, action in actions.items():
            veteran.connection.close()  # It may have idled for longer than the server keeps it.
            waits[name], answered, done = slowest_move_during(site, action)
            print(f"  {name}: answered in {answered:.2f} s, done in {done:.1f} s; slowest move {waits[name]:.3f} s")
        assert sizes[0] > 20_000_000
        assert site.value("SELECT count(*) FROM games_run") == len(actions)
        assert "Traceback" not in site.log
    assert max(waits.values()) < 0.25, waits
