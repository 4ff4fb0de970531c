"""The admin's trophy pages and the API page, in the browser."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.test_accessibility import violations
from tests.helpers import act, start
from trophies.models import Trophy


@pytest.fixture
def boss(transactional_db, admin_user):
    return Player.objects.create(user=admin_user)


def test_enter_in_the_order_box_saves(visit, boss):
    page = visit("/admin/trophies/trophy/?q=Octet", boss)
    page.locator("#id_form-0-order").fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    assert Trophy.objects.get(name="Octet").order == 5


def test_a_threshold_that_reaches_players_is_saved_after_a_tick(visit, boss):
    act(start(boss, cells="4 4 . .", score=100), "L")
    page = visit(f"/admin/trophies/trophy/{Trophy.objects.get(name='Score master').pk}/change/", boss)
    page.get_by_label("Threshold").fill("50")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“Score master” will go to 1 player")
    page.get_by_label("Yes, I mean").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()


@pytest.mark.parametrize(
    ("chosen", "device", "dark"), [("dark", "light", True), ("system", "dark", True), ("light", "dark", False)]
)
def test_the_api_page_follows_the_appearance(visit, member, chosen, device, dark):
    Player.objects.filter(pk=member.pk).update(appearance=chosen)
    page = visit("/api/docs/", member, color_scheme=device)
    page.get_by_text("/api/v1/games/{run_id}/moves/").wait_for()
    expect(page.locator("body")).to_have_css("background-color", "rgb(28, 32, 34)" if dark else "rgb(255, 253, 248)")
    assert violations(page) == []


def test_a_visitor_starts_a_run_from_the_api_page_without_typing(visit):
    page = visit("/api/docs/")
    call = page.locator(".opblock-post", has=page.locator("[data-path='/api/v1/games/']"))
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()
    expect(call.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
