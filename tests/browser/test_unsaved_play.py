"""Nothing but a save, or its owner's confirmed choice, removes an unsaved move from a device."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from playwright.sync_api import expect

from accounts.models import User
from games.models import Run, TicketKey
from tests.browser.conftest import share_clock
from tests.browser.network import assert_agreed, cut, intercept, long_run, mend, practice_actions, wait_until_stored
from tests.browser.persistent_profile import browser_with_profile, kill_browser
from tests.browser.playing import click, hang_writes, on_screen, press, saved, stocked, stored_entries
from tests.helpers import act, legal_moves, make_member, start
from tests.services import wait_until

FOCUS = "dispatchEvent(new Event('focus'))"


def sign_in(context, player, url):
    client = Client()
    client.force_login(player.user)
    context.clear_cookies()
    context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": url}])


def expect_move_count(page, count):
    expect(page.locator("#board")).to_have_attribute("data-move-count", str(count))


def test_moves_played_offline_outlast_the_killing_of_the_whole_browser(
    browser_type, browser_type_launch_args, live_server, transactional_db, member, tmp_path
):
    run, moves = long_run(member, 20)
    for is_first in (True, False):
        with browser_with_profile(browser_type, browser_type_launch_args, tmp_path, base_url=live_server.url) as phone:
            share_clock(phone)
            sign_in(phone, member, live_server.url)
            (page := phone.pages[0]).goto("/play/classic/")
            if is_first:
                phone.set_offline(True)
                press(page, moves)
                wait_until_stored(page, moves)
                kill_browser(tmp_path)
            else:
                assert_agreed(page, run, moves)


def test_keys_pressed_before_the_database_has_opened_are_played(visit, member):
    run, moves = long_run(member, 5)
    page = visit("/healthz", member)
    page.evaluate("""() => new Promise((resolve) => {
      const opening = indexedDB.open("twofold", 1);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("journal", { keyPath: "key" });
        (function keepBusy() { if (!window.done) store.count().onsuccess = keepBusy; })();
        resolve();
      };
    })""")
    (tab := page.context.new_page()).goto("/play/classic/")
    for move in moves:
        tab.keyboard.press({"U": "k", "D": "j", "L": "h", "R": "l"}[move])
    page.evaluate("window.done = true")
    assert_agreed(tab, run, moves)


def test_a_move_made_as_the_page_leaves_is_on_the_next_page(visit, member):
    run, moves = long_run(member, 5)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    hang_writes(page)
    press(page, moves)
    page.reload()
    expect_move_count(page, 5)
    mend(page)
    assert_agreed(page, run, moves)


def test_what_a_tab_of_release_1_1_0_goes_on_writing_is_taken_over(visit, member):
    run, moves = long_run(member, 8)
    page = visit("/play/classic/", member)
    stocked(page)
    (line,) = stored_entries(page, "line")
    (old_tab := page.context.new_page()).goto("/healthz")
    for count in (4, 8):
        entry = json.dumps(line | {"actions": moves[:count], "key": None})
        old_tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"twofold:journal:{count}", entry])
        page.wait_for_function("() => localStorage.length")
        page.evaluate(FOCUS)
        expect_move_count(page, count)
        page.wait_for_function("() => !localStorage.length")
    assert_agreed(page, run, moves)
    assert Run.objects.count() == 1


def test_unsaved_moves_outlast_a_clock_that_is_put_forward_by_200_days(visit, member):
    run, moves = long_run(member, 20)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves)
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 200 * 864e5; }")
    page.reload()
    expect_move_count(page, 20)
    mend(page)
    assert_agreed(page, run, moves)


def begun_offline(visit, member):
    start(member)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    click(page, "New game")
    expect(page.locator("#board")).to_have_attribute("data-pending", "1")
    press(page, moves := legal_moves(on_screen(page), 5))
    return page, moves


def test_a_run_from_an_invalid_ticket_is_kept_as_practice(visit, member):
    page, moves = begun_offline(visit, member)
    TicketKey.objects.all().delete()
    mend(page)
    expect(page.locator("#notices")).to_contain_text("kept as a practice run")
    click(page, "Open it")
    assert_agreed(page, member.runs.practice().get(), moves)


def test_one_invalid_ticket_has_them_all_replaced(visit, member):
    page, _ = begun_offline(visit, member)
    TicketKey.objects.all().delete()
    mend(page)
    fresh = [TicketKey.current().name] * 40
    wait_until(lambda: [ticket["issuer"] for ticket in stored_entries(page, "ticket")] == fresh, what="new tickets")


def test_a_guest_whose_session_is_lost_keeps_their_offline_run_as_practice(visit):
    page = visit("/play/classic/")
    click(page, "New game")
    stocked(page)
    cut(page)
    press(page, moves := legal_moves(on_screen(page), 5))
    Session.objects.all().delete()
    page.goto("/play/sprint/")
    mend(page)
    click(page, "New game")
    expect(page.locator("#notices")).to_contain_text("kept as a practice run")
    assert practice_actions(page) == moves


def test_a_browser_past_the_limit_on_new_runs_keeps_its_moves_and_tries_again(visit, member, settings):
    page, moves = begun_offline(visit, member)
    usual, settings.RATE_LIMITS = settings.RATE_LIMITS, {**settings.RATE_LIMITS, "new runs": (0, 60)}
    with page.expect_response(lambda response: response.status == 429):
        mend(page)
    settings.RATE_LIMITS = usual
    saved(page)
    assert_agreed(page, member.runs.open().get(), moves)


def restore_to(run, moves):
    """As from a backup that was made after these moves."""
    Run.objects.filter(pk=run.pk).delete()
    run.save(force_insert=True)
    act(run, moves)


def test_moves_that_follow_those_lost_in_a_restore_are_kept_as_practice(visit, member):
    run, moves = long_run(member, 21)
    page = visit("/play/classic/", member)
    stocked(page)
    press(page, moves[:20])
    saved(page)
    restore_to(run, moves[:5])
    press(page, moves[20:])
    expect(page.locator("#notices")).to_contain_text("What you played here is kept as a practice run")
    assert_agreed(page, run, moves[:5])
    assert practice_actions(page) == moves


def test_saved_moves_that_a_restore_lost_are_kept_as_practice_at_the_next_visit(visit, member):
    run, moves = long_run(member, 20)
    page = visit("/play/classic/", member)
    stocked(page)
    press(page, moves)
    saved(page)
    restore_to(run, moves[:5])
    page.goto("/")
    expect(page.locator("#notices")).to_contain_text("kept as a practice run")
    assert practice_actions(page) == moves


def test_a_run_begun_after_the_backup_is_kept_as_practice(visit, member):
    run, moves = long_run(member, 6)
    page = visit("/play/classic/", member)
    stocked(page)
    press(page, moves[:3])
    saved(page)
    Run.objects.all().delete()
    press(page, moves[3:])
    expect(page.locator("#mark")).to_have_text("Practice")
    assert_agreed(page, run, moves)


def with_unsaved_moves(visit, member):
    run, moves = long_run(member, 5)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    press(page, moves)
    return page, run, moves


def assert_saved_at_the_next_sign_in(page, run, moves, url):
    page.wait_for_function("() => !document.cookie.includes('twofold_forget')")
    sign_in(page.context, run.player, url)
    mend(page)
    page.goto("/play/classic/")
    assert_agreed(page, run, moves)


def test_a_pupil_who_signs_out_leaves_the_moves_of_one_whose_sign_in_lapsed(visit, member, live_server):
    page, run, moves = with_unsaved_moves(visit, member)
    pupil = make_member("pupil")
    User.objects.filter(pk=pupil.user_id).update(must_change_password=True)
    sign_in(page.context, pupil, live_server.url)
    page.goto("/")
    click(page, "Not you? Sign out")
    with page.expect_navigation():
        click(page, "Sign out")
    assert_saved_at_the_next_sign_in(page, run, moves, live_server.url)


def test_the_admins_sign_out_which_gives_no_warning_leaves_unsaved_moves(visit, member, live_server):
    User.objects.filter(pk=member.user_id).update(is_staff=True)
    page, run, moves = with_unsaved_moves(visit, member)
    page.goto("/admin/")
    with page.expect_navigation():
        page.locator("#logout-form button").click()
    page.goto("/help/")
    wait_until(lambda: not stored_entries(page, "ticket"), what="the tickets to go")
    assert_saved_at_the_next_sign_in(page, run, moves, live_server.url)


def test_a_sign_in_proxy_that_starts_redirecting_brings_a_prompt_to_reload(visit, member):
    run, moves = long_run(member, 3)
    page = visit("/play/classic/", member)
    stocked(page)
    for pattern in ("**/moves/", "**/kit/"):
        intercept(page, lambda route: route.fulfill(status=302, headers={"Location": "/help/"}), pattern=pattern)
    press(page, moves)
    click(page, "Reload")
    page.unroute_all()
    assert_agreed(page, run, moves)


def test_settings_saved_on_another_device_arrive_with_the_next_answer(visit, member):
    _, moves = long_run(member, 1)
    page = visit("/play/classic/", member)
    stocked(page)
    member.theme, member.hide_undo = "cards", True
    member.save()
    press(page, moves)
    expect(page.locator("#board")).to_have_attribute("data-tiles", "cards")
    expect(page.locator("#undo")).to_be_hidden()


def test_a_page_that_stayed_in_view_catches_up_when_it_gets_the_focus(visit, member):
    run, moves = long_run(member, 11)
    page = visit("/play/classic/", member)
    stocked(page)
    act(run, moves[:10])
    page.evaluate(FOCUS)
    expect_move_count(page, 10)
    press(page, moves[10:])
    assert_agreed(page, run, moves)


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
def test_a_tab_switches_to_the_game_that_another_tab_has_started(visit, member, offline):
    start(member)
    page = visit("/play/classic/", member)
    stocked(page)
    (tab := page.context.new_page()).goto("/play/classic/")
    saved(tab)
    tab.context.set_offline(offline)
    first = page.get_attribute("#stage", "data-run")
    click(tab, "New game")
    expect(page.locator("#stage")).not_to_have_attribute("data-run", first)
    press(page, moves := legal_moves(on_screen(page), 3))
    tab.context.set_offline(False)
    saved(page)
    assert_agreed(page, member.runs.open().get(), moves)
