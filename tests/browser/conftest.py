"""Chromium against a live server. A script error or a breach of the content policy fails any test."""

import os
import shutil
import time
from base64 import b64encode
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from tests.browser.playing import open_page
from tests.services import real_time

# Routing and response listeners do not see what a service worker fetches, so only tests about it let it run.
USUAL = {"timezone_id": "UTC", "service_workers": "block"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Playwright's own clock would also replace the timers and animation frames.
SHIFT_DATE = """(shift) => {
  const Real = Date;
  globalThis.Date = class extends Real {
    constructor(...parts) { super(...(parts.length ? parts : [Real.now() + shift])); }
    static now() { return Real.now() + shift; }
  };
}"""
ADD_FONT = """(encoded) => {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  document.fonts.add(new FontFace("Bricolage", bytes, { weight: "200 800" }));
}"""

pytest.register_assert_rewrite("tests.browser.network")


def chromium_path():
    # The shell is the same engine without the browser's own windows, which cost more than most tests do.
    found = map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def share_clock(context):
    """Give a browser's pages the date and time that the test and its live server have."""
    context.add_init_script(f"({SHIFT_DATE})({round((time.time() - real_time()) * 1000)})")


def supply_font(context):
    """A page uses the site's font only if it comes at once. A system font would give every text another width."""
    encoded = b64encode(Path(finders.find("fonts/bricolage.woff2")).read_bytes()).decode()
    context.add_init_script(f"({ADD_FONT})('{encoded}')")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": chromium_path(), "args": ["--disable-quic"]}


@pytest.fixture
def visit(browser, live_server, transactional_db):
    """`visit(path, player, **context options)` opens a page in a browser of its own, and waits for it to start."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    def visit(path="/", player=None, **options):
        context = browser.new_context(base_url=live_server.url, **{**USUAL, **options})
        context.set_default_timeout(20_000)
        context.on("page", watch)
        share_clock(context)
        supply_font(context)
        contexts.append(context)
        if player:
            client = Client()
            client.force_login(player.user)
            context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])
        page = context.new_page()
        if options.get("java_script_enabled", True):
            open_page(page, path)
        else:
            page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
