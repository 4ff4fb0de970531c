"""Fingers and the mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.network import assert_agreed
from tests.helpers import LAST_MOVE, start

OPEN_BOARD = ". . . . / . 8 16 . / . 32 64 ."


class Hand:
    """Touches the board. Places are in pixels from a point in its top half."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)
        box = page.locator("#board").bounding_box()
        self.x, self.y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 4)

    def send(self, kind, *places):
        points = [{"x": self.x + x, "y": self.y + y, "id": finger} for finger, (x, y) in enumerate(places)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def down(self):
        self.send("touchStart", (0, 0))

    def drag(self, x, y):
        self.send("touchMove", (x, y))

    def lift(self):
        self.send("touchEnd")

    def swipe(self, x, y):
        self.down()
        self.drag(x, y)
        self.lift()

    @property
    def moves(self):
        # Chromium hands a drag to the page with the next frame.
        return self.page.evaluate("new Promise(requestAnimationFrame).then(() => Number(board.dataset.moveCount))")


class Mouse(Hand):
    def down(self, button="left"):
        self.drag(0, 0)
        self.page.mouse.down(button=button)

    def drag(self, x, y):
        self.page.mouse.move(self.x + x, self.y + y)

    def lift(self, button="left"):
        self.page.mouse.up(button=button)


@pytest.fixture
def run(member, transactional_db):
    return start(member, cells=OPEN_BOARD, seed=1)


@pytest.fixture
def finger(visit, member, run):
    return Hand(visit("/play/classic/", member, **PHONE))


@pytest.fixture
def mouse(visit, member, run):
    return Mouse(visit("/play/classic/", member))


@pytest.fixture(params=["finger", "mouse"])
def hand(request, visit):
    return request.getfixturevalue(request.param)


def test_a_drag_moves_once_at_14_px_before_the_lift(hand, run):
    for before, (x, y) in enumerate([(0, -1), (-1, 0), (0, 1), (1, 0)]):
        hand.down()
        hand.drag(13 * x, 13 * y)
        assert hand.moves == before
        hand.drag(14 * x, 14 * y)
        assert hand.moves == before + 1
        hand.drag(60 * y, 60 * x)
        hand.lift()
    assert_agreed(hand.page, run, "ULDR")


def test_a_flick_counts_on_release_from_8_px(hand, run):
    hand.swipe(7, 0)
    hand.down()
    hand.drag(-8, 0)
    assert hand.moves == 0
    hand.lift()
    assert_agreed(hand.page, run, "L")


def test_a_diagonal_drag_waits_for_a_clear_direction(finger, run):
    finger.down()
    finger.drag(30, 28)
    assert finger.moves == 0
    finger.drag(30, 60)
    assert finger.moves == 1
    finger.lift()
    assert_agreed(finger.page, run, "D")


def test_a_second_finger_cancels_and_the_next_swipe_works(finger, run):
    finger.down()
    finger.drag(10, 0)
    finger.send("touchStart", (10, 0), (60, 60))
    finger.send("touchMove", (80, 0), (130, 60))
    finger.lift()
    assert finger.moves == 0
    finger.swipe(-40, 0)
    assert_agreed(finger.page, run, "L")


def test_only_the_main_button_drags_and_it_may_start_beside_the_board(mouse, run):
    mouse.down("middle")
    mouse.drag(40, 0)
    mouse.lift("middle")
    mouse.drag(-500, 0)
    mouse.page.mouse.down()
    mouse.drag(0, 0)
    mouse.lift()
    mouse.swipe(0, 40)
    assert_agreed(mouse.page, run, "RD")
    assert mouse.page.evaluate("getSelection().toString()") == ""


@pytest.mark.parametrize("y", [70, 835], ids=["on the score", "under the arrows"])
def test_a_finger_may_start_anywhere_on_the_screen(finger, run, y):
    finger.y = y
    finger.swipe(-14, 0)
    assert_agreed(finger.page, run, "L")


def test_200_px_down_is_one_move_with_no_scroll_and_no_reload(finger, run):
    page = finger.page
    # The page fits the phone, so it is given somewhere to scroll to.
    page.evaluate("() => { document.body.style.height = '3000px'; scrollTo(0, 40); window.stayed = true; }")
    finger.down()
    for y in range(10, 201, 10):
        finger.drag(0, y)
    finger.lift()
    assert_agreed(page, run, "D")
    assert page.evaluate("scrollY") == 40
    assert page.evaluate("window.stayed") is True


def test_a_thumb_still_tapping_an_arrow_does_not_finish_the_run_that_it_locked(visit, member):
    member.celebration = False
    member.save()
    run = start(member, cells=LAST_MOVE)
    page = visit("/play/classic/", member, **PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate("() => { window.sent = 0; addEventListener('submit', () => sent++); }")
    page.get_by_role("button", name="Left").tap()
    expect(page.locator(".verdict-card")).to_be_visible()  # It moves the buttons, perhaps to under the thumb.
    box = page.locator("#finish button").bounding_box()
    page.touchscreen.tap(box["x"] + 30, box["y"] + 10)
    assert_agreed(page, run, "L")
    assert page.evaluate("sent") == 0

    page.clock.resume()
    expect(page.locator(".untouchable")).to_have_count(0)
    page.touchscreen.tap(box["x"] + 30, box["y"] + 10)
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()
