"""The room that this browser was in lately, which the title page leads back to. The session spares it a query."""

from django.http import HttpRequest
from django.utils import timezone

from rooms.models import Room

_KEY = "room"
_OFFERED_SECONDS = 3 * 3600


def remember(request: HttpRequest, room: Room) -> None:
    if code_of(request) != room.code:
        request.session[_KEY] = [room.code, timezone.now().timestamp()]


def forget(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)


def code_of(request: HttpRequest) -> str:
    code, entered_at = request.session.get(_KEY, ("", 0))
    return code if timezone.now().timestamp() - entered_at < _OFFERED_SECONDS else ""
