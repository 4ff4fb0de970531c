"""Which languages the site has, and which of them a request is answered in."""

from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.http import HttpRequest, HttpResponse
from django.utils import translation

View = Callable[[HttpRequest], HttpResponse]

_ENGLISH_ONLY = ("/api/v1/", "/admin/")


def found_in(folders: Iterable[Path]) -> list[tuple[str, str]]:
    """English, then each language that has a compiled catalogue, with its native name."""
    catalogues = (path for folder in folders for path in folder.glob("*/LC_MESSAGES/django.mo"))
    codes = {translation.to_language(path.parents[1].name) for path in catalogues}
    return [(code, str(LANG_INFO.get(code, {}).get("name_local", code))) for code in ["en", *sorted(codes - {"en"})]]


def language_of(request: HttpRequest) -> str:
    """The one chosen in Settings, or else the browser's."""
    return "en" if request.path.startswith(_ENGLISH_ONLY) else translation.get_language_from_request(request)


def language_middleware(get_response: View) -> View:
    """Unlike Django's LocaleMiddleware, it reads no address for a prefix, and leaves no language on the thread."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(language_of(request), deactivate=True):
            return get_response(request)

    return middleware
