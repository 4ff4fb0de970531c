"""Asking the bots for their scores on a seed."""

from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from background import batched_work
from background.queueing import enqueue
from games import tasks
from games.models import BotScores

MOST_WAITING = 20  # Pending tasks of one kind that no player asked for. More would delay reviews.


def bot_scores_unless_busy(seed: int) -> BotScores:
    """For a page that polls. While the queue is full the row is unsaved, so only players who wait get a task."""
    if stored := BotScores.objects.filter(seed=seed).first():
        return stored
    waiting = BotScores.objects.pending().filter(queued_at__gt=timezone.now() - timedelta(hours=1))
    return BotScores(seed=seed) if batched_work.has_more_than(MOST_WAITING - 1, waiting) else bot_scores_for(seed)


def bot_scores_for(seed: int) -> BotScores:
    """The seed's row. The first call queues the task that fills it."""
    try:
        scores, created = BotScores.objects.get_or_create(seed=seed)
    except OperationalError:  # As on a full disk. The result can be read without the bots, and a later call retries.
        return BotScores(seed=seed)
    if created:
        enqueue(tasks.measure, seed)
    return scores
