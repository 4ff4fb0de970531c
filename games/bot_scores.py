"""Asking the bots for their scores on a seed."""

from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from background import batched_work
from background.queueing import enqueue
from games import tasks
from games.models import BotScores

MOST_WAITING = 20  # Of one kind of work that nobody asked for, ahead of a review that somebody did.


def bot_scores_unless_busy(seed: int) -> BotScores:
    """For a page that will ask again. In a crowd, the bots then work for those who stay to see them."""
    if stored := BotScores.objects.find(seed):
        return stored
    waiting = BotScores.objects.pending().filter(queued_at__gt=timezone.now() - timedelta(hours=1))
    return BotScores(seed=seed) if batched_work.has_more_than(MOST_WAITING - 1, waiting) else bot_scores_for(seed)


def bot_scores_for(seed: int) -> BotScores:
    """The seed's yardstick, which the first call queues."""
    try:
        scores, created = BotScores.objects.get_or_create(seed=seed)
    except OperationalError:  # As on a full disk. The result can be read without the bots, and a later call asks.
        return BotScores(seed=seed)
    if created:
        enqueue(tasks.measure, seed)
    return scores
