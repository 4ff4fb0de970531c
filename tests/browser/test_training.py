"""Drills and hints, in the browser."""

from playwright.sync_api import expect

from tests.browser.playing import click
from tests.training.reports import FAULTS
from training.models import Drill

FAULT = FAULTS[0]
NAMES = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}


def test_a_drill_works_without_javascript(visit):
    page = visit("/", java_script_enabled=False)
    for name in ("Train", NAMES[FAULT["played"]], "Show the answer"):
        click(page, name)
    expect(page.locator("#verdict")).to_have_text(f"The answer is {NAMES[FAULT['better']]}.")
    click(page, "Next drill")
    expect(page.locator("#tally")).to_have_text("1 of 10 today")
    assert Drill.objects.get().misses == 1
