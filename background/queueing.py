"""Queueing Celery tasks. The database holds what is pending, so a message may be lost without harm.

A worker takes the message with the lowest priority number first. A task's route gives its initial priority, which drops
as one player queues more. So one player's backlog never delays another's first request.

Every task states its `name`. Queued messages and `TaskRetry.task` store it, so it stays the same when the task moves.
"""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from celery import Task
from django.db import transaction
from django.utils import timezone

from background.counters import increment
from background.priorities import LAST, SLOW, URGENT

LATE_AFTER = timedelta(seconds=15)
_RECENT_SECONDS = 60
_TIMEOUT = 1
_PAUSE_SECONDS = 10
_paused_until = 0.0
logger = logging.getLogger(__name__)


def is_late(queued_at: datetime | None) -> bool:
    """Whether a page that waits for this work should say that it is late. Its worker may be down, or only busy."""
    return queued_at is not None and timezone.now() - queued_at > LATE_AFTER


def enqueue(task: "Task[Any, Any]", *args: object, player: int | str | None = None, **options: Any) -> None:
    """Queue the task once the transaction commits. If the broker is down, the sweep queues it later."""
    transaction.on_commit(lambda: send(task, *args, player=player, **options))


def send(task: "Task[Any, Any]", *args: object, player: int | str | None = None, **options: Any) -> None:
    """Queue the task now, with Celery's `options`. `player` is an id or a visitor's address. This never raises."""
    global _paused_until
    if (began := time.monotonic()) < _paused_until:
        return
    try:
        if player:
            options["priority"] = _priority(task, player)
        with task.app.connection_for_write(transport_options={"socket_timeout": _TIMEOUT}) as connection:
            connection.ensure_connection(max_retries=0)
            task.apply_async(args, producer=task.app.amqp.Producer(connection), retry=False, **options)
    except Exception as error:  # Whatever the broker does, the player's request has succeeded.
        logger.warning("Could not queue %s; the sweep will: %s", task.name, error)
        if time.monotonic() - began >= _TIMEOUT:  # A broker that hangs would soon block every web thread.
            _paused_until = time.monotonic() + _PAUSE_SECONDS


def _priority(task: "Task[Any, Any]", player: int | str) -> int:
    """One step lower each time that the player's recent messages double."""
    start: int = task.app.amqp.router.route({}, task.name).get("priority", URGENT)
    recent = increment(f"queued:{start}:{player}", _RECENT_SECONDS)
    return min(start + recent.bit_length() - 1, SLOW - 1 if start == URGENT else LAST)
