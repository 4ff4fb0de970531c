"""New game, Finish run and End run answer at once, and reach the server after the moves that came before them."""

from playwright.sync_api import expect

from games import log
from games.models import Run
from tests.browser.conftest import PHONE
from tests.browser.network import assert_agreed, cut, long_run, mend, practice_actions, wait_until_stored
from tests.browser.playing import click, on_screen, open_page, press, race_through, saved, stocked
from tests.helpers import LAST_MOVE, act, legal_moves, start

WAITING = "Waiting until your moves are saved"


def assert_ends_on_return(page, run, status, move_count):
    assert Run.objects.get(pk=run.pk).status == "playing"
    mend(page)
    saved(page)
    run.refresh_from_db()
    assert (run.status, run.move_count) == (status, move_count)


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


def without_tickets(visit, member):
    page = visit("/healthz", member)
    page.route("**/kit/", lambda route: route.abort())
    open_page(page, "/play/classic/")
    return page


def test_new_game_shows_its_board_without_an_answer_from_the_server(visit, member):
    run, moves = long_run(member, 15)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    press(page, moves)
    score = page.inner_text("#score")
    abandon(page)
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")
    expect(page.locator("#best")).to_have_text(score)
    press(page, later := legal_moves(on_screen(page), 5))
    assert_ends_on_return(page, run, "abandoned", 15)
    assert_agreed(page, member.runs.open().get(), later)


def test_finish_run_shows_the_four_figures_without_an_answer_from_the_server(visit, member):
    run = start(member, seed=1)
    page = visit("/play/classic/", member)
    cut(page)
    race_through(page, moves := legal_moves(run, 5000, "DULR"))
    click(page, "Finish run")
    early = page.locator("#result dd").all_inner_texts()
    assert_ends_on_return(page, run, "finished", len(moves))
    assert early[:4] == [f"{figure:,}" for figure in (run.score, run.top_tile, run.move_count, run.best_move)]
    expect(page.locator("#sharing")).to_be_visible()


def test_one_more_tap_after_a_sprint_locks_does_not_skip_the_result(visit, member):
    start(member, "sprint", cells=LAST_MOVE)
    page = visit("/play/sprint/", member, **PHONE | {"viewport": {"width": 852, "height": 393}})
    stocked(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.get_by_role("button", name="Left").tap()
    saved(page)
    box = page.locator("#result").get_by_role("button", name="New game").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.get_attribute("#stage", "data-phase") == "ended"
    page.clock.resume()
    click(page, "New game")
    expect(page.locator("#third")).to_have_text("300")


def test_new_game_asks_about_a_run_from_another_device_by_name(visit, member):
    start(member)
    page = visit("/play/classic/", member)
    stocked(page)
    other, moves = long_run(member, 40)
    act(other, moves)
    click(page, "New game")
    expect(page.get_by_role("dialog")).to_contain_text(f"at move 40 with {other.score} points")
    click(page, "Keep that run")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "40")
    assert Run.objects.count() == 2

    act(other, more := legal_moves(other, 3))
    abandon(page)
    expect(page.get_by_role("dialog")).to_contain_text("at move 43")
    click(page, "Abandon and start")
    saved(page)
    other.refresh_from_db()
    assert (other.status, log.actions_of(other), Run.objects.count()) == ("abandoned", moves + more, 3)


def test_with_no_ticket_new_game_waits_for_the_moves(visit, member):
    run, moves = long_run(member, 15)
    page = without_tickets(visit, member)
    cut(page)
    press(page, moves)
    abandon(page)
    assert_waits_then_ends(page, run, "abandoned", 15)
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")


def test_playing_on_calls_a_waiting_new_game_off(visit, member):
    run, moves = long_run(member, 20)
    page = without_tickets(visit, member)
    cut(page)
    press(page, moves[:15])
    abandon(page)
    expect(page.locator("#notices")).to_contain_text(WAITING)
    press(page, moves[15:])
    assert (page.locator("[aria-busy]").count(), page.get_by_text(WAITING).count()) == (0, 0)
    mend(page)
    assert_agreed(page, run, moves)
    assert run.is_open


def test_the_title_page_counts_waiting_runs_and_asks_before_ending_one_that_seemed_short(visit, member):
    run, moves = long_run(member, 25)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    with page.expect_navigation():
        click(page, "Back to title")
    expect(page.locator("#waiting")).to_have_text("1 run is waiting to be saved.")
    page.locator("[data-mode=classic]").get_by_role("button", name="New game").click()
    click(page, "Abandon and start")
    assert_waits_then_ends(page, run, "abandoned", 25)


def test_end_run_ends_this_devices_line_and_not_the_one_that_another_has_played_on(visit, member):
    run = start(member, "daily")
    page = visit("/play/daily/", member)
    cut(page)
    press(page, moves := legal_moves(run, 15, "LRUD"))
    click(page, "End run")
    click(page, "Yes, end it")
    act(run, elsewhere := legal_moves(run, 3, "UDLR"))
    mend(page)
    expect(page.locator("#notices")).to_contain_text("kept as a practice run")
    expect(page.locator("#stage")).to_have_attribute("data-phase", "playing")
    assert_agreed(page, run, elsewhere)
    expect(page.locator("#result")).to_be_empty()
    assert run.is_open is True
    assert practice_actions(page) == moves


def test_end_run_outlasts_an_expired_sign_in(visit, member):
    run = start(member, "daily")
    page = visit("/play/daily/", member)
    stocked(page)
    signed_in = page.context.cookies()
    page.context.clear_cookies()
    press(page, legal_moves(run, 15))
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    click(page, "End run")
    click(page, "Yes, end it")
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()
    page.context.add_cookies(signed_in)
    saved(page)
    assert Run.objects.values_list("status", "move_count").get() == ("finished", 15)


def test_the_moves_of_someone_signed_out_are_kept_but_hold_nobody_up(visit, member):
    _, moves = long_run(member, 5)
    page = visit("/play/classic/", member)
    stocked(page)
    page.context.clear_cookies()
    press(page, moves)
    page.goto("/")
    page.locator("[data-mode=sprint]").get_by_role("button", name="New game").click()
    expect(page.locator("#third")).to_have_text("300")
    wait_until_stored(page, moves)
