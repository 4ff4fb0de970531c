"""The guard against a form sent twice.

A browser that is told to send a form again drops the first answer, cookies and all. So the second request does
nothing itself: it waits for the first, and is given that one's redirect.
static/js/forms.js spares most of them the trip.
"""

import re
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

View = Callable[[HttpRequest], HttpResponse]
REMEMBERED_SECONDS = 5
_PATIENCE_SECONDS = 10
_UNDER_WAY = "under way"
# Django masks the token anew each time that it draws a page, so equal bodies come from one showing of one form.
_MASKED_TOKEN = re.compile(rb"\bcsrfmiddlewaretoken=\w{64}\b")


def answer_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_browsers_form(request):
            return get_response(request)
        key = _key(request)
        if not cache.add(key, _UNDER_WAY, _PATIENCE_SECONDS):
            return _first_answer(key) or get_response(request)
        response = get_response(request)
        if isinstance(response, HttpResponseRedirect):
            cache.set(key, (response.url, response.cookies), REMEMBERED_SECONDS)
        else:  # A question or a form with errors: asking again changes nothing.
            cache.delete(key)
        return response

    return middleware


def _is_browsers_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and "text/html" in request.headers.get("Accept", "")
        and request.content_type == "application/x-www-form-urlencoded"
        and bool(_MASKED_TOKEN.search(request.body))
    )


def _key(request: HttpRequest) -> str:
    # With the origin in it, another site cannot make a visitor's browser collect an answer meant for someone else.
    sent = f"{request.headers.get('Origin')} {request.get_full_path()} ".encode() + request.body
    return "form:" + salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _first_answer(key: str) -> HttpResponse | None:
    first: Any
    while (first := cache.get(key)) == _UNDER_WAY:  # The key's expiry ends the wait.
        time.sleep(0.05)
    if first is None:
        return None
    response = HttpResponseRedirect(first[0])
    response.cookies = first[1]
    return response
