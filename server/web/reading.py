"""Read a whole request on the event loop, so that a stalled upload holds no thread."""

import asyncio
import string
from contextlib import suppress
from urllib.parse import quote

from django.conf import settings

from server.web.interfaces import ASGIApp, Message, Receive, Scope, Send
from server.web.refusals import refuse

_LINGER_SECONDS = 2


def with_whole_body(application: ASGIApp) -> ASGIApp:
    """The application's first `receive` gives the whole body, and its second waits for the client to leave.

    A body that is too long, or states no length, is withheld. Our middleware refuses it by its headers.
    """

    async def read_first(scope: Scope, receive: Receive, send: Send) -> None:
        scope = _cleaned(scope)
        is_acceptable = _has_acceptable_length(scope)
        try:
            body = await _read(receive) if is_acceptable else b""
        except (TimeoutError, ConnectionError):
            await refuse(scope, send, 408)
            return
        await application(scope, _replaying(body, receive), send)
        if not is_acceptable:  # Closing while the client still sends would reset the connection and lose the answer.
            with suppress(TimeoutError):
                await asyncio.wait_for(_disconnection(receive), _LINGER_SECONDS)

    return read_first


def _cleaned(scope: Scope) -> Scope:
    return scope | {
        # In WSGI, a client's X_Forwarded_For would get the same key as the proxy's X-Forwarded-For.
        "headers": [(name, value) for name, value in scope["headers"] if b"_" not in name],
        "query_string": quote(scope["query_string"], safe=string.punctuation).encode(),  # a2wsgi accepts only ASCII.
    }


def _has_acceptable_length(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    length = int(headers.get(b"content-length", 0))
    return b"transfer-encoding" not in headers and length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE


async def _read(receive: Receive) -> bytes:
    body = bytearray()
    async with asyncio.timeout(settings.CLIENT_TIMEOUT):
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            if not message["more_body"]:
                return bytes(body)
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
