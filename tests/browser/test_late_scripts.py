"""Some scripts are fetched once the page is up, and the connection may be gone by then."""

import re

from playwright.sync_api import expect

from games.models import Run
from tests.browser.conftest import PHONE
from tests.browser.network import assert_agreed, intercept
from tests.browser.playing import click, press, ready
from tests.browser.test_endings import NEARLY_LOCKED
from tests.browser.test_friends import challenge_link
from tests.helpers import legal_moves, play_out, start

LATE = re.compile(r"/js/\w+/(celebrations|challenger-score|install|service-worker|share|sidebar)\.js")


def without_late_scripts(visit, path, player=None, **options):
    page = visit("/healthz", player, **options)
    intercept(page, lambda route: route.abort(), pattern=LATE)
    page.goto(path)
    return page


def test_a_run_is_played_to_its_result_and_share_says_that_it_failed(visit, member):
    run = start(member, "daily", cells=NEARLY_LOCKED, score=1000)
    page = without_late_scripts(visit, "/play/daily/", member, viewport={"width": 1366, "height": 768})
    press(page, "L")
    expect(page.get_by_label("Text to share")).to_have_value(re.compile("1,016 points"))
    click(page, "Share")
    expect(page.locator("#notices")).to_contain_text("That didn't go through.")
    run.refresh_from_db()
    assert (run.status, run.score) == ("finished", 1016)


def test_a_challenge_is_played_against_the_makers_final_score(visit, member):
    source = play_out(start(member, seed=7))
    maker = visit(source.get_absolute_url(), member, **PHONE)
    link = challenge_link(maker)
    guest = without_late_scripts(visit, "/help/", **PHONE)
    guest.goto(link)
    guest.get_by_label("Your nickname").fill("Sam")
    guest.keyboard.press("Enter")
    ready(guest)
    run = Run.objects.open().get(kind="challenge")
    press(guest, moves := legal_moves(run, 5))
    assert_agreed(guest, run, moves)
    expect(guest.locator("#pace")).to_have_text(f"To beat {source.score:,}")
