"""Play with the server really stopped."""

import socket
from contextlib import contextmanager
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.network import SET_HIDDEN, unsaved_entries
from tests.browser.playing import cells, click, new_game, on_screen, press, race_through, saved, stocked, stored_entries
from tests.helpers import PASSWORD, act, finish, legal_moves, make_member, start, work
from tests.processes.audit import wait_for_verdicts
from tests.processes.sites import NOON, Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

TOMORROW = NOON + timedelta(days=1)
API = ["me", "trophies", "dailies/today", "rankings/sprint", "rankings/classic", "rankings/daily/11", "games"]


@pytest.fixture(scope="module")
def site():
    with Site(DAILY_SALT="public") as site:  # The same Dailies as in this process.
        yield site


@pytest.fixture
def phone(browser_type, browser_type_launch_args, site, tmp_path):
    """`with phone(moment) as page` opens one browser, with its profile, again and again."""

    @contextmanager
    def phone(moment):
        options = {**browser_type_launch_args, **PHONE, "timezone_id": "UTC", "reduced_motion": "reduce"}
        with browser_type.launch_persistent_context(tmp_path, base_url=site.url, **options) as context:
            faults = []
            context.on("weberror", lambda fault: faults.append(str(fault.error)))
            context.set_default_timeout(30_000)
            context.clock.set_system_time(moment)
            yield context.pages[0]
            assert faults == []

    site.set_clock(NOON)
    site.start("web", "worker")
    yield phone
    site.kill()


