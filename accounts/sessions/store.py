"""The session and its user, which every move needs, each read by a compiled query.

Nothing is cached between requests, so a sign-out or a changed password stops the very next one.
"""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import BigIntegerField, CharField, DateTimeField
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts import compiled
from accounts.models import User

_KEY, _NOW = compiled.Slot("key", CharField()), compiled.Slot("now", DateTimeField())
_SESSION = compiled.Query(lambda: Session.objects.filter(pk=_KEY, expire_date__gt=_NOW).values_list("session_data"))
_USER = compiled.Query(lambda: User.objects.filter(pk=compiled.Slot("user", BigIntegerField()), is_active=True))


class SessionStore(db.SessionStore):
    key_salt = "django.contrib.sessions.SessionStore"  # Stored sessions are signed with it.

    def load(self) -> dict[str, Any]:
        for (data,) in _SESSION.rows(key=self.session_key, now=timezone.now()):
            return self.decode(data)
        return super().load()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _session_user(request) or auth.get_user(request))  # type: ignore[assignment]


def _session_user(request: HttpRequest) -> User | None:
    """The usual case. Django handles all others, and ends a session whose password has changed."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
        return None
    user = _USER.first(user=session.get(auth.SESSION_KEY))
    if user and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
        return user
    return None
