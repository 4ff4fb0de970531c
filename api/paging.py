"""The `page` parameter, and the links to the pages before and after."""

from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from accounts.http import Missing, whole_number
from accounts.links import absolute_url

PAGE = OpenApiParameter("page", {"type": "integer", "minimum": 1})


def page_number(request: Request) -> int:
    return whole_number(request.query_params.get("page", "1"), "page")


def page_links(request: Request, number: int, pages: int) -> dict[str, str | None]:
    here = absolute_url(request, request.get_full_path())

    def link(other: int) -> str | None:
        return replace_query_param(here, "page", other) if 1 <= other <= pages else None

    return {"next": link(number + 1), "previous": link(number - 1)}


def page_of(rows: QuerySet[Any], number: int, size: int) -> Page[Any]:
    paginator = Paginator(rows, size)
    try:
        return paginator.page(number)
    except EmptyPage:
        words = _("There is no page %(number)d: the last is %(last)d.")
        raise Missing(words % {"number": number, "last": paginator.num_pages}) from None
