"""Handing work to Celery. The database holds what is pending, so a message may be lost without harm."""

import logging
from typing import Any

from celery import Task
from django.db import transaction

logger = logging.getLogger(__name__)


def enqueue(task: "Task[Any, Any]", *args: object) -> None:
    """Queue the task once the transaction commits. If the broker is down, the sweep queues it later."""

    def send() -> None:
        try:
            with task.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                task.apply_async(args, producer=task.app.amqp.Producer(connection), retry=False)
        except Exception as error:  # Whatever the broker does, the player's request has succeeded.
            logger.warning("Could not queue %s; the sweep will: %s", task.name, error)

    transaction.on_commit(send)
