"""Pages and scripts in another language."""

from playwright.sync_api import expect

from tests.browser.playing import click, press, saved, stored_entries
from tests.browser.rooms import every_state
from tests.clubs.helpers import browser_of
from tests.helpers import LAST_MOVE, make_member, start
from tests.languages import pseudo, sample_site
from tests.services import wait_until

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}

# A text is cut off if it leaves the screen, its button, or a box that clips it. What scrolls by design can be reached.
CUT_OFF = """() => {
    const found = document.documentElement.scrollWidth > 320 ? ["the page scrolls sideways"] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (!/\\p{L}/u.test(text.data) || !text.parentElement.checkVisibility({visibilityProperty: true})) continue;
        if (text.parentElement.closest(".unseen, .skip, .scrolls, .tile, option, textarea")) continue;
        range.selectNodeContents(text);
        const own = range.getBoundingClientRect(), frames = [{left: 0, right: 320}];
        for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
            const overflow = getComputedStyle(box).overflow, {left, right, top, bottom} = box.getBoundingClientRect();
            if (right - left <= 1 && overflow !== "visible") frames.length = 0;
            if (!frames.length) break;
            if (overflow === "auto" && box.matches(":modal")) frames.push({left, right});
            else if (/hidden|clip/.test(overflow) || box.matches("button, .button, .card, nav a, .facts > *"))
                frames.push({left, right, top: top - 4, bottom: bottom + 4});
            if (box.matches(":modal")) break;
        }
        const leaves = (frame) => own.left < frame.left - 1 || own.right > frame.right + 1
            || own.top < frame.top || own.bottom > frame.bottom;
        if (own.width && frames.some(leaves)) found.push(text.data.trim().slice(0, 50));
    }
    return found;
}"""


def faults(page):
    """What is unmarked or cut off on the page as it is, and in each of its questions."""
    page.evaluate("document.fonts.ready")
    found = {*pseudo.unmarked(page.content()), *page.evaluate(CUT_OFF)}
    for question in page.locator("dialog.question:not([open])").element_handles():
        question.evaluate("(dialog) => dialog.showModal()")
        found |= set(page.evaluate(CUT_OFF))
        question.evaluate("(dialog) => dialog.close()")
    return found


def faults_at(page, addresses):
    found = {}
    # With its script, a challenge's first page would go on by itself.
    page.route("**/challenge-start.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    for address in addresses:
        page.goto(address)
        expect(page.locator(".htmx-request")).to_have_count(0)
        found[address] = faults(page)
    return {address: texts for address, texts in found.items() if texts}


def test_with_longer_texts_no_page_has_one_unmarked_or_cut_off_at_320_pixels(visit, pseudo_language):
    player, values = sample_site.populate()
    members, visitors = sample_site.pages(browser_of(player), values), sample_site.pages(browser_of(None), values)
    found = faults_at(visit("/healthz", player, locale=pseudo.CODE, **NARROW), members.values())
    unseen = [address for templates, address in visitors.items() if templates not in members]
    found |= faults_at(visit("/healthz", locale=pseudo.CODE, **NARROW), unseen)
    assert len(members) > 30 and len(unseen) > 5
    assert found == {}


def test_nor_has_a_played_game(visit, pseudo_language):
    start(player := make_member("àdà", ranked=True), cells=LAST_MOVE)
    page = visit("/play/classic/", player, locale=pseudo.CODE, **NARROW)
    found = faults(page)
    press(page, "UL")
    saved(page)
    found |= faults(page)
    for button in ("Keep playing", "Finish run"):
        click(page, pseudo.stretched(button))
        found |= faults(page)
    page.locator("#sharing").wait_for()
    assert found | faults(page) == set()


def test_scripts_follow_the_languages_plural_rule_and_fall_back_on_english(visit, pseudo_language):
    page = visit("/healthz", locale=pseudo.CODE)
    page.goto("/help/")
    forms = page.evaluate("JSON.parse(document.getElementById('words').textContent)")
    one = next(one for one, texts in forms["texts"].items() if isinstance(texts, list))
    say = """async ([one, counts]) => {
        const { ngettext } = await import("/static/js/lib/i18n.js");
        return counts.map((count) => ngettext(one, "many", count, { count: "%(count)s" }));
    }"""
    singular, plural, *others = page.evaluate(say, [one, [1, 5, 21, 1001, 11, 1011]])
    assert singular != plural
    assert others == [singular, singular, plural, plural]
    assert page.evaluate(say, ["unknown", [1, 21]]) == ["unknown", "many"]


def test_a_guest_switches_to_japanese_and_plays_in_it_with_no_network(visit):
    page = visit("/", service_workers="allow")
    page.locator(".mode [data-start=classic] button").first.click()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto("/settings/")
    with page.expect_response("**/kit/"):
        click(page, "日本語")
    expect(page.locator("h1")).to_have_text("設定")
    page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.endsWith('lang=ja')")
    wait_until(lambda: "クラシック" in str(stored_entries(page)), what="the kit in Japanese")
    page.context.set_offline(True)
    page.goto("/play/classic/")
    expect(page.locator("#run-title")).to_have_text("クラシック")
    expect(page.get_by_role("link", name="タイトルへ戻る")).to_be_visible()


def test_with_longer_texts_nothing_in_a_room_is_unmarked_or_cut_off(visit, pseudo_language):
    assert {text for page in every_state(visit, locale=pseudo.CODE, **NARROW) for text in faults(page)} == set()
