"""Answer 503 when PostgreSQL hangs.

A query to a paused PostgreSQL never ends, but a plain time limit would also fail honest long requests, which then go
on to commit. So a request that misses the deadline is given up only if the database also ignores a new connection.
"""

import asyncio
import logging
from typing import Any

import psycopg
from django.db import connection
from psycopg import conninfo, pq

from server.web.interfaces import ASGIApp, Message, Receive, Scope, Send
from server.web.refusals import refuse

_DEADLINE_SECONDS = 2
_PAUSE_SECONDS = 1  # Between probes, each of which opens a connection.
_PROBE_SECONDS = _PAUSE_SECONDS + 4
_NOT_FOR_LIBPQ = {"context", "cursor_factory", "prepare_threshold"}
logger = logging.getLogger(__name__)


class Deadline:
    """It applies until an answer begins, so a stream may last for any time."""

    def __init__(self, application: ASGIApp) -> None:
        self._application = application
        self._parameters = connection.get_connection_params() | {"cursor_factory": None}
        self._probe: asyncio.Task[bool] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = asyncio.timeout(None)
        watching = asyncio.create_task(self._expire_if_database_hangs(limit))

        async def send_in_time(message: Message) -> None:
            watching.cancel()
            if limit.when() is None:
                await send(message)

        try:
            async with limit:
                await self._application(scope, receive, send_in_time)
        except TimeoutError:
            if not limit.expired():
                raise
        finally:
            watching.cancel()
        if limit.when() is not None:
            await refuse(scope, send, 503)

    async def _expire_if_database_hangs(self, limit: asyncio.Timeout) -> None:
        await asyncio.sleep(_DEADLINE_SECONDS)
        while await self._database_answers():
            pass
        logger.error("The database is not answering")
        limit.reschedule(0)

    async def _database_answers(self) -> bool:
        """Late requests share one probe. If it hangs it is left to hang, and stands for the next."""
        if not self._probe or self._probe.done():
            self._probe = asyncio.create_task(self._probe_after_a_pause())
        done, _ = await asyncio.wait([self._probe], timeout=_PROBE_SECONDS)
        return bool(done) and done.pop().result()

    async def _probe_after_a_pause(self) -> bool:
        await asyncio.sleep(_PAUSE_SECONDS)
        return await answers(self._parameters)


async def answers(parameters: dict[str, Any]) -> bool:
    try:
        database = await psycopg.AsyncConnection.connect(**parameters, autocommit=True)
    except psycopg.Error:  # A refusal, such as "too many connections", is an answer too.
        address = {name: value for name, value in parameters.items() if name not in _NOT_FOR_LIBPQ}
        return await asyncio.to_thread(pq.PGconn.ping, conninfo.make_conninfo(**address).encode()) == pq.Ping.OK
    try:
        async with database:
            await database.execute("SELECT 1")
    except psycopg.Error:
        return False
    return True
