"""Codes, joining, leaving, and the host's tools."""

from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import ValidationError

from accounts.models import Player
from games.errors import Refused
from rooms import codes, host, presence, seating
from rooms.errors import NotHost, Removed, RoomClosed, RoomFull
from rooms.models import Room
from tests.helpers import at_once, make_member
from tests.rooms.playing import Party


@pytest.mark.parametrize(
    "typed", ["cfg347", " CFG 347 ", "ＣＦＧ　３４７", "cfg-347", "https://a.example/r/CFG347/screen/"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert codes.code_in(typed) == "CFG347"


def test_codes_have_no_look_alikes():
    assert not set(codes.ALPHABET) & set("0O1IL2Z5S8B")


def test_a_code_that_is_in_use_is_not_given_again(party, guest, monkeypatch):
    monkeypatch.setattr(codes, "new_code", iter([party.code, "CFG347"]).__next__)
    assert host.open_room(guest.pk).code == "CFG347"


def test_the_lobby_lists_players_in_the_order_of_arrival(party):
    assert party.order == [(1, "Ann", 0), (1, "Bo", 0), (1, "Cy", 0)]


def test_joining_again_keeps_the_seat_and_its_name(party):
    assert party.join("Zed", party.players["Ann"]).nickname == "Ann"


@pytest.mark.parametrize(
    ("nickname", "cause"), [("ann", "taken"), ("Ａｎｎ", "taken"), ("admin", "reserved"), (" ", "required")]
)
def test_a_refused_nickname_says_why(party, nickname, cause):
    with pytest.raises(ValidationError) as refusal:
        party.join(nickname)
    assert refusal.value.code == cause


def test_a_member_who_types_no_nickname_gets_their_username_however_long(party):
    name = "a_name_longer_than_any_nickname"
    assert party.join("", make_member(name)).nickname == name


def test_nobody_takes_the_username_of_a_member_who_goes_by_another_name(party, member):
    party.join("Countess", member)
    with pytest.raises(ValidationError, match="has that name"):
        party.join("Ada")


def test_nobody_takes_the_username_of_a_host_who_only_watches(member, guest):
    with pytest.raises(ValidationError, match="has that name"):
        seating.join(guest.pk, host.open_room(member.pk).code, "ada")


def test_a_full_room_refuses_a_newcomer(party, monkeypatch):
    monkeypatch.setattr(seating, "MOST_PLAYERS", 3)
    with pytest.raises(RoomFull):
        party.join("Di")


def test_players_who_come_and_go_cannot_grow_a_room_without_end(party, monkeypatch):
    monkeypatch.setattr(seating, "MOST_SEATS", 3)
    seating.leave(party.start().players["Ann"].pk, party.code)
    with pytest.raises(Refused, match="come and gone"):
        party.join("Di")


def test_a_closed_room_refuses_a_newcomer(party):
    host.set_closed(party.host.pk, party.code, True)
    with pytest.raises(RoomClosed):
        party.join("Di")


def test_a_closed_room_still_seats_its_host(party):
    host.set_closed(party.host.pk, party.code, True)
    assert party.join("Teacher", party.host).is_present


def test_a_barred_player_cannot_join(party):
    with pytest.raises(Refused, match="barred"):
        party.join("Di", Player.objects.create(barred=True))


def test_a_removed_player_leaves_the_standings(party):
    party.start().merge("Bo", 64)
    host.remove(party.host.pk, party.code, party.seat("Bo").pk)
    assert party.order == [(1, "Ann", 0), (1, "Cy", 0)]


def test_a_removed_player_cannot_come_back(party):
    host.remove(party.host.pk, party.code, party.seat("Bo").pk)
    with pytest.raises(Removed):
        party.join("Bob", party.players["Bo"])


def test_the_host_renames_a_player(party):
    host.rename(party.host.pk, party.code, party.seat("Bo").pk, "Robert")
    assert party.seat("Bo").nickname == "Robert"


def test_the_host_cannot_rename_a_player_of_another_room(party, clock):
    other = Party(clock, "Di")
    with pytest.raises(Refused, match="no longer in the room"):
        host.rename(party.host.pk, party.code, other.seat("Di").pk, "Robert")


@pytest.mark.parametrize(
    "tool",
    [
        host.start,
        host.end_early,
        host.choose_round,
        partial(host.set_closed, closed=True),
        partial(host.remove, seat_id=1),
        partial(host.rename, seat_id=1, nickname="Zed"),
        seating.watch_only,
    ],
)
def test_only_the_host_has_the_hosts_tools(party, tool):
    with pytest.raises(NotHost):
        tool(party.players["Ann"].pk, party.code)


def test_the_longest_standing_player_takes_over_from_a_host_who_leaves(party):
    seating.leave(party.players["Ann"].pk, party.code)
    seating.leave(party.host.pk, party.code)
    assert party.room.host == party.players["Bo"]


def test_the_next_to_join_hosts_a_room_that_everyone_left(db, clock):
    empty = Party(clock)
    host.set_closed(empty.host.pk, empty.code, True)
    seating.leave(empty.host.pk, empty.code)
    assert empty.join("Di").player == empty.room.host


def test_a_host_who_stops_playing_stays_the_host(party):
    party.join("Teacher", party.host)
    seating.watch_only(party.host.pk, party.code)
    assert party.room.host == party.host
    assert party.snapshot.standing_of(party.host.pk) is None


def test_a_player_who_leaves_and_returns_has_the_same_run(party):
    run = party.start().run("Ann")
    seating.leave(run.player_id, party.code)
    party.join("Ann", party.players["Ann"])
    assert party.run("Ann") == run


def away_for(party, time):
    presence.check_in(party.host.pk, party.room)
    party.clock.shift(time)


def test_the_longest_standing_player_stands_in_for_a_host_who_has_gone(party):
    away_for(party, presence.AWAY_AFTER)
    for nickname in ["Cy", "Bo", "Ann"]:
        presence.check_in(party.players[nickname].pk, party.room)
    assert party.room.host == party.players["Ann"]


def test_the_next_player_stands_in_if_the_longest_standing_has_gone_too(party):
    away_for(party, presence.AWAY_AFTER)
    party.clock.shift(presence.check_in(party.players["Bo"].pk, party.room))
    presence.check_in(party.players["Bo"].pk, party.room)
    assert party.room.host == party.players["Bo"]


def test_a_host_who_returns_gets_the_room_back(party):
    away_for(party, presence.AWAY_AFTER)
    presence.check_in(party.players["Ann"].pk, party.room)
    presence.check_in(party.host.pk, party.room)
    assert party.room.host == party.host


def test_a_host_who_only_watches_returns_to_the_room_and_not_to_its_nickname_form(party, signed_in, member):
    Room.objects.update(absent_host=member, closed=True)
    page = signed_in.get("/r/", {"code": party.code}, follow=True)
    assert page.templates[0].name == "rooms/room.html"


def test_a_stand_in_cannot_remove_the_host(party):
    seat = party.join("Teacher", party.host)
    away_for(party, presence.AWAY_AFTER)
    presence.check_in(party.players["Ann"].pk, party.room)
    with pytest.raises(Refused, match="standing in"):
        host.remove(party.players["Ann"].pk, party.code, seat.pk)


def test_a_host_who_was_seen_lately_is_not_replaced(party):
    away_for(party, presence.AWAY_AFTER - timedelta(seconds=1))
    presence.check_in(party.players["Ann"].pk, party.room)
    assert party.room.host == party.host


def test_a_host_who_never_listened_is_not_replaced(party):
    party.clock.shift(3600)
    presence.check_in(party.players["Ann"].pk, party.room)
    assert party.room.host == party.host


def test_a_spectator_never_becomes_the_host(party, guest):
    away_for(party, 3600)
    presence.check_in(guest.pk, party.room)
    assert party.room.host == party.host


def test_of_two_who_take_one_nickname_at_once_only_one_is_seated(transactional_db, clock):
    party = Party(clock)
    at_once(*[partial(seating.join, Player.objects.create().pk, party.code, "Ann") for _ in range(2)])
    assert party.order == [(1, "Ann", 0)]


def test_a_player_who_joins_as_the_host_starts_twice_gets_one_run(transactional_db, clock):
    party, late = Party(clock, "Ann"), Player.objects.create()
    results = at_once(*[partial(host.start, party.host.pk, party.code)] * 2, partial(party.join, "Bo", late))
    assert [result for result in results if isinstance(result, Exception)] == []
    assert late.runs.count() == 1
