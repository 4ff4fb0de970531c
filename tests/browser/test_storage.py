"""What the browser keeps: when it cannot, when it must forget, and the settings."""

import pytest
from playwright.sync_api import expect

from accounts.models import Token
from tests.browser.network import assert_agreed, cut, delay, long_run
from tests.browser.playing import click, press, saved, stocked, stored_entries
from tests.helpers import PASSWORD, finish, start
from tests.services import wait_until

SPOILERS = {
    "blocked": "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
    "full": "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
    "damaged": "localStorage['twofold:journal:1'] = '{\"version\":2,\"ty'; localStorage['twofold:outbox:x'] = '7'",
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_with_corrupt_storage_the_game_plays_online_and_says_that_offline_saving_is_off(visit, member, fault):
    run, moves = long_run(member, 20)
    page = visit("/healthz", member)
    page.add_init_script(SPOILERS[fault])
    page.goto("/play/classic/")
    expect(page.locator("#notices")).to_contain_text("Offline saving is off")
    page.context.set_offline(True)
    press(page, moves)
    page.context.set_offline(False)
    assert_agreed(page, run, moves)
    click(page, "New game")
    click(page, "Abandon and start")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")
    saved(page)
    assert sorted(member.runs.values_list("status", flat=True)) == ["abandoned", "playing"]


def assert_nothing_left(page):
    page.wait_for_function("() => !document.cookie.includes('twofold')")
    # A tab that left before the database had answered hands its removals to its next page, through local storage.
    page.wait_for_function("() => !localStorage.length")
    assert stored_entries(page) == []


def test_signing_out_warns_of_unsaved_moves_then_leaves_nothing_in_any_tab(visit, member):
    _, moves = long_run(member, 5)
    page = visit("/play/classic/", member)
    stocked(page)
    cut(page)
    press(page, moves)
    tab = page.context.new_page()
    tab.goto("/settings/")
    click(tab, "Sign out")
    click(tab, "Stay signed in")
    click(tab, "Sign out")
    with tab.expect_navigation():
        click(tab, "Sign out anyway")
    expect(page.get_by_role("heading", name="Merge tiles to make 2048")).to_be_visible()
    assert_nothing_left(tab)


def test_deleting_the_account_leaves_nothing_on_the_device(visit, member):
    start(member)
    page = visit("/settings/", member)
    stocked(page)
    click(page, "Delete my account")
    page.get_by_label("Your password").fill(PASSWORD)
    click(page, "Delete for good")
    expect(page.get_by_role("heading", name="Merge tiles to make 2048")).to_be_visible()
    assert_nothing_left(page)


def test_a_setting_changed_offline_shows_at_once_and_is_saved_on_return(visit, member):
    page = visit("/settings/", member)
    page.context.set_offline(True)
    page.get_by_label("Dark").check()
    expect(page.locator("#saved")).to_contain_text("Kept on this device")
    assert (
        page.evaluate("[...document.querySelectorAll('[name=theme-color]')].map((m) => m.content)") == ["#15162b"] * 2
    )
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved.")
    member.refresh_from_db()
    assert member.appearance == "dark"


def test_a_pinned_zone_outranks_the_one_that_the_device_reports(visit, member):
    page = visit("/settings/", member, timezone_id="Atlantic/Reykjavik")
    page.get_by_label("Time zone").fill(" america/new york")
    click(page, "Save settings")
    wait_until(lambda: page.inner_text("#saved") == "Saved." and (member.refresh_from_db() or member.zone_pinned))
    page.add_init_script("addEventListener('htmx:beforeRequest', () => { window.asked = true; })")
    page.reload()
    assert not page.evaluate("new Promise((resolve) => setTimeout(() => resolve(window.asked)))")
    member.refresh_from_db()
    assert (member.time_zone, page.get_by_label("Time zone").input_value()) == ("America/New_York",) * 2


def test_an_htmx_form_pressed_twice_is_sent_once(visit, member):
    page = visit("/settings/", member)
    delay(page, 300)
    page.get_by_label("Name for a new token").fill("bot")
    page.get_by_role("button", name="Make a token").dblclick(delay=40)
    expect(page.locator("#secret")).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert Token.objects.count() == 1


def test_installing_is_offered_once_after_a_finished_daily(visit, member):
    finish(start(member, "daily"))
    page = visit("/healthz", member)
    page.add_init_script("""addEventListener("load", () => dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), { prompt() { window.prompted = true; } })))""")
    page.goto("/play/daily/")
    click(page, "Install")
    assert page.evaluate("prompted")
    page.reload()
    expect(page.locator("#sharing")).to_be_visible()
    expect(page.locator("#install")).to_be_hidden()
