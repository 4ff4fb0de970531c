"""Every kind of page, through the service worker, from a site whose answers are delayed."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import new_game, stocked
from tests.browser.proxy import Proxy

# The first three have an offline page of their own. Each selector finds what only the server draws.
PAGES = {
    "/": ".record",
    "/settings/": "#language",
    "/help/": "body[data-player]",
    "/stats/": "body[data-player]",
}


@contextmanager
def returning_player(browser, site):
    """A page that the worker controls, and the proxy in front of its site."""
    with Proxy(site.url) as proxy, browser.new_context(base_url=proxy.url, **PHONE) as context:
        (page := context.new_page()).goto("/")
        new_game(page)
        stocked(page)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        yield page, proxy


def assert_arrives(page, path):
    assert "out of reach" not in page.goto(path).text(), path
    expect(page.locator(PAGES[path])).to_be_visible()
