"""HTTP errors whose cause is written for the player, and so is shown on the error page."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_htmx.middleware import HtmxDetails

# What `whole_number` says of the fields that a player can meet, named here so that it reaches the catalogues.
_NOT_WHOLE = (
    gettext_noop("The member must be a whole number."),
    gettext_noop("The move must be a whole number."),
    gettext_noop("The owner must be a whole number."),
    gettext_noop("The page must be a whole number."),
    gettext_noop("The position must be a whole number."),
    gettext_noop("The puzzle must be a whole number."),
    gettext_noop("The revision must be a whole number."),
    gettext_noop("The trophy must be a whole number."),
)


class Malformed(BadRequest):
    for_players = True


class Forbidden(PermissionDenied):
    for_players = True


class Missing(Http404):
    for_players = True


class HtmxRequest(HttpRequest):
    """For annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails


def whole_number(text: str, name: str) -> int:
    if not (text.strip().isdecimal() and len(text) <= 15):
        cause = f"The {name} must be a whole number."
        raise Malformed(_(cause))
    return int(text)
