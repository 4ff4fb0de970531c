"""Takes in a whole request, has a thread answer it, and gives the answer out. No thread ever waits for a client."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO

from aiohttp import HttpVersion11, web
from django.conf import settings
from django.db import connection

from config import errors
from config.web import pacing
from config.web.gateway import Application, Environ, Reply, request_environ, site_environ
from config.web.lanes import GivenUp, Lane, Meter

_BATCH_PATIENCE = 7.0  # A page gives up on a request after 10 s.
_STALE_SECONDS = 5
logger = logging.getLogger(__name__)


class Front:
    def __init__(self, application: Application, address: tuple[str, int]) -> None:
        self._application, self._site = application, site_environ(*address)
        self._pages = Lane("pages", settings.WEB_THREADS)
        self._downloads = Lane("downloads", 1)  # However many there are, they take no thread from moves.
        self._files = Lane("files", 1)  # They need no database, so the page that tells of its outage has its styles.
        self._meter, self._pacer = Meter(), pacing.Pacer()
        if connection.vendor == "postgresql":
            from config.web.watch import watch_postgresql  # It loads the driver.

            self._watch = asyncio.create_task(watch_postgresql([self._pages, self._downloads]))

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        environ = self._site | request_environ(request)
        try:
            environ["wsgi.input"] = BytesIO(await _body(request))
        except (TimeoutError, ConnectionError):
            return _refusal(environ, 408)
        is_file = environ["PATH_INFO"].startswith(settings.STATIC_URL)
        try:
            reply = await self._reply(request, environ, is_file)
        except GivenUp:
            return _refusal(environ, 503) if request.transport else web.Response(status=503)
        if reply.is_closed:
            return _whole(request, reply)
        return await _streamed(request, reply, self._files if is_file else self._downloads)

    def _reply(self, request: web.BaseRequest, environ: Environ, is_file: bool) -> Awaitable[Reply]:
        path, asked_at = environ["PATH_INFO"], time.monotonic()

        def answer() -> Reply:
            # Its client has tired of waiting and will ask again, and doing both would deepen the overload.
            if time.monotonic() - asked_at > _STALE_SECONDS and request.transport is None:
                raise GivenUp
            return Reply(self._application, environ)

        if is_file:
            return self._files.run(answer)
        if not path.endswith("/moves/"):
            return self._page(answer)
        return self._paced(answer, path, environ["wsgi.input"].getvalue())

    async def _page(self, answer: Callable[[], Reply]) -> Reply:
        reply, cost = await self._pages.run(partial(self._meter.measure, answer))
        self._pacer.note(time.monotonic(), cost, is_batch=False)
        return reply

    async def _paced(self, answer: Callable[[], Reply], path: str, body: bytes) -> Reply:
        """No pace holds back a run's start or its finish, so they count as pages."""
        starts, finishes = b"ticket=" in body, b"finish=1" in body
        self._pacer.expect(time.monotonic(), path)
        reply = await (self._page if starts or finishes else self._batch)(answer)
        if finishes or reply.status != 200:
            self._pacer.forget(path)
        reply.headers.append((pacing.HEADER, str(self._pacer.milliseconds())))
        return reply

    async def _batch(self, answer: Callable[[], Reply]) -> Reply:
        """Moves let pages pass, since a player sees a slow page and not a late confirmation."""
        asked_at = time.monotonic()
        reply, cost = await self._pages.run(partial(self._meter.measure, answer), _BATCH_PATIENCE)
        self._pacer.note(now := time.monotonic(), cost, is_batch=reply.status == 200, queued=now - asked_at - cost)
        return reply


async def _body(request: web.BaseRequest) -> bytes:
    """One that is too long, or states no length, is left unread for `Guards` to refuse."""
    length = request.content_length
    if not length or length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return b""
    if request.content.is_eof():  # As a move's is, which then needs no timer.
        return request.content.read_nowait()
    if request.version == HttpVersion11 and request.headers.get("Expect", "").lower() == "100-continue":
        await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    async with asyncio.timeout(settings.CLIENT_TIMEOUT):
        return await request.content.read()


def _whole(request: web.BaseRequest, reply: Reply) -> web.Response:
    response = web.Response(status=reply.status, headers=reply.headers, body=reply.first_piece)
    if not request.content.is_eof():
        response.force_close()
    return response


async def _streamed(request: web.BaseRequest, reply: Reply, lane: Lane) -> web.StreamResponse:
    response = web.StreamResponse(status=reply.status, headers=reply.headers)
    try:
        await response.prepare(request)
        if request.method != "HEAD":
            await _pour(reply, response, lane)
    except (ConnectionError, GivenUp):
        if request.transport:  # With no last chunk, the client knows that it has not got it all.
            request.transport.abort()
    finally:
        with suppress(GivenUp):
            if not reply.is_closed:
                await lane.run(reply.close)
    return response


async def _pour(reply: Reply, response: web.StreamResponse, lane: Lane) -> None:
    """A piece is made only when the client has taken those before it."""
    await response.write(reply.first_piece)
    while not reply.is_closed:
        await response.write(await lane.run(reply.next_piece))


def _refusal(environ: Environ, status: int) -> web.Response:
    answer = errors.answer_early(environ, status)
    logger.warning("%s: %r", answer.reason_phrase, environ["PATH_INFO"])
    response = web.Response(status=status, headers=[*answer.items(), ("Server", "Twofold")], body=answer.content)
    response.force_close()
    return response
