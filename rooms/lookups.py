"""Finding a room by its code."""

from django.http import HttpRequest
from django.utils import timezone

from accounts import limits, visitors
from accounts.http import Missing
from rooms import codes
from rooms.errors import NotHost, RoomGone, WrongCode
from rooms.models import KEPT_FOR, DeletedRoom, Room

_WRONG_CODES = "wrong room codes"


def find(request: HttpRequest, typed: str, player_id: int | None = None) -> Room:
    """The room for a code that came from outside. It raises WrongCode, RoomGone or TooMany.

    An address that is over its limit is refused right codes too, or it could go on guessing. Those who are in the
    room already are let through. `player_id` is for a caller whom the session does not name.
    """
    code, address = codes.code_in(typed), limits.address_of(request)
    room = Room.objects.filter(code=code).first()
    try:
        limits.check(_WRONG_CODES, address)
    except limits.TooMany:
        if not (room and _is_in(room, player_id or visitors.player_id_of(request))):
            raise
    try:
        return _require_alive(room, code)
    except WrongCode:
        limits.count(_WRONG_CODES, address)
        raise


def lock(code: str) -> Room:
    """Every change to a room or its seats takes this lock, after the locks of any players."""
    return _require_alive(Room.objects.select_for_update(no_key=True).filter(code=code).first(), code)


def lock_as_host(player_id: int | None, code: str) -> Room:
    room = lock(code)
    if not room.is_hosted_by(player_id):
        raise NotHost
    return room


def why_missing(code: str) -> Missing:
    deleted = DeletedRoom.objects.filter(code=code).first()
    return RoomGone(deleted.by_staff) if deleted else WrongCode()


def _require_alive(room: Room | None, code: str) -> Room:
    if room is None:
        raise why_missing(code)
    if room.changed_at < timezone.now() - KEPT_FOR:  # The task that deletes it has yet to run.
        raise RoomGone
    return room


def _is_in(room: Room, player_id: int | None) -> bool:
    return room.belongs_to(player_id) or room.seats.present().filter(player=player_id or 0).exists()
