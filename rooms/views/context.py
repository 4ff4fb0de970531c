"""What a room's pages, and their scripts, are told."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.links import absolute_url
from accounts.models import Player
from accounts.visitors import player_of
from rooms import events, seating, standings
from rooms.models import GRACE, OFFERED_SECONDS, RACE_TILES, Room, Seat, Try
from rooms.standings import Snapshot

# A row of tiles before and after a move to the right.
RULE = {"before": [2, 0, 2, 0], "after": [0, 0, 0, 4]}


def page_context(request: HttpRequest, room: Room, with_boards: bool = False) -> dict[str, Any]:
    viewer = viewer_data(player_of(request), room, with_boards)
    link, index = absolute_url(request, room.get_absolute_url()), absolute_url(request, reverse("rooms"))
    return {
        "room": room,
        "viewer": viewer,
        "snapshot": viewer["snapshot"],
        "link": link,
        "short_index": index.partition("://")[2].rstrip("/"),
        "rule": RULE,
        "empty_board": [0] * 16,
        "timed_choices": [(seconds, seconds // 60) for seconds in OFFERED_SECONDS],
        "race_choices": RACE_TILES,
    }


def viewer_data(player: Player, room: Room, with_boards: bool = False) -> dict[str, Any]:
    """The `Viewer` of static/js/rooms/connection.js: the room now, and what its events leave out."""
    snapshot, seat = standings.snapshot(room), seating.seat_of(player, room)
    return {
        "snapshot": events.room_data(snapshot, with_boards),
        "seat": seat.pk if seat and seat.is_present else None,
        "isHost": room.is_hosted_by(player.pk),
        "removed": seat is not None and seat.status == Seat.Status.REMOVED,
        "results": _results(snapshot) if snapshot.is_final else None,
        "counted": seat and _counted(seat),
        "now": events.milliseconds(timezone.now()),
    }


def _results(snapshot: Snapshot) -> dict[str, Any]:
    room = snapshot.room
    return {
        "table": [
            {"seat": one.seat_id, "rank": one.rank, "nickname": one.nickname, "wins": one.wins, "score": one.points}
            for one in standings.table(room)
        ],
        "replays": {
            one.seat_id: reverse("room-replay", args=[room.code, one.best.try_id])
            for one in snapshot.standings
            if one.best.move_count
        },
    }


def _counted(seat: Seat) -> dict[str, Any] | None:
    """What counted of the player's last try at a round that is over."""
    over = Try.objects.filter(seat=seat, round__ends_at__lt=timezone.now() - GRACE)
    last = over.select_related("round").order_by("round__number", "number").last()
    if last is None:
        return None
    return {"run": last.run_id, "round": last.round.number, "moves": last.move_count, "score": last.score}
