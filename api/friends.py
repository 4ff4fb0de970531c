"""`clubs/…` and `challenges/…`, under the same visibility as their pages."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.links import absolute_url
from api import friend_serializers as shapes
from api.access import caller, known_caller, stored_caller
from api.errors import with_errors
from api.runs import answer_with_run
from api.serializers import RunSerializer, validated
from clubs import boards, challenges, membership, outcomes, periods
from clubs.models import Challenge, Club
from clubs.visibility import Viewer
from play import challenging

_KEY = OpenApiParameter("key", str, "path", pattern="^[A-Za-z0-9_-]+$", description="The challenge's `id`.")


def _clubs(request: Request, clubs: list[Club]) -> Any:
    bodies: dict[UUID, dict[str, Any]] = {
        club.pk: {**vars(club), "invite_url": absolute_url(request, club.invite_path), "members": []} for club in clubs
    }
    rows = Viewer(caller(request)).members().filter(club__in=clubs)
    for club_id, name in rows.values_list("club", "player__user__username"):
        bodies[club_id]["members"].append(name)
    return shapes.ClubSerializer(list(bodies.values()), many=True).data


class Clubs(APIView):
    @extend_schema(responses=with_errors({200: shapes.ClubSerializer(many=True)}))
    def get(self, request: Request) -> Response:
        """Your clubs, oldest first."""
        return Response(_clubs(request, list(Viewer(known_caller(request)).clubs().order_by("created_at"))))

    @extend_schema(request=shapes.NewClubSerializer, responses=with_errors({201: shapes.ClubSerializer}, conflict=True))
    def post(self, request: Request) -> Response:
        """Make a club, which you own."""
        club = membership.make(known_caller(request).pk, validated(shapes.NewClubSerializer, request)["name"])
        return Response(_clubs(request, [club])[0], 201)


@extend_schema(request=shapes.InviteSerializer, responses=with_errors({200: shapes.ClubSerializer}, conflict=True))
@api_view(["POST"])
def join(request: Request) -> Response:
    """Join a club. Its members then see your results, whether or not you are in the rankings."""
    club, _ = membership.join(known_caller(request).pk, validated(shapes.InviteSerializer, request)["invite"])
    return Response(_clubs(request, [club])[0])


@extend_schema(
    parameters=[OpenApiParameter("number", int, "path", examples=[OpenApiExample("The first Daily", 1)])],
    responses=with_errors({200: shapes.ClubDaySerializer}),
)
@api_view(["GET"])
def club_daily(request: Request, club_id: UUID, number: int) -> Response:
    """How the members of a club of yours did on one Daily."""
    viewer = Viewer(caller(request))
    board = boards.daily(viewer, viewer.membership(club_id).club, periods.puzzle(viewer.daily_status, number))
    return Response(shapes.ClubDaySerializer({"results": board.rows}).data)


def _challenge(request: Request, challenge: Challenge, status: int = 200) -> Response:
    body = {
        "id": challenge.key,
        "url": absolute_url(request, challenge.get_absolute_url()),
        "mode": challenge.run.mode,
        "results": outcomes.outcomes(Viewer(caller(request)), challenge),
    }
    return Response(shapes.ChallengeSerializer(body).data, status)


@extend_schema(
    request=shapes.NewChallengeSerializer,
    responses=with_errors({200: shapes.ChallengeSerializer, 201: shapes.ChallengeSerializer}, conflict=True),
)
@api_view(["POST"])
def make_challenge(request: Request) -> Response:
    """Make a challenge of your finished, unassisted Classic or Sprint; 200 if it has one."""
    made, is_new = challenges.make(known_caller(request).pk, validated(shapes.NewChallengeSerializer, request)["run"])
    return _challenge(request, made, 201 if is_new else 200)


@extend_schema(parameters=[_KEY], responses=with_errors({200: shapes.ChallengeSerializer}))
@api_view(["GET"])
def challenge(request: Request, key: str) -> Response:
    """A challenge. `results` holds the maker's alone until you have finished your attempt."""
    return _challenge(request, Viewer(caller(request)).challenge(key))


@extend_schema(
    parameters=[_KEY],
    request=shapes.NewAttemptSerializer,
    responses=with_errors({200: RunSerializer, 201: RunSerializer}),
)
@api_view(["POST"])
def play(request: Request, key: str) -> Response:
    """Your one run of a challenge, played like any other; 200 if it exists."""
    Viewer(caller(request)).challenge(key)  # A dead link makes no guest.
    nickname = validated(shapes.NewAttemptSerializer, request).get("nickname", "")
    try:
        return answer_with_run(request, challenging.attempt(stored_caller(request).pk, key, nickname))
    except ValidationError as error:
        raise serializers.ValidationError({"nickname": error.messages}) from None
