"""`imports/…`: games played elsewhere."""

from typing import IO, Any
from uuid import UUID

from django.core.files.base import ContentFile, File
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework import serializers as s
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.http import Malformed
from api import serializers as shapes
from api.access import caller, known_caller, stored_caller
from api.errors import with_errors
from api.runs import answer_with_run
from coach.imports import storing
from games import formats
from games.engine import RecordError
from games.models import Run
from play.flow import Outcome


class WholeBodyParser(parsers.BaseParser):
    """The body is the file, whatever type the client gave it."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return {"file": ContentFile(stream.read())}


class OptionsSerializer(shapes.Serializer):
    partial = s.BooleanField(default=False, help_text="If it is cut short or illegal, import what came before.")  # type: ignore[assignment]


class UploadSerializer(shapes.Serializer):
    file = s.FileField()


class ImportErrorSerializer(shapes.ErrorSerializer):
    usable_moves = s.IntegerField(required=False, help_text="How many moves `partial` would import.")


@extend_schema(
    parameters=[OptionsSerializer],
    request={"application/octet-stream": OpenApiTypes.BINARY, "multipart/form-data": UploadSerializer},
    responses=with_errors({200: shapes.RunSerializer, 201: shapes.RunSerializer}, conflict=True)
    | {400: ImportErrorSerializer},
)
@api_view(["POST"])
@parser_classes([parsers.MultiPartParser, WholeBodyParser])
def create(request: Request) -> Response:
    """Import a record, a 2048verse replay or an andstatus game. 200 if you had already imported it."""
    player, options = caller(request), OptionsSerializer(data=request.query_params)
    options.is_valid(raise_exception=True)
    limits.count("imports", player.pk if player.is_member else limits.address_of(request))
    try:
        game = formats.read_upload(_sent_file(request), storing.MOST_MOVES)
    except formats.PartlyRead as error:
        if not options.validated_data["partial"]:
            return Response({"detail": str(error), "usable_moves": error.game.state.move_count}, 400)
        game = error.game
    except RecordError as error:
        raise Malformed(str(error)) from None
    storing.require_importable(player, game)
    run, is_new = storing.store(stored_caller(request), game)
    return answer_with_run(request, Outcome(player, run, created=is_new))


def _sent_file(request: Request) -> IO[bytes]:
    file = request.data.get("file") if isinstance(request.data, dict) else None
    if not isinstance(file, File):
        raise Malformed("Send the game as the request's body, or as a form's file named `file`.")
    return file


@extend_schema(responses=with_errors({204: None}))
@api_view(["DELETE"])
def delete(request: Request, run_id: UUID) -> Response:
    """Delete an imported game, with its review and its drills."""
    if not storing.delete(known_caller(request).pk, run_id):
        raise Run.DoesNotExist
    return Response(status=204)
