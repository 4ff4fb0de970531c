"""The verdict on the locked board and in the result."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.network import cut, mend
from tests.browser.playing import click, press, ready, saved, stored_entries
from tests.browser.test_accessibility import violations
from tests.browser.traffic import asked_for
from tests.habits.games import game_with
from tests.helpers import act, play_record
from tests.services import wait_until

GAME = game_with("corner")
SENTENCE = f"Your biggest tile was in a corner for {GAME['verdict']['figure']}% of your moves."
LAST = GAME["moves"][-1]


@pytest.fixture
def nearly_lost(visit, member):
    def open_page(mode="classic", **options):
        run = play_record(member, {**GAME, "mode": mode, "moves": GAME["moves"][:-1]})
        page = visit(run.get_absolute_url(), member, **options)
        ready(page)
        return page

    return open_page


def card(page):
    return page.locator(".verdict-card")


def card_as_read(page):
    lit = card(page).locator(".square").evaluate_all("(squares) => squares.map((square) => square.dataset.lit)")
    return card(page).aria_snapshot(), lit


def test_the_browser_judges_a_locked_board_without_the_server(nearly_lost):
    page = nearly_lost()
    asked = asked_for(page)
    cut(page)
    press(page, LAST)
    expect(card(page)).to_contain_text(SENTENCE)
    assert [url for url in asked if url.endswith("/verdict/")] == []


def test_the_browser_and_the_server_draw_the_same_card(nearly_lost):
    page = nearly_lost()
    press(page, LAST)
    expect(card(page)).to_be_visible()
    own = card_as_read(page)
    saved(page)
    page.reload()
    assert card_as_read(page) == own


def test_undo_takes_the_verdict_away(nearly_lost, member):
    member.ask_before_undo = False
    member.save()
    page = nearly_lost()
    press(page, LAST)
    expect(card(page)).to_be_visible()
    press(page, "Z")
    expect(card(page)).to_have_count(0)


@pytest.mark.parametrize("mode", ["classic", "sprint"])
def test_the_verdict_stays_through_the_result_and_leaves_with_a_new_game(nearly_lost, mode):
    page = nearly_lost(mode, **PHONE)
    press(page, LAST)
    if mode == "classic":
        click(page, "Finish run")
    expect(page.locator(".outcome:not([data-early]) .verdict-card")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    click(page, "New game")
    expect(card(page)).to_have_count(0)


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (844, 390), (1280, 720)], ids=str)
def test_the_board_the_verdict_and_finish_run_fit_on_the_screen(nearly_lost, size):
    page = nearly_lost(viewport={"width": size[0], "height": size[1]})
    press(page, LAST)
    for part in (card(page), page.locator("#board"), page.get_by_role("button", name="Finish run")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_result_with_a_verdict_is_in_view_and_stays_put_when_the_server_answers(nearly_lost):
    page = nearly_lost("sprint", viewport={"width": 375, "height": 667}, reduced_motion="reduce")
    cut(page)
    press(page, LAST)
    expect(card(page)).to_be_visible()
    parts = [page.locator("#board"), page.locator("#result .facts"), card(page), page.locator("#again button")]
    early = [part.bounding_box() for part in parts]
    mend(page)
    expect(page.locator("#sharing")).to_be_visible()
    assert [part.bounding_box() for part in parts] == early
    for width, height in [(375, 667), (375, 553), (320, 568), (390, 844), (852, 393), (1024, 768), (1366, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in parts:
            expect(part, f"{width}×{height}").to_be_in_viewport(ratio=0.99, timeout=3000)


def test_the_server_judges_a_game_whose_moves_the_browser_does_not_know(visit, member):
    run = play_record(member, {**GAME, "mode": "classic", "moves": GAME["moves"][:1]})
    page = visit(run.get_absolute_url(), member)
    ready(page)
    act(run, GAME["moves"][1:])  # On another device.
    wait_until(lambda: stored_entries(page, "line"), what="the run to be stored")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(card(page)).to_contain_text(SENTENCE)


@pytest.mark.parametrize("size", [(390, 844), (375, 667), (1280, 800)], ids=str)
def test_the_board_stays_where_it_is_when_the_verdict_appears(nearly_lost, size):
    page = nearly_lost(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    before = page.locator("#board").bounding_box()
    press(page, LAST)
    expect(card(page)).to_contain_text(SENTENCE)
    assert page.locator("#board").bounding_box() == before
