"""Drills and hints, in the browser."""

from playwright.sync_api import expect

from coach.drills.selection import starter_drills
from coach.models import Drill, Hint, key_of
from games.engine import MODES
from play import flow
from tests.browser.conftest import PHONE
from tests.browser.network import intercept
from tests.browser.playing import cells, click, press, saved
from tests.browser.test_accessibility import violations
from tests.helpers import legal_moves, make_member, work
from tests.services import wait_until

FAULTS = starter_drills()
FAULT = FAULTS[0]
POSITION = ",".join(map(str, FAULT["cells"]))
NAMES = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}


def test_a_drill_works_without_javascript(visit):
    page = visit("/training/", java_script_enabled=False)
    for name in (NAMES[FAULT["played"]], "Show the answer"):
        click(page, name)
    expect(page.locator("#verdict")).to_contain_text(f"Swipe {NAMES[FAULT['better']].lower()}")
    click(page, "Next drill")
    expect(page.locator("#tally")).to_have_text("1 of 10 today")
    assert Drill.objects.get().misses == 1


def test_a_drill_is_judged_before_the_server_answers_and_can_be_tried_again(visit):
    page, held = visit("/training/", service_workers="block", **PHONE), []
    board, position = page.locator(".board"), ",".join(map(str, FAULT["cells"]))
    expect(board).to_have_attribute("data-cells", position)
    intercept(page, lambda route: held.append(route), pattern="**/training/*/")
    press(page, FAULT["played"])
    expect(page.locator(f"[data-way={FAULT['played']}]")).to_have_attribute("data-grade", "mistake")
    expect(board).not_to_have_attribute("data-cells", position)
    wait_until(lambda: page.evaluate("1") and held, 20, "the answer to be sent")[0].continue_()
    expect(page.locator("#verdict")).to_contain_text("Try again")
    page.unroute_all()
    click(page, NAMES[FAULT["better"]])
    expect(page.locator("#verdict")).to_contain_text("Solved")
    expect(page.locator("#answer")).to_contain_text("comes back tomorrow")
    expect(board).to_have_attribute("data-cells", position)
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(board).to_have_attribute("data-cells", ",".join(map(str, FAULTS[1]["cells"])))


def test_a_starter_is_solved_in_the_players_corner(visit):
    page = visit("/training/", make_member("ada", home_corner="UR"))
    press(page, "D")
    expect(page.locator("#verdict")).to_have_text("Not Down. Try again.")
    press(page, "R")
    expect(page.locator("#verdict")).to_have_text("Solved: Right is best.")
    page.reload()
    expect(page.locator(".board")).to_have_attribute("data-cells", ",".join(map(str, reversed(FAULT["cells"]))))


def open_drill(visit):
    page = visit("/training/", service_workers="block", **PHONE)
    expect(page.locator(".board")).to_have_attribute("data-cells", POSITION)
    return page


def solve(page):
    press(page, FAULT["better"])
    expect(page.locator("#verdict")).to_contain_text("Solved")


def test_a_direction_that_changes_nothing_replaces_what_was_said_of_the_last_try(visit):
    fault = next(fault for fault in FAULTS if len(fault["options"]) < 4)
    [blocked] = set(NAMES) - set(fault["options"])
    page = visit(f"/training/{key_of(fault)}/?move={fault['played']}", **PHONE)
    expect(page.locator(".board")).to_have_attribute("data-cells", ",".join(map(str, fault["cells"])))
    press(page, blocked)
    expect(page.locator("#verdict")).to_have_text(f"{NAMES[blocked]} changes nothing.")
    expect(page.locator(".goal:visible")).to_have_text("Swipe or press an arrow to answer.")
    expect(page.locator("#arrows [data-grade=mistake]")).to_have_count(0)


def test_a_solved_drill_is_still_there_after_a_reload(visit):
    solve(page := open_drill(visit))
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Solved")
    expect(page.locator(".board")).to_have_attribute("data-cells", POSITION)


def test_back_from_the_next_drill_shows_the_solved_one(visit):
    solve(page := open_drill(visit))
    click(page, "Next drill")
    expect(page.locator("#verdict")).to_contain_text("Which move is safest?")
    page.go_back()
    expect(page.locator("#verdict")).to_contain_text("Solved")
    expect(page.locator(".board")).to_have_attribute("data-cells", POSITION)


def test_a_drills_failure_offline_goes_once_an_answer_gets_through(visit):
    page = open_drill(visit)
    page.context.set_offline(True)
    press(page, FAULT["better"])
    expect(page.locator("#notices")).to_contain_text("didn't go through")
    page.context.set_offline(False)
    solve(page)
    assert page.locator("#notices .notice").count() == 0


def test_a_hints_failure_offline_goes_once_it_is_asked_for_again(visit, member):
    page = visit(flow.practise_mode(member.pk, MODES["classic"]).run.get_absolute_url(), member, **PHONE)
    saved(page)
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("thinking")
    page.context.set_offline(True)
    expect(page.locator("#notices")).to_contain_text("didn't go through")
    expect(page.locator("#advice")).to_be_empty()
    page.context.set_offline(False)
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("thinking")
    assert page.locator("#notices .notice").count() == 0


def test_a_hint_waits_for_the_moves_to_be_saved_and_goes_with_the_next_move(visit, member):
    run = flow.practise_mode(member.pk, MODES["classic"]).run
    page = visit(run.get_absolute_url(), member, **PHONE)
    page.context.set_offline(True)
    press(page, legal_moves(run, 3))
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("until your moves are saved")
    page.context.set_offline(False)
    expect(page.locator("#advice")).to_contain_text("thinking")
    work("Hints")
    hint = Hint.objects.get()
    assert hint.cells == cells(page)
    expect(page.locator("#advice")).to_contain_text(f"would play {NAMES[hint.advice['best']]}")
    expect(page.locator(f"#advice [data-way={hint.advice['best']}]")).to_be_visible()
    assert violations(page) == []
    press(page, hint.advice["best"])
    expect(page.locator("#advice")).to_be_empty()
    saved(page)
    page.keyboard.press("i")
    expect(page.locator("#advice")).to_contain_text("thinking")
