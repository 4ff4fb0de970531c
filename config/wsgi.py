import gc
import os
from collections.abc import Iterable
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from django.utils.translation import gettext_lazy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from server.http import errors  # noqa: E402 - it imports models, which need the line above

get_resolver().check()  # Imports every view, so that the first player does not wait for it.
gc.freeze()  # All that is loaded by now stays for good, and the collector need not walk it again.


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    try:
        return _django(environ, start_response)
    except (LookupError, ValueError):  # Django reads Content-Type before its own handling of errors begins.
        if _is_readable(environ):
            raise
    response = errors.answer_early(environ, 400, gettext_lazy("The Content-Type cannot be read."))
    start_response("400 Bad Request", list(response.items()))
    return response


def _is_readable(environ: dict[str, Any]) -> bool:
    try:
        WSGIRequest(environ)
    except (LookupError, ValueError):
        return False
    return True
