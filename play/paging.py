from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet

from accounts.http import Missing


def page_of(rows: QuerySet[Any], number: int, size: int) -> Page[Any]:
    paginator = Paginator(rows, size)
    try:
        return paginator.page(number)
    except EmptyPage:
        raise Missing(f"There is no page {number}: the last is {paginator.num_pages}.") from None
