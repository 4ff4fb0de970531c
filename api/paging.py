from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.http import Missing


def page_of(rows: QuerySet[Any], number: int, size: int) -> Page[Any]:
    paginator = Paginator(rows, size)
    try:
        return paginator.page(number)
    except EmptyPage:
        words = _("There is no page %(number)d: the last is %(last)d.")
        raise Missing(words % {"number": number, "last": paginator.num_pages}) from None
