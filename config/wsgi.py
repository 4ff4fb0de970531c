import gc
import os
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()
get_resolver().check()  # Imports every view, so that the first player does not wait for it.
gc.freeze()  # All that is loaded by now stays for good, and the collector need not walk it again.


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """Granian sends a list in one step, but streams anything else through its runtime, at a cost to each move."""
    response = _django(environ, start_response)
    if getattr(response, "streaming", True):
        return response
    try:
        return list(response)
    finally:
        response.close()
