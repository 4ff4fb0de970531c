"""Twofold's main job, as a newcomer does it."""

import pytest
from playwright.sync_api import expect

from games.models import Run
from rankings.records import bests_of
from tests.browser.conftest import PHONE
from tests.browser.playing import cells, click, new_game, press, race_through, ready, saved
from tests.helpers import LAST_MOVE, PASSWORD, act, legal_moves, make_member, open_run, start, vectors


def test_a_guest_signs_up_locks_classic_undoes_and_sets_only_the_assisted_best(visit):
    page = visit("/", **PHONE)
    new_game(page)
    ready(page)
    press(page, legal_moves(open_run(), 12))
    saved(page)
    as_guest = cells(page)

    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign up")
    click(page, "Continue saved game")
    ready(page)
    assert cells(page) == as_guest

    race_through(page, moves := legal_moves(open_run(), 5000))
    expect(page.get_by_text("No moves left.", exact=True)).to_be_visible()
    click(page, "Undo")
    click(page, "Undo anyway")
    expect(page.get_by_text("No moves left.", exact=True)).to_be_hidden()
    press(page, moves[-1])
    click(page, "Finish run")

    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()
    saved(page)
    run = Run.objects.get(player__user__username="ada")
    assert (bests_of(run.player)["classic"], bests_of(run.player)["classic_assisted"]) == (None, run.score)
    click(page, "Back to title")
    expect(page.locator("[data-mode=classic] dd")).to_have_text(["–", f"{run.score:,}"])


def test_a_sprint_ends_by_itself_at_move_300_and_a_reload_keeps_the_result(visit, member):
    game = next(g for g in vectors("games") if g["record"]["mode"] == "sprint" and g["result"]["move_count"] == 300)
    act(start(member, "sprint", seed=game["record"]["seed"]), game["record"]["moves"][:295])
    page = visit("/play/sprint/", member)
    press(page, game["record"]["moves"][295:] + "LURD")

    figures = [f"{game['result'][key]:,}" for key in ("score", "top_tile", "move_count", "best_move")]
    for _ in range(2):
        expect(page.locator("#result .facts dd")).to_have_text(figures)
        expect(page.locator("#sharing")).to_be_visible()
        assert cells(page) == game["result"]["cells"]
        page.reload()


def test_relaxed_is_played_on_five_by_five_to_the_end(visit, member):
    run = start(member, "relaxed", seed=3)
    moves = legal_moves(run, 5000, "DULR")
    for first in range(0, len(moves) - 20, 1000):
        act(run, moves[:-20][first : first + 1000])
    page = visit("/play/relaxed/", member)
    race_through(page, moves[-20:])
    click(page, "Finish run")
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()
    saved(page)
    assert len(cells(page)) == 25
    assert bests_of(member)["relaxed"] == int(page.get_attribute("#board", "data-score"))


def test_a_last_move_that_makes_2048_shows_the_celebration_and_the_trophy_then_no_moves_left(visit, member):
    start(member, cells=LAST_MOVE)
    page = visit("/play/classic/", member, **PHONE)
    press(page, "L")
    expect(page.get_by_role("dialog", name="You made 2048!")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text("2048 master")
    click(page, "Keep playing")
    click(page, "Finish run")
    expect(page.get_by_role("heading", name="Run finished")).to_be_visible()


def test_2048_is_celebrated_once_and_best_goes_on_rising(visit, member):
    start(member, cells="1024 1024 . . / 1024 . . . / 1024 . . . / 2 . . .", seed=1)
    page = visit("/play/classic/", member)
    press(page, "L")
    click(page, "Keep playing")
    saved(page)
    page.reload()
    press(page, "U")
    expect(page.locator("#best")).to_have_text("4,096")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_new_game_asks_from_the_tenth_move_and_escape_declines(visit, member):
    run = start(member)
    page = visit("/play/classic/", member)
    press(page, legal_moves(run, 10))
    click(page, "New game")
    page.keyboard.press("Escape")
    saved(page)
    assert open_run() == run
    click(page, "New game")
    click(page, "Abandon and start")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")
    saved(page)
    assert Run.objects.get(pk=run.pk).status == "abandoned"


@pytest.mark.parametrize("mode", ["classic", "daily"])
def test_the_arrows_work_without_javascript(visit, mode):
    page = visit(f"/play/{mode}/", java_script_enabled=False)
    click(page, {"classic": "New game", "daily": "Play the Daily"}[mode])
    for direction in legal_moves(open_run(mode), 3):
        page.locator(f".arrows [value={direction}]").click()
        page.wait_for_load_state()
    expect(page.locator("#board")).to_have_attribute("data-move-count", "3")
    assert cells(page) == open_run(mode).cells


def test_after_the_browsers_storage_is_cleared_signing_in_brings_the_board_back(visit, member):
    run = start(member)
    page = visit("/play/classic/", member)
    press(page, legal_moves(run, 15))
    saved(page)
    elsewhere = visit("/accounts/login/?next=/play/classic/")
    elsewhere.get_by_label("Username").fill(" ADA ")
    elsewhere.get_by_label("Password").fill(PASSWORD)
    elsewhere.keyboard.press("Enter")
    expect(elsewhere.locator("#best")).to_have_text(page.inner_text("#best"))
    assert cells(elsewhere) == cells(page)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize(
    ("mode", "button"), [("sprint", "New game"), ("daily", "Replay as practice"), ("classic", "New game")]
)
def test_the_result_of_a_run_that_ends_by_itself_starts_the_next(visit, mode, button, scripts):
    start(player := make_member("ada", hide_undo=True, celebration=False), mode, cells=LAST_MOVE)
    page = visit(f"/play/{mode}/", player, java_script_enabled=scripts)
    page.get_by_role("button", name="Left").click()
    page.locator("#result").get_by_role("button", name=button).click()
    expect(page.locator("#board")).to_have_attribute("data-move-count", "0")
