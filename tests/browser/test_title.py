"""The title page's board plays at once, and the page stays short."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from clubs import challenges, membership
from games.engine import MODES, opening
from games.models import Run
from hosting.models import Site
from play import flow
from tests.browser.conftest import PHONE
from tests.browser.network import intercept, next_held
from tests.browser.playing import KEYS, cells, click, open_page, press, ready, saved, stored_entries
from tests.helpers import LAST_MOVE, act, finish, legal_moves, play_out, start

SEED = "JSON.parse(document.getElementById('board').dataset.truth).seed"
MOVE_COUNT_AFTER_KEY = """(key) => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return document.getElementById("board").dataset.moveCount;
}"""


def opening_moves(page, count):
    run = Run(mode="classic", seed=page.evaluate(SEED))
    run.state = opening(run.seed, 4)
    return legal_moves(run, count)


def drag(page, x, y, by):
    touch = page.context.new_cdp_session(page)
    for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        point = {"x": x + by[0] * part, "y": y + by[1] * part}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_visitors_first_key_moves_the_tiles_at_once(visit):
    page = visit("/")
    assert page.evaluate(MOVE_COUNT_AFTER_KEY, KEYS[opening_moves(page, 1)]) == "1"
    saved(page)
    assert Run.objects.get().cells == cells(page)


def test_a_visitors_first_key_does_not_wait_for_the_journal(visit):
    page, held = visit("/healthz"), []
    intercept(page, lambda route: held.append(route), pattern="**/title-board.js")  # It opens the board's run.
    page.goto("/")
    assert page.evaluate(MOVE_COUNT_AFTER_KEY, KEYS[opening_moves(page, 1)]) == "1"
    next_held(page, held).continue_()
    saved(page)
    run = Run.objects.get()
    assert (run.move_count, run.cells) == (1, cells(page))


def test_looking_stores_nothing_here_or_on_the_server(visit):
    page = visit("/")
    ready(page)
    assert stored_entries(page) == []
    assert not Player.objects.exists()


@pytest.mark.parametrize("device", [PHONE, {"viewport": {"width": 1366, "height": 768}}], ids=["phone", "desktop"])
def test_the_first_move_turns_it_into_the_play_page_with_the_board_in_place(visit, device):
    page = visit("/", **device)
    before = page.locator("#board").bounding_box()
    press(page, opening_moves(page, 3))
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page).to_have_url(re.compile("/play/classic/$"))
    assert page.locator("#board").bounding_box() == pytest.approx(before, abs=0.5)


def test_back_leads_to_the_title_page_with_the_same_board(visit):
    page = visit("/")
    press(page, opening_moves(page, 3))
    saved(page)
    played = cells(page)
    page.go_back()
    expect(page.get_by_role("heading", name="Your Classic is waiting")).to_be_visible()
    assert cells(page) == played


def test_forward_after_back_leads_to_the_play_page_again(visit):
    page = visit("/")
    press(page, opening_moves(page, 3))
    expect(page).to_have_url(re.compile("/play/classic/$"))
    page.go_back()
    expect(page.get_by_role("heading", name="Your Classic is waiting")).to_be_visible()
    ready(page)
    page.go_forward()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()


def test_a_swipe_on_the_board_is_a_move(visit, member):
    start(member, cells=". . 2 2")
    page = visit("/", member, **PHONE)
    ready(page)
    drag(page, 250, 400, by=(-80, 0))
    expect(page.locator("#board")).to_have_attribute("data-score", "4")


def test_a_swipe_under_the_board_scrolls(visit):
    page = visit("/", **PHONE)
    ready(page)
    drag(page, 200, 645, by=(0, -200))
    page.wait_for_function("() => scrollY > 0")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")


def test_a_visitors_moves_made_with_no_network_are_saved_by_the_next_page(visit):
    page = visit("/")
    ready(page)
    page.context.set_offline(True)
    press(page, moves := opening_moves(page, 5))
    expect(page.locator("#unsaved")).to_contain_text("Not saved yet")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto("/")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "5")
    saved(page)
    assert Run.objects.get().move_count == len(moves)


def test_a_visitor_is_asked_to_sign_in_if_the_site_has_become_members_only(visit):
    page = visit("/")
    Site.objects.update_or_create(pk=1, defaults={"members_only": True})
    press(page, opening_moves(page, 1))
    page.locator("#sign-in").click()
    expect(page).to_have_url(re.compile("/accounts/login/$"))
    assert not Player.objects.exists()


def test_a_locked_classic_says_so_and_does_not_ask_for_a_move(visit, member):
    act(start(member, cells=LAST_MOVE), "L")
    page = visit("/", member, **PHONE)
    expect(page.locator("#cue")).to_have_text("No moves left. Tap the board", use_inner_text=True)


def test_a_key_on_a_locked_classic_leads_to_its_verdict(visit, member):
    act(start(member, cells=LAST_MOVE), "L")
    page = visit("/", member)
    press(page, "D")
    expect(page.locator(".verdict-card")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/play/classic/"])
def test_keys_pressed_before_the_scripts_have_loaded_are_played(visit, member, path):
    run = start(member)
    page, held = visit("/healthz", member), []
    intercept(page, held.append, pattern=re.compile(r"/js/pages/play\.js"))
    page.goto(path, wait_until="commit")
    expect(page.locator("#board")).to_be_visible()
    for direction in legal_moves(run, 3):
        page.keyboard.press(KEYS[direction])
    expect(page.locator("#spoken")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("#board")).to_have_attribute("data-move-count", "3")


def test_the_size_picker_starts_the_size_picked(visit):
    page = visit("/", **PHONE)
    page.get_by_label("8×8").check()
    page.locator(".sizes").get_by_role("button", name="New game").click()
    expect(page.locator("#board")).to_have_attribute("data-size", "8")


def use_everything(member):
    finish(start(member, "daily", score=4567, move_count=100))
    for mode in MODES.values():
        if mode.undo_depth:
            helped = start(member, mode.key, score=234_567, move_count=100)
            member.runs.filter(pk=helped.pk).update(assisted=True)
    for name in ("Office", "Family", "Class 8A", "Chess club"):
        membership.make_once(member.pk, name)
    challenges.make(member.pk, play_out(start(member, "sprint")).pk)
    for key in MODES.keys() - {"daily"}:
        start(member, key, score=123_456, move_count=50)
        flow.practise_mode(member.pk, MODES["classic"])


@pytest.mark.parametrize("is_keen", [False, True], ids=["newcomer", "keen member"])
def test_on_a_phone_it_is_at_most_1500_px_long(visit, member, is_keen):
    if is_keen:
        use_everything(member)
    page = visit("/clubs/", member if is_keen else None, **PHONE)
    if is_keen:
        click(page, "Open a room")
    open_page(page, "/")
    assert page.evaluate("document.documentElement.scrollHeight") <= 1500


@pytest.mark.parametrize(
    ("taps", "address"),
    [
        (["a[href='/learn/']", "a[href='/learn/1/']"], "/learn/1/"),
        ([".sections a[href='/clubs/']", "[action='/r/new/'] button"], r"/r/\w{6}/"),
        (["[data-start=daily] button"], "/games/.+/"),
        (["a[href='/rankings/']"], "/rankings/.*"),
    ],
    ids=["a lesson", "a room", "the Daily", "the rankings"],
)
def test_it_is_at_most_two_taps_from(visit, taps, address):
    page = visit("/", **PHONE)
    for target in taps:
        page.locator(target).first.tap()
    expect(page).to_have_url(re.compile(f"{address}$"))
