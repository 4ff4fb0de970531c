"""Views that a page asks again and again until their answer is ready."""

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
    """htmx asks on for ever after an error, so a refusal becomes a card that takes the asker's place."""

    def decorate(view: View) -> View:
        @wraps(view)
        def stopping(request: HtmxRequest, **arguments: Any) -> HttpResponse:
            try:
                return view(request, **arguments)
            except (Missing, Forbidden) as cause:
                if not request.htmx:
                    raise
                context = {"heading": heading, "cause": cause}
                return render(request, "play/_stopped.html", context, status=HTMX_STOP_POLLING)

        return stopping

    return decorate
