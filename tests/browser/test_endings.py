"""The moments of a run, and the result that follows them."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from rankings.models import Best
from tests.browser.conftest import PHONE
from tests.browser.network import cut
from tests.browser.playing import click, new_game, press, ready, saved
from tests.browser.test_accessibility import violations
from tests.browser.test_devices import colour_at
from tests.browser.traffic import asked_for, next_frame
from tests.dailies.days import finish_days, on_day
from tests.helpers import LAST_MOVE, start

# Left locks it, whichever tile lands.
NEARLY_LOCKED = "8 8 32 16 / 8 16 8 64 / 16 32 64 128 / 32 64 128 256"

# Notes each sash, and what it would hide of a label, and lets the next one come at once.
WATCH_SASHES = """() => {
  Object.assign(window, { sashes: [], hidden: [], animated: new Set() });
  new MutationObserver(() => {
    const sash = document.querySelector(".sash");
    if (!sash || sash.seen) return;
    sash.seen = sashes.push(sash.textContent.trim());
    for (const { effect } of document.getAnimations())
      for (const frame of effect.getKeyframes()) for (const name in frame) animated.add(name);
    const { top, bottom } = sash.getBoundingClientRect();
    for (const spot of board.querySelectorAll(".square:has(.tile)")) {
      const { y, height } = spot.getBoundingClientRect();
      if (bottom > y + 0.3 * height && top < y + 0.7 * height) hidden.push(spot.textContent);
    }
    sash.getAnimations()[0].playbackRate = 10;
  }).observe(board.parentElement, { childList: true });
}"""


def watched(visit, member, mode, **options):
    page = visit(f"/play/{mode}/", member, **{**PHONE, **options})
    page.evaluate(WATCH_SASHES)
    return page


def sashes(page, count):
    """What was said, once that many sashes have come and gone."""
    page.wait_for_function("(count) => sashes.length >= count && !document.querySelector('.sash')", arg=count)
    assert page.evaluate("hidden") == []
    return page.evaluate("sashes")


def frame_colour(page):
    return colour_at(page, page.locator(".frame"), across=-0.008, down=0.3)


def test_2048_a_lock_and_a_new_best_are_celebrated_one_after_another(visit, member):
    Best.objects.create(player=member, kind="classic", score=2000)
    start(member, cells=LAST_MOVE)
    page = watched(visit, member, "classic")
    press(page, "L")
    assert sashes(page, 2) == ["You made 2048!", "Game over"]
    assert "transform" in page.evaluate("[...animated]")
    click(page, "Keep playing")
    click(page, "Finish run")
    assert sashes(page, 3)[2:] == ["New Best!"]
    saved(page)
    expect(page.get_by_text("Your Best in Classic")).to_be_visible()
    expect(page.locator("#best-name")).to_have_text("New Best!")
    expect(page.locator(".scraps")).to_have_count(0)


def test_move_300_and_a_longer_streak_have_theirs_but_a_best_that_is_only_equalled_has_none(visit, member):
    finish_days(member, 1, 2)
    Best.objects.update(score=4504)
    with on_day(3):
        start(member, "daily", cells="2 2 . .", move_count=299, score=4500)
        page = watched(visit, member, "daily", reduced_motion="reduce")
        press(page, "L")
        assert sashes(page, 2) == ["All 300 moves!", "3-day streak"]
        assert "transform" not in page.evaluate("[...animated]")
        expect(page.locator("#sharing")).to_be_visible()
        asked = asked_for(page)
        page.reload()
        ready(page)
        next_frame(page)
        assert [url for url in asked if "celebrations.js" in url] == []


def test_a_locked_board_looks_locked_until_undo_and_after_a_reload(visit, member):
    Player.objects.update(ask_before_undo=False)
    start(member, cells=NEARLY_LOCKED)
    page = visit("/play/classic/", member, reduced_motion="reduce", **PHONE)
    live = frame_colour(page)
    press(page, "L")
    expect(page.locator(".sash")).to_have_text("Game over")
    locked = frame_colour(page)
    press(page, "Z")
    assert (page.locator(".sash").count(), frame_colour(page)) == (0, live)
    press(page, "L")
    saved(page)
    page.reload()
    ready(page)
    assert frame_colour(page) == locked != live


def test_the_top_tile_and_the_goal_follow_the_theme(visit, member):
    Player.objects.update(theme="cards")
    start(member, "mini", cells="128 128 8 / 8 16 32 / 16 32 64")
    page = watched(visit, member, "mini")
    expect(page.get_by_text("Slide and merge tiles to make 9")).to_be_visible()
    press(page, "L")
    assert sashes(page, 2) == ["You made 9!", "Game over"]
    click(page, "Keep playing")
    click(page, "Finish run")
    expect(page.get_by_text("Your Best in Mini")).to_be_visible()
    expect(page.locator("#third, #result .facts div:nth-child(2) dd")).to_have_text(["9", "9"])


@pytest.mark.parametrize(("mode", "action"), [("daily", "Share"), ("sprint", "New game")])
def test_the_figures_and_the_main_action_are_in_view_and_stay_put_when_the_server_answers(visit, member, mode, action):
    start(member, mode, cells=NEARLY_LOCKED, score=123456, move_count=299)  # A lost game is in test_verdict.py.
    page = visit(f"/play/{mode}/", member, viewport={"width": 375, "height": 667}, reduced_motion="reduce")
    board = page.locator("#board").bounding_box()
    page.context.set_offline(True)
    press(page, "L")
    main = page.locator("#result .primary:visible").first
    expect(main).to_have_text(action)
    early = main.bounding_box()
    page.context.set_offline(False)
    expect(page.locator("#sharing")).to_be_visible()
    assert (main.bounding_box(), page.locator("#board").bounding_box()) == (early, board)
    for width, height in [(375, 667), (375, 553), (320, 568), (390, 844), (852, 393), (1024, 768), (1366, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in (page.locator("#board"), page.locator("#result .facts"), main):
            expect(part, f"{width}×{height}").to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_an_assisted_run_says_that_its_new_best_is_the_assisted_one(visit, member):
    Best.objects.create(player=member, kind="classic", score=90_000)
    start(member, cells=NEARLY_LOCKED, score=1000)
    member.runs.update(assisted=True)
    page = watched(visit, member, "classic")
    press(page, "L")
    click(page, "Finish run")
    assert sashes(page, 2) == ["Game over", "New Assisted Best!"]
    expect(page.locator("#best-name")).to_have_text("Assisted Best!")


def test_share_copies_a_dailys_result_where_there_is_no_sheet_even_before_it_is_saved(visit, member):
    run = start(member, "daily", cells=NEARLY_LOCKED, score=1000)
    page = visit("/play/daily/", member, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    cut(page)
    press(page, "L")
    click(page, "Share")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert text == [f"Twofold {run.title}", "1,016 points · top tile 256", page.evaluate("origin + '/'")]


def test_a_wide_screen_has_sidebars_that_follow_the_run_and_a_phone_fetches_none(visit, member):
    start(member, "sprint", cells=NEARLY_LOCKED, score=900)
    page = visit("/healthz", member, viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    asked = asked_for(page)
    page.goto("/play/sprint/")
    ready(page)
    next_frame(page)
    assert [url for url in asked if "beside" in url] == []
    page.set_viewport_size({"width": 1366, "height": 768})
    for name in ("Next trophy", "Daily", "Recent runs"):
        expect(page.get_by_role("region", name=name)).to_be_in_viewport(ratio=0.99)
    assert violations(page) == []
    press(page, "L")
    expect(page.locator("#sharing")).to_be_visible()
    click(page, "New game")
    expect(page.get_by_role("region", name="Recent runs").get_by_role("listitem")).to_contain_text(["916"])


def test_a_newcomer_is_told_the_goal_and_can_find_the_keys_and_help(visit):
    page = visit("/", viewport={"width": 320, "height": 568})
    new_game(page)
    ready(page)
    goal = page.get_by_text("Slide and merge tiles to make 2048")
    press(page, "LDRU")
    expect(goal).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#mark")).to_be_hidden()
    press(page, "LDRU" * 4)
    expect(goal).to_be_hidden()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    click(page, "Help")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_a_finished_sprints_text_to_share_comes_when_its_fold_is_opened(visit, member):
    start(member, "sprint", cells="2 2 . .", move_count=299, score=4500)
    page = visit("/play/sprint/", member, reduced_motion="reduce")
    press(page, "L")
    page.get_by_text("Share this result").click()
    expect(page.get_by_label("Text to share")).to_contain_text("4,504 points")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()
