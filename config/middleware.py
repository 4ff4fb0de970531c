"""What stands in front of every view."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.cache import patch_cache_control

from accounts.limits import TooMany
from config import errors

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def health(get_response: View) -> View:
    """Answer /healthz ahead of the host and https checks, which a load balancer's probe would fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except (DatabaseError, InterfaceError) as error:
            logger.error("The database is not answering: %s", error)
            return HttpResponse("The database is not answering.\n", status=503, content_type="text/plain")
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware


class Guards:
    """Refuse oversized bodies unread, and turn limits and outages into answers that say so."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length, limit = request.headers.get("Content-Length", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length.isdecimal() and int(length) > limit:
            return errors.answer(request, 413, f"A request may carry at most {limit // 1024} KiB.")
        if not length and "Transfer-Encoding" in request.headers:  # Django would take the body for an empty one.
            return errors.answer(request, 411)
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):  # Django's own is blank.
            allowed, response = response["Allow"], errors.answer(request, 405)
            response["Allow"] = allowed
        if "Cache-Control" not in response:
            # Pages are personal and change with every move: Back must not show a stored copy.
            patch_cache_control(response, private=True, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooMany):
            response = errors.answer(request, 429, str(exception))
            response["Retry-After"] = exception.seconds
            return response
        if isinstance(exception, OperationalError):
            logger.error("The database is not answering: %s", exception)
            return errors.answer(request, 503)
        return None
