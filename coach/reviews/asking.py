"""Asking the coach for a review."""

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import TooMany
from background.counters import increment
from background.queueing import enqueue
from coach import tasks
from coach.reports import records, texts
from coach.reports.loading import load_report
from games.models import Review, Run, TaskRetry

_DAY_SECONDS = 24 * 3600


def why_not_reviewable(run: Run) -> str:
    if run.is_open:
        return _("The coach gives no advice on a run that is still in play.")
    if run.rules.size != 4:
        return _("The coach reviews 4×4 runs only.")
    if not run.move_count:
        return texts.failure_text("empty")
    if run.move_count > settings.REVIEW_MOVE_LIMIT:
        return _("The coach reviews runs of 1 to %(limit)s moves.") % {"limit": intcomma(settings.REVIEW_MOVE_LIMIT)}
    return ""


def why_no_report(review: Review) -> str:
    """Why this review will never finish. Empty if it is done or still queued."""
    if review.failure:
        return texts.failure_text(review.failure)
    if not review.report and TaskRetry.objects.has_failed(tasks.review, review.pk):
        return _("The coach could not review this run. Staff can see that, and can have it tried again.")
    return ""


def request_review(run: Run, *, again: bool = False) -> None:
    """Queue the run's review, unless it has one. The caller holds the player's lock.

    With `again`, a report of an older version is replaced.
    """
    review = Review.objects.filter(run=run).first()
    if review and not (again and review.report and not records.is_current(load_report(review.report))):
        return
    _require_allowance(run)
    Review(run=run).save()
    TaskRetry.objects.forget(tasks.review, run.pk)
    enqueue(tasks.review, run.pk, player=run.player_id)


def _require_allowance(run: Run) -> None:
    """Requests are counted, and not stored reviews, since deleting an imported game deletes its review."""
    if increment(f"reviews:{run.player_id}", _DAY_SECONDS) > settings.REVIEWS_PER_DAY:
        words = ngettext(
            "The coach reviews %(count)d of your runs a day. Come back tomorrow.",
            "The coach reviews %(count)d of your runs a day. Come back tomorrow.",
            settings.REVIEWS_PER_DAY,
        )
        raise TooMany(words % {"count": settings.REVIEWS_PER_DAY}, 3600)
