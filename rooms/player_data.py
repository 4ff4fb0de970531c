"""What rooms hold about a player: for their download, their deletion, and a guest's merge into an account."""

from typing import Any

from django.db.models import Max, Q, QuerySet

from accounts.models import Player
from rooms import seating
from rooms.models import Room, Seat, Try


def lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    hosted = Room.objects.filter(Q(host=player) | Q(absent_host=player))
    tries = Try.objects.filter(seat__player=player)
    return {
        "rooms_hosted": hosted.values("code", "created_at", "host_seen_at"),
        "rooms": player.seats.values("room__code", "nickname", "status", "joined_at"),
        "room_tries": tries.values(
            "round__room__code", "round__number", "run_id", "score", "move_count", "made_tile_at"
        ),
    }


def forget(player_id: int) -> None:
    """Take a player who is being deleted out of every room, and delete any that this empties.

    The caller holds the player's lock.
    """
    for room in _lock_rooms_of(player_id):
        room.seats.filter(player=player_id).delete()
        seating.pass_on_hosting(player_id, room)
        if room.host_id or room.absent_host_id or room.seats.exists():
            room.save_change()
        else:
            room.delete()


def merge(guest: Player, member: Player) -> None:
    """The member takes the guest's place in every room. The caller holds both players' locks, and moves the runs."""
    for room in _lock_rooms_of(guest.pk):
        guests, members = seating.seat_of(guest, room), seating.seat_of(member, room)
        if guests and members:
            _merge_seats(*((guests, members) if guests.is_present else (members, guests)))
        room.seats.filter(player=guest).update(player=member)
        if room.absent_host_id == guest.pk:
            room.absent_host = member
        if room.is_hosted_by(guest.pk):
            room.change_host(member.pk)
        if room.absent_host_id == room.host_id:
            room.absent_host = None
        room.save_change()


def _merge_seats(kept: Seat, other: Seat) -> None:
    """One seat gets the tries of both. Its own stay the latest, and a removal of either stands."""
    for round_id, count in other.tries.values_list("round").annotate(Max("number")):
        for attempt in kept.tries.filter(round=round_id).order_by("-number"):
            attempt.number += count
            attempt.save(update_fields=["number"])
    other.tries.update(seat=kept)
    if other.status == Seat.Status.REMOVED:
        kept.status = other.status
        kept.save(update_fields=["status"])
    other.delete()


def _lock_rooms_of(player_id: int) -> list[Room]:
    seated = Q(pk__in=Seat.objects.filter(player=player_id).values("room"))
    rooms = Room.objects.filter(seated | Q(host=player_id) | Q(absent_host=player_id))
    return list(rooms.order_by("pk").select_for_update(no_key=True))
