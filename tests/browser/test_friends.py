"""Friends on phones: a club round the Daily, and a challenge with a guest."""

import re

import pytest
from playwright.sync_api import expect

from clubs.models import Challenge, Club
from games import log
from games.engine import states
from games.models import Run
from tests.browser.conftest import PHONE
from tests.browser.playing import click, press, ready, saved
from tests.browser.test_accessibility import violations
from tests.clubs.helpers import challenge_of, club_of, scored
from tests.helpers import PASSWORD, act, legal_moves, make_member, play_out, start


def challenge_link(page):
    """Make a challenge of the result that the page shows."""
    click(page, "Challenge a friend")
    return re.search(r"http\S+", page.get_by_label("Text to share").input_value())[0]


def play_the_daily(page, moves, new_member=False):
    """From the club's page and back to it, by way of the result. Return the score."""
    click(page, "Play the Daily")
    if new_member:
        click(page, "Not now")  # The rankings are offered once, and a club needs none.
    ready(page)
    run = Run.objects.open().get()
    press(page, legal_moves(run, moves))
    expect(page.locator("#board")).to_have_attribute("data-move-count", str(moves))
    saved(page)
    click(page, "End run")
    click(page, "Yes, end it")
    page.get_by_role("region", name="In your clubs").get_by_role("link", name="Lunch break").click()
    run.refresh_from_db()
    return run.score


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_three_friends_in_three_zones_see_one_order(visit):
    west, middle, east = "Pacific/Honolulu", "Europe/Paris", "Asia/Tokyo"
    ada, cy = make_member("ada", time_zone=west), make_member("cy", time_zone=middle)
    owner = visit("/", ada, timezone_id=west, **PHONE)
    click(owner, "Friends")
    owner.get_by_label("The club's name").fill("Lunch break")
    click(owner, "Make the club")
    link = owner.get_by_label("Invite link", exact=True).input_value()
    expect(owner.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    guest, screens = visit(link, timezone_id=east, **PHONE), [link]
    guest.on("framenavigated", lambda frame: screens.append(frame.url))
    click(guest, "Sign up and join")
    guest.get_by_label("Username").fill("bea")
    guest.get_by_label("Password").fill(PASSWORD)
    click(guest, "Sign up")
    expect(guest.get_by_role("heading", level=1)).to_have_text("Lunch break")
    assert len(screens) == 3
    assert screens[-1].endswith(Club.objects.get().get_absolute_url())

    third = visit(link, cy, timezone_id=middle, **PHONE)
    click(third, "Join the club")
    click(owner, "Daily")
    scores = {"ada": play_the_daily(owner, 12)}
    expect(owner.locator(".absent .name")).to_have_text(["bea", "cy"])
    scores |= {"bea": play_the_daily(guest, 25, new_member=True), "cy": play_the_daily(third, 4)}

    assert scores["bea"] > scores["ada"] > scores["cy"]
    for page in (third, guest, owner):  # The first two pages were drawn before the last result.
        expect(page.locator(".club-ranks .name")).to_have_text(["bea", "ada", "cy"])
    assert f"1. bea {scores['bea']}" in owner.get_by_label("The day's standings").input_value()
    assert violations(owner) == []
    assert fits(owner) is True
    click(owner, "bea")
    expect(owner.get_by_role("heading", level=1)).to_have_text("bea")


@pytest.mark.parametrize("control", [".club-ranks .name", "[data-share=copy]"])
def test_the_focus_stays_where_it_was_when_the_board_refreshes(visit, member, rival, control):
    scored(member, "daily", 100)
    page = visit(club_of(member, rival).get_absolute_url(), member)
    expect(page.locator(control)).to_be_visible()
    page.locator(control).focus()
    scored(rival, "daily", 40)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".club-ranks .name")).to_have_text(["ada", "rival"])
    expect(page.locator(control).first).to_be_focused()


def test_a_guest_takes_a_challenge_at_the_makers_pace_and_both_compare(visit, member):
    source = play_out(start(member, seed=7))
    paces = [state.score for state in states(log.record_of(source))]
    maker = visit(source.get_absolute_url(), member, **PHONE)
    link = challenge_link(maker)

    guest = visit("/help/", service_workers="allow", **PHONE)
    guest.goto(link)
    guest.get_by_label("Your nickname").fill("Sam")
    guest.get_by_role("button", name="Play").click()
    ready(guest)
    expect(guest.get_by_role("button", name=re.compile("Undo|New game"))).to_have_count(0)
    run = Run.objects.open().get(kind="challenge")
    moves = legal_moves(run, 30, "URLD")
    press(guest, moves[:10])
    expect(guest.locator("#pace-score")).to_have_text(str(paces[10]))
    guest.wait_for_function("() => navigator.serviceWorker.controller")
    guest.context.set_offline(True)
    press(guest, moves[10:20])
    guest.reload()
    expect(guest.locator("#pace-score")).to_have_text(str(paces[20]))
    press(guest, moves[20:])
    expect(guest.locator("#pace-score")).to_have_text(str(paces[30]))
    guest.context.set_offline(False)
    saved(guest)

    run.refresh_from_db()
    rest = legal_moves(run, 1000, "URLD")
    act(run, rest[:-1])
    guest.goto(link)
    ready(guest)
    expect(guest.locator("#board")).to_have_attribute("data-move-count", str(run.move_count))
    press(guest, rest[-1])
    click(guest, "Results and replays")
    run.refresh_from_db()
    guest.get_by_role("slider").fill("30")
    both = [list(states(log.record_of(each)))[30] for each in (run, source)]
    for board, state in zip(guest.locator(".sides .board").all(), both, strict=True):
        expect(board).to_have_attribute("data-cells", ",".join(map(str, state.cells)))
    expect(guest.locator("#race polyline")).to_have_count(2)
    assert violations(guest) == []
    assert fits(guest) is True

    maker.goto("/")
    maker.get_by_role("link", name="1 new attempt").click()
    expect(maker.get_by_role("row", name="Sam")).to_contain_text(f"{run.score:,}")
    click(maker, "Send a rematch")
    expect(maker.locator("#board")).to_have_attribute("data-move-count", "0")
    assert Challenge.objects.get(rematch_of__run=source).run.seed != source.seed


def test_a_members_link_leads_straight_into_the_game(visit, member, rival):
    page = visit("/help/", member)
    page.goto(challenge_of(scored(rival, "sprint", 900)).get_absolute_url(), wait_until="commit")
    expect(page.locator("#pace")).to_contain_text("900")


def test_a_member_with_no_club_is_not_offered_another(visit, member):
    page = visit("/clubs/", member, **PHONE)
    expect(page.get_by_role("button", name="Make the club")).to_be_visible()
    expect(page.get_by_text("Make another club")).to_be_hidden()
