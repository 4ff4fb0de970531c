"""Run Django as WSGI on a pool of threads, which costs half as much as its ASGI handler.

a2wsgi translates the request. Its WSGIMiddleware is not used: it switches between thread and event loop for each
part of an answer, which adds a tenth to the cost of a move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import NamedTuple, cast

from a2wsgi.wsgi import build_environ

from server.web.interfaces import Environ, Receive, Scope, Send, WSGIApp

_STALE_SECONDS = 5


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes

    async def send_to(self, send: Send) -> None:
        headers = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


class Pool:
    """Requests are served in the order of arrival. A thread makes the whole answer, and the event loop sends it."""

    def __init__(self, respond: Callable[[Environ], Answer], threads: int) -> None:
        self._respond, self._threads = respond, ThreadPoolExecutor(threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_of(scope, (await receive())["body"])
        answer = asyncio.get_running_loop().run_in_executor(self._threads, self._respond, environ)
        watching = asyncio.create_task(_cancel_if_abandoned(answer, receive))
        try:
            await (await answer).send_to(send)
        except asyncio.CancelledError:
            if not watching.done():
                raise
        finally:
            watching.cancel()


async def _cancel_if_abandoned(answer: asyncio.Future[Answer], receive: Receive) -> None:
    """A client that tired of the queue will ask again. One that left at once, as a closing page does, is served."""
    await asyncio.sleep(_STALE_SECONDS)
    await receive()
    answer.cancel()


def environ_of(scope: Scope, body: bytes = b"") -> Environ:
    return cast(Environ, build_environ(scope, BytesIO(body)))  # type: ignore[arg-type]


def answer_of(application: WSGIApp, environ: Environ) -> Answer:
    heads = []
    pieces = application(environ, lambda status, headers: heads.append((int(status[:3]), headers)))
    try:
        body = b"".join(pieces)
    finally:
        if hasattr(pieces, "close"):
            pieces.close()
    return Answer(*heads[0], body)
