"""Asking the bots for their scores on a seed."""

from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from games import tasks
from games.background import batched_work
from games.background.queueing import enqueue
from games.models import Yardstick

MOST_WAITING = 20  # Of one kind of work that nobody asked for, ahead of a review that somebody did.


def yardstick_when_there_is_room(seed: int) -> Yardstick:
    """For a page that will ask again. In a crowd, the bots then work for those who stay to see them."""
    if stored := Yardstick.objects.find(seed):
        return stored
    waiting = Yardstick.objects.pending().filter(queued_at__gt=timezone.now() - timedelta(hours=1))
    return Yardstick(seed=seed) if batched_work.are_over(MOST_WAITING - 1, waiting) else yardstick_for(seed)


def yardstick_for(seed: int) -> Yardstick:
    """The seed's yardstick, which the first call queues."""
    try:
        yardstick, created = Yardstick.objects.get_or_create(seed=seed)
    except OperationalError:  # As on a full disk. The result can be read without the bots, and a later call asks.
        return Yardstick(seed=seed)
    if created:
        enqueue(tasks.measure, seed)
    return yardstick
