"""The clock and its splits."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.network import SET_HIDDEN, cut, mend
from tests.browser.playing import click, hang_writes, press, saved
from tests.browser.test_accessibility import violations
from tests.helpers import LAST_MOVE, act, start

NEARLY_256 = ". . . . / . 128 128 ."
# The clock reads `performance.now`, which then moves only when a test says so.
STOP_TIME = "window.now = 0; performance.now = () => now;"


@pytest.fixture
def timed(member):
    member.clock, member.ask_before_undo = True, False
    member.best_splits = {"classic": {"256": 70_000}}
    member.save()
    return member


def open_game(visit, player, **options):
    page = visit("/healthz", player, **options)
    page.context.add_init_script(STOP_TIME)
    page.goto("/play/classic/")
    expect(page.locator(".clock")).to_be_attached()
    return page


def pass_seconds(page, seconds):
    page.evaluate(f"now += {seconds * 1000}")


def expect_time(page, text):
    expect(page.get_by_role("timer")).to_have_text(text)


def test_the_clock_runs_from_the_first_move_and_stops_while_the_page_is_hidden(visit, timed):
    start(timed, cells=NEARLY_256)
    page = open_game(visit, timed)
    pass_seconds(page, 30)
    press(page, "D")
    pass_seconds(page, 5)
    page.evaluate(SET_HIDDEN, True)
    pass_seconds(page, 600)
    page.evaluate(SET_HIDDEN, False)
    pass_seconds(page, 2)
    expect_time(page, "0:07")


def test_time_spent_on_the_title_page_is_not_playing_time(visit, timed):
    start(timed, cells=NEARLY_256)
    page = open_game(visit, timed)
    press(page, "D")
    saved(page)
    page.goto("/")
    expect(page.locator(".clock")).to_be_attached()
    pass_seconds(page, 600)
    page.locator("#board").click()
    pass_seconds(page, 3)
    expect_time(page, "0:03")


@pytest.mark.parametrize("writes_hang", [False, True])
def test_a_reload_keeps_the_time_since_the_last_move(visit, timed, writes_hang):
    start(timed, cells=NEARLY_256)
    page = open_game(visit, timed)
    if writes_hang:
        hang_writes(page)
    press(page, "D")
    saved(page)
    pass_seconds(page, 42)
    page.reload()
    expect_time(page, "0:42")


def test_a_split_shows_against_the_best_and_outlasts_undo_on_any_device(visit, timed):
    start(timed, cells=NEARLY_256, seed=1)
    page = open_game(visit, timed, **PHONE)
    press(page, "D")
    pass_seconds(page, 61.5)
    press(page, "L")
    expect(page.locator(".split")).to_have_text("256 1:01.5 −0:08.5")
    pass_seconds(page, 10)
    press(page, "ZL")
    saved(page)
    other = open_game(visit, timed)
    expect(other.locator(".split")).to_have_text("256 1:01.5 −0:08.5")
    expect_time(other, "1:11")


def test_a_run_begun_without_the_clock_is_not_timed(visit, timed):
    act(run := start(timed, cells=NEARLY_256), "D")
    page = open_game(visit, timed)
    press(page, "L")
    saved(page)
    run.refresh_from_db()
    expect(page.locator(".clock")).to_contain_text("Clock starts next game")
    assert run.play_time is None


def test_the_result_shows_the_same_times_offline_as_once_saved(visit, timed):
    start(timed, cells=LAST_MOVE)
    page = open_game(visit, timed, **PHONE)
    cut(page)
    press(page, "L")
    click(page, "Keep playing")
    pass_seconds(page, 30)
    click(page, "Finish run")
    early = page.locator(".times").inner_text()
    assert violations(page) == []
    mend(page)
    expect(page.locator("#times-heading")).to_be_visible()
    assert page.locator(".times").inner_text() == early
    assert "2048\t0:00.0" in early
