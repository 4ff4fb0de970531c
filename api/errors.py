"""Every API error is `{"detail": ...}`; a 400 adds `fields`, and a 409 the run's current state."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework import exceptions, views
from rest_framework.response import Response

from accounts.http import Malformed
from accounts.limits import TooMany
from api.access import caller
from api.serializers import ConflictSerializer, ErrorSerializer, RunSerializer
from games.errors import Refused


def with_errors(responses: dict[int, Any], *, conflict: bool = False) -> dict[int, Any]:
    """For the schema: an endpoint's own responses, and the errors that any endpoint can return."""
    errors = dict.fromkeys([400, 401, 403, 404, 413, 415, 429], ErrorSerializer)
    return {**responses, **errors, **({409: ConflictSerializer} if conflict else {})}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Refused():
            run = error.run and RunSerializer(error.run, context={"player": caller(context["request"])}).data
            return Response({"detail": str(error), "run": run}, 409)
        case TooMany():
            return Response({"detail": str(error)}, 429, headers={"Retry-After": str(error.seconds)})
        case Malformed():
            return Response({"detail": str(error)}, 400)
        case exceptions.ValidationError(detail=dict() as fields):
            causes = [f"{name}: {cause}" for name, listed in fields.items() for cause in listed]
            return Response({"detail": " ".join(causes), "fields": fields}, 400)
        case ObjectDoesNotExist():
            return Response({"detail": "You have no run with that id."}, 404)
    return views.exception_handler(error, context)
