"""The line beside "Save settings" tells of the latest change only."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click


@pytest.fixture
def refused(visit):
    page = visit("/settings/")
    page.get_by_label("Karakusa").check()
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.locator("[name=pinned_zone]").fill("Mars/Olympus")
    click(page, "Save settings")
    return page


def test_a_bad_time_zone_replaces_the_earlier_saved(refused):
    expect(refused.locator("#saved")).to_have_text("The time zone is not saved.")


def test_a_bad_time_zone_stays_in_its_field_while_another_setting_is_changed(refused):
    refused.get_by_label("Dark", exact=True).check()
    expect(refused.locator("html")).to_have_attribute("data-appearance", "dark")
    expect(refused.locator("[name=pinned_zone]")).to_have_value("Mars/Olympus")


def test_a_corrected_time_zone_is_saved(refused):
    refused.locator("[name=pinned_zone]").fill("Europe/Paris")
    click(refused, "Save settings")
    expect(refused.locator("#saved")).to_have_text("Saved.")
