"""Some scripts arrive after others have begun, or never: the connection may be gone by then."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Run
from tests.browser.conftest import PHONE
from tests.browser.network import (
    assert_agreed,
    cut,
    intercept,
    long_run,
    mend,
    next_held,
    unsaved_entries,
    wait_until_stored,
)
from tests.browser.playing import cells, click, press, ready, stocked, wait_until_written
from tests.browser.test_endings import NEARLY_LOCKED
from tests.browser.test_friends import challenge_link
from tests.dailies.days import at
from tests.helpers import act, legal_moves, play_out, start
from tests.services import wait_until

LATE = re.compile(r"/js/\w+/(celebrations|challenger-score|install|service-worker|share|sidebar|toasts)\.js")


def without_late_scripts(visit, path, player=None, **options):
    page = visit("/healthz", player, **options)
    intercept(page, lambda route: route.abort(), pattern=LATE)
    page.goto(path)
    return page


def hold_script(page, name):
    held = []
    intercept(page, lambda route: held.append(route), pattern=f"**/js/pages/{name}.js")
    return held


def test_a_first_visitor_gets_their_own_days_puzzle_though_the_zone_is_answered_before_the_last_script(visit):
    with at("2026-11-02 18:31"):
        page = visit("/healthz", timezone_id="Asia/Kolkata")
        held = hold_script(page, "play")
        page.goto("/", wait_until="commit")
        expect(page.get_by_text("A new Daily is open")).to_be_visible()
        next_held(page, held).continue_()
        expect(page.get_by_role("heading", name="Daily #3")).to_be_visible()


def test_the_title_page_is_drawn_again_for_a_new_zone_while_an_earlier_redraw_is_on_its_way(visit, member):
    with at("2026-11-02 18:31"):
        page = visit("/healthz", member, timezone_id="Asia/Kolkata")
        reports, redraws = [], []
        intercept(page, lambda route: reports.append(route), pattern="**/time-zone/")
        page.goto("/")
        intercept(page, lambda route: redraws.append(route), pattern=page.url)
        page.evaluate("htmx.trigger(document.body, 'refresh')")
        earlier = next_held(page, redraws)
        outdated = earlier.fetch()
        next_held(page, reports).continue_()
        expect(page.get_by_text("A new Daily is open")).to_be_visible()
        earlier.fulfill(response=outdated)
        next_held(page, redraws).continue_()
        expect(page.get_by_role("heading", name="Daily #3")).to_be_visible()


@pytest.mark.parametrize("script", ["title", "toasts"])
def test_the_title_page_shows_moves_that_were_saved_before_its_last_script(visit, member, script):
    _, moves = long_run(member, 30)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    wait_until_stored(page, moves)
    score, held = page.inner_text("#score"), hold_script(page, script)
    page.goto("/", wait_until="commit")
    late = next_held(page, held)
    mend(page)
    wait_until(lambda: not unsaved_entries(page), what="the moves to be saved")
    late.continue_()
    expect(page.locator(".mode[data-mode=classic] dd").first).to_have_text(score)


@pytest.mark.parametrize("path", ["/play/classic/", "/"])
def test_a_new_game_that_was_saved_before_the_play_script_arrived_stays_on_the_board(visit, member, path):
    act(*long_run(member, 3))
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    page.keyboard.press("r")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")
    press(page, "LDRULD")
    wait_until_written(page)
    board, held = cells(page), hold_script(page, "play")
    page.route("**/kit/", lambda route: route.abort())  # It would bring the new game too, but only later.
    page.goto(path, wait_until="commit")
    late = next_held(page, held)
    mend(page)
    wait_until(lambda: not unsaved_entries(page), what="the new game to be saved")
    late.continue_()
    assert cells(page) == board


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
