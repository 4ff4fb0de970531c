"""What a host does. Each function is one transaction, and raises NotHost for anyone else."""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from games import runs
from games.errors import Refused
from rooms import codes, lookups, seating, tries
from rooms.models import COUNTDOWN, LONGEST_RACE, MOST_ROUNDS, USUAL_SECONDS, DeletedRoom, Room, Seat, State


@transaction.atomic
def open_room(player_id: int, *, seconds: int | None = None, tile: int | None = None) -> Room:
    """A new room, whose host has not joined. With `tile`, its first round is a race."""
    player = Player.objects.lock(player_id)
    limits.count("new rooms", player_id)
    while True:
        if DeletedRoom.objects.filter(code=(code := codes.new_code())).exists():
            continue
        room, created = Room.objects.get_or_create(code=code, defaults={"host": player, **_rules(seconds, tile)})
        if created:
            return room


@transaction.atomic
def choose_round(player_id: int, code: str, *, seconds: int | None = None, tile: int | None = None) -> Room:
    """Choose the next round. One that is on keeps its rules."""
    room = lookups.lock_as_host(player_id, code)
    rules = _rules(seconds, tile)
    room.seconds, room.tile = rules["seconds"], rules["tile"]
    room.save_change()
    return room


@transaction.atomic
def start(player_id: int, code: str) -> Room:
    """Start, and Again: begin the countdown, and give every player a run. A second press changes nothing."""
    # Players are locked before rooms, and the new runs point at these.
    seated = Seat.objects.present().filter(room__code=code, room__host=player_id).values("player")
    list(Player.objects.filter(pk__in=seated).order_by("pk").select_for_update(no_key=True).values_list("pk"))
    room = lookups.lock_as_host(player_id, code)
    latest = room.latest_round()
    state = latest.state_at(timezone.now()) if latest else State.WAITING
    if state == State.PLAYING:
        raise Refused(_("A round is being played. The next can start once it has ended."))
    if state != State.COUNTING:
        if room.round_number >= MOST_ROUNDS:
            raise Refused(_("A room holds %(most)d rounds. Open a new room to play on.") % {"most": MOST_ROUNDS})
        limits.count("new rounds", player_id)
        _begin_round(room)
    return room


@transaction.atomic
def end_early(player_id: int, code: str, number: int | None = None) -> Room:
    """End the latest round now. With `number`, only if it is that round, as a stale page may ask."""
    room, now = lookups.lock_as_host(player_id, code), timezone.now()
    unfinished = room.rounds.filter(number=room.round_number if number is None else number, ends_at__gt=now)
    if unfinished.update(starts_at=Least("starts_at", now), ends_at=now):
        room.save_change()
    return room


@transaction.atomic
def set_closed(player_id: int, code: str, closed: bool) -> Room:
    """Close the room to newcomers, or open it again."""
    room = lookups.lock_as_host(player_id, code)
    room.closed = closed
    room.save_change()
    return room


@transaction.atomic
def remove(player_id: int, code: str, seat_id: int) -> Room:
    """The player leaves the standings, keeps their runs, and cannot join again."""
    room = lookups.lock_as_host(player_id, code)
    if room.seats.filter(pk=seat_id, player=player_id).exists():
        raise Refused(_("You cannot remove yourself. Leave the room instead."))
    if room.seats.filter(pk=seat_id, player=room.absent_host_id or 0).exists():
        raise Refused(_("You are standing in for that host, so you cannot remove them."))
    if room.seats.listed().filter(pk=seat_id).update(status=Seat.Status.REMOVED):
        room.save_change()
    return room


@transaction.atomic
def rename(player_id: int, code: str, seat_id: int, nickname: str) -> Room:
    room = lookups.lock_as_host(player_id, code)
    seat = room.seats.listed().filter(pk=seat_id).first()
    if seat is None:
        raise Refused(_("That player is no longer in the room."))
    seat.nickname = seating.clean_nickname(seat.player, room, nickname)
    seat.save(update_fields=["nickname"])
    room.save_change()
    return room


def _rules(seconds: int | None, tile: int | None) -> dict[str, int | None]:
    return {"seconds": None if tile else seconds or USUAL_SECONDS, "tile": tile or None}


def _begin_round(room: Room) -> None:
    room.round_number += 1
    starts_at = timezone.now() + COUNTDOWN
    new_round = room.rounds.create(
        number=room.round_number,
        seconds=room.seconds,
        tile=room.tile,
        seed=runs.new_seed(),
        starts_at=starts_at,
        ends_at=starts_at + (timedelta(seconds=room.seconds) if room.seconds else LONGEST_RACE),
    )
    tries.begin(new_round, list(room.seats.present().select_related("player")))
    room.save_change()
