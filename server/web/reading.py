"""Read a whole request on the event loop, so that a stalled upload holds no thread."""

import asyncio
import string
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import quote

from django.conf import settings
from django.utils.translation import gettext_lazy

from server.http.request_checks import BODY_LIMIT, body_limit
from server.web.interfaces import ASGIApp, Message, Receive, Scope, Send
from server.web.refusals import refuse

_LINGER_SECONDS = 2
_SLOWEST_UPLOAD = 64 * 1024  # Bytes a second.
_MOST_UPLOADED_BYTES = 160 << 20
_TOO_MANY_UPLOADS = gettext_lazy("The site is busy with other imports, so nothing was done. Try again shortly.")


def with_whole_body(application: ASGIApp) -> ASGIApp:
    """The application's first `receive` gives the whole body, and its second waits for the client to leave.

    A body that is too long, or states no length, is withheld. Our middleware refuses it by its headers.
    """

    uploads = _Uploads()

    async def read_first(scope: Scope, receive: Receive, send: Send) -> None:
        scope = _cleaned(scope)
        if not _has_acceptable_length(scope):
            await application(scope, _replaying(b"", receive), send)
            return await _linger(receive)
        with suppress(_NoRoom), uploads.holding() as hold:
            try:
                body = await _read(receive, hold)
            except (TimeoutError, ConnectionError):
                return await refuse(scope, send, 408)
            return await application(scope, _replaying(body, receive), send)
        await refuse(scope, send, 503, _TOO_MANY_UPLOADS)
        return await _linger(receive)

    return read_first


class _NoRoom(Exception):
    pass


class _Uploads:
    """Bounds the memory that large bodies take together. Only bytes that have arrived count, so a stall blocks none."""

    def __init__(self) -> None:
        self._bytes = 0

    @contextmanager
    def holding(self) -> Iterator[Callable[[int], None]]:
        """Yields a function to call with the body's length so far."""
        held = 0

        def hold(length: int) -> None:
            nonlocal held
            if length > BODY_LIMIT:
                self._bytes, held = self._bytes + length - held, length
                if self._bytes > _MOST_UPLOADED_BYTES:
                    raise _NoRoom

        try:
            yield hold
        finally:
            self._bytes -= held


async def _linger(receive: Receive) -> None:
    """Closing while the client still sends would reset the connection and lose the answer."""
    with suppress(TimeoutError):
        await asyncio.wait_for(_disconnection(receive), _LINGER_SECONDS)


def _cleaned(scope: Scope) -> Scope:
    return scope | {
        # In WSGI, a client's X_Forwarded_For would get the same key as the proxy's X-Forwarded-For.
        "headers": [(name, value) for name, value in scope["headers"] if b"_" not in name],
        "query_string": quote(scope["query_string"], safe=string.punctuation).encode(),  # a2wsgi accepts only ASCII.
    }


def _has_acceptable_length(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    length = int(headers.get(b"content-length", 0))
    limit = body_limit(scope["path"], headers.get(b"content-type", b"").decode("latin-1").strip().lower())
    return b"transfer-encoding" not in headers and length <= limit


async def _read(receive: Receive, hold: Callable[[int], None]) -> bytes:
    """A long body earns more time as it arrives, but may never pause for longer than a short one."""
    body, now = bytearray(), asyncio.get_running_loop().time
    async with asyncio.timeout_at(deadline := now() + settings.CLIENT_TIMEOUT) as limit:
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            hold(len(body))
            if not message["more_body"]:
                return bytes(body)
            limit.reschedule(min(deadline + len(body) / _SLOWEST_UPLOAD, now() + settings.CLIENT_TIMEOUT))
    raise ConnectionError


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await _disconnection(receive)

    return replay


async def _disconnection(receive: Receive) -> Message:
    while (message := await receive())["type"] != "http.disconnect":
        pass
    return message
