"""Screens and browsers that are not the usual: notches, forced colours, automatic dark mode, translators."""

from io import BytesIO

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.conftest import PHONE
from tests.browser.playing import open_page, press
from tests.browser.test_accessibility import contrast
from tests.browser.test_motion import FREEZE
from tests.helpers import act, start
from trophies.models import Trophy

NOTCH = 59
PAGES = ["/", "/stats/", "/trophies/", "/rankings/", "/help/", "/settings/", "/dailies/", "/play/classic/"]
LONG_NOTICE = f"We wrote to {'a' * 39}@example.org."

UNDER_THE_NOTCH = """(notch) => {
  const parts = [...document.querySelectorAll("h1, a, button, .card, .board, .notice")];
  return parts.filter((part) => {
    const { left, right, width } = part.getBoundingClientRect();
    return width && (left < notch || right > innerWidth - notch);
  }).map((part) => part.outerHTML.slice(0, 60));
}"""

THEME_COLOUR = """[...document.querySelectorAll("[name=theme-color]")]
  .find(({ media }) => matchMedia(media).matches).content"""

NOTIFY = "async (text) => { (await import('/static/js/lib/dom.js')).notify(text); }"


def colour_at(page, part, across=0.5, down=0.5):
    """What is really painted at a point of the part."""
    box = part.bounding_box()
    clip = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"], "width": 1, "height": 1}
    return Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGBA").getpixel((0, 0))


def test_a_sliding_tile_stays_on_top_where_a_container_stacks_its_contents_as_in_older_safari(visit, member):
    start(member, cells=". . . 32", seed=1)
    page = visit("/play/classic/", member, reduced_motion="no-preference")
    tile = page.locator("#board .tile", has_text="32")
    at_rest = colour_at(page, tile, down=0.9)
    page.evaluate("document.querySelectorAll('.spot').forEach((spot) => { spot.style.contain = 'layout'; })")
    page.evaluate(FREEZE)
    press(page, "L")
    assert tile.bounding_box()["x"] > page.locator("#board .square").nth(2).bounding_box()["x"]
    assert colour_at(page, tile, down=0.9) == at_rest


def test_automatic_dark_mode_leaves_the_light_form_as_designed(visit, member):
    member.appearance = "light"
    member.save()
    start(member, cells="2 . . .")
    page = visit("/play/classic/", member, color_scheme="dark")
    parts = [page.locator("#board .tile"), page.locator("#board .square").last]
    designed = [colour_at(page, part, down=0.85) for part in parts]
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert [colour_at(page, part, down=0.85) for part in parts] == designed
    page.evaluate("document.documentElement.style.colorScheme = 'light'")
    assert [colour_at(page, part, down=0.85) for part in parts] != designed, "The mode must be able to repaint."


@pytest.mark.parametrize("device", ["light", "dark"])
@pytest.mark.parametrize("appearance", Player.Appearance.values)
def test_the_browsers_own_bars_take_the_colour_of_the_page(visit, member, appearance, device):
    member.appearance = appearance
    member.save()
    page = visit("/help/", member, color_scheme=device)
    assert ImageColor.getcolor(page.evaluate(THEME_COLOUR), "RGBA") == colour_at(page, page.locator("html"), 0, 0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_in_forced_colours_the_chosen_tab_and_a_progress_bar_can_be_seen(visit, scheme):
    page = visit("/rankings/", forced_colors="active", color_scheme=scheme)
    chosen, other = page.locator(".tabs [aria-current]"), page.locator(".tabs a:not([aria-current])").first
    assert contrast(colour_at(page, chosen, across=0.1), colour_at(page, other, across=0.1)) >= 3

    page.goto("/trophies/")
    bar = page.get_by_label("Trophies earned")
    bar.evaluate("(bar) => { bar.value = bar.max / 2; }")
    assert contrast(colour_at(page, bar, across=0.25), colour_at(page, bar, across=0.75)) >= 3


@pytest.mark.parametrize("path", ["/", "/help/", "/play/classic/"])
def test_a_translator_neither_mirrors_nor_translates_tiles(visit, member, path):
    start(member)
    page = visit(path, member)
    page.evaluate("document.dir = 'rtl'")
    ways = "(tiles) => tiles.map((tile) => `${getComputedStyle(tile.closest('.square')).direction} ${tile.translate}`)"
    assert set(page.locator(".tile").evaluate_all(ways)) == {"ltr false"}


def test_the_left_arrow_stays_on_the_left_in_a_right_to_left_page(visit, member):
    start(member)
    page = visit("/play/classic/", member)
    page.evaluate("document.dir = 'rtl'")
    left, right = (page.get_by_role("button", name=name).bounding_box()["x"] for name in ("Left", "Right"))
    assert left < right


@pytest.mark.parametrize(("width", "height"), [(852, 393), (812, 375)])
def test_every_page_clears_the_notch_of_a_phone_on_its_side(visit, member, width, height):
    start(member)
    page = visit("/healthz", member, **{**PHONE, "viewport": {"width": width, "height": height}})
    insets = {"left": NOTCH, "right": NOTCH, "bottom": 21}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for path in PAGES:
        open_page(page, path)
        page.evaluate(NOTIFY, LONG_NOTICE)
        assert page.evaluate(UNDER_THE_NOTCH, NOTCH) == [], path


@pytest.mark.parametrize("path", ["/help/", "/play/classic/"])
def test_a_long_notice_wraps_and_is_in_view_however_far_the_page_has_scrolled(visit, member, path):
    start(member)
    page = visit(path, member, viewport={"width": 320, "height": 568})
    page.evaluate("() => { document.body.style.minHeight = '3000px'; scrollTo(0, 1500); }")
    page.evaluate(NOTIFY, LONG_NOTICE)
    notice = page.locator(".notice")
    expect(notice).to_be_in_viewport(ratio=0.99)
    assert notice.evaluate("(notice) => notice.scrollWidth <= notice.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_trophy_name_of_60_characters_leaves_the_score_clear_at_320_px(visit, member):
    name = "The Remarkable Order of the Very Patient Corner Keepers 2026"
    Trophy.objects.filter(name="A little seed").update(name=name)
    start(member, cells="16 16 . .")
    page = visit("/play/classic/", member, viewport={"width": 320, "height": 568})
    press(page, "L")
    toast = page.locator(".toast", has_text=name).bounding_box()
    assert toast["y"] + toast["height"] <= page.locator(".figures").bounding_box()["y"]


def test_hiding_the_arrows_keeps_undo_and_gives_a_short_screen_a_larger_board(visit, member):
    start(member)
    page = visit("/play/classic/", member, viewport={"width": 1366, "height": 700})
    before = page.locator("#board").bounding_box()["width"]
    member.hide_arrows = True
    member.save()
    page = visit("/play/classic/", member, viewport={"width": 1366, "height": 700})
    expect(page.get_by_role("button", name="Left")).to_be_hidden()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert page.locator("#board").bounding_box()["width"] > before


def test_many_trophies_on_one_page_are_one_toast_that_does_not_fill_the_screen(visit, member):
    act(start(member, cells="1024 1024 . ."), "L")
    page = visit("/help/", member, viewport={"width": 320, "height": 568})
    assert page.locator(".toast").count() == 1
    assert page.locator("#notices").bounding_box()["height"] < 80
    expect(page.locator(".toast:first-child")).to_contain_text("Growing strong")
