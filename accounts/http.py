"""HTTP errors whose cause is written for the player, and so is shown on the error page."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _


class Malformed(BadRequest):
    for_players = True


class Forbidden(PermissionDenied):
    for_players = True


class Missing(Http404):
    for_players = True


def is_htmx(request: HttpRequest) -> bool:
    """Whether htmx wants part of a page. When it restores history it wants all of it."""
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers


def whole_number(text: str, name: str) -> int:
    if not (text.strip().isdecimal() and len(text) <= 15):
        # Translators: The field is a part of the request, such as "page", and keeps its English name.
        raise Malformed(_("The %(field)s must be a whole number.") % {"field": name})
    return int(text)
