"""A room's server-sent events.

The view answers with the room as it is now. Under `serve`, server/web/room_streams.py keeps that answer open and adds
each change. Under a plain WSGI server the answer ends, and the browser asks again a second later.
"""

import json
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, FilteredRelation, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from accounts import visitors
from rooms import lookups, presence, standings
from rooms.errors import RoomGone
from rooms.models import Room, Round, State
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
        "earlier": [{"seat": entrant.seat_id, "nickname": entrant.nickname} for entrant in snapshot.earlier],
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


class Fingerprint(NamedTuple):
    """It changes whenever the room's event would, and is much cheaper to read."""

    version: int
    moves: int = 0
    state: State = State.WAITING
    is_live: bool = False  # From the countdown until the last moves are in.


def fingerprints(codes: Collection[str]) -> dict[str, Fingerprint]:
    """Of those of the rooms that exist."""
    now = timezone.now()
    latest = FilteredRelation("rounds", condition=Q(rounds__number=F("round_number")))
    rooms = Room.objects.filter(code__in=codes).annotate(latest=latest)
    rows = rooms.values_list("code", "version", "latest__starts_at", "latest__ends_at")
    found = {}
    for code, version, starts_at, ends_at, moves in rows.annotate(moves=Sum("latest__tries__move_count", default=0)):
        found[code] = Fingerprint(version)
        if starts_at:
            times = Round(starts_at=starts_at, ends_at=ends_at)
            found[code] = Fingerprint(version, moves, times.state_at(now), not times.is_final_at(now))
    return found
