"""Expiry, staff's Close, the download, deletion and the guest merge."""

import json

import pytest
from django.utils import timezone

from games.models import Run
from profiles import deleting as player_deleting
from profiles import guest_merge
from profiles.export import export
from profiles.history import History
from rooms import deleting, host, tasks, tries
from rooms.models import DeletedRoom, Room, Seat

DAY = 86_400


def test_the_task_deletes_a_room_left_alone_for_a_day_with_its_nicknames(party):
    Room.objects.update(changed_at=timezone.now().replace(day=1))
    tasks.expire()
    assert not Room.objects.exists()
    assert not Seat.objects.exists()


def test_using_a_room_keeps_it(party):
    party.clock.shift(DAY - 1)
    party.join("Di")
    party.clock.shift(DAY - 1)
    deleting.delete_idle(timezone.now())
    assert Room.objects.exists()


@pytest.mark.both_databases
def test_players_keep_their_runs_when_the_room_is_deleted(party):
    party.start().merge("Ann", 64)
    party.clock.shift(DAY + 1)
    deleting.delete_idle(timezone.now())
    kept = History(party.players["Ann"], kind="room").page(1).runs
    assert [(run.score, run.status) for run in kept] == [(64, "finished")]
    assert not Run.objects.open().exists()


def test_a_deleted_rooms_code_is_forgotten_after_a_month(party):
    deleting.close_by_staff(party.room.pk)
    party.clock.shift(31 * DAY)
    deleting.delete_idle(timezone.now())
    assert not DeletedRoom.objects.exists()


def test_staff_see_a_rooms_nicknames(party, admin_client):
    assert party.code in admin_client.get("/admin/rooms/room/?q=Ann").text
    assert "Ann, Bo, Cy" in admin_client.get(f"/admin/rooms/room/{party.room.pk}/change/").text


def test_a_room_that_staff_closed_says_so(party, admin_client):
    admin_client.post("/admin/rooms/room/", {"action": "close", "_selected_action": party.room.pk})
    assert "staff have closed" in admin_client.get(f"/api/v1/rooms/{party.code}/").json()["detail"]


def test_the_download_holds_the_nickname_and_what_counted(party):
    party.start().merge("Ann", 64)
    data = json.loads("".join(export(party.players["Ann"])))
    assert [room["nickname"] for room in data["rooms"]] == ["Ann"]
    assert [attempt["score"] for attempt in data["room_tries"]] == [64]


def test_a_deleted_player_leaves_the_standings(party):
    player_deleting.delete(party.start().players["Bo"].pk)
    assert party.order == [(1, "Ann", 0), (1, "Cy", 0)]


def test_a_deleted_host_is_replaced(party):
    player_deleting.delete(party.host.pk)
    assert party.room.host == party.players["Ann"]


def test_a_room_waits_for_its_absent_host_when_the_stand_in_is_deleted(guest, member):
    room = host.open_room(guest.pk)
    Room.objects.update(absent_host=member)
    player_deleting.delete(guest.pk)
    assert Room.objects.get() == room


def test_a_guest_who_signs_in_keeps_their_seat_and_run(party, member):
    run = party.start().run("Ann")
    guest_merge.adopt(run.player_id, member.user)
    assert tries.latest(member, party.room).run == run


def test_a_host_who_signs_in_stays_the_host(party, member):
    guest_merge.adopt(party.host.pk, member.user)
    assert party.room.host == member


@pytest.mark.both_databases
def test_a_guest_and_an_account_in_one_room_become_one_player_with_the_best_try(party, member):
    party.join("ada", member)
    party.start().merge("ada", 64)
    run = party.run("Ann")
    guest_merge.adopt(run.player_id, member.user)
    assert party.order == [(1, "Ann", 64), (2, "Bo", 0), (2, "Cy", 0)]
    assert tries.latest(member, party.room).run == run


def test_a_removal_outlasts_signing_in(party, member):
    party.join("ada", member)
    host.remove(party.host.pk, party.code, party.seat("Ann").pk)
    guest_merge.adopt(party.players["Ann"].pk, member.user)
    assert party.seat("ada").status == "removed"


def test_a_score_that_others_may_not_see_is_left_out_of_the_standings(party):
    party.start().merge("Ann", 64)
    Run.objects.filter(player=party.players["Ann"]).update(withdrawn=True)
    assert party.order[-1] == (3, "Ann", 0)
