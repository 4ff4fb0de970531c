"""Whatever ends a run waits until its moves are saved."""

from playwright.sync_api import expect

from games.models import Run
from tests.browser.network import assert_agreed, cut, long_run, mend
from tests.browser.playing import click, press
from tests.helpers import act, legal_moves, start

WAITING = "Waiting until your moves are saved"


def assert_waits_then_ends(page, run, status, move_count):
    expect(page.locator("#notices")).to_contain_text(WAITING)
    assert Run.objects.get(pk=run.pk).status == "playing"
    with page.expect_navigation():
        mend(page)
    run.refresh_from_db()
    assert (run.status, run.move_count) == (status, move_count)


def abandon(page):
    click(page, "New game")
    click(page, "Abandon and start")


def test_new_game_waits(visit, member):
    run, moves = long_run(member, 15)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    abandon(page)
    assert_waits_then_ends(page, run, "abandoned", 15)
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")


def test_finish_run_waits(visit, member):
    run = start(member, seed=1)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves := legal_moves(run, 5000, "DULR"))
    click(page, "Finish run")
    assert_waits_then_ends(page, run, "finished", len(moves))


def test_end_run_waits(visit, member):
    run = start(member, "daily")
    page = visit("/play/daily/", member)
    cut(page)
    press(page, legal_moves(run, 15))
    click(page, "End run")
    click(page, "Yes, end it")
    assert_waits_then_ends(page, run, "finished", 15)


def test_new_game_on_the_title_page_waits_for_the_run_just_left(visit, member):
    run, moves = long_run(member, 25)
    act(run, moves[:10])
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves[10:])
    with page.expect_navigation():
        click(page, "Back to title")
    page.locator("[data-mode=classic]").get_by_role("button", name="New game").click()
    click(page, "Abandon and start")
    assert_waits_then_ends(page, run, "abandoned", 25)


def test_a_run_that_seemed_short_on_the_title_page_is_not_abandoned_without_a_question(visit, member):
    run, moves = long_run(member, 25)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    with page.expect_navigation():
        click(page, "Back to title")
    page.locator("[data-mode=classic]").get_by_role("button", name="New game").click()
    assert_waits_then_ends(page, run, "playing", 25)
    expect(page.get_by_role("heading", name="Start a new game?")).to_be_visible()


def test_playing_on_calls_a_waiting_new_game_off(visit, member):
    run, moves = long_run(member, 20)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves[:15])
    abandon(page)
    expect(page.locator("#notices")).to_contain_text(WAITING)
    press(page, moves[15:])
    assert (page.locator("[aria-busy]").count(), page.get_by_text(WAITING).count()) == (0, 0)
    mend(page)
    assert_agreed(page, run, moves)
    assert run.is_open


def test_end_run_is_called_off_when_another_device_has_played_on(visit, member):
    run = start(member, "daily")
    page = visit("/play/daily/", member)
    cut(page)
    press(page, legal_moves(run, 15))
    click(page, "End run")
    click(page, "Yes, end it")
    act(run, elsewhere := legal_moves(run, 3))
    mend(page)
    expect(page.locator("#notices")).to_contain_text("15 moves made here could not be kept")
    assert_agreed(page, run, elsewhere)
    assert run.is_open


def test_end_run_waits_through_an_expired_sign_in(visit, member):
    run = start(member, "daily")
    page = visit("/play/daily/", member)
    signed_in = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, legal_moves(run, 15))
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    click(page, "End run")
    click(page, "Yes, end it")
    expect(page.locator("#notices")).to_contain_text(WAITING)
    page.context.add_cookies(signed_in)
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()
    assert Run.objects.get(pk=run.pk).move_count == 15


def test_the_moves_of_someone_signed_out_are_kept_but_hold_nobody_up(visit, member):
    _, moves = long_run(member, 5)
    page = visit("/play/classic/", member)
    page.context.clear_cookies(name="sessionid")
    press(page, moves)
    page.goto("/")
    page.locator("[data-mode=sprint]").get_by_role("button", name="New game").click()
    expect(page.locator("#third")).to_have_text("300")
    assert page.evaluate("localStorage.length") == 1