def sign_up_and_play_online(page, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("[name=rankings]").check()
    click(page, "Sign up")
    new_game(page)
    stocked(page)
    page.wait_for_function("() => navigator.serviceWorker.controller")


def from_title(page, mode, button):
    page.goto("/")
    with page.expect_navigation():
        page.locator(f"[data-mode={mode}]").get_by_text(button).click()
    expect(page.locator("#stage")).not_to_have_attribute("data-run", "")


def play_to_the_end(page, order="DLRU"):
    race_through(page, moves := legal_moves(run := on_screen(page), 5000, order))
    return run.mode, run.seed, moves


def without_ids(answer):
    """An API's answer, less the ids and times that no two plays share."""
    if isinstance(answer, dict):
        own = {key for key in answer if key in {"id", "seconds_to_next"} or key.endswith("_at")}
        return {key: without_ids(value) for key, value in answer.items() if key not in own}
    return [*map(without_ids, answer)] if isinstance(answer, list) else answer


def same_play_online(games):
    ada = make_member("ada", ranked=True)
    for index, (mode, seed, actions) in enumerate(games):
        with time_machine.travel((TOMORROW if mode == "daily" else NOON) + timedelta(minutes=index)):
            run = start(ada, mode, seed=None if mode == "daily" else seed)
            for first in range(0, len(actions), 1000):
                act(run, actions[first : first + 1000])
            if run.is_open:
                finish(run)
            work()
    with time_machine.travel(TOMORROW + timedelta(hours=1)):
        (client := Client()).force_login(ada.user)
        return without_ids({call: client.get(f"/api/v1/{call}/").json() for call in API})


def test_a_days_play_in_a_tunnel_comes_to_the_same_as_online(site, phone, db):
    with phone(NOON) as page:
        sign_up_and_play_online(page, "ada")
        site.stop()

        from_title(page, "classic", "Continue saved game")
        opening = legal_moves(on_screen(page), 20)
        press(page, opening + "Z")
        click(page, "Undo anyway")
        press(page, "ZZ")
        page.reload()
        expect(page.locator("#board")).to_have_attribute("data-move-count", "17")
        mode, seed, moves = play_to_the_end(page)
        games = [(mode, seed, opening + "ZZZ" + moves)]
        click(page, "Finish run")
        expect(page.locator("#result dd").nth(2)).to_have_text(f"{17 + len(moves):,}")

        from_title(page, "sprint", "New game")
        games.append(play_to_the_end(page))
        click(page, "New game")
        expect(page.locator("#third")).to_have_text("300")
        games.append(play_to_the_end(page, "ULRD"))

        page.context.clock.set_system_time(TOMORROW)
        from_title(page, "daily", "Play the Daily")
        expect(page.get_by_role("heading", name="Daily #11")).to_be_visible()
        games.append(play_to_the_end(page))
        wait_until(
            lambda: any(line["truth"]["puzzle"] and line["finish"] for line in stored_entries(page, "line")),
            what="the Daily to be stored before the browser closes",
        )

    with phone(TOMORROW + timedelta(minutes=10)) as page:
        page.goto("/")
        expect(page.locator("#waiting")).to_have_text("4 runs are waiting to be saved.")
        site.set_clock(TOMORROW + timedelta(minutes=20))
        site.start("web", "worker")
        expect(page.locator("#title[hx-get]")).to_contain_text("Daily #11", timeout=60_000)
        wait_until(lambda: not unsaved_entries(page), what="the saved runs to leave the device")
    wait_for_verdicts(site)
    ada = Visitor(site)
    ada.sign_in("ada")
    stored = without_ids({call: ada.get(f"/api/v1/{call}/").json() for call in API})
    for call, online in same_play_online(games).items():
        assert stored[call] == online, call
    assert (stored["me"]["streak"], len(stored["rankings/daily/11"]["results"])) == (1, 1)


def test_pages_open_from_the_device_in_the_players_theme_and_never_for_the_next_player(site, phone):
    with phone(NOON) as page:
        sign_up_and_play_online(page, "bea")
        press(page, legal_moves(on_screen(page), 12))
        board = cells(page)
        saved(page)
        site.stop()

        page.goto("/settings/")
        page.get_by_label("Karakusa").check()
        expect(page.locator("#saved")).to_contain_text("Kept on this device")
        for path, words in [("/help/", "穣"), ("/rankings/", "needs the server"), ("/play/classic/", "一")]:
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("data-theme", "karakusa")
            expect(page.locator("main")).to_contain_text(words)
        assert cells(page) == board

        with socket.create_server(("127.0.0.1", site.port), backlog=64):  # It takes connections, and answers none.
            page.goto("/")
            expect(page.get_by_role("heading", name="Playing from this device")).to_be_visible()

        site.start("web")
        page.goto("/settings/")
        wait_until(lambda: not unsaved_entries(page), 60, "the theme to be saved")
        page.reload()
        with page.expect_navigation():
            click(page, "Sign out")
        wait_until(lambda: not stored_entries(page), what="the journal to be emptied")
        wait_until(lambda: not page.evaluate("caches.match('/index').then(Boolean)"), what="the worker's index to go")
        for process in (web := site.web_processes()):
            process.suspend()
        page.goto("/accounts/login/")
        expect(page.get_by_role("heading", name="This page needs the server")).to_be_visible()
        for process in web:
            process.resume()
        click(page, "Try again")
        expect(page.get_by_label("Username")).to_be_visible()
        site.stop()
        page.goto("/play/classic/")
        expect(page.locator("html")).to_have_attribute("data-theme", "numbers")
        expect(page.locator("#board, a:visible:text('Continue')")).to_have_count(0)


def test_a_daily_played_ahead_on_a_wrong_clock_waits_until_it_opens(site, phone):
    with phone(TOMORROW) as page:
        sign_up_and_play_online(page, "cem")
        site.stop()
        from_title(page, "daily", "Play the Daily")
        play_to_the_end(page)
        site.start("web")
        expect(page.locator("#result")).to_contain_text("Daily #11 has not opened yet", timeout=60_000)
        site.set_clock(TOMORROW)
        saved(page)
        assert page.request.get("/api/v1/me/").json()["streak"] == 1


def test_a_new_release_reaches_an_open_page_without_losing_a_move_or_mixing_scripts(site, phone, tmp_path_factory):
    scripts = "performance.getEntriesByType('resource').map(({name}) => name).filter((name) => name.includes('/js/'))"
    with phone(NOON) as page:
        sign_up_and_play_online(page, "dee")
        site.stop()
        press(page, legal_moves(on_screen(page), 12))
        old = set(page.evaluate(scripts))
        with site.changed("static/js/lib/dom.js", "\nwindow.release = 2;\n", tmp_path_factory.mktemp("release")):
            site.start("web")
            saved(page)
            page.evaluate("""() => new Promise((resolve) => {
              navigator.serviceWorker.addEventListener("controllerchange", resolve);
              document.dispatchEvent(new Event("visibilitychange"));
            })""")
            site.stop()
            assert all(page.evaluate("(urls) => Promise.all(urls.map((url) => fetch(url).then(({ok}) => ok)))", [*old]))
            press(page, legal_moves(on_screen(page), 3))
            with page.expect_navigation():
                page.evaluate(SET_HIDDEN, True)
            expect(page.locator("#board")).to_have_attribute("data-move-count", "15")
            assert page.evaluate("release") == 2
            assert [url for url in page.evaluate(scripts) if "/dom." in url and url in old] == []


def test_yesterdays_open_daily_can_be_reached_from_the_device(site, phone):
    with phone(NOON) as page:
        sign_up_and_play_online(page, "eva")
        site.stop()
        from_title(page, "daily", "Play the Daily")
        press(page, legal_moves(on_screen(page), 5))
        page.context.clock.set_system_time(TOMORROW)
        expect(page.get_by_role("link", name="A new Daily is open")).to_be_visible()
        page.goto("/")
        click(page, "Daily #10")
        expect(page.locator("#third")).to_have_text("295")
