"""Retrying pending work with backoff, and marking it failed after the last try."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from celery import Task
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import TaskRetry
from games.models.task_retries import TaskRetryQuerySet

LOST_AFTER = timedelta(seconds=45)
# The wait after the first try, and after each retry. When the last has passed, the work has failed.
WAITS = [LOST_AFTER * factor for factor in (1, 1, 2, 4, 8, 1)]
_BATCH = 500
logger = logging.getLogger(__name__)


class Backlog(NamedTuple):
    """Pending rows, each with a `queued_at`, and the task that processes one of them, given its primary key."""

    name: str
    rows: QuerySet[Any]
    task: "Task[Any, Any]"
    most_a_sweep: int = _BATCH

    @property
    def queue(self) -> str:
        return str(self.task.app.amqp.router.route({}, self.task.name)["queue"].name)

    @property
    def task_retries(self) -> TaskRetryQuerySet:
        return TaskRetry.objects.of(self.task)


def take_lost(backlog: Backlog, moment: datetime) -> list[Any]:
    """The keys to queue again, given that workers have taken every message sent before `moment`."""
    _forget_done(backlog)
    task_retries = {retry.key: retry for retry in backlog.task_retries}
    future = timezone.now() + LOST_AFTER  # Work queued later than this was queued before the clock was set back.
    waiting = backlog.rows.filter(Q(queued_at__lte=moment - LOST_AFTER) | Q(queued_at__gt=future)).order_by("queued_at")
    lost: list[Any] = []
    exhausted: list[Any] = []
    for key, queued_at in waiting.values_list("pk", "queued_at"):
        retry = task_retries.get(str(key)) or TaskRetry()
        if not retry.failed_at and (queued_at + WAITS[retry.retries] <= moment or queued_at > future):
            (lost if retry.retries + 1 < len(WAITS) else exhausted).append(key)
    _give_up(backlog, exhausted[:_BATCH])
    _count_retry(backlog, lost[: backlog.most_a_sweep])
    return lost[: backlog.most_a_sweep]


def _forget_done(backlog: Backlog) -> None:
    if keys := set(backlog.task_retries.values_list("key", flat=True)):
        done = list(keys - {str(key) for key in backlog.rows.values_list("pk", flat=True)})
        backlog.task_retries.filter(key__in=done[:_BATCH]).delete()


def _count_retry(backlog: Backlog, keys: Sequence[Any]) -> None:
    if not keys:
        return
    logger.warning("%s: queueing %d again", backlog.name, len(keys))
    firsts = [TaskRetry(task=backlog.task.name, key=str(key)) for key in keys]
    with transaction.atomic():
        TaskRetry.objects.bulk_create(firsts, ignore_conflicts=True)
        # Two sweeps at once may both count, and the last wait must still exist.
        counted = backlog.task_retries.filter(key__in=map(str, keys), retries__lt=len(WAITS) - 1)
        counted.update(retries=F("retries") + 1)
    backlog.rows.filter(pk__in=keys).update(queued_at=timezone.now())


def _give_up(backlog: Backlog, keys: Sequence[Any]) -> None:
    if keys:
        logger.error("%s: giving up on %d. Staff can retry them at /admin/status/", backlog.name, len(keys))
        backlog.task_retries.filter(key__in=map(str, keys)).update(failed_at=timezone.now())


def note_error(backlog: Backlog, key: object, error: BaseException) -> None:
    """Keep the cause for staff. Tries are counted by the sweep, which also sees a task that kills its worker."""
    cause = f"{type(error).__name__}: {error}".replace("\0", "")[:300]
    TaskRetry.objects.update_or_create(task=backlog.task.name, key=str(key), defaults={"error": cause})


def retry_failed(backlog: Backlog) -> int:
    """Let the next sweep queue the failed work afresh, and say how much there is."""
    return backlog.task_retries.failed().delete()[0]
