"""Every page on a small phone and with a large font, in every language: nothing is cut off, and axe finds nothing."""

from itertools import pairwise, product

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.playing import open_page, press, saved
from tests.browser.rooms import every_state
from tests.browser.test_accessibility import RULES, violations
from tests.clubs.helpers import browser_of
from tests.helpers import LAST_MOVE, make_member, start
from tests.languages import pseudo, sample_site

TOUCH = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
NARROW, LARGE_FONT = (320, 568, 16), (390, 844, 32)

# A text is cut off if it leaves the screen, its button, or a box that clips it. What scrolls by design can be reached.
CUT_OFF = """(width) => {
    const found = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (!text.data.trim() || !text.parentElement.checkVisibility({visibilityProperty: true})) continue;
        if (text.parentElement.closest(".unseen, .skip, .scrolls, .tile, option, textarea")) continue;
        range.selectNodeContents(text);
        const own = range.getBoundingClientRect(), frames = [{left: 0, right: width}];
        const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
        for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
            const overflow = getComputedStyle(box).overflow, {left, right, top, bottom} = box.getBoundingClientRect();
            if (right - left <= 1 && overflow !== "visible") frames.length = 0;
            if (!frames.length) break;
            if (overflow === "auto" && box.matches(":modal")) frames.push({left, right});
            else if (/hidden|clip/.test(overflow) || box.matches("button, .button, .card, nav a, .facts > *, td, th"))
                frames.push({left, right, top: top - Math.max(4, slack), bottom: bottom + Math.max(4, slack)});
            if (box.matches(":modal, .plaque")) break;
        }
        const leaves = (frame) => own.left < frame.left - 1 || own.right > frame.right + 1
            || own.top < frame.top || own.bottom > frame.bottom;
        if (own.width && frames.some(leaves)) found.push(text.data.trim().slice(0, 50));
    }
    return found;
}"""
# The page as it is, then with its folds open, then each of its questions.
CUT_OFF_ANYWHERE = f"""async (width) => {{
    await document.fonts.ready;
    const cutOff = {CUT_OFF}, found = cutOff(width);
    const folds = document.querySelectorAll("details:not([open], .mark)");
    for (const open of [true, false]) {{
        for (const fold of folds) fold.open = open;
        if (open && folds.length) found.push(...cutOff(width));
    }}
    for (const question of document.querySelectorAll("dialog.question:not([open])")) {{
        question.showModal();
        found.push(...cutOff(width));
        question.close();
    }}
    return found;
}}"""

LINES = """(cells) => cells.map((cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return [...range.getClientRects()].map(({left, right}) => ({left, right}));
})"""


@pytest.fixture(params=["en", "ja", "longer texts"])
def language(request):
    if request.param == "longer texts":
        request.getfixturevalue("pseudo_language")
        return pseudo.CODE
    return request.param


def show_on(page, width, height, font):
    """The font is the browser's default one. Unlike a style on the page, that also moves media queries."""
    page.set_viewport_size({"width": width, "height": height})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{font}px"


def cut_off(page, width, height, font):
    show_on(page, width, height, font)
    return {f"at {width} px: {text}" for text in page.evaluate(CUT_OFF_ANYWHERE, width)}


def faults(page, language):
    if language == pseudo.CODE:
        return cut_off(page, *NARROW) | pseudo.unmarked(page.content())
    found = cut_off(page, *LARGE_FONT) | set(violations(page, light=["target-size", "scrollable-region-focusable"]))
    found |= cut_off(page, *NARROW)
    return found | set(violations(page) if language == "en" else violations(page, light=RULES))


def faults_at(page, addresses, language):
    found = {}
    # With its script, a challenge's first page would go on by itself.
    page.route("**/challenge-start.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    for address in addresses:
        open_page(page, address)
        expect(page.locator(".htmx-request")).to_have_count(0)
        found[language, address] = faults(page, language)
    return {where: texts for where, texts in found.items() if texts}


def walk(visit, *languages):
    """The faults of every page that a member sees, and of each that is different for a visitor."""
    player, values = sample_site.populate(languages[0])
    members, visitors = sample_site.pages(browser_of(player), values), sample_site.pages(browser_of(None), values)
    unseen = [address for templates, address in visitors.items() if templates not in members]
    assert len(members) > 50
    assert len(unseen) > 5
    found = {}
    for language, (viewer, addresses) in product(languages, [(player, members.values()), (None, unseen)]):
        found |= faults_at(visit("/healthz", viewer, locale=language, **TOUCH), addresses, language)
    return found


def test_every_page_holds_in_english_and_japanese(visit):
    assert walk(visit, "en", "ja") == {}


def test_with_longer_texts_no_page_has_one_unmarked_or_cut_off(visit, pseudo_language):
    assert walk(visit, pseudo.CODE) == {}


def test_a_played_game_holds(visit, language):
    start(player := make_member("àdà", ranked=True), cells=LAST_MOVE)
    page = visit("/play/classic/", player, locale=language, **TOUCH)
    found = faults(page, language)
    press(page, "UL")
    saved(page)
    found |= faults(page, language)
    for button in ("Keep playing", "Finish run"):
        with translation.override(language):
            page.get_by_role("button", name=translation.gettext(button), exact=True).click()
        found |= faults(page, language)
    page.locator("#sharing").wait_for()
    assert found | faults(page, language) == set()


def test_every_state_of_a_room_holds(visit, language):
    assert {text for page in every_state(visit, locale=language, **TOUCH) for text in faults(page, language)} == set()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_api_browser_holds(visit, language):
    page = visit("/api/docs/", locale=language, **TOUCH)
    page.get_by_text("/api/v1/games/{run_id}/moves/").wait_for()
    assert faults(page, language) == set()


def test_an_open_route_of_the_api_browser_leaves_the_page_as_wide_as_the_phone(visit):
    page = visit("/api/docs/", **TOUCH)
    page.get_by_text("/api/v1/games/{run_id}/moves/").click()
    page.locator(".responses-table").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("width", [360, 390])
def test_in_japanese_no_heading_of_a_column_breaks_and_figures_stand_apart(visit, member, width):
    start(member, cells="131072 . . .", score=1811020, move_count=54321)
    start(member)
    page = visit("/stats/", member, locale="ja", viewport={"width": width, "height": 844})
    headings, figures = (page.locator(f".numbers {cells}").evaluate_all(LINES) for cells in ("thead th", "tbody td"))
    assert {len(lines) for lines in headings} == {1}
    assert min(after[0]["left"] - before[0]["right"] for before, after in pairwise(figures[-3:])) >= 8
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_help_leads_back_to_the_game_that_it_was_opened_from(visit, member):
    start(member, "sprint")
    page = visit("/play/sprint/", member)
    page.get_by_role("link", name="Help").click()
    page.wait_for_url("**/help/")
    page.get_by_role("link", name="Back", exact=True).click()
    expect(page).to_have_url("/play/sprint/")
