"""Answers that are sent piece by piece, through Django's own ASGI handler. A slow reader holds no thread."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack
from contextvars import Context, copy_context

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from server.web.interfaces import ASGIApp, Receive, Scope, Send

_PIECE_BYTES = 64 * 1024
_PIECE_SECONDS = 0.01
View = Callable[[HttpRequest], HttpResponseBase]


class OneThread:
    """Runs the blocking parts of all its requests on one thread. Django alone would keep a thread for each."""

    def __init__(self, handler: ASGIApp) -> None:
        self._handler = handler
        self._context: asyncio.Task[Context] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._context = self._context or asyncio.create_task(_context_with_a_thread())
        context = (await asyncio.shield(self._context)).copy()
        # These requests have no body, and Django's handler crashes on some malformed types.
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-type"]
        await asyncio.create_task(self._handler(scope | {"headers": headers}, receive, send), context=context)


async def _context_with_a_thread() -> Context:
    """Of nested ThreadSensitiveContexts only the outermost gets a thread. This one is never left."""
    await AsyncExitStack().enter_async_context(ThreadSensitiveContext())
    return copy_context()


def stream_in_pieces(get_response: View) -> View:
    """Middleware that lets a view stream from a plain iterator, which the ASGI handler would read whole first."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(request, ASGIRequest) and isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = _pieces(iter(() if request.method == "HEAD" else response))
        return response

    return middleware


async def _pieces(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """A piece is made only when the client has taken those before it."""
    has_more = True
    while has_more:
        piece, has_more = await sync_to_async(_next_piece)(chunks)
        yield piece


def _next_piece(chunks: Iterator[bytes]) -> tuple[bytes, bool]:
    piece, until = bytearray(), time.monotonic() + _PIECE_SECONDS
    try:
        for chunk in chunks:
            piece += chunk
            if len(piece) >= _PIECE_BYTES or time.monotonic() >= until:
                return bytes(piece), True
        return bytes(piece), False
    finally:
        close_old_connections()  # The client may take any time over this piece, so a pooled connection goes back.
