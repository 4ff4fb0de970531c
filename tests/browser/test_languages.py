"""Pages and scripts in another language."""

from playwright.sync_api import expect

from tests.browser.playing import click, stored_entries
from tests.languages import pseudo
from tests.services import wait_until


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
