"""R starts a new game."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import assert_agreed
from tests.browser.playing import click, press, ready, stocked
from tests.clubs.helpers import attempt, challenge_of
from tests.helpers import LAST_MOVE, act, arrange, finish, legal_moves, start

WATCH_FORMS = "() => { window.sent = []; addEventListener('submit', ({ target }) => sent.push(target.id), true); }"


def expect_another_run(page, run):
    expect(page.locator("#stage")).not_to_have_attribute("data-run", str(run.pk))
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")


def forms_sent_by(page, *keys):
    ready(page)
    page.evaluate(WATCH_FORMS)
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("sent")


@pytest.mark.parametrize("path", ["/play/classic/", "/"])
def test_r_asks_before_it_abandons_a_run(visit, member, path):
    act(run := start(member), legal_moves(run, 10))
    page = visit(path, member)
    stocked(page)
    page.keyboard.press("r")
    click(page, "Abandon and start")
    expect_another_run(page, run)


def test_r_starts_the_next_game_from_a_result(visit, member):
    act(run := start(member, cells=LAST_MOVE), "L")
    finish(run)
    page = visit(run.get_absolute_url(), member)
    stocked(page)
    page.keyboard.press("r")
    expect_another_run(page, run)


def test_r_with_ctrl_or_cmd_or_in_a_field_is_left_alone(visit, member):
    run = start(member)
    page = visit("/play/classic/", member)
    assert forms_sent_by(page, "Control+r", "Meta+r") == []
    page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    assert forms_sent_by(page, "r") == []
    page.evaluate("document.activeElement.remove()")
    press(page, moves := legal_moves(run, 1))
    assert_agreed(page, run, moves)


def ended_challenge(member, rival):
    act(made := start(rival, "sprint", cells=LAST_MOVE), "L")
    act(run := arrange(attempt(member, challenge_of(made)), LAST_MOVE), "L")
    return run


@pytest.mark.parametrize(
    "make", [lambda member, _: start(member, "daily"), ended_challenge], ids=["daily", "challenge"]
)
def test_r_does_nothing_on_tiles_that_others_share(visit, member, rival, make):
    assert forms_sent_by(visit(make(member, rival).get_absolute_url(), member), "r") == []
