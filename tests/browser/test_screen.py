"""What the play page shows, and says, on screens of every size."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.playing import cells, press, saved, stocked
from tests.helpers import LAST_MOVE, act, start

SIZES = [(390, 844), (320, 480), (640, 360), (1280, 800)]

# The labels of whatever the selector matches that do not lie inside their parent element.
SPILLING = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const [text, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
  const across = text.left < box.left - 0.5 || text.right > box.right + 0.5;
  return across || (element.matches(".tile") && (text.top < box.top || text.bottom > box.bottom));
}).map((element) => element.textContent)"""

# Hit testing would miss a toast, which lets taps through.
OVER_THE_BOARD = """() => {
  const { left, right, top, bottom } = board.getBoundingClientRect();
  return [...stage.querySelectorAll("*")].filter((element) => {
    if (element.contains(board) || board.contains(element) || element.matches(".unseen")) return false;
    const box = element.getBoundingClientRect();
    const overlaps = box.left < right - 1 && box.right > left + 1 && box.top < bottom - 1 && box.bottom > top + 1;
    return overlaps && element.checkVisibility({ visibilityProperty: true });
  }).map((element) => element.outerHTML.slice(0, 60));
}"""


def at_each_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def double_the_text(page):
    page.evaluate("() => { document.documentElement.style.fontSize = '200%'; }")


def test_a_screen_reader_hears_the_merge_the_points_and_the_new_tile_and_can_read_each_square(visit, member):
    start(member, cells="2 2 . .", seed=1)
    page = visit("/play/classic/", member)
    press(page, "L")
    places = [f"row {square // 4 + 1}, column {square % 4 + 1}" for square in range(16)]
    new, place = next(pair for pair in list(zip(cells(page), places, strict=True))[1:] if pair[0])
    expect(page.get_by_role("status").filter(has_text="Left")).to_have_text(
        f"Left. Merged into 4. 4 points, score 4. New {new} at {place}."
    )
    squares = page.get_by_role("table", name="Board").get_by_role("row").get_by_role("cell")
    for square, value in enumerate(cells(page)):
        expect(squares.nth(square)).to_have_accessible_name(f"{places[square].capitalize()}: {value or 'empty'}")


@pytest.mark.parametrize("theme", ["numbers", "cards", "karakusa"])
def test_every_label_up_to_131072_and_beyond_is_inside_its_tile_at_320_px_with_text_at_200_percent(
    visit, member, theme
):
    member.theme = theme
    member.save()
    values = [str(2**rank) for rank in range(1, 24)] + [".", "."]
    start(member, "relaxed", cells=" / ".join(" ".join(values[row : row + 5]) for row in range(0, 25, 5)))
    page = visit("/play/relaxed/", member, viewport={"width": 320, "height": 480})
    double_the_text(page)
    page.evaluate("document.fonts.ready.then(() => null)")
    expect(page.locator("#board .tile")).to_have_count(23)
    assert page.evaluate(SPILLING, "#board .tile") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("mode", ["relaxed", "daily"])
def test_the_whole_board_and_its_controls_are_in_view_at_every_size(visit, member, mode):
    start(member, mode)
    page = visit(f"/play/{mode}/", member)
    for width, height in at_each_size(page):
        for part in page.locator("#board, .arrows button, .side:visible").all():
            expect(part).to_be_in_viewport(ratio=0.999)
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
            width,
            height,
        ]


def test_a_seven_figure_score_and_the_sign_in_link_fit_at_every_size(visit, member):
    start(member, cells="131072 . . .", score=1811020)
    page = visit("/play/classic/", member)
    Session.objects.all().delete()
    press(page, "R")
    for _ in at_each_size(page):
        expect(page.get_by_role("link", name="Sign in again")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(SPILLING, ".figures dd, .figures dt, #unsaved") == []


def test_after_a_lock_and_a_reload_every_final_tile_is_readable(visit, member):
    run = start(member, cells=LAST_MOVE)
    act(run, "L")
    page = visit("/play/classic/", member)
    for _ in at_each_size(page):
        expect(page.get_by_text("No moves left.")).to_be_in_viewport()
        assert page.locator("#board .tile:visible").all_inner_texts() == [str(value) for value in run.cells]
        assert page.evaluate(OVER_THE_BOARD) == []


def test_a_trophy_toast_covers_no_tile_takes_no_focus_and_is_in_a_live_region(visit, member):
    start(member, cells="16 16 . .")
    page = visit("/play/classic/", member)
    page.evaluate("() => addEventListener('animationstart', () => document.getAnimations().forEach((a) => a.pause()))")
    page.get_by_role("button", name="Left").press("Enter")
    toast = page.get_by_role("status").locator(".toast")
    for _ in at_each_size(page):
        expect(toast.locator("span")).to_have_text("Trophy earned: A little seed")
        expect(toast).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(OVER_THE_BOARD) == []
    expect(page.get_by_role("button", name="Left")).to_be_focused()


def test_the_celebration_a_conflict_and_the_ranking_note_cover_no_tile(visit, member):
    run = start(member, cells="1024 1024 . .")
    page = visit("/play/classic/", member)
    stocked(page)
    act(run, "D")
    press(page, "L")
    page.locator(".sash").evaluate("(sash) => sash.getAnimations()[0].finish()")  # It lies between the labels.
    saved(page)
    page.locator("#mark").click()
    assert page.locator("#celebration[open], .notice, .mark[open]").count() == 3
    for _ in at_each_size(page):
        assert page.evaluate(OVER_THE_BOARD) == []
