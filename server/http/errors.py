"""Error responses, in the form that the client reads: a page, plain text for htmx, or JSON."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from hosting.models import Site
from server import disk
from server.http import languages

_MESSAGES = {
    400: (_("That didn't make sense"), _("The request was not one that this site can read.")),
    403: (_("Not allowed"), _("You don't have permission to do that.")),
    404: (_("Page not found"), _("That page doesn't exist, or it belongs to another player.")),
    405: (_("Not a page"), _("That address cannot be used in that way.")),
    408: (_("That took too long"), _("The request never arrived in full, so nothing was done. Try again.")),
    411: (_("Length unknown"), _("A request with a body must state its Content-Length.")),
    413: (_("Too large"), ""),
    429: (_("Slow down a little"), ""),
    500: (_("Something broke"), _("The fault is ours, and it has been logged. Every saved move is safe.")),
    503: (_("Back in a moment"), _("The database is not answering. Every saved move is safe; try again shortly.")),
}
_NO_ROOM = _("The site's disk is full, so it cannot store anything new. Every saved move is safe; try again later.")


def answer(request: HttpRequest, status: int, cause: str = "") -> HttpResponse:
    heading, usual = _MESSAGES[status]
    cause = cause or str(usual)
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": cause}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")
    context = {"status": status, "heading": heading, "cause": cause}
    if status in {403, 404, 405, 429}:
        return HttpResponse(render_to_string("error.html", context, request), status=status)
    # These can come before the session is read or while the database is down, so they use neither.
    return HttpResponse(
        render_to_string("error.html", {**context, "player": Player(), "this_site": Site.without_database()}),
        status=status,
    )


def answer_early(environ: dict[str, Any], status: int, cause: StrOrPromise = "") -> HttpResponse:
    """For a request that has not passed the middleware, and whose Content-Type may be unreadable."""
    request = WSGIRequest(environ | {"CONTENT_TYPE": ""})
    with translation.override(languages.language_of(request), deactivate=True):
        response = answer(request, status, str(cause))
    patch_cache_control(response, private=True, no_store=True)
    return response


def outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The 503, if the error was caused by a full disk or a database that is down."""
    if any(map(disk.is_full, _chain(error))):
        return answer(request, 503, str(_NO_ROOM))
    if any(isinstance(link, OperationalError) for link in _chain(error)):
        return answer(request, 503)
    return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _player_message(exception: Exception) -> str:
    """The cause that our own code gave. Django's own causes are written for developers."""
    return str(exception) if getattr(exception, "for_players", False) else ""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes any failure to save a session for a sign-out in another tab, which it calls a bad request.
    return outage(request, exception) or answer(request, 400, _player_message(exception))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 403, _player_message(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 404, _player_message(exception))


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware reads the database too, and its failures come here without passing `RequestGuardMiddleware`.
    return outage(request, sys.exception()) or answer(request, 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # Sends a fresh cookie, so that the next try passes.
    cause = gettext("That page had expired, or cookies are blocked. Go back, reload and try again.")
    return answer(request, 403, cause)
