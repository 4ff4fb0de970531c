"""Views that a page polls until a result is ready."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HTMX_STOP_POLLING
from django_stubs_ext import StrOrPromise

from accounts.http import Forbidden, HtmxRequest, Missing

View = Callable[..., HttpResponse]


def polled(heading: StrOrPromise) -> Callable[[View], View]:
    """htmx keeps polling after an error, so a 403 or 404 becomes a card that replaces the polling element."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HtmxRequest, **arguments: Any) -> HttpResponse:
            try:
                return view(request, **arguments)
            except (Missing, Forbidden) as cause:
                if not request.htmx:
                    raise
                context = {"heading": heading, "cause": cause}
                return render(request, "play/_stopped.html", context, status=HTMX_STOP_POLLING)

        return wrapper

    return decorate
