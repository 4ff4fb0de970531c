"""Helpers for views. These errors' messages are written for the player, and the error page shows them."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

# The messages of `whole_number` that a player can see, listed so that makemessages finds them.
_NOT_WHOLE = (
    gettext_noop("The member must be a whole number."),
    gettext_noop("The move must be a whole number."),
    gettext_noop("The owner must be a whole number."),
    gettext_noop("The page must be a whole number."),
    gettext_noop("The position must be a whole number."),
    gettext_noop("The puzzle must be a whole number."),
    gettext_noop("The revision must be a whole number."),
    gettext_noop("The round must be a whole number."),
    gettext_noop("The seat must be a whole number."),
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


def members_form(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST for members. Signing in does not lead back to it, since it has no page."""
    return require_POST(login_required(view, redirect_field_name=None))


def whole_number(text: str, name: str) -> int:
    if not (text.strip().isdecimal() and len(text) <= 15):
        cause = f"The {name} must be a whole number."
        raise Malformed(_(cause))
    return int(text)
