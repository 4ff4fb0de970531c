"""The privacy page."""

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import access
from accounts.sessions.cookie import spare_cookie
from hosting import reporting
from hosting.privacy import COOKIES, STORED


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": STORED,
        "cookies": {name.format(spare=spare_cookie()): use for name, use in COOKIES.items()},
        "idle_days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "report_days": reporting.KEPT_DAYS,
        "copies_before_upgrades": connection.vendor == "sqlite",
        "members_only": access.members_only(request),
    }
    return render(request, "hosting/privacy.html", context)
