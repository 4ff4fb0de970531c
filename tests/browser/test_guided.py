"""The guided game."""

import re

import pytest
from playwright.sync_api import expect

from games import log
from play import flow
from tests.browser.conftest import PHONE
from tests.browser.network import announce_online, assert_agreed
from tests.browser.playing import cells, click, press, race_through, stocked
from tests.browser.proxy import Proxy
from tests.browser.test_accessibility import violations
from tests.browser.test_touch import Hand
from tests.helpers import LAST_MOVE, board, start
from tests.services import wait_until

# Down and Left are sound. Right and Up take the 256 out of its corner.
TIDY = ". . . . / 2 . . . / . 4 . . / 256 64 8 ."
OUT_OF_CORNER = "That takes your biggest tile out of its corner."
# The guide reads the time of a press from `performance.now`.
STOP_TIME = "() => { window.now = 0; performance.now = () => now; }"


def guide_ready(page):
    expect(page.locator(".frame #guide-arrows")).to_be_attached()


def open_guided(visit, player, drawing=TIDY, corner="DL", **options):
    run = flow.practise_position(player.pk, board(drawing), guide_corner=corner).run
    page = visit(run.get_absolute_url(), player, **options)
    guide_ready(page)
    return page, run


def lit(page):
    return page.locator("#board .square").evaluate_all("(all) => all.flatMap((one, n) => (one.dataset.lit ? n : []))")


def test_a_slip_is_held_and_the_board_says_why(visit, member):
    page, _ = open_guided(visit, member, **PHONE)
    Hand(page).swipe(40, 0)
    expect(page.locator("#guide-note")).to_contain_text(OUT_OF_CORNER)
    expect(page.locator("#spoken")).to_contain_text(f"{OUT_OF_CORNER} Choose another move, or press Right again")
    assert cells(page) == list(board(TIDY))
    assert lit(page) == [12]
    assert violations(page) == []


def test_another_move_is_played_at_once_and_ends_the_warning(visit, member):
    page, run = open_guided(visit, member)
    press(page, "RD")
    assert_agreed(page, run, "D")
    expect(page.locator("#guide-note")).to_be_hidden()
    assert lit(page) == []


def test_the_same_key_goes_on_only_as_a_new_press_after_a_pause(visit, member):
    page, run = open_guided(visit, member)
    page.evaluate(STOP_TIME)
    press(page, "RR")
    page.keyboard.down("ArrowRight")
    page.evaluate("now += 2000")
    page.wait_for_function(
        "(began) => document.timeline.currentTime > began + 150", arg=page.evaluate("new Event('').timeStamp")
    )
    page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    assert cells(page) == list(board(TIDY))
    page.evaluate("now += 2000")
    press(page, "R")
    assert_agreed(page, run, "R")


def test_the_back_arrow_leads_to_learn(visit, member):
    page, _ = open_guided(visit, member)
    click(page, "Back")
    expect(page).to_have_url("/learn/")


def test_the_warnings_button_goes_on(visit, member):
    page, run = open_guided(visit, member)
    press(page, "R")
    click(page, "Go Right anyway")
    assert_agreed(page, run, "R")


def test_the_guide_turns_to_the_players_corner(visit, member):
    page, run = open_guided(visit, member, ". 8 64 256 / . . 4 . / . . . 2", "UR")
    expect(page.locator("#guide-note")).to_contain_text("Keep your biggest tile at the top right.")
    press(page, "LU")
    assert_agreed(page, run, "U")


@pytest.mark.parametrize(
    "ask", [lambda page: click(page, "Hint"), lambda page: page.keyboard.press("i")], ids=["button", "key"]
)
def test_a_hint_gives_a_move_and_its_reason_with_no_server(visit, member, ask):
    page, _ = open_guided(visit, member, ". . . . / . . . . / . . . . / . 256 64 8")
    page.context.set_offline(True)
    ask(page)
    expect(page.locator("#guide-words")).to_have_text("Go Left. It puts your biggest tile in its corner.")
    expect(page.locator("#guide-arrows [data-way=L]")).to_be_visible()
    assert lit(page) == [12, 13]


def test_2048_is_celebrated_even_away_from_the_corner_and_then_the_player_is_invited_to_play_alone(visit, member):
    page, _ = open_guided(visit, member, ". . . . / . . . . / 2 . . . / 1024 1024 8 .")
    press(page, "R")
    expect(page.get_by_role("heading", name="You made 2048!")).to_be_visible()
    expect(page.locator("#guide-note")).to_be_hidden()
    click(page, "Keep playing")
    click(page, "Play alone")
    expect(page.locator("#stage")).to_have_attribute("data-kind", "recorded")


def test_with_celebrations_off_the_invitation_to_play_alone_comes_at_once(visit, member):
    member.celebration = False
    member.save()
    page, _ = open_guided(visit, member, ". . . . / . . . . / 2 . . . / 1024 1024 8 .")
    press(page, "L")
    expect(page.get_by_role("link", name="Play alone")).to_be_visible()


def test_a_guided_game_is_started_resumed_and_finished_offline_then_saved(visit, member, live_server):
    member.hide_undo = True
    member.save()
    with Proxy(live_server.url) as proxy:
        run = flow.practise_position(member.pk, board(LAST_MOVE), guide_corner="UL").run
        page = visit(proxy.url + run.get_absolute_url(), member, service_workers="allow", **PHONE)
        stocked(page)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.context.set_offline(True)
        guide_ready(page)
        press(page, "L")
        with page.expect_navigation():
            page.get_by_role("button", name="From 512").click()
        guide_ready(page)
        opening = cells(page)
        page.keyboard.press("i")
        press(page, page.get_attribute("#guide-arrows [data-grade=best]", "data-way"))
        page.reload()
        guide_ready(page)
        expect(page.locator("#board")).to_have_attribute("data-move-count", "1")
        page.evaluate("() => { let now = 0; performance.now = () => (now += 1000); }")  # A second press goes on.
        race_through(page, "UURRDDLL" * 150)
        expect(page.get_by_role("heading", name="Another guided game")).to_be_visible()
        last = cells(page)

        page.context.set_offline(False)
        announce_online(page)
        saved = wait_until(lambda: member.runs.scored().exclude(pk=run.pk).first(), what="the game to be saved")
    assert opening[0] == 512
    assert (saved.guide_corner, list(log.record_of(saved).start), saved.cells) == ("UL", opening, last)


def test_learn_starts_a_guided_game_in_the_chosen_corner_and_then_offers_to_continue_it(visit, member):
    member.home_corner = "DR"
    member.save()
    page = visit("/learn/", member)
    with page.expect_navigation():
        page.get_by_role("button", name="From 256").click()
    opening = cells(page)
    page.goto("/learn/")
    click(page, "Continue your guided game")
    assert cells(page) == opening
    assert opening[15] == 256


def test_a_plain_run_loads_no_code_of_the_guide_or_the_clock(visit, member):
    start(member, cells=TIDY)
    page = visit("/play/classic/", member)
    press(page, "R")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "1")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [url for url in loaded if re.search("guide|habits|clock|stopwatch", url)] == []
