"""On a slow link a form can be used before its script arrives. What was chosen meanwhile counts."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.network import next_held
from tests.browser.test_import import TEXT, shows
from tests.browser.test_late_scripts import hold_script
from tests.browser.traffic import asked_for
from tests.helpers import start
from tests.services import wait_until


@contextmanager
def before_script(page, path, name):
    held = hold_script(page, name)
    page.goto(path, wait_until="commit")
    late = next_held(page, held)
    yield
    late.continue_()
    page.unroute_all()


def wait_until_set(**settings):
    wait_until(Player.objects.filter(**settings).exists, what="the settings to be saved")


def test_settings_are_saved(visit, member):
    page = visit("/healthz", member)
    with before_script(page, "/settings/", "settings"):
        page.locator("[name=pinned_zone]").fill("Europe/Paris")
        page.get_by_label("Karakusa").check()
        page.get_by_label("Sound").uncheck()
        page.get_by_label("Hide the arrows").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "karakusa")
    wait_until_set(theme="karakusa", sound=False, hide_arrows=True, zone_pinned=True)


def test_back_does_not_choose_again_a_setting_that_has_changed_since(visit, member):
    page = visit("/settings/", member)
    page.get_by_label("Karakusa").check()
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.goto("/healthz")
    Player.objects.update(theme="cards")
    page.go_back()
    expect(page.get_by_label("Playing Cards")).to_be_checked()


def test_a_home_corner_is_saved(visit, member):
    page = visit("/healthz", member)
    with before_script(page, "/learn/", "learn"):
        page.locator("#corners [value=UR]").check()
    wait_until_set(home_corner="UR")
    expect(page.locator("#corners [value=UR]")).to_be_checked()


def test_a_file_is_imported_and_back_does_not_send_it_again(visit):
    page = visit("/healthz")
    with before_script(page, "/import/", "import"):
        page.get_by_label("Choose a file").set_input_files({"name": "g.vrs", "mimeType": "", "buffer": TEXT.encode()})
    shows(page, 0)
    page.go_back()
    expect(page.get_by_role("heading", name="Your imported games")).to_be_visible()


def test_the_history_is_filtered(visit, member):
    for mode in ("classic", "classic", "sprint", "sprint"):
        start(member, mode, move_count=10)
    page = visit("/healthz", member)
    with before_script(page, "/stats/", "every-page"):
        page.get_by_label("Mode").select_option("sprint")
    expect(page.locator("#history tbody a")).to_have_text(["Sprint 300"])


@pytest.mark.parametrize("path", ["/stats/", "/stats/?mode=sprint", "/stats/?kind=practice"])
def test_a_filter_that_was_left_alone_asks_for_nothing(visit, member, path):
    page = visit("/healthz", member)
    asked = asked_for(page)
    page.goto(path, wait_until="networkidle")
    assert len([url for url in asked if "/stats/" in url]) == 1
