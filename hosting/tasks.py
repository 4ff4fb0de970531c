"""The fair-play check. It runs on the bots' queue after a score is listed, so it delays no honest one."""

import logging
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from games import steps
from games.coaching import MOST_WAITING
from games.queueing import enqueue
from hosting.fairplay import holding
from hosting.models import Check
from rankings.models import Entry

logger = logging.getLogger(__name__)


def request_check(entry: Entry) -> None:
    """Once for each score, however often it is verified. While many wait, it is left for the sweep to queue."""
    if Check.objects.get_or_create(entry=entry)[1] and not steps.are_over(MOST_WAITING, Check.objects.pending()):
        enqueue(check, entry.pk)


@shared_task
def check(run_id: UUID) -> None:
    from hosting.fairplay.examining import examine  # It loads the bots.

    if (due := Check.objects.pending().select_related("entry__run").filter(pk=run_id).first()) is None:
        return
    near_top = holding.is_near_top(due.entry)
    verdict = examine(due.entry.run, ask_coach=near_top)  # The long part, with no lock held.
    if holding.conclude(due, asked_coach=near_top, **verdict._asdict()):
        logger.info("Run %s: held (%s)", run_id, verdict.finding)
        for key in holding.newly_near_top(due.entry).values_list("pk", flat=True):
            Check.objects.filter(pk=key, finding="").update(queued_at=timezone.now())
            enqueue(check, key)
