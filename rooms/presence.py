"""Replacing a host who has gone without saying so, as by closing the tab.

An open event stream is the sign that someone is there. A host who never opened one, such as a program, is not replaced.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from rooms import lookups
from rooms.models import Room

AWAY_AFTER = timedelta(minutes=2)
# Each player waits this much longer than the one who joined before, so the longest-standing who is there goes first.
TURN = timedelta(seconds=5)
_HOST_INTERVAL = timedelta(seconds=30)


def check_in(player_id: int, room: Room) -> timedelta:
    """Note that the player is there, which may make them the host. Return how soon to call this again."""
    if room.is_hosted_by(player_id):
        _note_host(player_id, room)
        return _HOST_INTERVAL
    wait = _time_until_hosting(player_id, room)
    if wait > timedelta():
        return wait
    _take_over(player_id, room.code)
    room.refresh_from_db()
    return _HOST_INTERVAL


def _note_host(player_id: int, room: Room) -> None:
    now = timezone.now()
    if room.host_seen_at is None or now - room.host_seen_at > _HOST_INTERVAL / 2:
        Room.objects.filter(pk=room.pk, host=player_id).update(host_seen_at=now)


def _time_until_hosting(player_id: int, room: Room) -> timedelta:
    if room.absent_host_id == player_id:
        return timedelta()
    if room.host_seen_at is None:
        return AWAY_AFTER
    if (wait := room.host_seen_at + AWAY_AFTER - timezone.now()) > timedelta():
        return wait
    waiting = room.seats.present().exclude(player=room.host_id or 0).longest_standing_first()
    players = list(waiting.values_list("player", flat=True))
    return wait + TURN * players.index(player_id) if player_id in players else AWAY_AFTER


@transaction.atomic
def _take_over(player_id: int, code: str) -> None:
    """The host who was replaced first gets the room back on their return, so that a teacher never loses it."""
    room = lookups.lock(code)
    if room.is_hosted_by(player_id) or _time_until_hosting(player_id, room) > timedelta():
        return
    room.absent_host_id = None if room.absent_host_id == player_id else room.absent_host_id or room.host_id
    room.change_host(player_id)
    room.save_change()
