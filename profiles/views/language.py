"""Choosing a language. The choice is a cookie, so it makes no guest and costs a request no query."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import Malformed

View = Callable[[HttpRequest], HttpResponse]


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """With no language named, follow the browser again."""
    language, response = request.POST.get("language", ""), redirect(reverse("settings", fragment="language"))
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    elif language in dict(settings.LANGUAGES):
        age, secure = settings.LANGUAGE_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, age, secure=secure, samesite="Lax")
    else:
        raise Malformed(_("This site does not have that language."))
    return response


def context(request: HttpRequest) -> dict[str, Any]:
    """Languages are listed by their native names, so that a reader can find theirs from any other."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return {"languages": settings.LANGUAGES, "language": language if language in dict(settings.LANGUAGES) else ""}


def named_in_address(view: View) -> View:
    """For a file that browsers keep, or fetch without cookies: its language is its `?lang=` and nothing else."""

    @wraps(view)
    def in_that_language(request: HttpRequest) -> HttpResponse:
        language = request.GET.get("lang", "")
        with translation.override(language if language in dict(settings.LANGUAGES) else "en", deactivate=True):
            return view(request)

    return in_that_language
