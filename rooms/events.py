"""A room's server-sent events.

The view answers with the room as it is now. Under `serve`, server/web/room_streams.py keeps that answer open and adds
each change. Under a plain WSGI server the answer ends, and the browser asks again a second later.
"""

import json
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from accounts import visitors
from rooms import lookups, presence, standings
from rooms.errors import RoomGone
from rooms.models import Room, Round, Try
from rooms.standings import Snapshot, Standing

# The key of `request.META` under which the view tells the web server what to go on sending.
LISTENER = "twofold.room_listener"
GONE = b"event: gone\ndata: {}\n\n"
RECONNECT_AT_ONCE = b"retry: 50\n\n"
_RETRY = b"retry: 1000\n\n"


class Subscription(NamedTuple):
    code: str
    with_boards: bool


class Listener(NamedTuple):
    subscription: Subscription
    first_event: bytes
    player_id: int | None
    check_in_after: timedelta


@require_GET
def events(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = lookups.find(request, code)
    except RoomGone:
        return _response(GONE)
    subscription, player_id = Subscription(room.code, "boards" in request.GET), visitors.player_id_of(request)
    check_in_after = presence.check_in(player_id, room) if player_id else timedelta()
    event = room_event(standings.snapshot(room), subscription.with_boards)
    request.META[LISTENER] = Listener(subscription, event, player_id, check_in_after)
    return _response(_RETRY + clock_event() + event)


def _response(body: bytes) -> HttpResponse:
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(body, content_type="text/event-stream", headers=headers)


def clock_event() -> bytes:
    return b"event: clock\ndata: %d\n\n" % milliseconds(timezone.now())


def room_event(snapshot: Snapshot, with_boards: bool) -> bytes:
    text = json.dumps(room_data(snapshot, with_boards), ensure_ascii=False, separators=(",", ":"))
    return f"event: room\ndata: {text}\n\n".encode()


def room_data(snapshot: Snapshot, with_boards: bool = False) -> dict[str, Any]:
    """What every listener is told. It holds no seed, and no id of a run or a player."""
    room, host = snapshot.room, snapshot.standing_of(snapshot.room.host_id)
    return {
        "version": room.version,
        "state": snapshot.state,
        "final": snapshot.is_final,
        "closed": room.closed,
        "host": host and host.seat_id,
        "hosting": room.host_changes,
        "next": {"seconds": room.seconds, "tile": room.tile},
        "round": snapshot.round and _round_data(snapshot.round),
        "standings": [_standing_data(standing, with_boards) for standing in snapshot.standings],
    }


def _round_data(round: Round) -> dict[str, Any]:
    times = {"startsAt": milliseconds(round.starts_at), "endsAt": milliseconds(round.ends_at)}
    return {"number": round.number, "seconds": round.seconds, "tile": round.tile, **times}


def _standing_data(standing: Standing, with_boards: bool) -> dict[str, Any]:
    data = {"seat": standing.seat_id, "rank": standing.rank, "nickname": standing.nickname, "score": standing.score}
    if standing.best.made_tile_at:
        data["madeAt"] = milliseconds(standing.best.made_tile_at)
    if standing.has_left:
        data["left"] = True
    if with_boards:
        data |= {"cells": standing.latest.cells, "tries": standing.latest.number}
    return data


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def fingerprints(codes: Collection[str]) -> dict[str, tuple[object, ...]]:
    """For each of these rooms that exists, a value that changes whenever its event would."""
    now = timezone.now()
    tries = Try.objects.filter(round=OuterRef("pk")).values("round")
    moves = Subquery(tries.annotate(moves=Sum("move_count")).values("moves"))
    latest = Round.objects.filter(room__code__in=codes, number=F("room__round_number")).annotate(moves=moves)
    progress = {one.room_id: (one.moves, one.state_at(now), one.is_final_at(now)) for one in latest}
    rooms = Room.objects.filter(code__in=codes).values_list("code", "pk", "version")
    return {code: (version, progress.get(pk)) for code, pk, version in rooms}
