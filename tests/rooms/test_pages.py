"""The way into a room, and what its pages are told."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from rooms import host, seating
from rooms.models import KEPT_FOR, Room
from tests.browser.rooms import begin_round, end_round, room_of, run_of, score_points
from tests.helpers import markup


@pytest.fixture
def room(rival):
    return room_of(rival)


def enter(client, typed):
    return client.get("/r/", {"code": typed})


def join(client, room, nickname):
    return client.post(room.get_absolute_url(), {"nickname": nickname})


def viewer(client, room):
    return client.get(f"/r/{room.code}/me/").json()


def replay_of(player, room):
    return f"/r/{room.code}/replay/{run_of(player).room_try.pk}/"


def test_one_press_takes_a_visitor_to_a_room_that_they_host(client, db):
    page = client.post("/r/new/", follow=True)
    assert page.context["viewer"]["isHost"]
    assert page.request["PATH_INFO"] == Room.objects.get().get_absolute_url()


def test_the_title_page_leads_back_to_the_players_room(signed_in, member, room):
    seating.join(member.pk, room.code)
    signed_in.get(room.get_absolute_url())
    assert f"Back to room {room.code}" in signed_in.get("/").text


def test_the_title_page_does_not_lead_back_to_a_room_that_was_left(signed_in, member, room):
    seating.join(member.pk, room.code)
    signed_in.get(room.get_absolute_url())
    assert "Back to room" not in signed_in.post(f"/r/{room.code}/leave/", follow=True).text


def test_a_members_only_site_does_not_promise_rooms_without_accounts(signed_in, settings):
    settings.MEMBERS_ONLY = True
    assert "No accounts" not in signed_in.get("/").text


def test_a_typed_code_leads_to_its_room(client, room):
    assert enter(client, f" {room.code.lower()} ").url == room.get_absolute_url()


def test_an_address_in_lower_case_leads_to_the_rooms_own(client, room):
    assert client.get(f"/r/{room.code.lower()}/").url == room.get_absolute_url()


def test_a_wrong_code_says_so_and_keeps_what_was_typed(client, db):
    page = enter(client, "abc 123")
    assert "No room has that code" in page.text
    assert 'value="abc 123"' in page.text


def test_an_expired_code_says_so(client, room):
    Room.objects.update(changed_at=timezone.now() - KEPT_FOR - timedelta(seconds=1))
    assert "That room has expired" in enter(client, room.code).text


def test_the_code_of_a_full_room_says_so_and_is_kept(client, room, monkeypatch):
    monkeypatch.setattr(seating, "MOST_PLAYERS", 1)
    page = enter(client, room.code)
    assert "That room is full" in page.text
    assert f'value="{room.code}"' in page.text


def test_a_room_that_closed_while_a_nickname_was_typed_says_so_and_keeps_it(client, room):
    host.set_closed(room.host_id, room.code, True)
    page = join(client, room, "Mina")
    assert "closed that room to newcomers" in page.text
    assert 'value="Mina"' in page.text


@pytest.mark.parametrize(("typed", "cause"), [("RIVAL", "Someone here has that name"), ("x" * 21, "at most 20")])
def test_a_refused_nickname_says_why_and_is_kept(client, room, typed, cause):
    page = join(client, room, typed)
    assert cause in page.text
    assert f'value="{typed}"' in page.text


def test_a_refused_visitor_does_not_become_a_guest(client, room):
    join(client, room, "")
    assert Player.objects.count() == 1


def test_joining_twice_gives_one_seat(client, room):
    join(client, room, "Mina")
    assert join(client, room, "Mina").url == room.get_absolute_url()
    assert room.seats.count() == 2


def test_a_members_nickname_starts_as_their_username(signed_in, room):
    assert 'value="ada"' in signed_in.get(room.get_absolute_url()).text


@pytest.mark.parametrize("path", ["", "screen/"])
def test_a_rooms_pages_carry_its_state_and_each_players_row(client, room, path):
    page = markup(client.get(f"{room.get_absolute_url()}{path}"))
    assert 'data-state="waiting"' in page
    assert 'data-nickname="rival" data-score="0"' in page


def test_the_qr_code_is_a_picture(client, room):
    assert client.get(f"/r/{room.code}/qr.svg")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize("action", ["choose", "start", "end", "close", "rename", "remove", "watch"])
def test_a_player_cannot_use_the_hosts_tools(signed_in, member, room, action):
    seat = seating.join(member.pk, room.code)
    fields = {"choice": "race-128", "round": 1, "seat": seat.pk, "nickname": "Mina"}
    assert signed_in.post(f"/r/{room.code}/{action}/", fields).status_code == 403


def test_start_plays_the_round_that_the_host_sees_chosen(signed_in, member):
    room = room_of(member)
    signed_in.post(f"/r/{room.code}/start/", {"choice": "race-512"})
    assert room.rounds.get().tile == 512


def test_a_round_that_is_not_on_offer_is_refused(signed_in, member):
    assert signed_in.post(f"/r/{room_of(member).code}/choose/", {"choice": "timed-1"}).status_code == 400


def test_the_host_closes_the_room_to_newcomers(signed_in, member):
    signed_in.post(f"/r/{room_of(member).code}/close/", {"closed": "on"})
    assert Room.objects.get().closed


def test_leaving_gives_up_the_seat(signed_in, member, room):
    seating.join(member.pk, room.code)
    signed_in.post(f"/r/{room.code}/leave/")
    assert viewer(signed_in, room)["seat"] is None


def test_someone_who_only_watches_is_given_no_run(client, room):
    begin_round(room)
    assert viewer(client, room)["run"] is None


def test_a_runs_own_address_leads_to_its_room_during_the_round(signed_in, member):
    begin_round(room := room_of(member))
    assert signed_in.get(run_of(member).get_absolute_url()).url == room.get_absolute_url()


def test_there_is_no_replay_during_the_round(client, room, rival):
    begin_round(room)
    assert client.get(replay_of(rival, room)).status_code == 403


def test_a_replay_holds_only_the_moves_that_counted(client, room, rival):
    begin_round(room)
    score_points(rival, 12)
    end_round(room)
    score_points(rival, 3)
    assert client.get(replay_of(rival, room)).context["total"] == 12


def test_a_replay_opens_only_with_its_own_rooms_code(client, room, rival, member):
    begin_round(room)
    end_round(room)
    assert client.get(replay_of(rival, room_of(member))).status_code == 404
