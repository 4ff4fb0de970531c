"""Undo on the play page."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import assert_agreed, cut, long_run, mend
from tests.browser.playing import cells, click, press, race_through, saved
from tests.helpers import LAST_MOVE, act, legal_moves, start


def change(player, **settings):
    type(player).objects.filter(pk=player.pk).update(**settings)


def test_the_first_undo_asks_and_escape_leaves_the_run_unassisted(visit, member):
    run, moves = long_run(member, 3)
    page = visit("/play/classic/", member)
    press(page, moves + "Z")
    expect(page.get_by_role("dialog", name="Use Undo?")).to_be_visible()
    page.keyboard.press("Escape")
    assert_agreed(page, run, moves)

    press(page, "Z")
    click(page, "Undo anyway")
    press(page, "Z")
    assert_agreed(page, run, moves + "ZZ")
    expect(page.locator("#mark")).to_have_text("Assisted")
    member.refresh_from_db()
    assert member.ask_before_undo


def test_dont_ask_again_holds_for_the_next_run(visit, member):
    _, moves = long_run(member, 1)
    page = visit("/play/classic/", member)
    press(page, moves + "Z")
    page.get_by_label("Don't ask again").check()
    with page.expect_response("**/switch/"):
        click(page, "Undo anyway")
    saved(page)

    run, moves = long_run(member, 1)
    page.reload()
    press(page, moves + "Z")
    assert_agreed(page, run, moves + "Z")


def test_a_ranked_run_always_asks(visit, rival):
    change(rival, ask_before_undo=False)
    run, moves = long_run(rival, 1)
    page = visit("/play/classic/", rival)
    expect(page.locator("#mark")).to_have_text("Ranked")
    press(page, moves + "Z")
    expect(page.get_by_role("dialog")).to_contain_text("The run will no longer rank.")
    expect(page.get_by_label("Don't ask again")).to_be_hidden()
    click(page, "Cancel")
    assert_agreed(page, run, moves)


@pytest.mark.parametrize("already_saved", [0, 40, 60])
def test_undo_goes_back_50_moves_and_no_further(visit, member, already_saved):
    change(member, ask_before_undo=False)
    run, moves = long_run(member, 60)
    act(run, moves[:already_saved])
    page = visit("/play/classic/", member)
    page.context.set_offline(True)
    race_through(page, moves[already_saved:] + "Z" * 53)
    expect(page.locator("#board")).to_have_attribute("data-move-count", "10")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    page.context.set_offline(False)
    assert_agreed(page, run, moves + "Z" * 50)


def test_a_sprint_has_no_undo(visit, member):
    run = start(member, "sprint")
    page = visit("/play/sprint/", member)
    press(page, (moves := legal_moves(run, 2)) + "Z")
    assert_agreed(page, run, moves)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_with_undo_hidden_a_locked_board_finishes_the_run_by_itself(visit, member):
    change(member, hide_undo=True, celebration=False)
    run = start(member, cells=LAST_MOVE)
    page = visit("/play/classic/", member)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    page.context.set_offline(True)
    press(page, "LZ")
    expect(page.get_by_text("It is kept on this device")).to_be_visible()
    page.context.set_offline(False)
    saved(page)
    expect(page.get_by_role("heading", name="Run finished")).to_be_focused()
    run.refresh_from_db()
    assert (run.status, run.cells) == ("finished", cells(page))


def test_a_board_locked_before_undo_was_hidden_can_still_be_finished(visit, member):
    act(start(member, cells=LAST_MOVE), "L")
    change(member, hide_undo=True)
    page = visit("/play/classic/", member)
    click(page, "Finish run")
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()


def test_hiding_undo_leaves_unsaved_undos_as_they_were(visit, member):
    change(member, ask_before_undo=False)
    run, moves = long_run(member, 21)
    page = visit("/play/classic/", member)
    cut(page)
    press(page, moves[:20] + "ZZZ")
    before = cells(page)
    (tab := page.context.new_page()).goto("/settings/")
    tab.get_by_label("Hide Undo").check()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert cells(page) == before
    press(page, "Z" + moves[17:])
    mend(page)
    assert_agreed(page, run, moves[:20] + "ZZZ" + moves[17:])
