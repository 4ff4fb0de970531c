"""`games/…`: runs, through the same flow as the page."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import visitors
from api import serializers as shapes
from api.access import by_token, caller, known_caller, stored_caller
from api.errors import with_errors
from api.paging import PAGE, page_links, page_number, page_of
from api.serializers import validated
from dailies.status import DailyStatus
from games import log
from games.engine import MODES, UNDO
from games.kinds import Kind
from games.models import Run
from play import flow
from play.sync.batches import IN_ROOM, RECEIVED_AT

_CHANGED = with_errors({200: shapes.RunSerializer}, conflict=True)


def _own(request: Request, run_id: UUID) -> Run:
    run: Run = Run.objects.of(caller(request)).get(pk=run_id)
    return run


def answer_with_run(request: Request, outcome: flow.Outcome) -> Response:
    if not by_token(request):
        visitors.renew(request._request, outcome.player)
    run = shapes.RunSerializer(outcome.run, context={"player": outcome.player})
    return Response(run.data, 201 if outcome.created else 200)


class Runs(APIView):
    @extend_schema(operation_id="games_list", parameters=[PAGE], responses=with_errors({200: shapes.RunPageSerializer}))
    def get(self, request: Request) -> Response:
        """Your runs, newest first, 50 a page."""
        player = known_caller(request)
        page = page_of(player.runs.order_by("-created_at", "pk"), page_number(request), 50)
        links = page_links(request, page.number, page.paginator.num_pages)
        body = {"count": page.paginator.count, "results": page, **links}
        return Response(shapes.RunPageSerializer(body, context={"player": player}).data)

    @extend_schema(request=shapes.StartSerializer, responses={**_CHANGED, 201: shapes.RunSerializer})
    def post(self, request: Request) -> Response:
        """Start a run, which ends that mode's open one unless it is `practice`.

        For `daily`: today's run, with 200 if it exists.
        """
        asked, player = validated(shapes.StartSerializer, request), stored_caller(request)
        mode = MODES[asked["mode"]]
        if asked["practice"] and not mode.dated:
            return answer_with_run(request, flow.practise_mode(player.pk, mode))
        if asked["practice"]:
            return answer_with_run(request, flow.practise(player.pk, asked.get("puzzle") or DailyStatus(player).today))
        return answer_with_run(request, flow.start(player.pk, mode, puzzle=asked.get("puzzle")))


@extend_schema(responses=with_errors({200: shapes.RunSerializer}))
@api_view(["GET"])
def run(request: Request, run_id: UUID) -> Response:
    """One of your runs."""
    return Response(shapes.RunSerializer(_own(request, run_id), context={"player": caller(request)}).data)


@extend_schema(request=shapes.MovesSerializer, responses=_CHANGED)
@api_view(["POST"])
def moves(request: Request, run_id: UUID) -> Response:
    """Make moves. Those that change nothing, or come after the end, are ignored."""
    sent = validated(shapes.MovesSerializer, request)
    batch = sent["revision"], sent["moves"], sent["batch"]
    outcome = flow.act(caller(request).pk, run_id, *batch, by_token(request), request.META.get(RECEIVED_AT))
    request.META[IN_ROOM] = outcome.run.kind == Kind.ROOM
    return answer_with_run(request, outcome)


@extend_schema(request=shapes.RevisionSerializer, responses=_CHANGED)
@api_view(["POST"])
def undo(request: Request, run_id: UUID) -> Response:
    """Take back one move, which marks the run Assisted."""
    revision = validated(shapes.RevisionSerializer, request)["revision"]
    return answer_with_run(request, flow.act(caller(request).pk, run_id, revision, UNDO))


@extend_schema(request=None, responses=_CHANGED)
@api_view(["POST"])
def finish(request: Request, run_id: UUID) -> Response:
    """Finish a locked run, or end a Daily or a room's run whose round has ended."""
    return answer_with_run(request, flow.finish(caller(request).pk, run_id))


@extend_schema(responses=with_errors({200: shapes.RecordSerializer}))
@api_view(["GET"])
def record(request: Request, run_id: UUID) -> Response:
    """The run's record: its seed and the moves that stand."""
    return Response(log.record_of(_own(request, run_id)).as_json())
