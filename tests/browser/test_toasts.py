"""Trophy toasts: several are one, and one that was not read comes back."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import press, saved
from tests.helpers import start

HOLD_NOTICES = "() => addEventListener('animationstart', ({ target }) => target.getAnimations()[0].pause())"
ADD_NOTICE = "() => notices.append(Object.assign(document.createElement('p'), { className: 'notice' }))"


def test_a_toast_that_was_read_leaves_by_itself_and_does_not_come_back(visit, member):
    start(member, cells="16 16 . .")
    page = visit("/play/classic/", member)
    with page.expect_response("**/trophies/read/"):
        press(page, "L")
    expect(page.locator(".toast")).to_have_count(0)
    page.goto("/help/")
    expect(page.locator(".toast")).to_have_count(0)


def test_a_toast_that_waits_when_the_page_is_left_is_on_the_next_page(visit, member):
    start(member, cells="16 16 . .")
    page = visit("/play/classic/", member)
    page.evaluate(HOLD_NOTICES)
    page.evaluate(ADD_NOTICE)
    press(page, "L")
    expect(page.locator(".toast")).to_have_css("opacity", "0")
    with page.expect_response("**/trophies/read/"):
        page.goto("/help/")
        expect(page.locator(".toast > span:last-child")).to_have_text("Trophy earned: A little seed")
    assert not member.awards.get().toast_unread


def test_trophies_from_two_moves_join_in_one_toast(visit, member):
    start(member, cells="16 16 32 .")
    page = visit("/play/classic/", member)
    page.evaluate(HOLD_NOTICES)
    press(page, "L")
    expect(page.locator(".toast > span:last-child")).to_have_text("Trophy earned: A little seed")
    press(page, "L")
    expect(page.locator(".toast > span:last-child")).to_have_text(["2 trophies earned: Growing strong · A little seed"])


def test_trophies_that_soon_follow_a_toast_wait_and_come_together(visit, member):
    start(member, cells="16 16 32 64")
    page = visit("/healthz", member)
    page.clock.install()
    page.goto("/play/classic/")
    with page.expect_response("**/trophies/read/"):
        press(page, "L")
    expect(page.locator(".toast")).to_have_count(0)
    for _ in range(2):
        press(page, "L")
        saved(page)
    assert page.locator(".toast").count() == 0
    page.clock.fast_forward("02:00")
    expect(page.locator(".toast")).to_contain_text("Making progress")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (667, 375), (760, 360)])
def test_a_toast_leaves_the_buttons_and_the_score_uncovered(visit, member, width, height):
    start(member, cells="256 256 . .")
    page = visit("/play/classic/", member, viewport={"width": width, "height": height})
    page.evaluate(HOLD_NOTICES)
    press(page, "L")
    toast = page.locator(".toast").bounding_box()
    back, help_link = (page.get_by_role("link", name=name).bounding_box() for name in ("Back to title", "Help"))
    assert toast["x"] >= back["x"] + back["width"]
    assert toast["x"] + toast["width"] <= help_link["x"]
    assert toast["y"] + toast["height"] <= page.locator("#score").locator("..").locator("dt").bounding_box()["y"]
