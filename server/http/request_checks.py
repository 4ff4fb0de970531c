"""Validating a request before it reaches a view, the session or a query."""

import codecs

from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.translation import gettext

from accounts.sessions.return_address import is_readable
from games import formats

BODY_LIMIT = 64 * 1024
_IMPORT_PAGE, _IMPORT_CALL = "/import", "/api/v1/imports"
_PLAIN = "a=1&b=\\u0041+AGE-"  # Codecs that are no charset, such as hex and unicode_escape, make something else of it.


def is_import(path: str) -> bool:
    return path.rstrip("/") in (_IMPORT_PAGE, _IMPORT_CALL)


def body_limit(path: str, content_type: str) -> int:
    """Only a game to import may be large. The page takes it as multipart, since URL-encoding is costly to undo."""
    takes_a_game = is_import(path) and (path.startswith(_IMPORT_CALL) or content_type.startswith("multipart/"))
    return BODY_LIMIT + formats.MAX_FILE_BYTES if takes_a_game else BODY_LIMIT


def fault_of(request: HttpRequest) -> tuple[int, str] | None:
    """The status and cause with which to refuse it, if any."""
    length, limit = request.META.get("CONTENT_LENGTH") or "", body_limit(request.path, request.content_type or "")
    if length.isdecimal() and int(length) > limit:
        if limit > BODY_LIMIT:
            return 413, formats.too_large()
        return 413, gettext("A request may carry at most %(size)d KiB.") % {"size": limit // 1024}
    if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would take the body for an empty one.
        return 411, ""
    if request.encoding and not _is_charset(request.encoding):
        return 400, gettext("The charset in Content-Type is not one that this site reads. Use UTF-8.")
    if not is_readable(f"//{request.headers.get('Host', '')}"):  # Django lets "[1:2]" pass, and urllib does not.
        return 400, ""
    # PostgreSQL's text cannot hold NUL, so even looking for one is an error.
    if "\0" in request.path_info or (request.META.get("QUERY_STRING") and _has_nul_in_query(request)):
        return 400, gettext("An address cannot hold a NUL character.")
    if any("\0" in value for value in request.COOKIES.values()):
        return 400, gettext("A cookie cannot hold a NUL character. Clear this site's cookies and try again.")
    return None


def _is_charset(name: str) -> bool:
    if codecs.lookup(name).name.startswith(("utf-16", "utf-32")):
        return True
    try:
        return (_PLAIN.encode() + b"\xff").decode(name, "replace").startswith(_PLAIN)
    except (LookupError, ValueError):
        return False


def _has_nul_in_query(request: HttpRequest) -> bool:
    return any("\0" in text for name, values in request.GET.lists() for text in [name, *values])


def supply_last_slash(request: HttpRequest) -> None:
    """Django would redirect to the address with the slash, and clients follow a redirect with a GET."""
    if request.method in {"GET", "HEAD"} or request.path_info.endswith("/"):
        return
    if is_valid_path(f"{request.path_info}/"):
        request.path += "/"
        request.path_info += "/"
