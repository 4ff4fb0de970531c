"""Asking the bots for a review or a yardstick."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.limits import TooMany
from games import tasks
from games.models import Review, Run, Yardstick
from games.queueing import enqueue


def why_not_reviewable(run: Run) -> str:
    if run.is_open:
        return "The coach gives no advice on a run that is still in play."
    if run.rules.size != 4:
        return "The coach reviews 4×4 runs only."
    if not 0 < run.move_count <= settings.REVIEW_MOVE_LIMIT:
        return f"The coach reviews runs of 1 to {settings.REVIEW_MOVE_LIMIT:,} moves."
    return ""


def request_review(run: Run) -> None:
    """Queue the run's review, unless it has one. The caller holds the player's lock."""
    if Review.objects.filter(run=run).exists():
        return
    since = timezone.now() - timedelta(days=1)
    if Review.objects.filter(run__player=run.player_id, requested_at__gt=since).count() >= settings.REVIEWS_PER_DAY:
        raise TooMany(f"The coach reviews {settings.REVIEWS_PER_DAY} of your runs a day. Come back tomorrow.", 3600)
    Review.objects.create(run=run)
    enqueue(tasks.review, run.pk)


def yardstick_for(seed: int) -> Yardstick:
    """The seed's yardstick, which the first call queues."""
    yardstick, created = Yardstick.objects.get_or_create(seed=seed)
    if created:
        enqueue(tasks.measure, seed)
    return yardstick
