from itertools import pairwise

from celery import shared_task

from clubs.models import Attempt
from games import log
from games.engine import states


def store_gains(attempt: Attempt) -> list[int]:
    scores = (state.score for state in states(log.record_of(attempt.run)))
    gains = [after - before for before, after in pairwise(scores)]
    Attempt.objects.filter(pk=attempt.pk).update(gains=gains, queued_at=None)
    return gains


@shared_task(name="clubs.tasks.work_out_gains")
def work_out_gains(attempt_id: int) -> None:
    """For a run that is too long to replay in a web process."""
    if attempt := Attempt.objects.pending().select_related("run").filter(pk=attempt_id).first():
        store_gains(attempt)
