"""Trophies, rankings, history, settings, help and replays, in the browser."""

import json
import re

from django.contrib.auth.models import Group
from playwright.sync_api import expect

from accounts.models import Player, User
from games.engine import Record, replay
from games.models import Review
from tests.browser.playing import cells, click, press
from tests.helpers import PASSWORD, act, legal_moves, make_member, play_out, play_record, start, vectors, work
from tests.rankings.helpers import list_score
from tests.services import wait_until


def test_a_trophy_manager_adds_a_trophy_that_a_player_gets_and_can_open_nothing_else(visit, member):
    act(start(member, cells="8 8 . ."), "L")
    User.objects.create_user("manager", password=PASSWORD, is_staff=True).groups.add(Group.objects.get())
    admin = visit("/admin/trophies/trophy/add/")
    admin.get_by_label("Username").fill("manager")
    admin.get_by_label("Password").fill(PASSWORD)
    click(admin, "Log in")
    for label, text in {"Name": "<b>x</b>", "Description": "Make a 16.", "Threshold": "16"}.items():
        admin.get_by_label(f"{label}:").fill(text)
    admin.get_by_label("Measure").select_option(label="Tile made, either size")
    click(admin, "Save")
    admin.get_by_label("Yes, I mean").check()
    click(admin, "Save")
    expect(admin.locator(".messagelist")).to_contain_text("“<b>x</b>” was added")
    assert [admin.goto(f"/admin/{path}/").status for path in ("accounts/user", "games/run", "status")] == [403] * 3

    work()
    page = visit("/trophies/", member)
    expect(page.locator(".earned .name")).to_have_text(["<b>x</b>"])
    page.locator(".earned summary").click()
    expect(page.locator(".earned .tag")).to_have_text(["Extra"], use_inner_text=True)
    expect(page.get_by_role("heading", name="1 / 31 earned")).to_be_visible()

    start(newcomer := make_member("grace"), cells="8 8 . .")
    press(page := visit("/play/classic/", newcomer), "L")
    expect(page.locator(".toast")).to_contain_text("<b>x</b>")


def test_the_result_shows_the_rank_and_the_ladder_when_they_are_ready(visit, rival):
    run = start(rival, "sprint", seed=1)
    act(run, legal_moves(run, 300)[:-1])
    page = visit("/play/sprint/", rival)
    press(page, legal_moves(run, 1))
    expect(page.get_by_role("heading", name="Rank pending")).to_be_visible()
    work()
    expect(page.get_by_role("region", name="Score verified")).to_contain_text("1st")
    expect(page.locator(".toast").last).to_contain_text("Ranking debut")
    work("Seeds for the bots")  # Only now, since a toast would come and go while the bots play.
    click(page, "Watch Best known score")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sprint 300: the best known game")


def test_ranking_tabs_and_pages_swap_in_place_and_have_real_urls(visit):
    players = [make_member(f"p{n}", ranked=True) for n in range(27)]
    for n, player in enumerate(players):
        list_score(player, 1000 - 4 * n)
    page = visit("/rankings/", players[-1])
    page.evaluate("window.samePage = true")
    click(page, "This week")
    expect(page).to_have_url(re.compile("period=week$"))
    click(page, "Next")
    expect(page.locator("tbody th")).to_have_text(["p25", "p26 You"])
    click(page, "Your Rankings")
    expect(page.locator(".own .place")).to_have_text(["27"] * 3)
    assert page.evaluate("window.samePage")
    page.go_back()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    page.wait_for_load_state()
    click(page, "Watch p25's run")
    expect(page.get_by_role("heading", level=1)).to_have_text("Classic by p25")


def test_the_history_is_filtered_and_paged_in_place(visit, member):
    for mode in ["classic"] * 18 + ["sprint"] * 2:
        start(member, mode, move_count=10)
    page = visit("/stats/", member)
    page.evaluate("window.samePage = true")
    click(page, "Next")
    expect(page.locator("#history tbody tr")).to_have_count(3)
    page.get_by_label("Mode").select_option("sprint")
    expect(page.locator("#history tbody a")).to_have_text(["Sprint 300"])
    assert page.evaluate("window.samePage")
    assert "mode=sprint" in page.url


