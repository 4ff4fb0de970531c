"""A room's pages under a plain WSGI server. tests/processes/test_live_room.py plays whole rounds under `serve`."""

import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.models import Player
from rooms import host, seating
from rooms.models import MOST_PLAYERS, Room, Seat
from tests.browser.conftest import PHONE, SHIFT_DATE
from tests.browser.playing import cells, click, press, saved
from tests.browser.rooms import begin_round, end_round, has_board, reaches, room_of, rows, run_of, score_points
from tests.helpers import LAST_MOVE, act, arrange, legal_moves

WALL = {"viewport": {"width": 1920, "height": 1080}}
OFF_THE_WALL = """rows => rows.filter((row) => {
  const { left, top, right, bottom, width } = row.getBoundingClientRect();
  return !width || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).length"""
PICTURE = "(canvas) => canvas.toDataURL()"
NOTE_SPEECH = """() => {
  const announcer = document.getElementById("announcer");
  window.spoken = [];
  new MutationObserver(() => spoken.push(announcer.textContent)).observe(announcer, { childList: true });
}"""


def test_a_host_who_joins_is_told_of_a_taken_nickname_and_keeps_what_was_typed(visit, rival):
    page = visit("/clubs/", **PHONE)
    click(page, "Open a room")
    reaches(page, "waiting")
    seating.join(rival.pk, Room.objects.get().code)
    page.get_by_label("Your nickname").fill("Rival")
    click(page, "Join")
    expect(page.locator("#join-error")).to_contain_text("Someone here has that name")
    expect(page.get_by_label("Your nickname")).to_have_value("Rival")


def test_the_host_renames_a_player(visit, member, rival):
    page = visit(room_of(member, rival).get_absolute_url(), member, **PHONE)
    click(page, "Host's tools")
    page.locator("#seats li", has_text="rival").get_by_role("button", name="Rename").click()
    page.get_by_label("New nickname").fill("Robin")
    page.keyboard.press("Enter")
    expect(page.locator("[data-nickname]")).to_contain_text(["ada", "Robin"])


def test_a_player_who_is_removed_with_no_points_leaves_the_table_on_the_wall(visit, member, rival):
    begin_round(room := room_of(member, rival))
    end_round(room)
    page = visit(f"{room.get_absolute_url()}screen/", **WALL)
    expect(page.locator("#table .name")).to_have_text(["ada", "rival"])
    host.remove(member.pk, room.code, rival.seats.get().pk)
    expect(page.locator("#table .name")).to_have_text(["ada"])


def test_the_host_removes_a_name_that_only_the_table_still_shows(visit, member, rival):
    begin_round(room := room_of(member, rival))
    end_round(room)
    seating.leave(rival.pk, room.code)
    begin_round(room)
    end_round(room)
    page = visit(room.get_absolute_url(), member, **PHONE)
    click(page, "Host's tools")
    page.locator("#seats li", has_text="rival").get_by_role("button", name="Remove").click()
    page.locator("#remove").get_by_role("button", name="Remove").click()
    expect(page.locator("#table .name")).to_have_text(["ada"])


def test_a_nickname_is_shown_as_text(visit, member, guest):
    seating.join(guest.pk, (room := room_of(member)).code, "<b>Bo</b>")
    page = visit(f"{room.get_absolute_url()}screen/", **WALL)
    expect(page.locator("#standings .name")).to_have_text(["ada", "<b>Bo</b>"])


def test_the_next_player_gets_the_hosts_tools_when_the_host_leaves(visit, member, rival):
    room = room_of(rival, member)
    page = visit(room.get_absolute_url(), member, **PHONE)
    expect(page.get_by_text("Waiting for the host to start")).to_be_visible()
    seating.leave(rival.pk, room.code)
    expect(page.get_by_role("button", name="Start the round")).to_be_visible()


def test_the_countdown_shows_no_tile_and_takes_no_move(visit, member):
    room = room_of(member)
    host.start(member.pk, room.code)
    room.rounds.update(starts_at=room.rounds.get().ends_at)
    page = visit(room.get_absolute_url(), member, **PHONE)
    reaches(page, "counting")
    press(page, "LDRU")
    assert cells(page) == [0] * 16


def test_a_device_whose_clock_is_wrong_plays_by_the_servers(visit, member):
    begin_round(room := room_of(member))
    page = visit("/healthz", member, **PHONE)
    page.context.add_init_script(f"({SHIFT_DATE})(7 * 60_000)")
    page.goto(room.get_absolute_url())
    has_board(page)
    expect(page.locator("#stage [data-text=clock]")).to_contain_text("2:")


