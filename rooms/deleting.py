"""Deleting rooms, with their nicknames and standings. The players keep their runs."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Run, Status
from rooms.models import KEPT_FOR, DeletedRoom, Room

CODES_KEPT_FOR = timedelta(days=30)


def delete_idle(now: datetime) -> None:
    idle = Room.objects.filter(changed_at__lt=now - KEPT_FOR)
    for room_id in list(idle.values_list("pk", flat=True)):
        _delete(idle.filter(pk=room_id), by_staff=False)
    DeletedRoom.objects.filter(deleted_at__lt=now - CODES_KEPT_FOR).delete()


def close_by_staff(room_id: int) -> None:
    _delete(Room.objects.filter(pk=room_id), by_staff=True)


@transaction.atomic
def _delete(one_room: QuerySet[Room], by_staff: bool) -> None:
    if (room := one_room.select_for_update().first()) is None:
        return
    still_open = Run.objects.open().filter(room_try__round__room=room)
    list(still_open.select_for_update(no_key=True, of=["self"]).values_list("pk"))  # Waits for moves under way.
    still_open.filter(move_count=0).update(status=Status.DISCARDED, ended_at=timezone.now())
    still_open.update(status=Status.FINISHED, ended_at=timezone.now())
    DeletedRoom.objects.create(code=room.code, by_staff=by_staff)
    room.delete()