def test_the_stylesheet_brings_the_sites_font(browser, live_server, transactional_db):
    with browser.new_context() as context:  # `visit` would supply the font itself.
        (page := context.new_page()).goto(f"{live_server.url}/help/")
        assert page.evaluate("document.fonts.load('1em Bricolage').then((fonts) => fonts.length)") == 1


def test_a_setting_shows_at_once_and_is_kept_with_the_player(visit):
    page = visit("/settings/")
    page.get_by_label("Dark", exact=True).check()
    page.get_by_label("Karakusa").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark only")
    wait_until(Player.objects.filter(theme="karakusa", appearance="dark").exists)
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.goto("/help/")
    assert page.evaluate("document.fonts.load('700 1em Karakusa', '穣').then((fonts) => fonts.length)") == 1


def test_help_shows_each_step_of_a_move(visit):
    page = visit("/help/")
    for step, row in [("Before", ["2", "", "2", "4"]), ("Slid and merged", ["4", "4", "", ""])]:
        page.get_by_role("radio", name=step).check()
        expect(page.locator(".step:visible [role=row]:first-child .spot")).to_have_text(row)
    page.get_by_role("radio", name="New tile").check()
    expect(page.locator(".step:visible .tile")).to_have_count(3)


def test_an_error_in_an_htmx_request_is_shown_in_words(visit, member, settings):
    settings.REVIEWS_PER_DAY = 0
    page = visit(f"/games/{play_out(start(member)).pk}/replay/", member)
    click(page, "Review this run")
    expect(page.locator("#notices")).to_contain_text("Come back tomorrow")


def test_a_review_arrives_on_the_replay_page_and_a_turning_point_can_be_tried(visit, member):
    page = visit(f"/games/{play_out(start(member, seed=7)).pk}/replay/", member)
    click(page, "Review this run")
    expect(page.get_by_role("progressbar", name="Review")).to_be_visible()
    work("Reviews")
    point = max(Review.objects.get().report["turning_points"], key=lambda point: point["loss"])
    expect(page.locator("#remark")).to_contain_text(point["grade"], use_inner_text=True)
    click(page, "Try from here")
    click(page, "Same tiles")
    expect(page.locator("#mark")).to_have_text("Practice")
    assert cells(page) == point["cells"]
    click(page, "Back to review")
    expect(page.get_by_role("button", name="Show the better way")).to_be_visible()


def test_a_new_token_is_shown_once_ready_to_copy_and_a_reload_makes_no_other(visit, member):
    page = visit("/settings/", member)
    page.get_by_label("Name for a new token").fill("My bot")
    click(page, "Make a token")
    expect(page.locator("#secret")).to_be_focused()
    assert page.evaluate("getSelection().toString()") == page.input_value("#secret")
    page.reload()
    assert (page.locator("#secret").count(), member.tokens.count()) == (0, 1)


def test_a_replay_of_200000_moves_plays_pauses_steps_seeks_and_downloads(visit, member):
    record = vectors("long-relaxed")
    run = play_record(member, record)
    start(member, "relaxed")
    page = visit(f"/games/{run.pk}/replay/", member)
    board = page.locator("#replay .board")

    def shows(move_count):
        state = replay(Record("relaxed", record["seed"], record["moves"][:move_count]))
        expect(board).to_have_attribute("data-cells", ",".join(map(str, state.cells)))

    page.get_by_role("slider").fill("200000")
    expect(board).to_have_attribute("data-cells", ",".join(map(str, run.cells)))
    page.get_by_role("slider").fill("512")
    for button, move_count in [("Step back", 511), ("Step forward", 512), ("Step forward", 513)]:
        click(page, button)
        shows(move_count)
    page.get_by_label("Speed").select_option("2000")
    page.locator("#play").click()
    expect(page.locator("#at")).to_have_text(re.compile(r"\d,\d{3}"))
    click(page, "Pause")
    shows(int(board.get_attribute("data-move-count")))
    with page.expect_download() as download:
        click(page, "Download record")
    assert json.loads(download.value.path().read_text()) == record
