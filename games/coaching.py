"""Asking the bots for a review or a yardstick."""

from datetime import timedelta

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import TooMany
from games import findings, reviews, steps, tasks
from games.models import Review, Run, Setback, Yardstick
from games.queueing import enqueue

MOST_WAITING = 20  # Of one kind of work that nobody asked for, ahead of a review that somebody did.


def why_not_reviewable(run: Run) -> str:
    if run.is_open:
        return _("The coach gives no advice on a run that is still in play.")
    if run.rules.size != 4:
        return _("The coach reviews 4×4 runs only.")
    if not 0 < run.move_count <= settings.REVIEW_MOVE_LIMIT:
        return _("The coach reviews runs of 1 to %(limit)s moves.") % {"limit": intcomma(settings.REVIEW_MOVE_LIMIT)}
    return ""


def why_no_report(review: Review) -> str:
    """Why there is no use in waiting for this review; empty if it is done or on its way."""
    if review.failure:
        return findings.failure_text(review.failure)
    if not review.report and Setback.objects.has_failed(tasks.review, review.pk):
        return _("The coach could not review this run. Staff can see that, and can have it tried again.")
    return ""


def request_review(run: Run, *, again: bool = False) -> None:
    """Queue the run's review, unless it has one. The caller holds the player's lock.

    With `again`, a report by an earlier coach gives way.
    """
    review = Review.objects.filter(run=run).first()
    if review and not (again and review.report and not reviews.is_current(review.report)):
        return
    _require_allowance(run)
    Review(run=run).save()
    Setback.objects.forget(tasks.review, run.pk)
    enqueue(tasks.review, run.pk, player=run.player_id)


def _require_allowance(run: Run) -> None:
    since = timezone.now() - timedelta(days=1)
    if Review.objects.filter(run__player=run.player_id, requested_at__gt=since).count() >= settings.REVIEWS_PER_DAY:
        words = ngettext(
            "The coach reviews %(count)d of your runs a day. Come back tomorrow.",
            "The coach reviews %(count)d of your runs a day. Come back tomorrow.",
            settings.REVIEWS_PER_DAY,
        )
        raise TooMany(words % {"count": settings.REVIEWS_PER_DAY}, 3600)


def yardstick_when_there_is_room(seed: int) -> Yardstick:
    """For a page that will ask again. In a crowd, the bots then work for those who stay to see them."""
    if stored := Yardstick.objects.find(seed):
        return stored
    waiting = Yardstick.objects.pending().filter(queued_at__gt=timezone.now() - timedelta(hours=1))
    return Yardstick(seed=seed) if steps.are_over(MOST_WAITING - 1, waiting) else yardstick_for(seed)


def yardstick_for(seed: int) -> Yardstick:
    """The seed's yardstick, which the first call queues."""
    try:
        yardstick, created = Yardstick.objects.get_or_create(seed=seed)
    except OperationalError:  # As on a full disk. The result can be read without the bots, and a later call asks.
        return Yardstick(seed=seed)
    if created:
        enqueue(tasks.measure, seed)
    return yardstick
