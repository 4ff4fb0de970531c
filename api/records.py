"""The player, their trophies, the Daily and the rankings."""

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.http import Missing
from accounts.models import Player
from api import serializers as shapes
from api.access import caller, known_caller, stored_caller
from api.errors import with_errors
from api.paging import PAGE, page_links, page_number
from api.serializers import validated
from dailies.clock import NOT_BEGUN
from dailies.status import DailyStatus
from play import ranking_choice
from profiles import players
from rankings import board_reads, records
from rankings.board_lookup import BoardChoice, daily_board, period_board
from rankings.periods import PERIOD_MODES, PERIODS
from trophies.cabinet import Cabinet


def _me(player: Player) -> Response:
    daily_status = DailyStatus(player)
    body = {
        "username": player.user.username if player.user else None,
        "time_zone": player.time_zone,
        "rankings_opt_in": player.rankings_opt_in,
        "streak": daily_status.streak,
        "streak_at_stake": daily_status.streak_at_stake,
        "longest_streak": daily_status.longest,
        "stats": {str(size): totals for size, totals in records.totals_of(player).items()},
        "bests": records.bests_of(player),
    }
    return Response(shapes.MeSerializer(body).data)


class Me(APIView):
    @extend_schema(responses=with_errors({200: shapes.MeSerializer}))
    def get(self, request: Request) -> Response:
        """Your settings, streak, statistics and Bests."""
        return _me(known_caller(request))

    @extend_schema(request=shapes.MeChangeSerializer, responses=with_errors({200: shapes.MeSerializer}))
    def patch(self, request: Request) -> Response:
        """Change your time zone, or join or leave the rankings."""
        changes, player = validated(shapes.MeChangeSerializer, request), stored_caller(request)
        if "time_zone" in changes:
            players.travel(player.pk, changes["time_zone"])
        if "rankings_opt_in" in changes and player.is_member:
            ranking_choice.set_opt_in(player.pk, changes["rankings_opt_in"])
        player.refresh_from_db()
        return _me(player)


@extend_schema(responses=with_errors({200: shapes.TrophySerializer(many=True)}))
@api_view(["GET"])
def trophies(request: Request) -> Response:
    """The active trophies, with your progress from 0 to 1."""
    return Response(shapes.TrophySerializer(Cabinet(caller(request)).statuses, many=True).data)


@extend_schema(responses=with_errors({200: shapes.TodaySerializer}))
@api_view(["GET"])
def today(request: Request) -> Response:
    """Today's puzzle in your time zone."""
    daily_status = DailyStatus(player := caller(request))
    if daily_status.today < 1:
        raise Missing(NOT_BEGUN)
    run = daily_status.todays_run
    result = player.runs.get(pk=run.id) if run and run.puzzle in daily_status.finished else None
    body = {
        "number": daily_status.today,
        "date": daily_status.date,
        "seconds_to_next": daily_status.seconds_to_next,
        "result": result,
    }
    return Response(shapes.TodaySerializer(body, context={"player": player}).data)


def _board(request: Request, choice: BoardChoice) -> Response:
    page = board_reads.page(choice.key, page_number(request))
    own = board_reads.own_rows(caller(request), [choice.key]).get(choice.key)
    body = {
        "count": page.players,
        "results": page.rows,
        "me": own,
        **page_links(request, page.number, page.pages),
    }
    return Response(shapes.BoardSerializer(body).data)


@extend_schema(
    parameters=[
        OpenApiParameter("mode", location="path", enum=PERIOD_MODES),
        OpenApiParameter("period", enum=list(PERIODS), default="all"),
        PAGE,
    ],
    responses=with_errors({200: shapes.BoardSerializer}),
)
@api_view(["GET"])
def board(request: Request, mode: str) -> Response:
    """A page of the Classic or Sprint 300 rankings, and your own row."""
    return _board(request, period_board(mode, request.query_params.get("period", "all")))


@extend_schema(
    parameters=[OpenApiParameter("number", int, "path", examples=[OpenApiExample("The first Daily", 1)]), PAGE],
    responses=with_errors({200: shapes.BoardSerializer}),
)
@api_view(["GET"])
def daily(request: Request, number: int) -> Response:
    """A page of one Daily's rankings, and your own row."""
    return _board(request, daily_board(number))
