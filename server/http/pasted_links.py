"""Redirecting links that were copied from a sentence with trailing punctuation or text."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

_STEP = re.compile(r"[A-Za-z0-9_-]*")
_FILE_EXTENSION = re.compile(r"\.[A-Za-z0-9]")


def redirect_for(request: HttpRequest) -> HttpResponse | None:
    if request.path.startswith("/api/v1/") or not (path := _intended_path(request.path_info)):
        return None
    return HttpResponseRedirect(escape_uri_path(path))


def _intended_path(path: str) -> str | None:
    """For a path that was not found: the page before the punctuation that follows it, if there is one."""
    parent, _, last = path.removesuffix("/").rpartition("/")
    rest = _STEP.sub("", last, count=1)
    if not rest or _FILE_EXTENSION.match(rest):
        return None
    step = last.removesuffix(rest)
    if step and path.endswith("/"):  # Its own last slash shows that the link was whole.
        return None
    intended = f"{parent}/{step}/" if step else f"{parent}/"
    match = is_valid_path(intended)
    # Japanese puts no space after a link. Letters are dropped only after a link's key, which never has them.
    return intended if match and (not rest[0].isalnum() or "key" in match.kwargs) else None
