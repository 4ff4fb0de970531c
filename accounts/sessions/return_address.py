"""The page to come back to after signing in. Its address comes from the request, so it may be anything."""

from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

_LONGEST = 600  # Escaped again as a `next`, it still fits in the 2,048 characters that Django redirects to.


def is_own_path(address: str) -> bool:
    return is_readable(address) and address.startswith("/") and url_has_allowed_host_and_scheme(address, None)


def is_readable(address: str) -> bool:
    """Whether a redirect can be made to it. Django would take a bare word for the name of a route."""
    try:
        urlsplit(address)
    except ValueError:
        return False
    return address.startswith(("/", "http://", "https://")) and len(iri_to_uri(address)) <= _LONGEST


def page_behind(request: HttpRequest) -> str:
    """The path of the page that sent this htmx request, or "" if it names none."""
    try:
        path = urlsplit(request.headers.get("HX-Current-URL", "")).path
    except ValueError:
        return ""
    return path if is_own_path(path) else ""


def back_here(request: HttpRequest) -> str:
    """The query for a link to sign in or sign up, so that the player lands where they were."""
    if request.path.startswith("/accounts/"):
        page = request.GET.get("next", "")
    elif "HX-Request" in request.headers:
        page = page_behind(request)
    else:
        page = request.get_full_path() if request.method == "GET" else ""
    return f"?{urlencode({'next': page}, safe='/')}" if page != "/" and is_own_path(page) else ""
