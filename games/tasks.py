"""Work for the bots. It has a queue of its own, and imports them late so that the web process never does."""

from uuid import UUID

from celery import shared_task
from django.utils import timezone

from games import log
from games.models import Review, Yardstick


@shared_task
def measure(seed: int) -> None:
    from games.bots.yardstick import lines

    if (due := Yardstick.objects.pending().filter(seed=seed)).exists():
        due.update(lines=[line._asdict() for line in lines(seed)])


@shared_task
def review(run_id: UUID) -> None:
    from games.bots.review import CannotReview, review

    due = Review.objects.pending().filter(run=run_id)
    if (asked := due.select_related("run").first()) is None:
        return

    def progress(done: int, total: int) -> None:
        # Moving `queued_at` tells the sweep that this one is not lost.
        due.update(percent_done=100 * done // total, queued_at=timezone.now())

    try:
        due.update(report=review(log.record_of(asked.run), progress), percent_done=100)
    except CannotReview as error:
        due.update(failure=error.code)
