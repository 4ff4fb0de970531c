"""The fair-play check. It runs on the bots' queue after a score is listed, so honest scores do not wait."""

import logging
from collections.abc import Collection
from uuid import UUID

from celery import shared_task

from background.queueing import enqueue
from games.bot_scores import MOST_WAITING
from games.models import Run
from hosting.fairplay import holds
from hosting.models import Check

logger = logging.getLogger(__name__)


def request_checks(runs: Collection[Run]) -> None:
    """Once for each score, however often it is verified. While many wait, the rest are left for the sweep to queue.

    The caller holds the locks of the runs' players.
    """
    asked = set(Check.objects.filter(run__in=runs).values_list("run", flat=True))
    if new := [Check(run=run) for run in runs if run.pk not in asked]:
        room = MOST_WAITING - Check.objects.pending()[:MOST_WAITING].count()
        for due in Check.objects.bulk_create(new)[:room]:
            enqueue(check, due.pk)


@shared_task(name="hosting.tasks.check")
def check(run_id: UUID) -> None:
    from hosting.fairplay.checks import examine  # It loads the bots.

    if (due := Check.objects.pending().select_related("run").filter(pk=run_id).first()) is None:
        return
    verdict = examine(due.run)  # The long part, with no lock held.
    if holds.conclude(due, **verdict._asdict()):
        logger.info("Run %s: held (%s)", run_id, verdict.finding)
