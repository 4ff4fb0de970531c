"""The lessons, in the browser."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from coach.course.content import content_of
from coach.course.lessons import LESSONS
from coach.habits import kept_moves
from coach.habits.corners import MIRRORS
from tests.browser.conftest import PHONE
from tests.browser.playing import click, press
from tests.browser.test_accessibility import violations
from tests.helpers import make_member
from tests.services import wait_until

EXAMPLE, FIRST_PUZZLE, GAME = 1, 2, 6
SAME_TILES = "crypto.getRandomValues = ((real) => (array) => (array.length === 1 ? array.fill(7) : real(array)))"


def open_at(page, step):
    """As after a reload at that step."""
    expect(page.locator("#lesson")).to_have_attribute("data-scene", re.compile("."))
    page.evaluate("(step) => history.replaceState({ step }, '')", step)
    page.add_init_script(f"{SAME_TILES}(crypto.getRandomValues.bind(crypto))")
    page.reload()
    expect(page.locator("#steps")).to_have_attribute("value", str(step))
    return page


def cells(page):
    return tuple(map(int, page.get_attribute("#lesson-board .board", "data-cells").split(",")))


def win_the_game(page, number, corner="DL"):
    while page.get_attribute("#lesson", "data-scene") == "game":
        press(page, kept_moves(cells(page), corner, number)[0])
    expect(page.locator("#notes")).to_contain_text(f"You made {LESSONS[number].goal}!")


def wrong_move(puzzle):
    return next(way for way, outcome in puzzle["outcomes"].items() if not outcome["right"])


def test_a_visitor_takes_a_lesson_by_keyboard_in_the_corner_that_they_pick(visit):
    page = visit("/learn/", **PHONE)
    page.get_by_text("Start the lesson").first.click()
    page.get_by_role("radio", name="Top right").check()
    expect(page.locator("#notes")).to_contain_text("Swipe Down only when")
    click(page, "Next")
    click(page, "Your turn")
    for puzzle in content_of(LESSONS[1])["puzzles"]:
        assert cells(page) == MIRRORS["UR"].board(puzzle["cells"])
        press(page, kept_moves(cells(page), "UR", 1)[0])
        page.keyboard.press("Enter")
    win_the_game(open_at(page, GAME), 1, "UR")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Lesson 1 done!")
    wait_until(lambda: Player.objects.filter(home_corner="UR", lessons_done="1").exists(), what="the progress")
    assert violations(page) == []


def test_the_example_shows_a_wrong_move_and_then_the_right_one(visit):
    page = visit("/learn/2/", make_member("ada", home_corner="DL"))
    expect(page.locator("#prompt")).to_have_text(str(LESSONS[2].habit))
    page.clock.install()
    click(page, "Watch again")
    page.clock.run_for(10_000)
    wrong, right = content_of(LESSONS[2])["example"]["outcomes"].values()
    expect(page.locator("#notes p")).to_contain_text([wrong["words"], right["words"]])
    expect(page.locator("[data-lit=good]")).to_have_count(len(right["good"]))


def test_a_wrong_answer_says_why_and_the_board_goes_back(visit):
    page, puzzle = open_at(visit("/learn/5/", **PHONE), FIRST_PUZZLE), content_of(LESSONS[5])["puzzles"][0]
    press(page, way := wrong_move(puzzle))
    expect(page.locator("#notes")).to_contain_text(puzzle["outcomes"][way]["words"])
    expect(page.locator("#lesson-board .board")).to_have_attribute("data-cells", ",".join(map(str, puzzle["cells"])))
    assert violations(page) == []


def test_a_move_that_changes_nothing_asks_for_another(visit):
    page = open_at(visit("/learn/1/"), FIRST_PUZZLE)
    press(page, "L")
    expect(page.locator("#notes p")).to_have_text(["Left changes nothing.", "Try another move."])


def test_a_puzzle_takes_the_next_answer_while_it_shows_a_game_over(visit):
    page, puzzle = open_at(visit("/learn/5/"), FIRST_PUZZLE), content_of(LESSONS[5])["puzzles"][0]
    losing = next(way for way, outcome in puzzle["outcomes"].items() if outcome["tile"])
    press(page, losing + kept_moves(tuple(puzzle["cells"]))[0])
    expect(page.locator("#lesson")).to_have_attribute("data-scene", "solved")


def test_the_game_does_not_play_a_move_that_breaks_the_habit(visit):
    page = open_at(visit("/learn/1/", **PHONE), GAME)
    before = cells(page)
    click(page, "Up")
    expect(page.locator("#notes")).to_contain_text("Swiping up Your biggest tile would not be in its corner.")
    assert cells(page) == before


def test_show_me_points_at_the_right_move(visit):
    page = open_at(visit("/learn/3/"), FIRST_PUZZLE)
    click(page, "Show me")
    expect(page.locator(f"[data-way={kept_moves(cells(page), lessons=3)[0]}]")).to_be_visible()


def test_a_lesson_done_offline_shows_at_once_and_is_saved_later(visit):
    player = make_member("ada", home_corner="DL", theme="cards")
    page = visit("/learn/", player, service_workers="allow", **PHONE)
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), what="the service worker")
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    page.goto("/learn/1/")
    expect(page.locator("body:not([data-player]) #lesson-board .board")).to_have_attribute("data-tiles", "cards")
    open_at(page, GAME)
    while page.get_attribute("#lesson", "data-scene") == "game":
        press(page, kept_moves(cells(page), lessons=1)[0])
    page.goto("/learn/")
    expect(page.locator("[data-lesson='1']")).to_have_attribute("data-state", "done")
    page.context.unroute("**/*")
    page.context.set_offline(False)
    wait_until(lambda: page.evaluate("1") and Player.objects.get().lessons_done == "1", what="the progress")


def test_a_visitor_who_has_picked_a_corner_can_take_the_next_lesson_offline(visit):
    page = visit("/learn/1/", service_workers="allow")
    click(page, "Next")
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), what="the service worker")
    page.context.route("**/*", lambda route: route.abort())
    page.goto("/learn/2/")
    expect(page.locator("body:not([data-player]) #prompt")).to_have_text(str(LESSONS[2].habit))


@pytest.mark.parametrize("step", [EXAMPLE, GAME])
def test_a_step_fits_a_small_phone_without_scrolling(visit, step):
    page = open_at(visit("/learn/4/", **PHONE | {"viewport": {"width": 320, "height": 600}}), step)
    assert page.evaluate("document.documentElement.scrollHeight") <= 600
