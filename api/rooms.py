"""`rooms/…`: live rooms. A room's run is played through `games/…`, like any other."""

from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.links import absolute_url
from api import room_serializers as shapes
from api.access import caller, known_caller, stored_caller
from api.errors import with_errors
from api.serializers import validated
from rooms import host, lookups, seating, standings, tries
from rooms.models import Room

_CODE = OpenApiParameter("code", str, "path", pattern="^[A-Za-z0-9]+$", description="The room's `code`, in any case.")
_CHANGED = with_errors({200: shapes.RoomSerializer}, conflict=True)


def _find(request: Request, code: str) -> Room:
    return lookups.find(request._request, code, caller(request).pk)


def _answer(request: Request, room: Room, status: int = 200) -> Response:
    player, snapshot = caller(request), standings.snapshot(room)
    attempt = tries.latest(player, room)
    body: dict[str, Any] = {
        "code": room.code,
        "url": absolute_url(request, room.get_absolute_url()),
        "state": snapshot.state,
        "final": snapshot.is_final,
        "now": snapshot.now,
        "round": snapshot.round,
        "standings": snapshot.standings,
        "run": attempt and attempt.run,
        "counted_moves": attempt and attempt.move_count,
    }
    return Response(shapes.RoomSerializer(body, context={"player": player}).data, status)


@extend_schema(request=shapes.NewRoomSerializer, responses=with_errors({201: shapes.RoomSerializer}))
@api_view(["POST"])
def open_room(request: Request) -> Response:
    """Open a room. You are its host, and play only if you also join."""
    asked = validated(shapes.NewRoomSerializer, request)
    room = host.open_room(stored_caller(request).pk, seconds=asked.get("seconds"), tile=asked.get("tile"))
    return _answer(request, room, 201)


@extend_schema(parameters=[_CODE], responses=with_errors({200: shapes.RoomSerializer}))
@api_view(["GET"])
def room(request: Request, code: str) -> Response:
    """A room, for anyone who has its code."""
    return _answer(request, _find(request, code))


@extend_schema(parameters=[_CODE], request=shapes.JoinRoomSerializer, responses=_CHANGED)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Join a room. A visitor becomes a guest. Joining again changes nothing."""
    found, nickname = _find(request, code), validated(shapes.JoinRoomSerializer, request)["nickname"]
    try:
        if caller(request).pk is None:  # A refusal makes no guest.
            seating.require_admission(caller(request), found)
            seating.clean_nickname(caller(request), found, nickname)
        seating.join(stored_caller(request).pk, found.code, nickname)
    except ValidationError as error:
        raise serializers.ValidationError({"nickname": error.messages}) from None
    return _answer(request, _find(request, code))


@extend_schema(parameters=[_CODE], request=None, responses=_CHANGED)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """As the host, begin the countdown to the next round."""
    return _answer(request, host.start(caller(request).pk, _find(request, code).code))


@extend_schema(parameters=[_CODE], request=None, responses=_CHANGED)
@api_view(["POST"])
def restart(request: Request, code: str) -> Response:
    """Once your board has locked, get a new run on the same tiles. Your best try counts."""
    found = _find(request, code)
    tries.restart(known_caller(request).pk, found.code)
    return _answer(request, found)
