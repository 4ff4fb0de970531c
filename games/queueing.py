"""Handing work to Celery. The database holds what is pending, so a message may be lost without harm."""

import logging
import time
from typing import Any

from celery import Task
from django.db import transaction

_TIMEOUT = 1
_REST_SECONDS = 10
_resting_until = 0.0
logger = logging.getLogger(__name__)


def enqueue(task: "Task[Any, Any]", *args: object, **options: Any) -> None:
    """Queue the task once the transaction commits. If the broker is down, the sweep queues it later."""
    transaction.on_commit(lambda: send(task, *args, **options))


def send(task: "Task[Any, Any]", *args: object, **options: Any) -> None:
    """Queue the task now, with Celery's `options`. This never raises."""
    global _resting_until
    if (began := time.monotonic()) < _resting_until:
        return
    try:
        with task.app.connection_for_write(transport_options={"socket_timeout": _TIMEOUT}) as connection:
            connection.ensure_connection(max_retries=0)
            task.apply_async(args, producer=task.app.amqp.Producer(connection), retry=False, **options)
    except Exception as error:  # Whatever the broker does, the player's request has succeeded.
        logger.warning("Could not queue %s; the sweep will: %s", task.name, error)
        if time.monotonic() - began >= _TIMEOUT:  # A broker that hangs would soon hold every web thread.
            _resting_until = time.monotonic() + _REST_SECONDS
