"""Telling a database that hangs from work that is merely slow.

A query to a paused PostgreSQL never ends, and a time limit on queries would also end honest long ones. So when a
request is overdue, the database is asked something easy on a new connection.
"""

import asyncio
import logging
from typing import Any

import psycopg
from django.db import connection
from psycopg import conninfo, pq

from config.web.lanes import Lane

_OVERDUE_SECONDS = 2
_PROBE_SECONDS = 4
_NOT_FOR_LIBPQ = {"context", "cursor_factory", "prepare_threshold"}
logger = logging.getLogger(__name__)


async def watch_postgresql(lanes: list[Lane]) -> None:
    """Give up on all that waits in these lanes whenever the database is silent."""
    parameters = connection.get_connection_params() | {"cursor_factory": None}
    probe: asyncio.Task[bool] | None = None
    while True:
        await asyncio.sleep(1)
        if not _is_overdue(lanes):
            continue
        if not probe or probe.done():  # One that hangs is left to hang, and stands for the next.
            probe = asyncio.create_task(_answers(parameters))
        await asyncio.wait([probe], timeout=_PROBE_SECONDS)
        if not (probe.done() and probe.result()) and _is_overdue(lanes):
            logger.error("The database is not answering; all requests that wait for it get 503")
            for lane in lanes:
                lane.give_up()


def _is_overdue(lanes: list[Lane]) -> bool:
    return any(lane.longest_wait > _OVERDUE_SECONDS for lane in lanes)


async def _answers(parameters: dict[str, Any]) -> bool:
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
