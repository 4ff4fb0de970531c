"""Reading the real embedded broker."""

from config.celery import app


def take_next(queue):
    """The task and arguments that a worker would get next, or None."""
    with app.connection_for_read() as connection:
        message = connection.default_channel.basic_get(queue, no_ack=True)
    return message and (app.tasks[message.headers["task"]], message.payload[0])


def take(queue):
    """Empty a queue, and return each message's task and arguments."""
    return list(iter(lambda: take_next(queue), None))
