"""Bringing a game to the import page, and watching it."""

import re

import pytest
from playwright.sync_api import expect

from games.formats import verse
from tests.browser.conftest import PHONE
from tests.browser.playing import paste
from tests.browser.test_accessibility import violations
from tests.formats.samples import boards, imported, played, with_own_tiles

GAME = with_own_tiles(played(most=30), 400)
TEXT = verse.write(GAME)
HAND_OVER = """([text, how]) => {
  const files = new DataTransfer();
  files.items.add(new File([text], "game.vrs"));
  const options = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
  document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
}"""


def shows(page, move_count):
    expect(page.locator("#replay .board")).to_have_attribute("data-cells", ",".join(map(str, boards(GAME)[move_count])))


def test_a_chosen_file_is_watched_with_its_own_tiles(visit):
    page = visit("/import/", **PHONE)
    page.get_by_label("Choose a file").set_input_files({"name": "g.vrs", "mimeType": "", "buffer": TEXT.encode()})
    shows(page, 0)
    page.keyboard.press("End")
    shows(page, 30)


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_file_is_taken_anywhere_on_the_page(visit, how):
    page = visit("/import/")
    page.evaluate(HAND_OVER, [TEXT, how])
    expect(page).to_have_url(re.compile("/replay/"))


def test_text_is_taken_when_pasted_outside_the_field(visit):
    page = visit("/import/")
    paste(page, TEXT, "body")
    shows(page, 0)


def test_a_pasted_game_that_is_cut_offers_what_came_before(visit):
    page = visit("/import/", **PHONE)
    page.get_by_label("Or paste it").fill(TEXT[:43])
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("cut short at move 11")
    assert violations(page) == []
    page.get_by_role("button", name="Import it up to move 10").click()
    shows(page, 0)


def test_deleting_asks_first(visit, member):
    imported(member, GAME)
    page = visit("/import/", member, **PHONE)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#notices")).to_contain_text("is deleted")
    assert not member.runs.exists()
