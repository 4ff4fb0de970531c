"""Training's background work. A hint goes to the bots' queue, and imports them late."""

from uuid import UUID

from celery import shared_task
from django.dispatch import receiver

from games.queueing import enqueue
from games.tasks import review_done
from training import filing
from training.models import Hint


@shared_task(name="training.tasks.file_review")
def file_review(run_id: UUID) -> None:
    filing.file(run_id)


@receiver(review_done)
def file_when_done(run_id: UUID, **_: object) -> None:
    enqueue(file_review, run_id)


@shared_task(name="training.tasks.find_hint")
def find_hint(run_id: UUID) -> None:
    from games.bots.hints import CannotHint, hint

    if (asked := Hint.objects.pending().filter(run=run_id).first()) is None:
        return
    due = Hint.objects.filter(run=run_id, revision=asked.revision)  # The player may ask of another board meanwhile.
    try:
        due.update(advice=hint(asked.cells, asked.moves_left))
    except CannotHint as error:
        due.update(failure=error.code)
