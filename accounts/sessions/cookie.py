"""Django's session cookie, protected from late responses and from other sites on the same host."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import Player, User

# For scripts: whose pages the browser may show without asking the server. It lasts as long as the sign-in.
OWNER_COOKIE = "twofold_player"
# Tells the next page's scripts whose data to remove from the browser, such as "7-3|9-unsaved": for each player who
# left, their ids, and whether their unsaved moves go too.
FORGET_COOKIE = "twofold_forget"
_SALT = "accounts.sessions"  # Changing it renames a cookie that browsers hold.


@cache
def spare_cookie() -> str:
    """Ports share cookies, so any Django site on this host can clear `sessionid`. This name is ours alone."""
    return "twofold_" + salted_hmac(_SALT, "cookie").hexdigest()[:8]


def set_session_long_cookie(request: HttpRequest, response: HttpResponse, name: str, value: str, hidden: bool) -> None:
    age = None if request.session.get_expire_at_browser_close() else request.session.get_expiry_age()
    response.set_cookie(name, value, age, secure=settings.SESSION_COOKIE_SECURE, httponly=hidden, samesite="Lax")


@receiver(user_logged_out)
def note_sign_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    """A sign-in that expires sends no such signal, and removes nothing."""
    if user and (player := Player.objects.filter(user=user).first()):
        forget_on_device(request, player, unsaved_too="discard_unsaved" in request.POST)


def forget_on_device(request: HttpRequest, player: Player, unsaved_too: bool) -> None:
    """Have the browser remove what it keeps of this player. Unsaved moves go only by the player's confirmed choice."""
    vars(request)["_leaver"] = "-".join(map(str, player.ids)) + ("-unsaved" if unsaved_too else "")


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        key, spare = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.COOKIES.get(spare_cookie())
        if spare and spare != key and not (key and self.SessionStore().exists(key)):
            key = spare
        request.session = self.SessionStore(key)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            response = super().process_response(request, response)
        except SessionInterrupted:  # A sign-in or a deletion ended the session meanwhile. The view has succeeded.
            return response
        session = request.session
        if leaver := vars(request).get("_leaver"):
            leavers = "|".join(filter(None, [request.COOKIES.get(FORGET_COOKIE), leaver]))
            response.set_cookie(FORGET_COOKIE, leavers, settings.SESSION_COOKIE_AGE, samesite="Lax")
        if session.is_empty() and session.modified:
            for name in (spare_cookie(), OWNER_COOKIE):
                response.delete_cookie(name, samesite="Lax")
        elif session.is_empty():
            # This request's session had already expired. Keep the cookie: another tab may have signed in since.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        elif session.accessed and response.status_code < 500:
            _sync_spare_cookie(request, response)
        return response


def _sync_spare_cookie(request: HttpRequest, response: HttpResponse) -> None:
    key = request.session.session_key
    is_new = key not in (request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.COOKIES.get(spare_cookie()))
    if key and (request.session.modified or key != request.COOKIES.get(spare_cookie())):
        set_session_long_cookie(request, response, spare_cookie(), key, hidden=True)
    if is_new and OWNER_COOKIE in request.COOKIES:
        response.delete_cookie(OWNER_COOKIE, samesite="Lax")
