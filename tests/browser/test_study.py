"""The study board, by touch and by keys."""

import re

import pytest
from playwright.sync_api import expect

from coach.models import StudiedPosition
from coach.positions.codes import code_of
from games.engine import slide
from play import flow
from tests.browser.conftest import PHONE
from tests.browser.playing import cells, click, paste
from tests.browser.test_accessibility import violations
from tests.helpers import board, start, work

CELLS = board("2 . . . / 4 8 2 . / 16 32 64 4 / 1024 512 256 128")
ADDRESS = f"/study/{code_of(CELLS)}/"


def shows(page, cells):
    expect(page.locator("#study .board")).to_have_attribute("data-cells", ",".join(map(str, cells)))
    expect(page).to_have_url(re.compile(f"/study/{code_of(cells)}/$"))


@pytest.fixture
def answered(visit):
    page = visit("/study/", **PHONE)
    with page.expect_response("**/figures/"):
        page.goto(ADDRESS)
    work("Positions to study")
    expect(page.locator("#advice")).to_contain_text("The coach would play")
    return page


def test_the_board_the_figures_and_the_main_button_fit_a_phone(answered):
    answered.set_viewport_size({"width": 390, "height": 664})
    expect(answered.get_by_role("button", name=re.compile(r"Right \d+%"))).to_be_in_viewport(ratio=1)
    for selector in ("#study .board", "#play-out"):
        expect(answered.locator(selector)).to_be_in_viewport(ratio=1)
    assert violations(answered) == []


def test_the_coachs_line_plays_and_gives_the_position_back(answered):
    click(answered, "Watch the coach")
    expect(answered.locator("#study .board")).not_to_have_attribute("data-cells", ",".join(map(str, CELLS)))
    click(answered, "Watch the coach")
    shows(answered, CELLS)


def test_a_move_takes_the_old_figures_away_and_can_be_taken_back(answered):
    answered.keyboard.press("ArrowRight")
    expect(answered.locator("#figure-R")).to_have_text("–")
    click(answered, "Take back")
    shows(answered, CELLS)
    expect(answered.locator("#figure-R")).to_contain_text("%")


def test_tiles_are_set_by_tap(visit):
    page = visit("/study/", **PHONE)
    for name in ("65536", "Empty", "4", "Row 2, column 1: empty", "2"):
        page.get_by_role("button", name=name, exact=True).tap()
    shows(page, board("65536 . 4 . / 2 . . ."))
    assert violations(page) == []


def test_tiles_are_set_by_key(visit):
    page = visit("/study/")
    expect(page.locator("#squares :focus")).to_have_count(1)
    page.keyboard.type("2048 0 16 4+")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("25")
    shows(page, board("2048 . 16 8 / . . . 256"))


def test_a_chosen_tile_goes_where_it_is_put_and_back_undoes_the_move(visit):
    page = visit(ADDRESS)
    page.get_by_label("Place a 4").check()
    page.locator("[data-move=R]").click()
    click(page, "Row 1, column 2: empty")
    slid = slide(CELLS, "R").cells
    shows(page, (slid[0], 4, *slid[2:]))
    page.go_back()
    shows(page, CELLS)


def test_a_position_pasted_over_a_bad_address_is_played_out(visit):
    page = visit("/study/123/")
    page.get_by_label("Paste a position").fill(f"https://2048verse.com/p/{code_of(CELLS)}")
    click(page, "Show")
    shows(page, CELLS)
    click(page, "Play it out")
    expect(page.locator("#mark")).to_have_text("Practice")
    assert cells(page) == list(CELLS)


@pytest.mark.parametrize("into", ["#text", "#edit"])
def test_a_whole_game_pasted_by_mistake_is_named_and_the_board_stays(visit, into):
    page = visit(ADDRESS)
    paste(page, "4x4-1_" + "¾û0" * 20_000, into)
    if into == "#text":
        click(page, "Show")
    expect(page.locator("#error")).to_contain_text("This is a whole game")
    expect(page.locator("#study .board")).to_have_attribute("data-cells", ",".join(map(str, CELLS)))


def test_a_position_past_2048_is_played_out_with_no_word_of_making_it(visit, member):
    page = visit(flow.practise_position(member.pk, board("16384 2 . .")).run.get_absolute_url(), member)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#board")).not_to_have_attribute("data-cells", re.compile("^16384"))
    expect(page.locator("#celebration")).to_be_hidden()
    expect(page.locator("#how")).to_be_hidden()


def test_a_board_far_ahead_in_unsaved_moves_is_not_discussed(visit, member):
    page = visit(start(member, seed=7).get_absolute_url(), member)
    page.context.route("**/moves/", lambda route: route.abort())
    for key in ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown"] * 5:
        page.keyboard.press(key)
    expect(page.locator("#board")).to_have_attribute("data-pending", re.compile(r"\d\d"))
    page.goto(f"/study/{code_of(cells(page))}/")
    expect(page.locator("#advice")).to_have_text("Waiting until your moves are saved…")
    page.context.unroute("**/moves/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#advice")).to_contain_text("still playing")
    assert not StudiedPosition.objects.exists()


def test_a_hint_covers_no_figure_on_a_phone(visit, member):
    page = visit(flow.practise_position(member.pk, CELLS).run.get_absolute_url(), member, **PHONE)
    page.set_viewport_size({"width": 375, "height": 553})
    click(page, "Hint")
    expect(page.locator(".advice")).to_contain_text("thinking")
    work("Hints")
    expect(page.locator(".advice")).to_contain_text("Risk of game over")
    figures = page.locator(".figures").bounding_box()
    assert page.locator(".advice").bounding_box()["y"] >= figures["y"] + figures["height"]


def test_a_move_can_be_taken_back_after_the_skip_link(visit):
    page = visit(ADDRESS)
    page.locator("[data-move=R]").click()
    page.get_by_role("link", name="Skip to content").press("Enter")
    click(page, "Take back")
    shows(page, CELLS)
