"""Share, in browsers that refuse the share sheet or the clipboard."""

import pytest
from playwright.sync_api import expect

from hosting.models import Site
from tests.browser.conftest import PHONE
from tests.browser.network import cut
from tests.browser.playing import click, press, ready
from tests.browser.test_endings import NEARLY_LOCKED
from tests.clubs.helpers import challenge_of, scored
from tests.helpers import start

NO_CLIPBOARD = "navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'));"


def failing_sheet(error):
    """Chromium on Linux has no share sheet, so this stands in for a phone's."""
    return f"navigator.share = async () => {{ window.asked = true; throw new DOMException('', '{error}') }};"


def opened(visit, member, path, script):
    page = visit("/help/", member, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page.add_init_script(script)
    page.goto(path)
    return page


@pytest.fixture
def link(visit, member):
    return challenge_of(scored(member, "sprint", 900)).get_absolute_url()


def test_a_refused_sheet_copies_the_text(visit, member, link):
    page = opened(visit, member, link, failing_sheet("NotAllowedError"))
    click(page, "Share")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert link in page.evaluate("navigator.clipboard.readText()")


def test_a_sheet_that_the_player_closes_copies_nothing(visit, member, link):
    count_copies = "window.copies = 0; navigator.clipboard.writeText = async () => copies++;"
    page = opened(visit, member, link, failing_sheet("AbortError") + count_copies)
    click(page, "Share")
    page.wait_for_function("() => window.asked")
    assert page.evaluate("copies") == 0


def test_without_a_clipboard_either_the_text_is_selected_and_that_is_said(visit, member, link):
    page = opened(visit, member, link, failing_sheet("NotAllowedError") + NO_CLIPBOARD)
    click(page, "Share")
    expect(page.locator("#notices")).to_contain_text("could not be copied")
    assert link in page.evaluate("getSelection().toString()")


def test_an_unsaved_result_that_cannot_be_shared_is_shown_under_the_sites_name(visit, member):
    Site.objects.create(name="Class 7B")
    run = start(member, "daily", cells=NEARLY_LOCKED, score=1000)
    page = opened(visit, member, "/play/daily/", failing_sheet("NotAllowedError") + NO_CLIPBOARD)
    ready(page)
    cut(page)
    press(page, "L")
    click(page, "Share")
    expect(page.get_by_label("Text to share")).to_be_focused()
    assert page.evaluate("getSelection().toString()").startswith(f"Class 7B {run.title}\n1,016 points")
