"""What the API's views have in common."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from accounts.http import whole_number
from accounts.links import absolute_url
from api.access import caller
from api.serializers import ConflictSerializer, ErrorSerializer, Shape

PAGE = OpenApiParameter("page", {"type": "integer", "minimum": 1})


def answers(shapes: dict[int, Any], *, conflict: bool = False) -> dict[int, Any]:
    """A call's own answers, and the errors that any call can give."""
    errors = dict.fromkeys([400, 401, 403, 404, 413, 415, 429], ErrorSerializer)
    return {**shapes, **errors, **({409: ConflictSerializer} if conflict else {})}


def read(shape: type[Shape], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data, partial=request.method == "PATCH", context={"player": caller(request)})
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def page_number(request: Request) -> int:
    return whole_number(request.query_params.get("page", "1"), "page")


def page_links(request: Request, number: int, pages: int) -> dict[str, str | None]:
    here = absolute_url(request, request.get_full_path())

    def link(other: int) -> str | None:
        return replace_query_param(here, "page", other) if 1 <= other <= pages else None

    return {"next": link(number + 1), "previous": link(number - 1)}
