"""Who may see the site, and who may sign up. Staff choose in the admin, and a variable that is set overrides them."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest


def site_of(request: HttpRequest | None) -> Any:
    """Read once for a request. The model is found by its label, since this package may not import `hosting`."""
    known = vars(request) if request else {}
    if "_site" not in known:
        known["_site"] = apps.get_model("hosting", "Site").current()
    return known["_site"]


def members_only(request: HttpRequest | None = None, site: Any = None) -> bool:
    """`site` stands in for the stored one, on a page that must not touch the database."""
    return bool((site or site_of(request)).members_only if settings.MEMBERS_ONLY is None else settings.MEMBERS_ONLY)


def signup(request: HttpRequest | None = None) -> str:
    """One of "open", "invite" and "closed"."""
    return str(settings.SIGNUP or site_of(request).signup or ("invite" if members_only(request) else "open"))
