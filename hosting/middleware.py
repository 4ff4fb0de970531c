"""Access checks before every view: MEMBERS_ONLY, a first password to change, a name to replace."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import access, admission
from accounts.models import Token, User
from accounts.sessions import return_address

# Routes, by name, that show no player's data and create no guest. All others are checked.
OPEN = {
    "account_confirm_email",
    "account_inactive",
    "account_login",
    "account_logout",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_signup",
    "admin:login",
    "language",
    "manifest",
    "privacy",
    "service-worker",
    "time-zone",
}
_API = "/api/v1/"


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        assert request.resolver_match
        if (route := request.resolver_match.view_name) in OPEN:
            return None
        if route == "moves" and (SESSION_KEY in request.session or _guest_may_move(request)):
            return None  # It checks the sign-in itself, and must stay quick.
        if request.user.is_authenticated:
            return _check_member(request, request.user, route)
        return _check_visitor(request, view) if access.members_only(request) else None


def _guest_may_move(request: HttpRequest) -> bool:
    """Staff's choice takes a query, so it is checked only when a run starts or ends."""
    is_midway = request.headers.get("HX-Request") and "ticket" not in request.POST and request.POST.get("finish") != "1"
    return not (settings.MEMBERS_ONLY if is_midway else access.members_only(request))


def _check_member(request: HttpRequest, user: User, route: str) -> HttpResponse | None:
    if user.must_change_password:
        cause = _("Choose a password of your own first.")
        return None if route == "first-password" else _send_to(request, "first-password", cause)
    # Only page loads are redirected, so that the moves of a run in play are still saved.
    if user.refused_name and route != "new-name" and request.method == "GET" and _wants_page(request):
        return redirect_to_login(request.get_full_path(), "new-name")
    return None


def _check_visitor(request: HttpRequest, view: Callable[..., Any]) -> HttpResponse | None:
    if (admission.is_invitation(view) and access.signup(request) != "closed") or _has_token(request):
        return None
    return _send_to(request, "account_login", _("This site is for members. Sign in to go on."))


def _has_token(request: HttpRequest) -> bool:
    scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
    return request.path.startswith(_API) and scheme.lower() in {"bearer", "token"} and Token.matching(secret).exists()


def _wants_page(request: HttpRequest) -> bool:
    if request.path.startswith(_API) or "HX-Request" in request.headers:
        return False
    return request.accepts("text/html") if _only_reads(request) else "text/html" in request.headers.get("Accept", "")


def _only_reads(request: HttpRequest) -> bool:
    return request.method in {"GET", "HEAD"}


def _send_to(request: HttpRequest, page: str, cause: str) -> HttpResponse:
    """A script would follow a redirect and take the page for success, so it gets a 401."""
    if _wants_page(request):
        return redirect_to_login(request.get_full_path() if _only_reads(request) else reverse("title"), page)
    if request.path.startswith(_API):
        return JsonResponse({"detail": cause}, status=401, headers={"WWW-Authenticate": "Bearer"})
    response = HttpResponse(cause, "text/plain; charset=utf-8", 401)
    if back := _restricted_source_page(request):
        response["HX-Redirect"] = redirect_to_login(back, page).url
    return response


def _restricted_source_page(request: HttpRequest) -> str:
    """The page that sent an htmx request, unless it is public: those send unsaved moves too, and must not reload."""
    try:
        match = resolve(path := return_address.page_behind(request))
    except Resolver404:
        return ""
    return "" if match.view_name in {*OPEN, "first-password"} or admission.is_invitation(match.func) else path
