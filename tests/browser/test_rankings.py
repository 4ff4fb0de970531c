"""Finding one's way round the boards, and a result whose rank will never come."""

import re

import pytest
from playwright.sync_api import expect

from profiles import players
from tests.browser.conftest import PHONE
from tests.browser.network import delay
from tests.browser.traffic import asked_for, next_frame, unanswered
from tests.helpers import make_member, play_out, start
from tests.rankings.helpers import list_score
from tests.services import wait_until


@pytest.fixture
def crowd(transactional_db):
    members = [make_member(f"p{n}", ranked=True) for n in range(52)]
    for n, player in enumerate(members):
        list_score(player, 1000 - 4 * n)
    return members


def follow(page, name):
    page.get_by_role("link", name=name).click()


def test_the_address_and_the_screen_agree_after_back_twice_on_a_slow_connection(visit, crowd):
    page = visit("/rankings/")
    for number in (2, 3):
        follow(page, "Next")
        expect(page.get_by_text(f"Page {number} of 3")).to_be_visible()
    delay(page, 300)
    waiting = unanswered(page)
    for gap in (700, 100):
        for step, number in [(-1, 1), (1, 3)]:
            page.evaluate("([step, gap]) => { history.go(step); setTimeout(() => history.go(step), gap) }", [step, gap])
            expect(page).to_have_url(re.compile("/rankings/$" if number == 1 else "page=3$"))
            expect(page.get_by_text(f"Page {number} of 3")).to_be_visible()
            wait_until(lambda: next_frame(page) or not waiting, what="any older answer, which could spoil the page")
            next_frame(page)
            expect(page.get_by_text(f"Page {number} of 3")).to_be_visible()
    expect(page.locator("#boards")).to_have_count(1)


def test_on_a_phone_next_lands_at_the_top_ones_rank_leads_to_ones_row_and_the_period_stays(visit, crowd):
    page = visit("/rankings/", crowd[45], **PHONE)
    follow(page, "Next")
    expect(page.get_by_role("rowheader", name="p25")).to_be_in_viewport()
    follow(page, "This week")
    expect(page.get_by_text("Page 1 of 3")).to_be_visible()
    follow(page, "You are 46th")
    expect(page.locator("tr.own")).to_be_in_viewport(ratio=1)
    page.locator("tr.own a").last.click(trial=True)  # Nothing covers it.
    for tab in ("Sprint 300", "Daily", "Your Rankings", "Classic"):
        page.locator(".tabs").get_by_role("link", name=tab).click()
        expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
    expect(page.get_by_role("heading", level=2)).to_have_text("Classic, this week")


def test_a_pending_rank_stops_and_says_why_when_the_records_are_deleted_elsewhere(visit, rival):
    page = visit("/healthz", rival)
    page.clock.install()
    page.goto(play_out(start(rival)).get_absolute_url())
    expect(page.get_by_text("Rank pending")).to_be_visible()
    players.delete_online_records(rival.pk)
    expect(page.get_by_role("status").filter(has_text="No rank")).to_contain_text("You deleted your online records.")
    asked = asked_for(page)
    page.clock.run_for(3000)
    assert [url for url in asked if "/rankings/verdict/" in url] == []
