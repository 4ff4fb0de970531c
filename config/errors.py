"""Error answers, each in the form its caller reads: a page, a line for htmx to show, or JSON."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from accounts.models import Player

_WORDS = {
    400: ("That didn't make sense", "The request was not one that Twofold can read."),
    403: ("Not allowed", "You don't have permission to do that."),
    404: ("Nothing on this square", "That page doesn't exist, or it belongs to another player."),
    405: ("Not a page", "That address cannot be used in that way."),
    411: ("Length unknown", "A request with a body must state its Content-Length."),
    413: ("Too large", ""),
    429: ("Slow down a little", ""),
    500: ("Something broke", "The fault is ours, and it has been logged. Every saved move is safe."),
    503: ("Back in a moment", "The database is not answering. Every saved move is safe; try again shortly."),
}


def answer(request: HttpRequest, status: int, cause: str = "") -> HttpResponse:
    heading, usual = _WORDS[status]
    cause = cause or usual
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": cause}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")
    context = {"status": status, "heading": heading, "cause": cause}
    if status in {403, 404, 405, 429}:
        return HttpResponse(render_to_string("error.html", context, request), status=status)
    # These can come before the session is read or while the database is down, so they use neither.
    return HttpResponse(render_to_string("error.html", {**context, "player": Player()}), status=status)


def _stated(exception: Exception) -> str:
    """The cause that our own code gave. Django's own causes are written for developers."""
    return str(exception) if getattr(exception, "for_players", False) else ""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 400, _stated(exception))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 403, _stated(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 404, _stated(exception))


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware reads the database too, and its failures come here without passing `Guards`.
    return answer(request, 503 if isinstance(sys.exception(), OperationalError) else 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # Sends a fresh cookie, so that the next try passes.
    return answer(request, 403, "That page had expired, or cookies are blocked. Go back, reload and try again.")
