"""The health check, and the checks and error handling around every view."""

import logging
from collections.abc import Callable

from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.cache import patch_cache_control

from accounts.limits import TooMany
from server import disk
from server.http import errors, pasted_links, request_checks

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def health(get_response: View) -> View:
    """Answer /healthz ahead of the host and https checks, which a load balancer's probe would fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") != "/healthz":
            return get_response(request)
        if trouble := _trouble():
            return HttpResponse(f"{trouble}\n", status=503, content_type="text/plain")
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware


def _trouble() -> str | None:
    if not disk.has_room():
        logger.error("The disk is full, or cannot be written")
        return "The disk is full, or cannot be written."
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (DatabaseError, InterfaceError) as error:
        logger.error("The database is not answering: %s", error)
        return "The database is not answering."
    return None


class RequestGuardMiddleware:
    """Refuse malformed requests, and turn rate limits and outages into 429 and 503 responses."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if fault := request_checks.fault_of(request):
            return errors.answer(request, *fault)
        request_checks.supply_last_slash(request)
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):  # Django's own is blank.
            allowed, response = response["Allow"], errors.answer(request, 405)
            response["Allow"] = allowed
        if response.status_code == 404 and request.method in {"GET", "HEAD"}:
            response = pasted_links.redirect_for(request) or response
        if "Cache-Control" not in response:
            # Pages are personal and change with every move: Back must not show a stored copy.
            patch_cache_control(response, private=True, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooMany):
            response = errors.answer(request, 429, str(exception))
            response["Retry-After"] = exception.seconds
            return response
        if outage := errors.outage(request, exception):
            logger.error("The database or the disk has failed: %s", exception)
        return outage
