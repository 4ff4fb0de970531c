"""Several tabs and devices on one run, and tabs that close or crash."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from games.engine import move
from games.models import Run
from tests.browser.network import assert_agreed, cut, hold, long_run, mend, next_held
from tests.browser.playing import cells, press, saved
from tests.helpers import act, start

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def another_tab(context, path="/play/classic/"):
    tab = context.new_page()
    tab.goto(path)
    return tab


def with_waiting_moves(visit, member):
    run, moves = long_run(member, 30)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    return page, run, moves


def expect_move_count(page, count):
    expect(page.locator("#board")).to_have_attribute("data-move-count", str(count))


def test_two_tabs_at_move_20_end_with_one_history_and_the_other_tab_says_so(visit, member):
    run, moves = long_run(member, 20)
    act(run, moves)
    assert move(run.state, run.seed, "L") and move(run.state, run.seed, "R")
    first = visit("/play/classic/", member)
    second = another_tab(first.context)
    press(first, "L")
    saved(first)
    press(second, "R")
    expect(second.locator("#notices > :first-child")).to_have_text(
        "This run moved on in another tab or device. 1 move made here could not be kept."
    )
    for tab in (first, second):
        assert_agreed(tab, run, moves + "L")
    expect(first.locator("#notices .notice")).to_have_count(0)
    press(second, "D")
    assert_agreed(second, run, moves + "LD")


def test_a_closed_tabs_moves_are_saved_by_the_next_page_opened(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    played, score = cells(page), page.inner_text("#score")
    page.close()
    mend(page)
    tab = another_tab(page.context, "/")
    expect(tab.locator(".hero")).to_contain_text(f"at {score} points")
    tab.goto("/play/classic/")
    assert_agreed(tab, run, moves)
    assert cells(tab) == played


def test_a_crashed_tabs_moves_are_taken_up(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    witness = another_tab(page.context, "/healthz")
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")
    page.close()
    assert witness.evaluate("Object.values(localStorage).map((box) => JSON.parse(box).closed)") == [False]
    tab = another_tab(page.context)
    expect_move_count(tab, 30)
    mend(tab)
    assert_agreed(tab, run, moves)


def test_a_tab_leaves_a_live_tabs_moves_alone_until_that_one_closes(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    tab = another_tab(page.context)
    tab.evaluate("navigator.locks.query()")
    assert tab.get_attribute("#board", "data-pending") == "0"
    page.goto("about:blank")
    expect_move_count(tab, 30)
    mend(tab)
    assert_agreed(tab, run, moves)


def test_a_tab_in_the_background_does_not_take_the_moves_of_one_that_reloads(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    behind = another_tab(page.context)
    behind.evaluate(SET_HIDDEN, True)
    page.reload()
    expect_move_count(page, 30)
    mend(page)
    assert_agreed(page, run, moves)
    expect_move_count(behind, 0)


def test_coming_back_to_a_tab_shows_what_another_device_played(visit, member):
    run, moves = long_run(member, 30)
    page = visit("/play/classic/", member)
    act(run, moves)
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#notices")).to_contain_text("This is its latest board.")
    assert_agreed(page, run, moves)


def test_a_retry_that_finds_the_run_further_on_drops_only_the_moves_behind_it(visit, member):
    run, moves = long_run(member, 10)
    page = visit("/play/classic/", member)
    held = hold(page)
    press(page, moves[:3])
    lost = next_held(page, held)
    lost.fetch()
    act(run, moves[1:])
    lost.abort()
    next_held(page, held).continue_()
    expect(page.locator("#notices")).to_contain_text("2 moves made here could not be kept.")
    assert_agreed(page, run, moves)


def test_a_move_on_a_run_that_was_ended_elsewhere_shows_its_result(visit, member):
    run, moves = long_run(member, 13)
    act(run, moves[:12])
    page = visit("/play/classic/", member)
    start(member)
    press(page, moves[12])
    expect(page.locator("#notices")).to_contain_text("This run has already ended. 1 move made here could not be kept.")
    expect(page.get_by_role("heading", name="Run abandoned")).to_be_visible()
    assert cells(page) == Run.objects.get(pk=run.pk).cells


def test_an_outbox_as_release_1_0_0_stored_it_is_still_sent(visit, member):
    run, moves = long_run(member, 5)
    url, state = f"/games/{run.pk}/moves/", [list(run.cells), 0, 0, 0, 0, 0]
    truth = {"seed": run.seed, "revision": 0, "open": True, "state": state, "trail": [state, ""]}
    truth |= {"assisted": False, "ranked": False, "peakTile": 0, "bests": [0, 0]}
    box = {"url": url, "truth": truth, "sent": {"id": "1-2-3", "actions": moves[:2]}, "waiting": moves[2:]}
    page = visit("/healthz", member)
    page.evaluate(
        "([key, box]) => localStorage.setItem(key, JSON.stringify({ ...box, closed: true, savedAt: Date.now() }))",
        [f"twofold:outbox:{url}:4-5-6", box],
    )
    page.goto("/play/classic/")
    expect_move_count(page, 5)
    assert_agreed(page, run, moves)
