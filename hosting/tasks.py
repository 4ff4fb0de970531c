"""The fair-play check. It runs on the bots' queue after a score is listed, so honest scores do not wait."""

import logging
from uuid import UUID

from celery import shared_task

from background import batched_work
from background.queueing import enqueue
from games.bot_scores import MOST_WAITING
from games.models import Run
from hosting.fairplay import holds
from hosting.models import Check

logger = logging.getLogger(__name__)


def request_check(run: Run) -> None:
    """Once for each score, however often it is verified. While many wait, it is left for the sweep to queue."""
    if Check.objects.get_or_create(run=run)[1] and not batched_work.has_more_than(
        MOST_WAITING, Check.objects.pending()
    ):
        enqueue(check, run.pk)


@shared_task(name="hosting.tasks.check")
def check(run_id: UUID) -> None:
    from hosting.fairplay.checks import examine  # It loads the bots.

    if (due := Check.objects.pending().select_related("run").filter(pk=run_id).first()) is None:
        return
    verdict = examine(due.run)  # The long part, with no lock held.
    if holds.conclude(due, **verdict._asdict()):
        logger.info("Run %s: held (%s)", run_id, verdict.finding)
