"""The Daily, its clock and sharing, in the browser."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from accounts.models import Player
from dailies.models import Streak
from rankings.records import bests_of, totals_of
from tests.browser.conftest import PHONE
from tests.browser.playing import cells, click, race_through, ready, saved
from tests.dailies.days import at
from tests.helpers import finish, legal_moves, open_run, start


def records(player):
    return bests_of(player), totals_of(player), player.awards.count(), list(Streak.objects.values())


def test_play_the_daily_end_it_share_it_and_replay_it_as_practice(visit):
    page = visit("/", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    click(page, "Play the Daily")
    ready(page)
    opening, moves = cells(page), legal_moves(open_run("daily"), 45)
    race_through(page, moves)
    click(page, "End run")
    click(page, "Yes, end it")
    expect(page.get_by_text("Streak: 1 day")).to_be_visible()
    player = Player.objects.get()
    run, before = player.runs.get(), records(player)

    page.get_by_text("Text, picture and link").click()
    click(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    title, figures, bars, streak, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (title, figures) == (f"Twofold Daily #{run.puzzle}", f"{run.score} points · top tile {run.top_tile}")
    assert (len(bars), streak, address) == (2, "1-day streak", page.evaluate("origin + '/'"))
    click(page, "Make a public link")
    stranger = visit(page.get_by_role("link", name="Open the public link").get_attribute("href"))
    expect(stranger.get_by_text(figures)).to_be_visible()
    expect(stranger.locator(".tile")).to_have_count(0)

    click(page, "Replay as practice")
    assert cells(page) == opening
    race_through(page, moves)
    assert cells(page) == run.cells
    race_through(page, "LDRU" * 10)
    saved(page)
    click(page, "End run")
    expect(page.get_by_role("heading", name="Practice finished")).to_be_visible()
    assert records(player) == before


def test_without_the_share_and_clipboard_apis_there_is_text_to_select_and_a_picture_to_download(visit, member):
    finish(run := start(member, "daily", score=1156))
    page = visit("/help/", member)
    page.add_init_script("delete Navigator.prototype.share; delete Navigator.prototype.clipboard")
    page.goto(run.get_absolute_url())
    page.wait_for_function("() => document.getElementById('share-text').onfocus !== null")
    page.get_by_text("Text, picture and link").click()
    expect(page.locator("#share button:visible")).to_have_text(["Make a public link"])
    page.get_by_label("Text to share").focus()
    assert "1,156 points" in page.evaluate("getSelection().toString()")
    with page.expect_download() as download:
        click(page, "Download picture")
    assert Image.open(download.value.path()).size == (1200, 630)


def test_the_share_sheet_gets_the_text_and_the_picture_and_copy_stays_its_own_button(visit, member):
    finish(run := start(member, "daily", score=1156))
    page = visit("/help/", member)
    # Chromium on Linux has no share sheet, so this stands in for the phone's.
    page.add_init_script("navigator.share = async (data) => { window.shared = data }")
    page.add_init_script("navigator.canShare = () => (window.hasPicture = true)")
    page.goto(run.get_absolute_url())
    page.wait_for_function("() => window.hasPicture")
    click(page, "Share")
    assert "1,156" in page.evaluate("shared.text")
    assert page.evaluate("shared.files[0].type") == "image/png"
    page.get_by_text("Text, picture and link").click()
    expect(page.get_by_role("button", name="Copy")).to_be_visible()


@pytest.mark.parametrize("signed_up", [False, True])
def test_the_devices_time_zone_decides_the_puzzle(visit, member, signed_up):
    with at("2026-11-02 18:31"):
        page = visit("/", member if signed_up else None, timezone_id="Asia/Kolkata")
        expect(page.get_by_role("heading", name="Daily #3")).to_be_visible()
        expect(page.locator("time")).to_have_text("23 h 59 min")
        click(page, "Play the Daily")
    run = open_run("daily")
    assert (run.puzzle, run.player.time_zone) in [(3, "Asia/Kolkata"), (3, "Asia/Calcutta")]


@pytest.mark.parametrize(("path", "offer"), [("/", "Daily #3"), ("/play/daily/", "A new Daily is open")])
def test_a_page_left_open_over_midnight_offers_the_new_puzzle(visit, member, path, offer):
    with at("2026-11-02 23:50") as clock:
        start(member, "daily")
        page = visit("/help/", member)
        page.clock.install()
        page.goto(path)
        expect(page.get_by_text(offer, exact=True)).to_be_hidden()
        clock.shift(601)
        page.clock.fast_forward(601_000)
        expect(page.get_by_text(offer, exact=True)).to_be_visible()


def test_an_unknown_time_zone_is_said_to_be_so(visit, member):
    page = visit("/help/", member)
    page.add_init_script("Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: 'Mars/Olympus'})")
    page.goto("/")
    expect(page.locator("#notices")).to_contain_text("your days still follow UTC")