def test_a_locked_board_starts_again_on_the_same_tiles_and_keeps_its_score(visit, member):
    begin_round(room := room_of(member))
    opening = run_of(member).cells
    arrange(run_of(member), LAST_MOVE)
    page = visit(room.get_absolute_url(), member, **PHONE)
    has_board(page)
    press(page, "L")
    click(page, "Start again")
    has_board(page)
    assert cells(page) == list(opening)
    assert rows(page) == [("ada", 2048)]


def test_a_race_names_its_first_finisher_and_gives_the_others_a_minute(visit, member, rival):
    room = room_of(member, rival)
    host.choose_round(member.pk, room.code, tile=128)
    begin_round(room)
    page = visit(room.get_absolute_url(), member, **PHONE)
    expect(page.locator("#goal")).to_have_text("First to make 128")
    act(arrange(run_of(rival), "64 64 . ."), "L")
    expect(page.locator("#goal")).to_have_text("\u2068rival\u2069 made 128 first")
    expect(page.locator("#stage [data-text=clock]")).to_have_text(re.compile(r"^(1:00|0:\d\d)$"))


def test_a_page_says_when_its_room_has_been_deleted(visit, member):
    page = visit(room_of(member).get_absolute_url(), member, **PHONE)
    Room.objects.all().delete()
    expect(page.get_by_role("heading", name="This room is over.")).to_be_visible()


def test_a_member_whose_sign_in_ends_is_asked_to_sign_in_and_come_back(visit, member, settings):
    settings.MEMBERS_ONLY = True
    address = room_of(member).get_absolute_url()
    page = visit(address, member, **PHONE)
    Session.objects.all().delete()
    expect(page).to_have_url(re.compile(rf"\?next={address}$"))


def test_a_screen_reader_hears_the_start_and_the_end_and_not_a_rivals_moves(visit, member, rival):
    room = room_of(member, rival)
    page = visit(room.get_absolute_url(), member, **PHONE)
    page.evaluate(NOTE_SPEECH)
    begin_round(room)
    has_board(page)
    score_points(rival)
    expect(page.locator("#place")).to_have_text("2 / 2")
    end_round(room)
    reaches(page, "ended")
    assert page.evaluate("spoken")[-2:] == ["Go!", "The round has ended. Your place: 2 of 2"]


def test_a_run_is_finished_once_its_round_is_over(visit, member):
    begin_round(room := room_of(member))
    page = visit(room.get_absolute_url(), member, **PHONE)
    has_board(page)
    press(page, legal_moves(run_of(member), 12))
    saved(page)
    with page.expect_response(lambda answer: "finish=1" in (answer.request.post_data or "")):
        end_round(room)
    assert run_of(member).status == "finished"


def test_a_full_room_fits_on_the_wall_before_and_during_a_round(visit, member):
    room = host.open_room(member.pk)
    players = Player.objects.bulk_create(Player() for _ in range(MOST_PLAYERS))
    Seat.objects.bulk_create(Seat(room=room, player=one, nickname=f"Player number {one.pk}") for one in players)
    page = visit(f"{room.get_absolute_url()}screen/", **WALL)
    expect(page.locator("[data-look=names] li")).to_have_count(MOST_PLAYERS)
    assert page.locator("[data-nickname]").evaluate_all(OFF_THE_WALL) == 0
    begin_round(room)
    expect(page.locator("#boards li")).to_have_count(MOST_PLAYERS)
    assert page.locator("[data-nickname]").evaluate_all(OFF_THE_WALL) == 0


def test_two_players_boards_take_most_of_the_walls_height(visit, member, rival):
    begin_round(room := room_of(member, rival))
    page = visit(f"{room.get_absolute_url()}screen/", **WALL)
    assert page.locator("#boards canvas").first.bounding_box()["height"] > 540


def test_the_wall_repaints_a_board_after_a_move(visit, member):
    begin_round(room := room_of(member))
    page = visit(f"{room.get_absolute_url()}screen/", **WALL)
    before = page.locator("#boards canvas").evaluate(PICTURE)
    score_points(member)
    expect(page.locator("#boards li")).to_have_attribute("data-cells", ",".join(map(str, run_of(member).cells)))
    assert page.locator("#boards canvas").evaluate(PICTURE) != before


def test_with_reduced_motion_boards_trade_places_without_moving(visit, member, rival):
    begin_round(room := room_of(member, rival))
    page = visit(f"{room.get_absolute_url()}screen/", reduced_motion="reduce", **WALL)
    page.evaluate("() => { Element.prototype.animate = () => { throw new Error('Something moved.'); }; }")
    score_points(rival)
    expect(page.locator("#boards .name")).to_have_text(["rival", "ada"])
