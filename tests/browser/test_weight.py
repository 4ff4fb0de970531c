"""How the play page loads. Its weight is a benchmark."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import ready
from tests.helpers import start


def test_every_module_is_asked_for_at_once_and_not_import_by_import(visit, member):
    start(member)
    page = visit("/play/classic/", member, **PHONE)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    named = page.evaluate(
        "[...document.querySelectorAll('script[src], [rel=modulepreload]')].map((e) => e.src ?? e.href)"
    )
    assert {url for url in loaded if url.endswith(".js") and not url.endswith("/service-worker.js")} == set(named)


def test_the_play_page_has_one_themes_styles_until_another_tab_chooses_another(visit, member):
    member.theme = "cards"
    member.save()
    start(member, cells="2 . . .")
    page = visit("/play/classic/", member)
    ready(page)
    expect(page.locator("link[href*='/themes/']")).to_have_attribute("href", "/static/css/themes/cards.css")
    settings = page.context.new_page()
    settings.goto("/settings/")
    settings.locator("[name=theme][value=karakusa]").check()
    page.bring_to_front()
    expect(page.locator("#board .tile")).to_have_css("font-family", "Karakusa, serif")
