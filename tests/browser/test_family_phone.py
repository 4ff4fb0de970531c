"""Ada has unsaved moves on the family's phone when Ben opens his link there."""

import pytest
from playwright.sync_api import expect

from tests.accounts.helpers import turn_on_mail
from tests.accounts.test_other_accounts_links import confirmation_link, reset_link
from tests.browser.network import cut, long_run, mend
from tests.browser.playing import click, press, ready
from tests.helpers import PASSWORD
from tests.services import wait_until


@pytest.mark.parametrize("link", [confirmation_link, reset_link])
def test_her_moves_are_saved_when_she_signs_in_again(visit, member, settings, link):
    turn_on_mail(settings)
    run, moves = long_run(member, 29)
    page = visit("/play/classic/", member)
    ready(page)
    cut(page)
    press(page, moves)
    expect(page.locator("#board")).to_have_attribute("data-pending", "29")
    page.goto(link())
    click(page, "Sign out and use the link")
    expect(page.get_by_text("You are signed out")).to_be_visible()
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    mend(page)
    wait_until(lambda: member.runs.get(pk=run.pk).move_count == 29, what="the moves to be saved")
