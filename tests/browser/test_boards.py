"""Boards of every size, and the cabinet, as they are drawn."""

import pytest
from playwright.sync_api import expect

from games.templatetags.twofold import squares
from tests.browser.test_accessibility import THEMES, contrast, linear, violations
from tests.browser.test_devices import colour_at
from tests.browser.test_screen import SPILLING
from tests.helpers import start

REDRAW = """async (boards) => {
  const { BoardView } = await import("/static/js/board/board-view.js");
  const view = new BoardView(document.createElement("div"), "");
  return boards.map((cells) => {
    view.show(cells);
    return [view.element.dataset.size, view.element.innerHTML];
  });
}"""


def test_one_view_redraws_itself_for_each_size_in_the_servers_markup(visit):
    boards = [[2, 0, 2048, *[0] * (size * size - 3)] for size in (4, 8, 3, 6)] + [[0] * 25]
    drawn = visit("/help/").evaluate(REDRAW, boards)
    assert drawn == [[size, squares("numbers", cells)] for size, cells in zip("48365", boards, strict=True)]


@pytest.mark.parametrize("theme", THEMES)
def test_on_8_by_8_every_label_up_to_131072_and_beyond_fits_its_tile_at_320_px(visit, member, theme):
    member.theme = theme
    member.save()
    rows = [" ".join(str(2**rank) for rank in range(first, first + 8)) for first in (1, 9, 17)]
    start(member, "huge", cells=" / ".join(rows))
    page = visit("/play/huge/", member, viewport={"width": 320, "height": 568})
    page.evaluate("document.fonts.ready.then(() => null)")
    expect(page.locator("#board .tile")).to_have_count(24)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.999)
    assert page.evaluate(SPILLING, "#board .tile") == []


def test_in_the_dark_the_board_parts_from_the_page_and_a_4_is_dimmer_than_an_8(visit, member):
    start(member, cells="4 8 . .")
    page = visit("/play/classic/", member, color_scheme="dark", viewport={"width": 1000, "height": 720})  # No wings.
    board = page.locator("#board")
    assert contrast(colour_at(page, board), colour_at(page, board, across=-0.1)) >= 1.5
    four, eight = (sum(linear(colour_at(page, tile, down=0.9))) for tile in board.locator(".tile").all())
    assert four < eight / 2


def test_the_cabinet_is_under_2000_px_on_a_phone_and_a_tap_tells_what_a_trophy_takes(visit):
    page = visit("/trophies/", viewport={"width": 390, "height": 844})
    height = page.evaluate("document.documentElement.scrollHeight")
    assert height < 2000
    page.get_by_text("Growing strong").click()
    expect(page.get_by_text("Make a 64 tile.")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight") == height
    assert violations(page) == []
