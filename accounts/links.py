"""Absolute URLs, for mail, share links and API responses."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.translation import get_language


def absolute_url(request: HttpRequest, path: str) -> str:
    """`path` under SITE_URL, since a proxy may drop the port from `Host`. Without one, under the request's own host."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{iri_to_uri(path)}"
    return request.build_absolute_uri(path)


def makers_language() -> str:
    """The language of a new link's preview. Migrations run with no language at all."""
    return get_language() or "en"
