"""Several tabs and devices on one run, and tabs that close or crash."""

from urllib.parse import urlsplit
from zipfile import ZipFile

from playwright.sync_api import expect

from games.engine import MODES, move
from games.models import Run
from tests.browser.network import (
    SET_HIDDEN,
    assert_agreed,
    cut,
    hold,
    long_run,
    mend,
    next_held,
    practice_actions,
    release,
    wait_until_stored,
)
from tests.browser.playing import cells, click, open_page, press, race_through, ready, saved, stocked
from tests.browser.tabs import crash, sleep
from tests.helpers import DATA, act, insert_run, legal_moves, start, vectors

SLEEP_AT_NEXT_READ = """{
  const { getAll } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.getAll = function () {
    const request = getAll.call(this);
    request.addEventListener("success", () => { debugger; });
    new BroadcastChannel("test").postMessage("reading");
    return request;
  };
}"""


def another_tab(context, path="/play/classic/"):
    tab = context.new_page()
    open_page(tab, path)
    return tab


def with_waiting_moves(visit, member):
    run, moves = long_run(member, 30)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    wait_until_stored(page, moves)
    return page, run, moves


def expect_move_count(page, count):
    expect(page.locator("#board")).to_have_attribute("data-move-count", str(count))


def test_a_closed_tabs_moves_are_saved_by_the_next_page_opened(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    played, score = cells(page), page.inner_text("#score")
    page.close()
    mend(page)
    tab = another_tab(page.context, "/")
    expect(tab.locator(".mode[data-mode=classic] dd").first).to_have_text(f"{score}")
    tab.goto("/play/classic/")
    assert_agreed(tab, run, moves)
    assert cells(tab) == played


def test_a_crashed_tabs_moves_are_taken_up(visit, member):
    page, run, moves = with_waiting_moves(visit, member)
    crash(page)
    tab = another_tab(page.context)
    expect_move_count(tab, 30)
    mend(tab)
    assert_agreed(tab, run, moves)


def test_coming_back_to_a_tab_shows_what_another_device_played(visit, member):
    run, moves = long_run(member, 30)
    page = visit("/play/classic/", member)
    stocked(page)
    act(run, moves)
    page.evaluate(SET_HIDDEN, False)
    expect_move_count(page, 30)
    assert_agreed(page, run, moves)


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


def test_two_devices_at_move_20_end_with_one_history_and_the_other_line_as_practice(visit, member):
    run, moves = long_run(member, 20)
    act(run, moves)
    assert move(run.state, run.seed, "L") and move(run.state, run.seed, "R")
    first, second = (visit("/play/classic/", member) for _ in range(2))
    stocked(second)
    press(first, "L")
    saved(first)
    press(second, "R")
    expect(second.locator("#notices")).to_contain_text("The moves made here are kept as a practice run.")
    for device in (first, second):
        assert_agreed(device, run, moves + "L")
    expect(first.locator("#notices .notice")).to_have_count(0)
    press(second, "D")
    assert_agreed(second, run, moves + "LD")
    click(second, "Open it")
    expect(second.locator("#mark")).to_have_text("Practice")
    assert_agreed(second, member.runs.practice().get(), moves + "R")


def test_a_new_tab_shows_the_moves_of_one_that_sleeps_and_goes_on(visit, member):
    run, moves = long_run(member, 81)
    page = visit("/play/classic/", member)
    page.context.set_offline(True)
    race_through(page, moves[:80])
    wait_until_stored(page, moves[:80])
    wake = sleep(page)
    page.context.set_offline(False)
    tab = another_tab(page.context)
    expect_move_count(tab, 80)
    press(tab, moves[80])
    assert_agreed(tab, run, moves)
    wake()
    expect_move_count(page, 81)
    assert Run.objects.count() == 1


def test_a_tab_that_falls_asleep_while_it_reads_does_not_stop_another_from_storing_moves(visit, member):
    run, moves = long_run(member, 10)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    sleeper = another_tab(page.context)
    ready(sleeper)
    page.evaluate("(window.channel = new BroadcastChannel('test')).onmessage = () => { window.isRead = true; }; 0")
    wake = sleep(sleeper, SLEEP_AT_NEXT_READ)
    press(page, moves[0])
    page.wait_for_function("() => window.isRead")
    press(page, moves[1:])
    crash(page)
    wake()
    mend(sleeper)
    expect_move_count(sleeper, 10)
    assert_agreed(sleeper, run, moves)


def test_two_tabs_take_turns_on_one_run_while_a_save_hangs_and_nothing_is_said(visit, member):
    run, moves = long_run(member, 24)
    page = visit("/healthz", member)
    page.context.add_init_script("delete Navigator.prototype.locks")  # As on plain http.
    page.goto("/play/classic/")
    held = hold(page)
    press(page, moves[:13])
    tab = another_tab(page.context)
    expect_move_count(tab, 13)
    press(tab, moves[13:20])
    expect_move_count(page, 20)
    press(page, moves[20:])
    release(page, held)
    for each in (page, tab):
        expect_move_count(each, 24)
        assert_agreed(each, run, moves)
        expect(each.locator("#notices .notice")).to_have_count(0)
    assert Run.objects.count() == 1


def test_a_retry_that_finds_the_run_further_on_keeps_the_moves_behind_it_as_practice(visit, member):
    run, moves = long_run(member, 1)
    page = visit("/play/classic/", member)
    held = hold(page)
    press(page, moves)
    lost = next_held(page, held)
    lost.fetch()
    run.refresh_from_db()
    mine, theirs = legal_moves(run, 2, "LRUD"), legal_moves(run, 9, "UDLR")
    press(page, mine)
    act(run, theirs)
    lost.abort()
    release(page, held)
    expect(page.locator("#notices")).to_contain_text("kept as a practice run")
    assert_agreed(page, run, moves + theirs)
    assert practice_actions(page) == moves + mine


def test_a_move_on_a_run_that_was_ended_elsewhere_shows_its_result(visit, member):
    run, moves = long_run(member, 13)
    act(run, moves[:12])
    page = visit("/play/classic/", member)
    stocked(page)
    start(member)
    press(page, moves[12])
    expect(page.locator("#notices")).to_contain_text("This run had already ended.")
    expect(page.get_by_role("heading", name="Run abandoned")).to_be_visible()
    assert (cells(page), practice_actions(page)) == (Run.objects.get(pk=run.pk).cells, moves)


def test_a_page_of_release_1_0_0_left_open_through_the_upgrade_still_saves_its_moves(visit, member):
    record = vectors("long-classic")
    run = insert_run(member, MODES["classic"], record["seed"], id="01000000-0000-4000-8000-000000000000")
    page = visit("/help/", member)
    with ZipFile(DATA / "stored/1.0.0/page.zip") as released:
        page.route(
            "**/play/classic/",
            lambda route: route.fulfill(body=released.read("play/classic/index.html"), content_type="text/html"),
        )
        page.route(
            "**/static/js/*",
            lambda route: route.fulfill(
                body=released.read(urlsplit(route.request.url).path[1:]), content_type="text/javascript"
            ),
        )
        page.goto("/play/classic/")
        press(page, record["moves"][:20])
        assert_agreed(page, run, record["moves"][:20])
        assert page.get_attribute("#stage", "data-moves-url"), "This must be the released page."
        cut(page)
        press(page, record["moves"][20:30])
        tab = another_tab(page.context)
        expect_move_count(tab, 30)
        page.close()
    mend(tab)
    assert_agreed(tab, run, record["moves"][:30])
